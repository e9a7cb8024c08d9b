// Building an operator's kernel for one combination of types and one tiling key.
#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <sstream>

#include "driver/build_cache.h"
#include "driver/source_scanner.h"
#include "graph/utils/type_utils.h"
#include "operators/includes.h"
#include "operators/kernel_template.h"
#include "operators/state.h"
#include "report/files.h"
#include "tiling/data_types.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;
using Cause = OperatorError::Cause;
using State = Operator::State;

std::string unqualified(const std::string& name) {
    const size_t colons = name.rfind("::");
    return colons == std::string::npos ? name : name.substr(colons + 2);
}

// The kernel's twin of a tiling struct has plain fields at the host's offsets. Those of the structs inside come first.
void addTwin(const HostModule& module, const std::string& name, std::set<std::string>& done, std::string& text) {
    if (!done.insert(unqualified(name)).second) return;
    const auto layout = module.layouts.find(name);
    std::string fields;
    size_t end = 0;
    for (const auto& [offset, field] :
         layout != module.layouts.end() ? layout->second.fields : decltype(TilingLayout::fields){}) {
        const bool nested = module.layouts.contains(field.type);
        if (nested) addTwin(module, field.type, done, text);
        if (offset > end) fields += fmt::format("    char ascsimGap{}[{}];\n", end, offset - end);
        fields += fmt::format("    {} {}{}{{}};\n", nested ? unqualified(field.type) : field.type, field.name,
                              field.arrayLength != 0 ? fmt::format("[{}]", field.arrayLength) : "");
        end = offset + field.elementBytes * std::max<size_t>(field.arrayLength, 1);
    }
    text += fmt::format("struct alignas(8) {} {{\n{}}};\n", unqualified(name), fields);
}

std::string tilingTwins(const State& op, uint64_t key) {
    std::set<std::string> done;
    std::string text;
    for (const auto& [use, name] : op.module.tilingUses) {
        const bool ofOtherOperator = std::ranges::any_of(op.module.definitions, [&, &use = use](const auto& other) {
            return other->ascsimName != op.definition.name && use == other->ascsimName;
        });
        if (use == op.definition.name) addTwin(op.module, name, done, text);
        else if (!ofOtherOperator && use.starts_with(op.definition.name + "_")) addTwin(op.module, name, done, text);
    }
    const std::string chosen = op.tilingStructFor(key);
    return chosen.empty() ? text : text + fmt::format("using AscsimRegisteredTiling = {};\n", unqualified(chosen));
}

// Kernels compare these in #if, so they must be macros.
std::string typeMacros(const OperatorDefinition& definition, size_t combination) {
    std::string text;
    for (const DataTypeInfo& info : dataTypes())
        text += fmt::format("#define {} {}\n", info.enumerator, static_cast<int>(info.type));
#define ASCSIM_FORMAT(name, number) text += "#define FORMAT_" #name " " #number "\n";
#include "ascsim/formats.def"
#undef ASCSIM_FORMAT
    for (const auto* parameters : {&definition.inputs, &definition.outputs}) {
        for (const Parameter& parameter : *parameters) {
            const DataTypeInfo& info = infoOf(parameter.types[combination]);
            // An output that updates an input has that input's name with _REF.
            text += fmt::format(
                "#ifndef DTYPE_{0}\n#define DTYPE_{0} {1}\n#define ORIG_DTYPE_{0} {2}\n#endif\n#ifndef "
                "FORMAT_{0}\n#define FORMAT_{0} {3}\n#endif\n",
                boost::to_upper_copy(parameter.name) + (parameter.updates ? "_REF" : ""), info.kernelName,
                info.enumerator, static_cast<int>(parameter.formats[combination]));
        }
    }
    return text;
}

struct KernelFunction {
    std::string name;
    bool isTemplate = false;
    size_t nameEnd = 0;  // an offset in the file
};

// The function that is named after the operator, however the words are spelt, or else the file's first kernel.
KernelFunction findKernel(const State& op, const fs::path& file) {
    const std::string text = readFile(file);
    const std::vector<SourceToken> tokens = scanSource(text);
    std::vector<KernelFunction> kernels;
    bool isTemplate = false, isKernel = false;
    for (size_t at = 1; at + 1 < tokens.size(); ++at) {
        const std::string_view word = tokens[at].text;
        isTemplate |= word == "template";
        isKernel |= word == "__global__";
        if (isKernel && tokens[at - 1].text == "void" && tokens[at + 1].text == "(")
            kernels.push_back({std::string(word), isTemplate, static_cast<size_t>(word.end() - text.data())});
        if (word == ";" || word == "{") isTemplate = isKernel = false;
    }
    for (const std::string& name : {op.kernelFunctionHint, op.definition.name, file.stem().string()}) {
        for (const KernelFunction& kernel : kernels) {
            if (foldName(kernel.name) == foldName(name)) return kernel;
        }
    }
    // A macro may define it.
    return !kernels.empty()
               ? kernels.front()
               : KernelFunction{op.kernelFunctionHint.empty() ? file.stem().string() : op.kernelFunctionHint};
}

