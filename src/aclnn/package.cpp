#include "aclnn/package.h"

#include <dlfcn.h>
#include <fmt/ranges.h>

#include <boost/core/demangle.hpp>
#include <regex>
#include <set>
#include <sstream>

#include "driver/build_cache.h"
#include "opdev/shape_utils.h"
#include "operators/state.h"
#include "report/files.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

// AvgPool3DGrad becomes avg_pool3_d_grad.
std::string snakeCase(const std::string& name) {
    static const std::regex wordEnd("([a-z0-9](?=[A-Z])|[A-Z](?=[A-Z][a-z]))");
    std::string words = std::regex_replace(name, wordEnd, "$1_");
    std::ranges::transform(words, words.begin(), [](unsigned char c) { return std::tolower(c); });
    return words;
}

const char* inputType(const Parameter& parameter, const ParameterSpec& spec, bool valuesAsTensors) {
    if (parameter.presence == Presence::List) return "const aclTensorList*";
    if (spec.passing == Passing::Scalar) return "const aclScalar*";
    if (spec.passing == Passing::ScalarList) return "const aclScalarList*";
    if (spec.passing == Passing::Tensor || valuesAsTensors) return "const aclTensor*";
    if (op::IsFloatingType(parameter.types.front())) return "const aclFloatArray*";
    return parameter.types.front() == ge::DT_BOOL ? "const aclBoolArray*" : "const aclIntArray*";
}

struct Functions {
    std::string declarations;
    std::string definitions;
};

// The definitions are weak, since a project's own functions of the same names take their place.
void addFunction(Functions& functions, const std::string& head, const std::string& body) {
    functions.declarations += fmt::format("ACLNN_API aclnnStatus {};\n", head);
    functions.definitions +=
        fmt::format("extern \"C\" [[gnu::weak]] aclnnStatus {} {{\n    return {};\n}}\n", head, body);
}

void addPlanner(Functions& functions, const Operator& op, const std::string& prefix, bool valuesAsTensors) {
    constexpr const char* attributeTypes[] = {"bool",
                                              "int64_t",
                                              "double",
                                              "const char*",
                                              "const aclBoolArray*",
                                              "const aclIntArray*",
                                              "const aclFloatArray*",
                                              "const aclIntArray*"};
    const OperatorDefinition& definition = op.definition();
    Command parameters, inputs, attributes, outputs;
    // The suffix keeps a name such as `new` or `executor` apart.
    const auto add = [&](Command& group, const char* type, const std::string& name, const char* suffix) {
        parameters.push_back(fmt::format("{} {}", type, group.emplace_back(name + suffix)));
    };
    for (size_t i = 0; const Parameter& input : definition.inputs)
        add(inputs, inputType(input, op.state().inputSpecs[i++], valuesAsTensors), input.name, "In");
    for (const Attribute& attribute : definition.attributes)
        add(attributes, attributeTypes[attribute.value.index()], attribute.name, "Value");
    for (const Parameter& output : definition.outputs) {
        if (output.updates) outputs.push_back(inputs[*output.updates]);
        else add(outputs, inputType(output, {}, true), output.name, "Out");
    }
    parameters.emplace_back("uint64_t* workspaceSize, aclOpExecutor** executor");
    addFunction(
        functions,
        fmt::format("{}{}{}GetWorkspaceSize({})", prefix, definition.name, valuesAsTensors ? "Tensor" : "",
                    fmt::join(parameters, ", ")),
        fmt::format("ascsim::planCall(ascsim::thisPackage, \"{}\", {{OP_INPUT({}), OP_ATTR({}), OP_OUTPUT({})}}, "
                    "workspaceSize, executor)",
                    definition.name, fmt::join(inputs, ", "), fmt::join(attributes, ", "), fmt::join(outputs, ", ")));
}

Functions functionsOf(const Operator& op, const std::string& prefix) {
    Functions functions;
    addPlanner(functions, op, prefix, false);
    if (std::ranges::contains(op.state().inputSpecs, Passing::Values, &ParameterSpec::passing))
        addPlanner(functions, op, prefix, true);
    addFunction(
        functions,
        fmt::format("{}{}(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream)",
                    prefix, op.definition().name),
        "CommonOpExecutorRun(workspace, workspaceSize, executor, stream)");
    return functions;
}

