#include "operators/includes.h"

#include <algorithm>

#include "driver/build_cache.h"
#include "report/files.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

constexpr int deepestOperator = 4;

std::vector<std::string> includedNames(std::string_view text) {
    std::vector<std::string> names;
    for (size_t at = text.find("include"); at != std::string_view::npos; at = text.find("include", at + 1)) {
        const size_t hash = text.find_last_not_of(" \t", at - 1);
        const size_t open = text.find_first_not_of(" \t", at + 7);
        if (hash >= at || text[hash] != '#' || open >= text.size() || text[open] != '"') continue;
        names.emplace_back(text.substr(open + 1, text.find_first_of("\"\n", open + 1) - open - 1));
    }
    return names;
}

bool isFile(const fs::path& path) {
    std::error_code unreadable;
    return fs::is_regular_file(path, unreadable);
}

// A folder from which ../NAME and ../../NAME both lead to `kernelFolder`.
fs::path viewBeside(const std::string& name, const fs::path& kernelFolder) {
    const fs::path top = BuildCache::folderFor(kernelFolder.string());
    fs::create_directories(top / "outer/inner");
    std::error_code exists;
    for (const fs::path& link : {top / name, top / "outer" / name})
        fs::create_directory_symlink(kernelFolder, link, exists);
    return top / "outer/inner";
}

}  // namespace

std::map<std::string, fs::path> kernelFoldersUnder(const fs::path& root) {
    std::map<std::string, fs::path> found;
    std::vector<fs::path> level{root};
    for (int depth = 0; depth <= deepestOperator; ++depth) {
        std::vector<fs::path> below;
        std::error_code unreadable;
        for (const fs::path& folder : level) {
            if (fs::is_directory(folder / "op_kernel", unreadable)) {
                found.emplace(folder.filename(), folder / "op_kernel");
                continue;
            }
            for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
                if (entry.is_directory(unreadable) && !entry.path().filename().string().starts_with('.'))
                    below.push_back(entry);
            }
        }
        std::ranges::sort(below);
        level = std::move(below);
    }
    return found;
}

Reached followIncludes(const std::vector<fs::path>& sources, const Command& flags) {
    std::vector<fs::path> folders(1);
    for (const std::string& flag : flags) {
        if (flag.starts_with("-I")) folders.emplace_back(flag.substr(2));
    }
    Reached reached;
    for (std::vector<fs::path> pending = sources; !pending.empty();) {
        const fs::path file = fs::weakly_canonical(pending.back());
        pending.pop_back();
        if (!reached.files.insert(file).second) continue;
        folders.front() = file.parent_path();
        for (const std::string& name : includedNames(readFile(file))) {
            const auto holder = std::ranges::find_if(folders, [&](const fs::path& in) { return isFile(in / name); });
            if (holder != folders.end()) pending.push_back(*holder / name);
            else if (!isFile(installRoot() / "include" / name) && !isFile(installRoot() / "aliases" / name))
                reached.missing.insert(name);
        }
    }
    return reached;
}

Command siblingKernelFlags(const fs::path& kernel, const Command& flags, const fs::path& root) {
    Command added;
    std::map<std::string, fs::path> kernelFolders;
    // What one sibling brings in may need another.
    for (size_t before = SIZE_MAX; before != added.size();) {
        before = added.size();
        for (const std::string& name : followIncludes({kernel}, flags + added).missing) {
            if (kernelFolders.empty()) kernelFolders = kernelFoldersUnder(root);
            const std::string rest = name.substr(std::min(name.find_first_not_of("./"), name.size()));
            for (const auto& [sibling, folder] : kernelFolders) {
                const bool named = rest.starts_with(sibling + "/") && isFile(folder / rest.substr(sibling.size() + 1));
                if (!named && !isFile(folder / name)) continue;
                const std::string flag = "-I" + (named ? viewBeside(sibling, folder) : folder).string();
                if (!std::ranges::contains(added, flag)) added.push_back(flag);
                break;
            }
        }
    }
    return added;
}

}  // namespace ascsim
