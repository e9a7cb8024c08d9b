// A key holds a field for each argument, lowest first: a Uint's position among its declared values, or else the value.
#include "operators/kernel_template.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "ascsim/host_log.h"
#include "tiling/data_types.h"

namespace ascsim {
namespace {

using Kind = TemplateParameter::Kind;

constexpr size_t mostValues = 1 << 16;

std::vector<uint64_t> valuesOf(const TemplateParameter& parameter) {
    const std::vector<uint64_t>& listed = parameter.values;
    if (parameter.kind != Kind::Uint || listed.size() < 2) return listed;
    std::vector<uint64_t> values;
    size_t at = 1;
    for (uint64_t ranges = listed[0] != ASCENDC_TPL_UI_LIST ? listed[at++] : 0; ranges > 0 && at + 1 < listed.size();
         --ranges, at += 2) {
        for (uint64_t value = listed[at]; value <= listed[at + 1] && values.size() < mostValues; ++value)
            values.push_back(value);
    }
    values.insert(values.end(), listed.begin() + at, listed.end());
    return values;
}

uint64_t encode(const TemplateParameters& declared, std::span<const uint64_t> values) {
    if (values.size() != declared.size()) {
        hostLog(3, nullptr, 0, "the key is given %zu template arguments, but %zu are declared", values.size(),
                declared.size());
        return UINT64_MAX;
    }
    uint64_t key = 0;
    for (size_t i = declared.size(); i-- > 0;) {
        const std::vector<uint64_t> allowed = valuesOf(declared[i]);
        const uint64_t position = std::ranges::find(allowed, values[i]) - allowed.begin();
        const bool followsTensor =
            allowed.size() == 1 && allowed[0] >= ASCENDC_TPL_INPUT(0) && declared[i].kind != Kind::Uint;
        if (position == allowed.size() && !followsTensor) {
            hostLog(3, nullptr, 0, "%s",
                    fmt::format("template argument {} is {}, and should be one of {}", declared[i].name, values[i],
                                fmt::join(allowed, ", "))
                        .c_str());
            return UINT64_MAX;
        }
        key = key << declared[i].bits | (declared[i].kind == Kind::Uint ? position : values[i]);
    }
    return key;
}

// A selection lists the arguments in their declared order, among entries that are not arguments.
TemplateParameters argumentsOf(TemplateParameters selection) {
    std::erase_if(selection, [](const TemplateParameter& entry) {
        return *entry.name == '\0' || entry.kind == Kind::TilingStruct;
    });
    return selection;
}

bool selects(const TemplateParameters& selection, const std::vector<uint64_t>& values) {
    return std::ranges::equal(argumentsOf(selection), values, [](const TemplateParameter& entry, uint64_t value) {
        return std::ranges::contains(valuesOf(entry), value);
    });
}

}  // namespace

uint64_t encodeTilingKey(const TemplateParameters& declared, std::initializer_list<uint64_t> values) {
    return encode(declared, values);
}

TemplateInstance decodeTilingKey(const KernelTemplate& kernel, uint64_t key) {
    TemplateInstance instance;
    std::vector<uint64_t> values;
    std::vector<std::string> arguments, named;
    for (const TemplateParameter& parameter : kernel.parameters) {
        uint64_t value = key & ((uint64_t{1} << parameter.bits) - 1);
        key >>= parameter.bits;
        if (const std::vector<uint64_t> allowed = valuesOf(parameter); parameter.kind == Kind::Uint)
            value = value < allowed.size() ? allowed[value] : UINT64_MAX;
        values.push_back(value);
        if (parameter.kind == Kind::Cores) instance.kernelType = value;
        arguments.push_back(parameter.kind == Kind::Type ? infoOf(static_cast<ge::DataType>(value)).kernelName
                                                         : std::to_string(value));
        named.push_back(fmt::format("{} = {}", parameter.name, value != UINT64_MAX ? arguments.back() : "?"));
    }
    instance.arguments = fmt::format("<{}>", fmt::join(arguments, ", "));
    instance.description = fmt::format("{}", fmt::join(named, ", "));
    const auto chosen =
        std::ranges::find_if(kernel.selections, [&](const auto& selection) { return selects(selection, values); });
    instance.selected = key == 0 && (chosen != kernel.selections.end() || kernel.selections.empty());
    if (chosen == kernel.selections.end()) return instance;
    for (const TemplateParameter& entry : *chosen) {
        if (entry.kind == Kind::CoresAside) instance.kernelType = entry.values.at(0);
        if (entry.kind == Kind::TilingStruct) instance.tilingStruct = entry.name;
    }
    return instance;
}

uint64_t firstSelectedKey(const KernelTemplate& kernel) {
    std::vector<uint64_t> values;
    for (const TemplateParameter& entry :
         kernel.selections.empty() ? kernel.parameters : argumentsOf(kernel.selections.front()))
        values.push_back(valuesOf(entry).at(0));
    return encode(kernel.parameters, values);
}

}  // namespace ascsim
