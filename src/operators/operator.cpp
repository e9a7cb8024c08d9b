// Loading an operator directory, and reading its definition.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "driver/build_cache.h"
#include "operators/state.h"
#include "runtime/device.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;
using Cause = OperatorError::Cause;

constexpr size_t mostCombinations = 1 << 16;

// Atlas A2 and A3 run the same kernels, so either's entry will do.
const ops::OpAICoreConfig* configFor(const ops::OpDef& source, const Soc& soc) {
    const bool isA2 = std::string_view(soc.name).starts_with("Ascend910B");
    for (const char* chip : {isA2 ? "ascend910b" : "ascend91093", "ascend910b", "ascend91093"}) {
        for (const ops::OpAICoreConfig& config : source.ascsimCore.configs) {
            if (foldName(config.chip) == chip) return &config;
        }
    }
    return nullptr;
}

std::vector<ParameterSpec> specsOf(const std::list<ops::OpParamDef>& general,
                                   const std::list<ops::OpParamDef>& ofChip) {
    std::vector<ParameterSpec> specs;
    for (const ops::OpParamDef& parameter : general) {
        ParameterSpec& spec = specs.emplace_back(parameter.spec);
        for (const ops::OpParamDef& special : ofChip) {
            if (special.spec.name != spec.name || special.spec.types.empty()) continue;
            spec.types = special.spec.types;
            spec.anyOfTypes = special.spec.anyOfTypes;
            spec.formats = special.spec.formats;
        }
    }
    return specs;
}

AttributeValue defaultOf(const AttributeSpec& spec) {
    using Kind = AttributeSpec::Kind;
    if (spec.kind == Kind::IntLists) return spec.integers;
    const std::vector<int64_t>& integers = spec.integers.front();
    switch (spec.kind) {
        case Kind::Bool: return integers.front() != 0;
        case Kind::Float: return spec.floats.front();
        case Kind::String: return spec.text;
        case Kind::Bools: return std::vector<bool>(integers.begin(), integers.end());
        case Kind::Ints: return integers;
        case Kind::Floats: return spec.floats;
        default: return integers.empty() ? int64_t{0} : integers.front();
    }
}

// Lists given by DataType run side by side; each DataTypeList multiplies the combinations.
void defineParameters(Operator::State& op) {
    OperatorDefinition& definition = op.definition;
    size_t sideBySide = 1, product = 1;
    for (const auto* specs : {&op.inputSpecs, &op.outputSpecs}) {
        for (const ParameterSpec& spec : *specs) {
            if (spec.anyOfTypes) product = std::min(product * spec.types.size(), mostCombinations + 1);
            else sideBySide = std::max(sideBySide, spec.types.size());
        }
    }
    definition.combinations = sideBySide * product;
    if (definition.combinations > mostCombinations)
        op.fail(Cause::Project, fmt::format("it has more than {} combinations of types", mostCombinations));

    size_t stride = sideBySide;
    const auto define = [&](const ParameterSpec& spec) {
        Parameter parameter{spec.name};
        if (spec.presence == ops::OPTIONAL) parameter.presence = Presence::Optional;
        if (spec.presence == ops::DYNAMIC) parameter.presence = Presence::List;
        const auto leader = std::ranges::find(definition.inputs, spec.typeFrom, &Parameter::name);
        const bool follows = leader != definition.inputs.end();
        if (!follows &&
            (spec.types.empty() || (!spec.anyOfTypes && spec.types.size() != 1 && spec.types.size() != sideBySide)))
            op.fail(Cause::Project,
                    fmt::format("{} lists {} types, and should list {}", spec.name, spec.types.size(), sideBySide));
        for (size_t i = 0; i < definition.combinations; ++i) {
            parameter.types.push_back(follows ? leader->types[i]
                                              : spec.types[(spec.anyOfTypes ? i / stride : i) % spec.types.size()]);
            parameter.formats.push_back(spec.formats.empty() ? ge::FORMAT_ND : spec.formats[i % spec.formats.size()]);
        }
        if (spec.anyOfTypes) stride *= spec.types.size();
        return parameter;
    };
    for (const ParameterSpec& spec : op.inputSpecs) {
        definition.inputs.push_back(define(spec));
        op.inputLabels.push_back(intern(fmt::format("input {} of {}", spec.name, definition.name)));
    }
    for (const ParameterSpec& spec : op.outputSpecs) {
        Parameter& output = definition.outputs.emplace_back(define(spec));
        const auto same = std::ranges::find(definition.inputs, spec.name, &Parameter::name);
        if (same != definition.inputs.end()) output.updates = same - definition.inputs.begin();
        op.outputLabels.push_back(intern(fmt::format("output {} of {}", spec.name, definition.name)));
    }
}

}  // namespace

