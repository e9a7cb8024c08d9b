#include "driver/build_cache.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <future>
#include <map>
#include <mutex>
#include <ranges>
#include <set>
#include <unordered_map>

#include "machine/settings.h"
#include "report/files.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t sizeLimit = 1ULL << 30;

std::string digest(std::string_view text) {
    const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string digest(const Command& words) { return digest(boost::join(words, std::string(1, '\0'))); }

fs::path cacheRoot() {
    for (const auto& [variable, below] :
         {std::pair{"ASCSIM_CACHE", ""}, {"XDG_CACHE_HOME", "ascsim"}, {"HOME", ".cache/ascsim"}}) {
        if (const char* value = std::getenv(variable); value != nullptr && *value != '\0')
            return fs::absolute(value) / below;
    }
    throw std::runtime_error("there is no place for the build cache: set HOME or ASCSIM_CACHE");
}

// Marks an entry as recently used, if it exists.
bool reuse(const fs::path& entry) {
    std::error_code missing;
    fs::last_write_time(entry, fs::file_time_type::clock::now(), missing);
    return !missing;
}

// Empty for what is not a file. Sources share most of their headers, so each is read once while it stays unchanged.
std::string digestOfFile(const fs::path& file) {
    using Stamp = std::tuple<ino_t, off_t, time_t, long>;
    static std::mutex mutex;
    static std::unordered_map<std::string, std::pair<Stamp, std::string>> known;
    struct stat status{};
    if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return "";
    // A second change within the clock's tick would leave the same stamp.
    if (status.st_ctim.tv_sec + 3 > std::time(nullptr)) return digest(readFile(file));
    const Stamp stamp{status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    const std::lock_guard lock(mutex);
    auto& entry = known[file.native()];
    if (entry.first != stamp) entry = {stamp, digest(readFile(file))};
    return entry.second;
}

// The files in these folders that an #include of one of the inputs could find as well.
Command namesakes(const std::vector<fs::path>& inputs, const std::set<std::string>& folders) {
    std::multimap<std::string, std::string_view, std::less<>> foldersHolding;
    for (const std::string& folder : folders) {
        std::error_code missing;
        for (const fs::directory_entry& entry : fs::directory_iterator(fs::path(folder) / ".", missing))
            foldersHolding.emplace(entry.path().filename(), folder);
    }
    Command found;
    for (const std::string_view input : inputs | std::views::transform(&fs::path::native)) {
        for (const auto piece : std::views::split(input, '/')) {
            const std::string_view part(piece);
            const std::string_view name(part.begin(), input.end());
            for (auto [holder, end] = foldersHolding.equal_range(part); holder != end; ++holder) {
                std::string other = fmt::format("{}/{}", holder->second.empty() ? "." : holder->second, name);
                if (other != input && access(other.c_str(), F_OK) == 0) found.push_back(std::move(other));
            }
        }
    }
    return found;
}

fs::path privateFolder(const char* name) {
    fs::path folder = cacheRoot() / name;
    // It holds programs that will be run, so nobody else may write there.
    std::error_code error;
    if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all);
    if (error)
        throw std::system_error(error,
                                fmt::format("set ASCSIM_CACHE to a writable folder; cannot make {}", folder.string()));
    return folder;
}

}  // namespace

BuildCache::BuildCache(const Compiler& compiler) : compiler_(compiler), folder_(privateFolder("builds")) {}

fs::path BuildCache::journalFolder() { return privateFolder("searches"); }

fs::path BuildCache::folderFor(std::string_view contents) {
    fs::path folder = privateFolder("builds") / ("generated-" + digest(contents));
    if (!reuse(folder)) fs::create_directory(folder);
    return folder;
}

fs::path BuildCache::keep(const std::string& name, std::string_view text) {
    fs::path file = folderFor(text) / name;
    if (!fs::exists(file)) replaceFile(file, text);
    return file;
}

