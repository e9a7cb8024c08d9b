#include "driver/kernel_exports.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <sstream>

#include "report/files.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

// A function here has a launcher's parameters, so the compiler spells out their types in its symbol.
constexpr std::string_view signatures = "ascsim::launchers";

std::string launcherCode(const KernelDefinition& kernel, bool hasCubeModule) {
    const std::string function = "::" + kernel.scope + kernel.name;
    std::string parameters = "uint32_t ascsimBlocks, void* ascsimStream";
    std::string types = "uint32_t, void*";
    std::string arguments;
    for (size_t index = 0; index < kernel.parameters.size(); ++index) {
        const std::string type = fmt::format("decltype(::ascsim::hostParameter<{}>(&{}))", index, function);
        parameters += fmt::format(", {} ascsimValue{}", type, index);
        types += ", " + type;
        arguments += fmt::format(", ascsimValue{}", index);
    }
    return kernel.lineMarker +
           fmt::format(
               "namespace {0} {{ __attribute__((weak)) void {1}({2}) {{}} }} extern \"C\" __attribute__((weak, "
               "visibility(\"default\"))) uint32_t aclrtlaunch_{1}({3}) {{ return ::ascsim::launchFromHost("
               "::ascsim::prepareLaunch(ASCSIM_KERNEL({4}, {5}), ascsimBlocks, 0, ascsimStream), &{5}{6}); }}\n",
               signatures, kernel.name, types, parameters, hasCubeModule, function, arguments);
}

std::string tableEntry(const KernelDefinition& kernel, const std::string& name, size_t number, bool hasCubeModule) {
    std::string parameters;
    for (const std::string& parameter : kernel.parameters) parameters += parameter + ",";
    return kernel.lineMarker +
           fmt::format("ASCSIM_EXPORT_KERNEL(ascsimExport{0}, R\"name({1})name\", \"{2}\", {3}, ::{1});\n", number,
                       name, parameters, hasCubeModule);
}

const KernelDefinition& templateOf(const std::string& instance, const std::vector<KernelDefinition>& kernels) {
    const std::string name = boost::trim_copy(instance.substr(0, instance.find('<')));
    const auto found = std::ranges::find_if(kernels, [&](const KernelDefinition& kernel) {
        return kernel.isTemplate && kernel.scope + kernel.name == name;
    });
    if (found == kernels.end())
        throw std::invalid_argument(fmt::format("{}: the source has no kernel template named '{}'", instance, name));
    return *found;
}

}  // namespace

std::string exportCode(const BuildRequest& request, const std::vector<KernelDefinition>& kernels, bool hasCubeModule) {
    std::string code;
    size_t exported = 0;
    for (const KernelDefinition& kernel : kernels) {
        // Only a call can choose among overloads.
        const auto namesakes = [&](bool anyScope) {
            return std::ranges::count_if(kernels, [&](const KernelDefinition& other) {
                return other.name == kernel.name && (anyScope || other.scope == kernel.scope);
            });
        };
        if (kernel.isTemplate || namesakes(false) > 1) continue;
        if (!request.launcherHeaders.empty() && namesakes(true) == 1) code += launcherCode(kernel, hasCubeModule);
        if (request.exportKernels) code += tableEntry(kernel, kernel.scope + kernel.name, exported++, hasCubeModule);
    }
    for (const std::string& instance : request.exportedInstances)
        code += tableEntry(templateOf(instance, kernels), instance, exported++, hasCubeModule);
    return code;
}

void writeLauncherHeaders(const fs::path& object, const fs::path& folder) {
    const ScratchFolder scratch;
    runTool({"nm", "--defined-only", "--demangle", object}, scratch / "symbols");
    std::istringstream lines(readFile(scratch / "symbols"));
    const std::string prefix = fmt::format(" W {}::", signatures);
    fs::create_directories(folder);
    for (std::string line; std::getline(lines, line);) {
        const size_t at = line.find(prefix);
        // The symbol of a cube core's twin has a suffix.
        if (at == std::string::npos || !line.ends_with(')')) continue;
        const std::string signature = "aclrtlaunch_" + line.substr(at + prefix.size());
        const fs::path header = folder / (signature.substr(0, signature.find('(')) + ".h");
        const std::string text = fmt::format(
            "// Made by ascsim. The arguments are the block count, the stream, and then the kernel's own.\n"
            "#pragma once\n\n#include \"acl/acl_base.h\"\n\n"
            "#ifndef ACLRT_LAUNCH_KERNEL\n#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel\n#endif\n\n"
            "extern \"C\" uint32_t {};\n",
            signature);
        // A header that keeps its date spares its callers a rebuild.
        if (!fs::exists(header) || readFile(header) != text) replaceFile(header, text);
    }
}

}  // namespace ascsim
