#include "cli/commands.h"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>

#include "driver/build_cache.h"
#include "machine/settings.h"
#include "report/comparison.h"
#include "report/files.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

Compiler compilerFor(const Command& arguments) {
    BuildRequest request = BuildRequest::parse(arguments);
    if (request.sources.empty() && request.linkerInputs.empty())
        throw std::invalid_argument("no source files were given");
    for (const fs::path& source : request.sources) {
        if (fs::exists(request.output) && fs::equivalent(source, request.output)) {
            throw std::invalid_argument(fmt::format("the output would overwrite the source {}", source.string()));
        }
    }
    return {Toolchain::find(), std::move(request)};
}

void compileEach(const Compiler& compiler) {
    const BuildRequest& request = compiler.request();
    if (request.sources.size() > 1 && !request.output.empty())
        throw std::invalid_argument("-c with -o takes one source file");
    for (const fs::path& source : request.sources) {
        compiler.compile(source, request.output.empty() ? source.filename().replace_extension(".o") : request.output);
    }
}

std::string shellQuoted(const std::string& text) { return "'" + boost::replace_all_copy(text, "'", "'\\''") + "'"; }

// A toolkit of links to this one, with a place of its own for operators.
fs::path ownToolkit(const fs::path& folder) {
    fs::create_directories(folder);
    fs::path root = fs::canonical(folder);
    for (const char* part : {"bin", "compiler", "include", "lib", "lib64", "runtime", "set_env.sh", "tools"}) {
        std::error_code missing;
        if (fs::equivalent(root / part, installRoot() / part, missing)) continue;
        if (fs::is_symlink(root / part)) fs::remove(root / part);
        fs::create_symlink(installRoot() / part, root / part);
    }
    return root;
}

void printSocs(std::span<const Soc> socs) {
    constexpr const char* row = "{:<16}{:>11}{:>14}{:>6}{:>8}{:>8}\n";
    fmt::print(row, "Name", "Cube cores", "Vector cores", "MHz", "L2 MiB", "GM GiB");
    for (const Soc& soc : socs)
        fmt::print(row, soc.name, soc.cubeCores, soc.vectorCores, soc.clockMhz, soc.l2Bytes >> 20,
                   soc.memoryBytes >> 30);
}

}  // namespace

void handOverOperator(const std::string& command, const Command& arguments) {
    if (!arguments.empty() && fs::is_directory(arguments.front()))
        becomeProgram(installRoot() / "libexec/ascsim-operator", Command{"ascsim", command} + arguments);
}

void buildCommand(const Command& arguments) {
    const Compiler compiler = compilerFor(arguments);
    const fs::path& output = compiler.request().output;
    if (compiler.request().compileOnly) return compileEach(compiler);
    if (output.empty()) throw std::invalid_argument("name the program to build with -o PROGRAM");
    const fs::path program = BuildCache(compiler).program();
    replaceFile(output, readFile(program));
    if (fs::is_regular_file(output)) fs::permissions(output, fs::status(program).permissions());
}

void runCommand(const Command& arguments, const Command& programArguments) {
    const Compiler compiler = compilerFor(arguments);
    const BuildRequest& request = compiler.request();
    if (request.compileOnly || !request.output.empty())
        throw std::invalid_argument("-c and -o belong to 'ascsim build'");
    const std::string name = request.sources.empty() ? "program" : request.sources.front().stem();
    becomeProgram(BuildCache(compiler).program(), Command{name} + programArguments);
}

void compilerCommand(const Command& arguments) {
    const Compiler compiler = compilerFor(arguments);
    const BuildRequest& request = compiler.request();
    if (request.compileOnly) return compileEach(compiler);
    const ScratchFolder scratch;
    std::vector<fs::path> objects;
    for (const fs::path& source : request.sources)
        compiler.compile(source, objects.emplace_back(scratch / fmt::format("{}.o", objects.size())));
    compiler.link(objects, request.output.empty() ? "a.out" : request.output);
}

