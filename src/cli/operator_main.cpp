// `ascsim run` and `ascsim build` for operator directories. The command hands over to this program, which, unlike it,
// loads the library. Settings arrive in the environment.
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "aclnn/package.h"
#include "driver/toolchain.h"
#include "machine/settings.h"
#include "operators/attribute_text.h"
#include "operators/npy.h"
#include "operators/operator.h"

namespace {

using namespace ascsim;
namespace fs = std::filesystem;

constexpr int failedStatus = 1;

struct RunOptions {
    Command inputs;
    Command attributes;
    Command shapes;
    std::string out;
};

// Calls `use` with the position that NAME has among `known`, and the VALUE, for each NAME=VALUE.
template <class Named, class Use>
void forEachAssignment(const OperatorDefinition& definition, const char* role, const std::vector<Named>& known,
                       const Command& assignments, const Use& use) {
    Command names;
    for (const Named& entry : known) names.push_back(entry.name);
    for (const std::string& assignment : assignments) {
        const size_t equals = assignment.find('=');
        const std::string name = assignment.substr(0, equals);
        const size_t index = std::ranges::find(names, name) - names.begin();
        if (equals == std::string::npos || index == names.size())
            throw std::invalid_argument(
                fmt::format("{}: '{}' should be NAME=VALUE for one of its {}s, which are {}", definition.name,
                            assignment, role, names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "))));
        try {
            use(index, assignment.substr(equals + 1));
        } catch (const std::exception& error) {
            throw std::invalid_argument(fmt::format("{}: {} {}: {}", definition.name, role, name, error.what()));
        }
    }
}

// [TYPE:]DIMENSIONS
Tensor parseOutput(const std::string& text) {
    const size_t colon = text.find(':');
    Tensor tensor{.shape = std::get<std::vector<int64_t>>(parseLike(std::vector<int64_t>{}, text.substr(colon + 1)))};
    if (colon == std::string::npos) return tensor;
    const std::optional<ge::DataType> type = dataTypeNamed(text.substr(0, colon));
    if (!type) throw std::invalid_argument(fmt::format("'{}' should be a type such as float16", text.substr(0, colon)));
    tensor.type = *type;
    return tensor;
}

OperatorCall callFrom(const OperatorDefinition& definition, const RunOptions& options) {
    OperatorCall call;
    call.inputs.resize(definition.inputs.size());
    call.attributes.resize(definition.attributes.size());
    call.outputs.resize(definition.outputs.size());
    forEachAssignment(definition, "input", definition.inputs, options.inputs,
                      [&](size_t i, const std::string& file) { call.inputs[i].push_back(readNpy(file)); });
    forEachAssignment(definition, "attribute", definition.attributes, options.attributes,
                      [&](size_t i, const std::string& text) {
                          call.attributes[i] = parseLike(definition.attributes[i].value, text);
                      });
    forEachAssignment(definition, "output", definition.outputs, options.shapes,
                      [&](size_t i, const std::string& text) { call.outputs[i].push_back(parseOutput(text)); });
    return call;
}

void printTiling(const Operator& op, const Tiling& tiling) {
    fmt::print(stderr, "{}: tiling key {}, {} blocks, {} bytes of workspace, {} bytes of tiling data\n",
               op.definition().name, tiling.key, tiling.blocks, tiling.workspaceBytes, tiling.data.size());
    for (const TilingField& field : op.describe(tiling)) fmt::print(stderr, "  {} = {}\n", field.name, field.value);
}

void printBufferUse(const LaunchResult& result) {
    for (size_t index = 1; index < memoryCount; ++index) {
        const auto memory = static_cast<Memory>(index);
        if (const uint32_t used = result.bytesUsed[index])
            fmt::print(stderr, "{}: {} of {} bytes ({:.1f}%)\n", nameOf(memory), used, capacityOf(memory),
                       100.0 * used / capacityOf(memory));
    }
}

void run(const Operator& op, const RunOptions& options) {
    const OperatorDefinition& definition = op.definition();
    OperatorCall call = callFrom(definition, options);
    const Tiling tiling = op.prepare(call);
    fs::create_directories(options.out);
    printTiling(op, tiling);
    const LaunchResult result = op.launch(call, tiling);
    printBufferUse(result);
    for (size_t i = 0; result.completed && i < call.outputs.size(); ++i) {
        const Parameter& output = definition.outputs[i];
        for (size_t member = 0; member < call.outputs[i].size(); ++member) {
            const Tensor& tensor = call.outputs[i][member];
            const fs::path file =
                fs::path(options.out) /
                (output.name + (output.presence == Presence::List ? fmt::format(".{}.npy", member) : ".npy"));
            writeNpy(file, tensor);
            fmt::print(stderr, "{}: {}{}\n", file.string(), nameOf(tensor.type), tensor.shape);
        }
    }
}

// Callers look for a custom operator here, below the toolkit that `ascsim env` names.
fs::path vendorFolder(const fs::path& chosen) {
    const char* toolkit = std::getenv("ASCSIM_TOOLKIT");
    return !chosen.empty() ? chosen
                           : (toolkit != nullptr ? toolkit : installRoot()) / fs::path("opp/vendors/customize");
}

int dispatch(int argc, char** argv) {
    CLI::App app("", "ascsim");
    RunOptions options;
    LoadOptions load;
    CLI::App* runCommand = app.add_subcommand("run")->allow_extras();
    runCommand->add_option("--in", options.inputs);
    runCommand->add_option("--attr", options.attributes);
    runCommand->add_option("--shape", options.shapes);
    runCommand->add_option("--out", options.out)->required();
    runCommand->add_option("--op", load.name);
    CLI::App* buildCommand = app.add_subcommand("build")->allow_extras();
    buildCommand->add_option("-o", options.out);
    buildCommand->add_option("--op", load.name);
    app.parse(argc, argv);

    const Command words = app.remaining(true);
    const auto flags = std::ranges::find_if(words, [](const std::string& word) { return !fs::is_directory(word); });
    load.compilerFlags.assign(flags, words.end());
    if (buildCommand->parsed()) buildPackage({words.begin(), flags}, load, vendorFolder(options.out));
    else if (flags - words.begin() == 1) run(Operator::load(words.front(), load), options);
    else throw std::invalid_argument("'ascsim run' takes one operator directory");
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return dispatch(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "ascsim: error: %s\n", error.what());
        const auto* refusal = dynamic_cast<const OperatorError*>(&error);
        const bool isMisuse = refusal != nullptr ? refusal->cause == OperatorError::Cause::Arguments
                                                 : dynamic_cast<const ToolFailed*>(&error) == nullptr;
        return isMisuse ? usageStatus : failedStatus;
    }
}
