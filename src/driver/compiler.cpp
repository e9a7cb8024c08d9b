#include "driver/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "driver/kernel_exports.h"
#include "driver/missing_names.h"
#include "machine/module_names.h"
#include "report/files.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

// A line marker's file name, in which compilers escape quotes, backslashes and, in octal, other bytes.
std::string unescape(std::string_view quoted) {
    std::string name;
    for (size_t i = 0; i < quoted.size(); ++i) {
        const bool escaped = quoted[i] == '\\' && i + 1 < quoted.size();
        if (escaped) ++i;
        if (escaped && std::isdigit(static_cast<unsigned char>(quoted[i])) != 0) {
            name += static_cast<char>(std::stoi(std::string(quoted.substr(i, 3)), nullptr, 8));
            i += 2;
        } else {
            name += quoted[i];
        }
    }
    return name;
}

// Returns the text of those that are not system headers.
std::string addIncludedFiles(std::string_view text, std::vector<fs::path>& files) {
    std::map<std::string_view, bool> names;
    for (size_t at = text.find("\n# 1 \""); at != std::string_view::npos; at = text.find("\n# 1 \"", at + 1)) {
        const std::string_view rest = text.substr(at + 6, text.find('\n', at + 1) - at - 6);
        const size_t quote = rest.rfind('"');
        names[rest.substr(0, quote)] |= rest.find('3', quote) != std::string_view::npos;
    }
    std::string written;
    for (const auto& [name, isSystem] : names) {
        const fs::path file = unescape(name);
        if (!fs::is_regular_file(file)) continue;
        files.push_back(file);
        if (!isSystem) written += readFile(file) + '\n';
    }
    return written;
}

// The prerequisites in a compiler's one make rule.
std::vector<fs::path> prerequisites(std::string_view rule) {
    std::vector<std::string> names(1);
    for (size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
        const std::string_view pair = rule.substr(i, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$") names.back() += rule[++i];
        else if (pair != "\\\n" && rule[i] != ' ' && rule[i] != '\n') names.back() += rule[i];
        else if (!names.back().empty()) names.emplace_back();
    }
    return {names.begin(), names.end() - 1};
}

Command ownHeaders() { return {"-isystem", installRoot() / "include", "-isystem", installRoot() / "aliases"}; }

// Gives every definition a name of its own and drops the initialisers, so that the object can sit beside its twin.
void isolate(const fs::path& object, const ScratchFolder& scratch) {
    runTool({"nm", "--defined-only", "--format=posix", object}, scratch / "symbols");
    std::istringstream lines(readFile(scratch / "symbols"));
    std::set<std::string> names;
    for (std::string line; std::getline(lines, line);) names.insert(line.substr(0, line.find(' ')));
    std::string renames;
    for (const std::string& name : names) renames += fmt::format("{0} {0}{1}\n", name, cubeModuleSuffix);
    replaceFile(scratch / "renames", renames);
    // The vendor builds a vector kernel for vector cores alone, so a table that it names may exist only for them.
    runTool({"nm", "--undefined-only", "--format=just-symbols", object}, scratch / "references");
    std::istringstream references(readFile(scratch / "references"));
    std::string optional = "#\n";
    for (std::string name; references >> name;) optional += name.starts_with('_') ? "" : name + '\n';
    replaceFile(scratch / "optional", optional);
    runTool({"objcopy", "--weaken-symbols", scratch / "optional", "--redefine-syms", scratch / "renames", "--wildcard",
             "-R", "*.init_array*", "-R", "*.fini_array*", object});
}

// Gives the kernels that declare no type the cores that the object's calls need.
void inferKernelType(const fs::path& object, bool namesUb, const ScratchFolder& scratch) {
    runTool({"nm", "--undefined-only", "--demangle", object}, scratch / "references");
    const std::string references = readFile(scratch / "references");
    const auto calls = [&](const std::string& name) { return references.contains(" ascsim::" + name); };
    if (!calls("mmad(") && !calls("fixpipe(") && !calls("initMatmul(")) return;
    const bool mixed = namesUb || calls("serveMatmul(") || calls("crossCoreSet(");
    runTool({"objcopy", "--redefine-sym",
             fmt::format("ascsimUsesNoCube={}", mixed ? "ascsimUsesCubeAndVector" : "ascsimUsesOnlyCube"), object});
}

// The compiler's messages went straight to the user, in colour, so it is asked for them once more.
void explainFailure(const Command& compile, const ScratchFolder& scratch) {
    runTool(Command{"sh", "-c", "LC_ALL=C \"$@\" 2>&1; true", "sh"} + compile +
                Command{"-fsyntax-only", "-w", "-fdiagnostics-color=never"},
            scratch / "messages");
    fmt::print(stderr, "{}", explainMissingNames(readFile(scratch / "messages")));
}

// HAVE_WORKSPACE and HAVE_TILING say where a kernel's workspace is, in a library that ascendc_library builds.
size_t workspaceFromEnd(const BuildRequest& request) {
    const auto defines = [&](std::string_view option) {
        return std::ranges::any_of(request.compilerFlags,
                                   [&](const std::string& flag) { return flag.substr(0, flag.find('=')) == option; });
    };
    if (request.launcherHeaders.empty() || !defines("-DHAVE_WORKSPACE")) return 0;
    return defines("-DHAVE_TILING") ? 2 : 1;
}

std::vector<KernelDefinition> kernelsIn(const std::string& rewritten, const Command& compiler,
                                        const ScratchFolder& scratch) {
    replaceFile(scratch / "marked.cpp", markKernelsForListing(rewritten));
    runTool(compiler + Command{"-E", "-P", "-w", scratch / "marked.cpp"}, scratch / "expanded");
    return listKernels(readFile(scratch / "expanded"));
}

}  // namespace