const KernelTemplate* templateIn(const HostModule& module, const std::string& operatorName) {
    for (const auto& [name, declared] : module.templates) {
        if (foldName(name) == foldName(operatorName)) return &declared;
    }
    return module.templates.empty() ? nullptr : &module.templates.front().second;
}

// Host code that sets its keys by number need not include the declaration, which is then loaded by itself.
const KernelTemplate& findTemplate(const State& op, const fs::path& kernel, const Command& flags) {
    if (const KernelTemplate* declared = templateIn(op.module, op.definition.name)) return *declared;
    for (const fs::path& file : followIncludes({kernel}, flags).files) {
        if (file == kernel || !readFile(file).contains("ASCENDC_TPL_ARGS_DECL")) continue;
        if (const KernelTemplate* declared = templateIn(loadHostCode({file}, flags), op.definition.name))
            return *declared;
    }
    op.fail(Cause::Project,
            "its kernel is a template, but no header declares the arguments with ASCENDC_TPL_ARGS_DECL");
}

void checkKeyIsListed(const State& op, const KernelFacts& facts, uint64_t key) {
    std::set<uint64_t> keys;
    for (const ListedKey* listed = facts.keys; listed != nullptr; listed = listed->next) keys.insert(listed->key);
    if (keys.empty() || keys.contains(key)) return;
    op.fail(Cause::MissingKernel,
            fmt::format("the tiling function chose key {}, but the kernel has TILING_KEY_IS only for {}", key,
                        fmt::join(keys, ", ")));
}

}  // namespace

Variant buildVariant(const State& op, size_t combination, std::optional<uint64_t> givenKey) {
    const fs::path file = op.project->kernelFile(op.definition.name, op.kernelFileHint);
    const Command flags = op.project->kernelFlags(op.definition.name, file) + op.flags;
    const KernelFunction kernel = findKernel(op, file);
    uint64_t key = givenKey.value_or(0);
    TemplateInstance instance;
    if (kernel.isTemplate) {
        const KernelTemplate& declared = findTemplate(op, file, flags);
        if (!givenKey) key = firstSelectedKey(declared);
        instance = decodeTilingKey(declared, key);
        if (!instance.selected)
            op.fail(Cause::MissingKernel,
                    fmt::format("the tiling function chose key {} ({}), which ASCENDC_TPL_SEL does not list", key,
                                instance.description));
    }

    std::string text = fmt::format("#define TILING_KEY_VAR {}UL\n", key);
    if (instance.kernelType)
        text += fmt::format("#define ASCSIM_VARIANT_CORES {}, {}\n", *instance.kernelType / 4 % 4,
                            *instance.kernelType % 4);
    if (!instance.tilingStruct.empty())
        text +=
            fmt::format("#define REGISTER_TILING_DEFAULT(Struct) using AscsimRegisteredTiling [[maybe_unused]] = {};\n",
                        instance.tilingStruct);
    text += "#include \"ascsim/operator_kernel.h\"\n" + tilingTwins(op, key) + typeMacros(op.definition, combination);
    // The device has no C library, so a kernel may be named `cos`.
    const bool clashes = kernel.nameEnd != 0 && dlsym(RTLD_DEFAULT, kernel.name.c_str()) != nullptr;
    const char* suffix = clashes ? "_kernel" : "";
    if (clashes) {
        std::string source = readFile(file).insert(kernel.nameEnd, suffix);
        if (source.starts_with("\xEF\xBB\xBF")) source.erase(0, 3);
        text += (std::ostringstream() << "#line 1 " << file << '\n' << source << "\n\n").str();
    } else {
        text += fmt::format("#include \"{}\"\n", file.filename().string());
    }
    text += fmt::format("ASCSIM_OPERATOR_ENTRY({}{}{})\n", kernel.name, suffix, instance.arguments);

    void* library = openLibrary(buildLibrary({BuildCache::keep("ascsim_variant.cpp", text)}, flags, true));
    const KernelFacts facts = reinterpret_cast<KernelFacts (*)()>(dlsym(library, "ascsimKernelFacts"))();
    if (givenKey) checkKeyIsListed(op, facts, key);
    return {facts, intern(kernel.name)};
}

}  // namespace ascsim