void envCommand(const fs::path& folder) {
    const fs::path root = folder.empty() ? installRoot() : ownToolkit(folder);
    for (const char* name : {"ASCSIM_TOOLKIT", "ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME", "ASCEND_INSTALL_PATH",
                             "ASCEND_HOME_DIR", "CANN_HOME"})
        fmt::print("export {}={}\n", name, shellQuoted(root));
    fmt::print("export ASCEND_OPP_PATH={}\n", shellQuoted(root / "opp"));
    // CMake 4 would refuse the projects that ask for a version below this.
    fmt::print("export CMAKE_POLICY_VERSION_MINIMUM=\"${{CMAKE_POLICY_VERSION_MINIMUM:-3.5}}\"\n");
    const std::pair<const char*, fs::path> searchPaths[] = {{"PATH", root / "bin"},
                                                            {"CMAKE_PREFIX_PATH", root},
                                                            {"LIBRARY_PATH", root / "lib"},
                                                            {"LD_LIBRARY_PATH", root / "lib"}};
    for (const auto& [name, folder] : searchPaths)
        fmt::print("export {0}={1}\"${{{0}:+:${0}}}\"\n", name, shellQuoted(folder));
}

bool compareCommand(const fs::path& before, const fs::path& after, double tolerancePercent) {
    const Estimates old = readEstimates(readFile(before), before);
    const auto changes = compare(old, readEstimates(readFile(after), after), tolerancePercent);
    fmt::print("{}", toText(changes));
    return std::ranges::none_of(changes, &KernelChange::slower);
}

void handOverToPython(const Command& arguments) {
    const std::string advice = fmt::format(
        "'ascsim {}' needs the Python package: run 'pip install .' in a checkout of ascsim", arguments.front());
    // A build that has the package names the interpreter that it is for.
    const fs::path folder = installRoot() / "python";
    const char* chosen = std::getenv("ASCSIM_PYTHON");
    fs::path python = chosen != nullptr                    ? chosen
                      : fs::exists(folder / "interpreter") ? readFile(folder / "interpreter")
                                                           : "";
    if (python = findProgram(python); python.empty()) python = findProgram("python3");
    if (python.empty()) throw std::runtime_error(advice);
    const char* start = R"python(import sys
sys.path[0], advice = sys.argv[1:3]
try:
    from ascsim._cli import main
except ImportError as error:
    print(f"ascsim: error: {advice} ({error})", file=sys.stderr)
    sys.exit(2)
sys.exit(main(sys.argv[3:])))python";
    // The search writes these files itself, and the library must not replace them at exit.
    Command files;
    for (const auto& [option, variable] : {std::pair{"--report", "ASCSIM_REPORT"}, {"--html", "ASCSIM_HTML"}}) {
        if (const char* value = std::getenv(variable); value != nullptr && *value != '\0')
            files = files + Command{option, value};
        unsetenv(variable);
    }
    becomeProgram(python, Command{python, "-c", start, folder, advice, arguments.front()} + files +
                              Command(arguments.begin() + 1, arguments.end()));
}

void socsCommand() { printSocs(knownSocs()); }

void profilerCommand(const Command& arguments) {
    constexpr std::string_view option = "--application=";
    // Options up to the program steer the vendor's collector.
    const auto first = std::ranges::find_if(arguments, [&](const std::string& word) {
        return word.starts_with(option) || !(word.starts_with('-') || word == "op" || word == "simulator");
    });
    if (first == arguments.end())
        throw std::invalid_argument("this msprof is ascsim's, and takes the program to profile");
    setenv("ASCSIM_PROFILE", "1", 1);
    becomeProgram("/bin/sh", first->starts_with(option)
                                 ? Command{"sh", "-c", first->substr(option.size())}
                                 : Command{"sh", "-c", "exec \"$@\"", "sh"} + Command(first, arguments.end()));
}

void deviceInfoCommand(const Command& arguments) {
    if (arguments.empty() || arguments.front() != "info")
        throw std::invalid_argument("this npu-smi is ascsim's, and answers only 'npu-smi info'");
    fmt::print("Device 0 is simulated on the CPU by ascsim.\n");
    printSocs({settings().soc, 1});
}

}  // namespace ascsim