Command Compiler::compilerCommand() const {
    const std::string sourceRoot =
        fmt::format("-DASCSIM_SOURCE_ROOT=R\"folder({})folder\"", request_.sourceRoot.string());
    return Command{toolchain_.compiler, sourceRoot} + toolchain_.languageFlags() + request_.compilerFlags;
}

Command Compiler::compileIdentity() const {
    Command identity = compilerCommand() + request_.preprocessorFlags + Command{installRoot()};
    if (request_.exportKernels) identity = identity + Command{"exports"} + request_.exportedInstances;
    identity.push_back(request_.launcherHeaders);
    identity.emplace_back(request_.plainCpp ? "plain" : "");
    for (const fs::path& tool : {toolchain_.compiler, installRoot() / "bin/ascsim"}) {
        identity.push_back(std::to_string(fs::last_write_time(tool).time_since_epoch().count()));
    }
    for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"}) {
        const char* value = std::getenv(variable);
        identity.emplace_back(value != nullptr ? value : "");
    }
    return identity;
}

Rewritten Compiler::compileModule(const fs::path& source, bool forCube, const fs::path& object,
                                  const ScratchFolder& scratch, std::vector<fs::path>& inputs) const {
    const Command compiler = compilerCommand() + (forCube ? Command{"-D__DAV_C220_CUBE__", "-D__DAV_CUBE__", "-w"}
                                                          : Command{"-D__DAV_C220_VEC__", "-D__DAV_VEC__"});
    const fs::path inlined = scratch / (source.stem().string() + ".cpp");
    const bool exports = request_.exportKernels || !request_.launcherHeaders.empty();
    const auto rewrite = [&](bool decideConditionals) {
        // Our headers come last, so that a project's own of the same name win. Warnings wait for the second pass.
        runTool(compiler + toolchain_.inlineIncludesFlags(decideConditionals) +
                Command{"-w", "-include", exports ? "ascsim/kernel_exports.h" : "ascsim/kernel_launch.h"} +
                request_.preprocessorFlags + (forCube ? Command{} : request_.dependencyFlags) + ownHeaders() +
                Command{"-x", "c++", source, "-o", inlined});
        const std::string text = readFile(inlined);
        return rewriteSource(text, workspaceFromEnd(request_), addIncludedFiles(text, inputs));
    };
    Rewritten rewritten = rewrite(false);
    if (rewritten.hasUndecidedKernel) rewritten = rewrite(true);
    if (exports) {
        const auto kernels = kernelsIn(rewritten.text, compiler + toolchain_.readInlinedFlags(), scratch);
        rewritten.text += "\n" + exportCode(request_, kernels, rewritten.needsCubeModule);
    }
    replaceFile(inlined, rewritten.text);
    // Symbols can be renamed only in machine code.
    const Command objectFormat = rewritten.needsCubeModule || rewritten.namesCubeCall ? Command{"-fno-lto"} : Command{};
    try {
        runTool(compiler + toolchain_.readInlinedFlags() + objectFormat + Command{"-c", inlined, "-o", object});
    } catch (const ToolFailed&) {
        explainFailure(compiler + toolchain_.readInlinedFlags() + Command{inlined}, scratch);
        throw;
    }
    return rewritten;
}

std::vector<fs::path> Compiler::compile(const fs::path& source, const fs::path& object) const {
    const ScratchFolder scratch;
    if (request_.plainCpp) {
        runTool(compilerCommand() + request_.preprocessorFlags + ownHeaders() +
                Command{"-MD", "-MT", "object", "-MF", scratch / "rule", "-x", "c++", "-c", source, "-o", object});
        return prerequisites(readFile(scratch / "rule"));
    }
    std::vector<fs::path> inputs{source};
    const Rewritten found = compileModule(source, false, object, scratch, inputs);
    if (found.needsCubeModule) {
        fs::copy_file(object, scratch / "vector.o");
        fs::remove(object);
        compileModule(source, true, scratch / "cube.o", scratch, inputs);
        isolate(scratch / "cube.o", scratch);
        runTool({"ld", "-r", scratch / "vector.o", scratch / "cube.o", "-o", object});
    }
    if (found.namesCubeCall) inferKernelType(object, found.namesUb, scratch);
    if (!request_.launcherHeaders.empty()) writeLauncherHeaders(object, request_.launcherHeaders);
    return inputs;
}

void Compiler::link(const std::vector<fs::path>& objects, const fs::path& program) const {
    if (request_.staticLibrary) {
        Command members(objects.begin(), objects.end());
        for (const std::string& input : request_.linkerInputs) {
            if (input.ends_with(".o") || input.ends_with(".obj")) members.push_back(input);
        }
        // ar would add to an archive that exists.
        if (fs::is_regular_file(program)) fs::remove(program);
        return runTool(Command{"ar", "qcs", program} + members);
    }
    runTool(compilerCommand() + Command(objects.begin(), objects.end()) + request_.linkerInputs +
            Toolchain::linkFlags() + Command{"-o", program});
}

}  // namespace ascsim