std::string BuildCache::fingerprint(const std::string& recipe, const std::vector<fs::path>& inputs) const {
    std::set<std::string> searched(compiler_.request().includeFolders.begin(),
                                   compiler_.request().includeFolders.end());
    Command parts{recipe};
    for (const fs::path& input : inputs) {
        parts.push_back(input);
        parts.push_back(digestOfFile(input));
        searched.insert(input.parent_path());
    }
    // A new header may hide the one that was found before.
    return digest(parts + namesakes(inputs, searched));
}

fs::path BuildCache::object(const fs::path& source) const {
    const std::string recipe = digest(compiler_.compileIdentity() + Command{source});
    const fs::path list = folder_ / (recipe + ".inputs");
    if (reuse(list)) {
        Command names;
        boost::split(names, readFile(list), [](char c) { return c == '\0'; });
        fs::path entry = folder_ / (fingerprint(recipe, {names.begin(), names.end()}) + ".o");
        if (reuse(entry)) return entry;
    }

    trim();
    const ScratchFolder scratch(folder_);
    const auto started = fs::file_time_type::clock::now();
    const std::vector<fs::path> inputs = compiler_.compile(source, scratch / "object.o");
    // A file that was saved during the build may not be what was compiled, so that object is never found again.
    const bool settled = std::ranges::none_of(inputs, [&](const fs::path& input) {
        const auto changed = fs::last_write_time(input);
        return changed >= started && changed <= fs::file_time_type::clock::now();
    });
    fs::path entry =
        folder_ / ((settled ? fingerprint(recipe, inputs) : digest(readFile(scratch / "object.o"))) + ".o");
    fs::rename(scratch / "object.o", entry);
    replaceFile(list, boost::join(Command(inputs.begin(), inputs.end()), std::string(1, '\0')));
    return entry;
}

// The objects and archives that the command line names, directly or by -l.
std::vector<fs::path> BuildCache::linkedFiles() const {
    const Command& inputs = compiler_.request().linkerInputs;
    std::vector<fs::path> files;
    for (const std::string& input : inputs) {
        if (!input.starts_with('-')) files.emplace_back(input);
        if (!input.starts_with("-l")) continue;
        for (const std::string& folder : inputs) {
            if (folder.starts_with("-L"))
                files.push_back(fs::path(folder.substr(2)) / ("lib" + input.substr(2) + ".a"));
        }
    }
    return files;
}

fs::path BuildCache::program() const {
    const BuildRequest& request = compiler_.request();
    std::vector<fs::path> objects(request.sources.size());
    std::atomic<size_t> next = 0;
    std::vector<std::future<void>> workers(std::min<size_t>(settings().threads, objects.size()));
    for (std::future<void>& worker : workers) {
        worker = std::async(std::launch::async, [&] {
            for (size_t i = next++; i < objects.size(); i = next++) objects[i] = object(request.sources[i]);
        });
    }
    for (std::future<void>& worker : workers) worker.get();
    const std::string recipe = digest(compiler_.compileIdentity() + Command(objects.begin(), objects.end()) +
                                      request.linkerInputs + Command{request.staticLibrary ? "archive" : ""});
    fs::path entry = folder_ / fingerprint(recipe, linkedFiles());
    if (reuse(entry)) return entry;
    const ScratchFolder scratch(folder_);
    compiler_.link(objects, scratch / "program");
    fs::rename(scratch / "program", entry);
    return entry;
}

// Drops the least recently used entries, and the scratch folders of builds that were killed.
void BuildCache::trim() const {
    std::error_code gone;
    std::vector<std::tuple<fs::file_time_type, uintmax_t, fs::path>> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
        const auto used = entry.last_write_time(gone);
        if (gone) continue;
        if (entry.is_regular_file(gone)) entries.emplace_back(used, entry.file_size(gone), entry.path());
        else if (used < fs::file_time_type::clock::now() - std::chrono::hours(24)) fs::remove_all(entry, gone);
    }
    std::ranges::sort(entries, std::greater());
    uintmax_t total = 0;
    for (const auto& [used, bytes, path] : entries) {
        total += bytes <= sizeLimit ? bytes : 0;
        if (total > sizeLimit) fs::remove(path, gone);
    }
}

}  // namespace ascsim
