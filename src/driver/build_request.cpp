#include "driver/build_request.h"

#include <fmt/core.h>

#include <algorithm>

namespace ascsim {
namespace {

namespace fs = std::filesystem;
using Names = std::initializer_list<std::string_view>;

bool among(std::string_view word, Names names) { return std::ranges::contains(names, word); }
bool startsWithAny(std::string_view word, Names prefixes) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return word.starts_with(prefix); });
}

class Parser {
public:
    explicit Parser(const Command& arguments) : arguments_(arguments) {}

    BuildRequest run() {
        while (next_ < arguments_.size()) {
            const std::string& word = arguments_[next_++];
            if (!word.starts_with('-')) input(word);
            else if (!ascendOption(word)) compilerOption(word);
        }
        request_.compilerFlags.emplace_back(autoSync_ ? "-DASCSIM_AUTO_SYNC=1" : "-DASCSIM_AUTO_SYNC=0");
        if (cpuDebug_) request_.compilerFlags.emplace_back("-DASCENDC_CPU_DEBUG=1");
        return std::move(request_);
    }

private:
    // The value of an option, whether joined to it or the next word.
    std::string valueOf(const std::string& word, std::string_view option) {
        if (word.size() > option.size()) return word.substr(option.size() + (option.starts_with("--") ? 1 : 0));
        if (next_ == arguments_.size()) throw std::invalid_argument(fmt::format("{} needs a value", option));
        return arguments_[next_++];
    }

    void input(const fs::path& path) {
        if (!fs::exists(path)) throw std::invalid_argument(fmt::format("{}: no such file", path.string()));
        if (fs::is_directory(path))
            throw std::invalid_argument(fmt::format("{} is a folder; name its source files", path.string()));
        const bool linked =
            among(path.extension().string(), {".o", ".obj", ".a", ".so"}) || path.filename().string().contains(".so.");
        if (linked) request_.linkerInputs.push_back(path);
        else request_.sources.push_back(path);
    }

    bool ascendOption(const std::string& word) {
        const std::string name = word.substr(0, word.find('='));
        if (name == "--npu-arch" || name == "--cce-aicore-arch") {
            const std::string arch = valueOf(word, name);
            if (arch != "dav-2201" && !arch.starts_with("dav-c220")) {
                throw std::invalid_argument(
                    fmt::format("{}: ascsim models dav-2201 (Atlas A2 and A3), not '{}'", name, arch));
            }
        } else if (name == "--cce-auto-sync") {
            const std::string value = word == name ? "on" : valueOf(word, name);
            if (!among(value, {"on", "off"}))
                throw std::invalid_argument(fmt::format("--cce-auto-sync: '{}' is neither on nor off", value));
            autoSync_ = value == "on";
        } else if (name == "--run-mode") {
            cpuDebug_ = valueOf(word, name) == "cpu";
        } else if (word == "--enable-simt") {
            throw std::invalid_argument("--enable-simt: Atlas A2 and A3 have no SIMT unit");
        } else if (word == "-lib" || word == "--cce-build-static-lib") {
            request_.staticLibrary = true;
        } else if (name == "--launchers") {
            request_.launcherHeaders = valueOf(word, name);
        } else if (name == "--npu-soc") {
            valueOf(word, name);
        } else if (word == "-mllvm" || word.starts_with("-x")) {
            valueOf(word, word == "-mllvm" ? "-mllvm" : "-x");
        } else {
            // The vendor's other options steer only the device's code generator.
            return startsWithAny(word, {"--cce-", "--asc-"}) || word == "--sanitizer";
        }
        return true;
    }

    void compilerOption(const std::string& word) {
        for (const char* option : {"-isystem", "-iquote", "-include", "-I"}) {
            if (!word.starts_with(option)) continue;
            const std::string value = valueOf(word, option);
            request_.preprocessorFlags.insert(request_.preprocessorFlags.end(), {option, value});
            if (std::string_view(option) != "-include") request_.includeFolders.emplace_back(value);
            return;
        }
        if (among(word, {"-E", "-S", "-M", "-MM", "-fsyntax-only"}))
            throw std::invalid_argument(
                fmt::format("{} is not supported: ascsim makes objects, libraries and programs", word));
        const std::string head = word.substr(0, 2);
        if (word == "-c" || word == "-dc") request_.compileOnly = true;
        else if (head == "-o") request_.output = valueOf(word, head);
        else if (head == "-D" || head == "-U") request_.compilerFlags.push_back(head + valueOf(word, head));
        else if (head == "-l" || head == "-L") request_.linkerInputs.push_back(head + valueOf(word, head));
        else if (word == "-Xlinker")
            request_.linkerInputs.insert(request_.linkerInputs.end(), {word, valueOf(word, word)});
        else if (word.starts_with("-Wl,") || among(word, {"-shared", "--shared", "-rdynamic", "-s"}))
            request_.linkerInputs.push_back(word);
        else if (among(word, {"-MF", "-MT", "-MQ"}))
            request_.dependencyFlags.insert(request_.dependencyFlags.end(), {word, valueOf(word, word)});
        else if (head == "-M") request_.dependencyFlags.push_back(word);
        else if (word == "-Xclang")
            request_.compilerFlags.insert(request_.compilerFlags.end(), {word, valueOf(word, word)});
        else if (head != "--" || startsWithAny(word, {"--std", "--coverage", "--sysroot", "--gcc-", "--param"}))
            request_.compilerFlags.push_back(word);
        else throw std::invalid_argument(fmt::format("unknown option '{}'", word));
    }

    const Command& arguments_;
    size_t next_ = 0;
    BuildRequest request_;
    bool autoSync_ = true;
    bool cpuDebug_ = false;
};

}  // namespace

BuildRequest BuildRequest::parse(const Command& arguments) { return Parser(arguments).run(); }

}  // namespace ascsim