const char* intern(const std::string& text) {
    static std::mutex mutex;
    static auto* const texts = new std::set<std::string>;
    const std::lock_guard lock(mutex);
    return texts->insert(text).first->c_str();
}

fs::path buildLibrary(const std::vector<fs::path>& sources, const Command& flags, bool isKernel) {
    Toolchain toolchain = Toolchain::find();
    // Host code runs once for each call, so it is compiled for a quick build. It was written for g++.
    Command ownFlags{"-O0", "-g", "-DASCSIM_OPERATOR_HOST", "-Wno-invalid-offsetof", "-lascsim_operators"};
    if (toolchain.isClang)
        ownFlags = ownFlags + Command{"-fno-strict-return", "-Wno-non-pod-varargs", "-Wno-vla-cxx-extension",
                                      "-Wno-macro-redefined", "-Wno-unknown-warning-option"};
    BuildRequest request =
        BuildRequest::parse((isKernel ? Command{} : ownFlags) + flags + Command{"-shared", "-Wl,-Bsymbolic"});
    if (!request.sources.empty())
        throw std::invalid_argument(
            fmt::format("{} is neither an option nor an operator directory", request.sources.front().string()));
    request.sources = sources;
    request.plainCpp = !isKernel;
    // The folder matters only if the user's own flags name files relative to it.
    if (std::ranges::all_of(request.includeFolders, &fs::path::is_absolute)) request.sourceRoot = "/";
    const Compiler compiler(std::move(toolchain), std::move(request));
    return BuildCache(compiler).program();
}

const HostModule& loadHostCode(const std::vector<fs::path>& sources, const Command& flags) {
    return HostModule::load(buildLibrary(sources, flags, false));
}

Operator::State::State(std::shared_ptr<const Project> project, Command flags, const HostModule& module,
                       const ops::OpDef& source, const Soc& soc)
    : project(std::move(project)),
      flags(std::move(flags)),
      module(module),
      functions(module.functions.at(source.ascsimName)) {
    definition.name = source.ascsimName;
    const ops::OpAICoreConfig& config = *configFor(source, soc);
    inputSpecs = specsOf(source.ascsimGeneral.inputs, config.inputs);
    outputSpecs = specsOf(source.ascsimGeneral.outputs, config.outputs);
    kernelFileHint = config.kernelFile;
    kernelFunctionHint = config.kernelFunction;
    defineParameters(*this);
    for (const ops::OpAttrDef& attribute : source.ascsimAttributes)
        definition.attributes.push_back({attribute.spec.name, attribute.spec.required, defaultOf(attribute.spec)});
}

std::string Operator::State::tilingStructFor(uint64_t key) const {
    for (const std::string& use : {fmt::format("{}_{}", definition.name, key), definition.name}) {
        if (module.tilingUses.contains(use)) return module.tilingUses.at(use);
    }
    return "";
}

std::vector<Operator> Operator::loadAll(const fs::path& directory, const LoadOptions& options) {
    const auto project = std::make_shared<const Project>(Project::read(directory));
    const Command flags = project->hostFlags + options.compilerFlags;
    const HostModule& module = loadHostCode(project->hostSources, flags);
    const Soc& soc = *DeviceLock()->settings.soc;
    std::vector<Operator> operators;
    Command others;
    for (const auto& source : module.definitions) {
        const bool wanted = options.name.empty() || foldName(options.name) == foldName(source->ascsimName);
        const bool forThisChip = configFor(*source, soc) != nullptr;
        if (wanted && forThisChip)
            operators.push_back(
                Operator(std::make_shared<State>(project, options.compilerFlags, module, *source, soc)));
        else
            others.push_back(source->ascsimName +
                             (forThisChip ? "" : " (with no AddConfig for ascend910b or ascend910_93)"));
    }
    if (!operators.empty()) return operators;
    throw OperatorError(
        Cause::Project,
        others.empty() ? fmt::format("{} defines no operator: no source in op_host has OP_ADD", directory.string())
                       : fmt::format("{} has no operator{}{} for Atlas A2 or A3; it defines {}", directory.string(),
                                     options.name.empty() ? "" : " ", options.name, fmt::join(others, ", ")));
}

Operator Operator::load(const fs::path& directory, const LoadOptions& options) {
    const std::vector<Operator> operators = loadAll(directory, options);
    Command names;
    for (const Operator& op : operators) {
        if (operators.size() == 1) return op;
        names.push_back(op.definition().name);
    }
    throw OperatorError(Cause::Project, fmt::format("{} defines several operators; name one of {}", directory.string(),
                                                    fmt::join(names, ", ")));
}

const OperatorDefinition& Operator::definition() const { return state_->definition; }

void Operator::checkKernel() const { buildVariant(*state_, 0, std::nullopt); }

}  // namespace ascsim
