#include "driver/toolchain.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

#include <optional>

#include "report/files.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

// The oldest that ascsim is tested with.
constexpr int oldestClang = 19;
constexpr int oldestGcc = 16;
constexpr int newestSearched = 30;

// Null if the compiler is too old.
std::optional<Toolchain> probe(const fs::path& compiler) {
    const ScratchFolder scratch;
    runTool({compiler, "-dM", "-E", "-x", "c++", "/dev/null"}, scratch / "macros");
    const std::string macros = readFile(scratch / "macros");
    const auto version = [&](std::string_view name) {
        const size_t at = macros.find(name);
        return at == std::string::npos ? 0L : std::strtol(&macros[at + name.size()], nullptr, 10);
    };
    const long clang = version("#define __clang_major__ ");
    if (clang != 0 ? clang < oldestClang : version("#define __GNUC__ ") < oldestGcc) return std::nullopt;
    return Toolchain{compiler, clang != 0};
}

}  // namespace

fs::path installRoot() {
    static const fs::path root = [] {
        Dl_info info;
        link_map* module = nullptr;
        dladdr1(reinterpret_cast<void*>(&probe), &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP);
        return fs::canonical(*module->l_name != '\0' ? module->l_name : "/proc/self/exe").parent_path().parent_path();
    }();
    return root;
}

Toolchain Toolchain::find() {
    const std::string needed = fmt::format("clang {} or g++ {}, or newer", oldestClang, oldestGcc);
    if (const char* chosen = std::getenv("ASCSIM_CXX"); chosen != nullptr && *chosen != '\0') {
        const fs::path compiler = findProgram(chosen);
        if (compiler.empty())
            throw std::runtime_error(fmt::format("ASCSIM_CXX names '{}', which is not a program", chosen));
        if (const auto toolchain = probe(compiler)) return *toolchain;
        throw std::runtime_error(
            fmt::format("ASCSIM_CXX names '{}', which is too old: ascsim needs {}", chosen, needed));
    }
    for (int version = newestSearched; version >= oldestClang; --version) {
        if (const fs::path compiler = findProgram(fmt::format("clang++-{}", version)); !compiler.empty())
            return {compiler, true};
    }
    for (const char* name : {"clang++", "g++", "g++-16", "c++"}) {
        const fs::path compiler = findProgram(name);
        if (const auto toolchain = compiler.empty() ? std::nullopt : probe(compiler)) return *toolchain;
    }
    throw std::runtime_error(fmt::format(
        "no suitable C++ compiler was found: install {} (on Debian, apt install clang-22), or name one in ASCSIM_CXX",
        needed));
}

Command Toolchain::languageFlags() const {
    // Kernels pun types through pointers, and print with a printf that goes by the arguments' types.
    Command flags{"-std=gnu++17",         "-O2",        "-g1", "-fPIC", "-fno-strict-aliasing", "-ffp-contract=off",
                  "-Wno-unknown-pragmas", "-Wno-format"};
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) flags.emplace_back("-mf16c");
#endif
    if (!isClang) return flags + Command{"-fno-gnu-unique", "-Wno-narrowing"};
    return flags + Command{"-Xclang",
                           "-ffloat16-excess-precision=none",
                           "-gdwarf-aranges",
                           "-Qunused-arguments",
                           "-Wno-c++11-narrowing",
                           "-Wno-pass-failed",
                           "-Wno-unknown-warning-option",
                           "-Wno-missing-template-arg-list-after-template-kw",
                           "-Wno-gnu-line-marker",
                           "-Wno-invalid-source-encoding"};
}

Command Toolchain::inlineIncludesFlags(bool decideConditionals) const {
    return {"-E", isClang && !decideConditionals ? "-frewrite-includes" : "-fdirectives-only"};
}

Command Toolchain::readInlinedFlags() const {
    return isClang ? Command{} : Command{"-fpreprocessed", "-fdirectives-only"};
}

Command Toolchain::linkFlags() {
    const std::string libraries = installRoot() / "lib";
    // The library writes the report even for a program that never calls it. A clang may link against an older
    // libstdc++ than the one that the library loads.
    return {"-L" + libraries, "-Xlinker",
            "-rpath",         "-Xlinker",
            libraries,        "-Wl,--push-state,--no-as-needed",
            "-lascsim",       "-Wl,--pop-state,--allow-shlib-undefined"};
}

}  // namespace ascsim