// Every byte is escaped, so that no path can end the string.
std::string stringList(const char* name, const Command& words) {
    std::string text = fmt::format("static const char* const {}[] = {{", name);
    for (const std::string& word : words)
        text += fmt::format("\"\\x{:02x}\", ", fmt::join(std::vector<uint8_t>(word.begin(), word.end()), "\\x"));
    return text + "nullptr};\n";
}

// A project's functions name the vendor's other operators for cases that its own does not cover. Callers must link.
std::string standInsFor(const fs::path& library) {
    const ScratchFolder scratch;
    runTool({"nm", "--dynamic", "--undefined-only", "--format=just-symbols", library}, scratch / "symbols");
    std::istringstream symbols(readFile(scratch / "symbols"));
    std::string text;
    for (std::string symbol; symbols >> symbol;) {
        const bool isHelper = symbol.starts_with("_ZN4l0op") || symbol.starts_with("_ZN2op");
        if (!isHelper || dlsym(RTLD_DEFAULT, symbol.c_str()) != nullptr) continue;
        const std::string name = boost::core::demangle(symbol.c_str());
        text += fmt::format("extern \"C\" const aclTensor* {}() {{ return ascsim::missingBuiltIn(\"{}\"); }}\n", symbol,
                            name.substr(0, name.find('(')));
    }
    return text;
}

}  // namespace

void buildPackage(const std::vector<fs::path>& directories, const LoadOptions& options, const fs::path& vendorFolder) {
    std::map<std::string, std::string> headers;
    std::string code = "#include \"opdev/op_executor.h\"\n";
    std::set<fs::path> ownSources;
    Command sources, flags{"-w"};
    for (const fs::path& directory : directories) {
        const std::vector<Operator> operators = Operator::loadAll(directory, options);
        const Project& project = *operators.front().state().project;
        for (const fs::path& header : project.apiHeaders) headers[header.filename()] = readFile(header);
        ownSources.insert(project.apiSources.begin(), project.apiSources.end());
        sources.push_back(project.directory);
        flags = flags + project.hostFlags;
        for (const Operator& op : operators) {
            op.checkKernel();
            for (const std::string prefix : {"aclnn", "aclnnInner"}) {
                const Functions functions = functionsOf(op, prefix);
                code += functions.definitions;
                headers.try_emplace(
                    fmt::format("{}_{}.h", prefix, snakeCase(op.definition().name)),
                    "// Made by ascsim.\n#pragma once\n\n#include \"aclnn/acl_meta.h\"\n\nextern \"C\" {\n" +
                        functions.declarations + "}\n");
            }
        }
    }
    code += stringList("directories", sources) + stringList("flags", options.compilerFlags) +
            "const ascsim::OperatorPackage ascsim::thisPackage{directories, flags};\n";
    for (const auto& [name, text] : headers) {
        if (name.starts_with("aclnnInner")) flags.push_back("-I" + BuildCache::keep(name, text).parent_path().string());
    }

    std::vector<fs::path> files(ownSources.begin(), ownSources.end());
    files.push_back(BuildCache::keep("ascsim_aclnn.cpp", code));
    fs::path library = buildLibrary(files, flags + options.compilerFlags, false);
    if (const std::string standIns = standInsFor(library); !standIns.empty()) {
        files.back() = BuildCache::keep("ascsim_aclnn.cpp", code + standIns);
        library = buildLibrary(files, flags + options.compilerFlags, false);
    }

    const fs::path api = vendorFolder / "op_api";
    std::error_code error;
    for (const char* part : {"include/aclnnop", "lib"}) {
        if (fs::create_directories(api / part, error); error)
            throw std::system_error(error, fmt::format("name a writable place with -o, or with 'ascsim env FOLDER'; "
                                                       "cannot make {}",
                                                       (api / part).string()));
    }
    replaceFile(api / "lib/libcust_opapi.so", readFile(library));
    // Hand-written headers include this one, and callers' search paths lack ascsim's aliases.
    replaceFile(api / "include/aclnnop/aclnn_util.h", "#include \"aclnn/aclnn_base.h\"\n");
    for (const auto& [name, text] : headers) {
        for (const char* folder : {"include", "include/aclnnop"}) replaceFile(api / folder / name, text);
    }
    fmt::print(stderr, "{}: {} headers and libcust_opapi.so\n", api.string(), headers.size());
}

}  // namespace ascsim
