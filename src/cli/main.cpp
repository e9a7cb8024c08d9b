// The ascsim command.
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "driver/toolchain.h"
#include "machine/settings.h"

namespace {

using namespace ascsim;

constexpr int buildFailedStatus = 1;

// Settings reach the program through its environment, as they do when it is started without ascsim.
void addSettings(CLI::App& command) {
    for (const SettingInfo& info : settingInfos()) {
        const auto apply = [&info](const std::string& value) {
            try {
                Settings validated;
                info.apply(validated, value);
            } catch (const std::exception& error) {
                throw std::invalid_argument(fmt::format("{}: {}", info.option, error.what()));
            }
            setenv(info.variable, value.c_str(), 1);
        };
        command.add_option_function<std::string>(info.option, apply, fmt::format("{} [{}]", info.help, info.variable))
            ->type_name(info.valueName)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }
}

// Build scripts call the vendor's compiler by its name, which is a link to this program.
bool actsAsCompiler(const std::filesystem::path& program, Command& words) {
    if (!words.empty() && words.front() == "cc") words.erase(words.begin());
    else if (program.filename() != "bisheng" && program.filename() != "ccec") return false;
    if (words == Command{"-help"}) words = {"--help"};
    return words != Command{"--version"} && words != Command{"--help"};
}

std::string describeVersion() {
    std::string compiler;
    try {
        compiler = Toolchain::find().compiler;
    } catch (const std::runtime_error& error) {
        compiler = error.what();
    }
    return fmt::format("ascsim {}\nkernel compiler: {}", ASCSIM_VERSION, compiler);
}

int dispatch(const char* program, Command words) {
    if (actsAsCompiler(program, words)) {
        compilerCommand(words);
        return 0;
    }
    if (std::filesystem::path(program).filename() == "npu-smi") {
        deviceInfoCommand(words);
        return 0;
    }
    if (std::filesystem::path(program).filename() == "msprof") profilerCommand(words);
    if (!words.empty() && (words.front() == "sweep" || words.front() == "tune")) handOverToPython(words);
    const auto separator = std::ranges::find(words, "--");
    const Command programArguments(separator + (separator != words.end() ? 1 : 0), words.end());
    words.erase(separator, words.end());

    CLI::App app("Runs Ascend C on a CPU, and finds the faults that would show only on the device.", "ascsim");
    app.set_version_flag("--version", describeVersion, "Print the version, and the compiler that kernels get");
    CLI::App* build = app.add_subcommand("build",
                                         "SOURCE... -o PROGRAM [compiler flags]: build a program\n"
                                         "OPERATOR_DIR... [-o DIR]: build and install operators' aclnn library")
                          ->allow_extras();
    CLI::App* run =
        app.add_subcommand("run",
                           "SOURCE... [compiler flags] [-- ARGUMENTS]: build through the cache, then run\n"
                           "OPERATOR_DIR --in NAME=FILE.npy... [--attr NAME=VALUE...] --out DIR: run an operator")
            ->allow_extras();
    CLI::App* profile =
        app.add_subcommand("profile", "As run, and estimate the time on the device and what bounds it")->allow_extras();
    app.add_subcommand("sweep", "OPERATOR_DIR --reference FILE.py: search shapes for bugs");
    app.add_subcommand("tune", "As run, with --param NAME=V1,V2,...: search for the fastest tiling");
    CLI::App* compare = app.add_subcommand("compare", "Compare two reports' estimates; exits with 1 if one is slower");
    std::string before, after;
    double tolerance = 2;
    compare->add_option("before", before, "A report from 'ascsim profile --report'")->required();
    compare->add_option("after", after, "A later one")->required();
    compare->add_option("--tolerance", tolerance, "The percentage by which a kernel may get slower (default 2)");
    CLI::App* env =
        app.add_subcommand("env", "Print the exports that make CMake projects find ascsim as their toolkit");
    std::string toolkit;
    env->add_option("folder", toolkit, "Make the toolkit here, with a place of its own for built operators");
    const CLI::App* socs = app.add_subcommand("socs", "List the chips that ascsim models");
    app.add_subcommand("cc", "[compiler flags]: act as a compiler, for build systems");
    app.require_subcommand(0, 1);
    addSettings(*build);
    addSettings(*run);
    addSettings(*profile);
    try {
        app.parse(Command(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usageStatus;
    }

    if (profile->parsed()) {
        setenv("ASCSIM_PROFILE", "1", 1);
        run = profile;
    }
    for (const CLI::App* command : {build, run}) {
        if (command->parsed()) handOverOperator(command == build ? "build" : "run", command->remaining());
    }
    if (build->parsed()) buildCommand(build->remaining());
    else if (run->parsed()) runCommand(run->remaining(), programArguments);
    else if (compare->parsed()) return compareCommand(before, after, tolerance) ? 0 : 1;
    else if (env->parsed()) envCommand(toolkit);
    else if (socs->parsed()) socsCommand();
    else throw std::invalid_argument("name a command\n" + app.help());
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return dispatch(argv[0], {argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "ascsim: error: %s\n", error.what());
        return dynamic_cast<const ToolFailed*>(&error) != nullptr ? buildFailedStatus : usageStatus;
    }
}
