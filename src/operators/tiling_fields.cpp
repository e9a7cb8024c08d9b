// Naming the bytes of tiling data, from the host module's debug information.
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cstring>

#include "operators/state.h"

namespace ascsim {
namespace {

using Bytes = std::span<const uint8_t>;

uint64_t numberIn(Dwarf_Die die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(&die, name, &attribute), &value);
    return value;
}

// Without typedefs and qualifiers.
Dwarf_Die typeOf(Dwarf_Die die) {
    Dwarf_Attribute attribute;
    if (dwarf_formref_die(dwarf_attr(&die, DW_AT_type, &attribute), &die) != nullptr) dwarf_peel_type(&die, &die);
    return die;
}

std::vector<Dwarf_Die> childrenOf(Dwarf_Die die) {
    std::vector<Dwarf_Die> children;
    for (int status = dwarf_child(&die, &die); status == 0; status = dwarf_siblingof(&die, &die))
        children.push_back(die);
    return children;
}

bool isStruct(Dwarf_Die die) {
    return dwarf_tag(&die) == DW_TAG_structure_type || dwarf_tag(&die) == DW_TAG_class_type;
}

std::optional<Dwarf_Die> findStruct(Dwarf_Die scope, std::string_view qualifiedName) {
    const size_t colons = qualifiedName.find("::");
    for (Dwarf_Die child : childrenOf(scope)) {
        const char* name = dwarf_diename(&child);
        if (qualifiedName.substr(0, colons) != (name != nullptr ? name : "(anonymous namespace)")) continue;
        if (colons != std::string_view::npos) {
            if (const auto found = findStruct(child, qualifiedName.substr(colons + 2))) return found;
        } else if (isStruct(child) && dwarf_hasattr(&child, DW_AT_declaration) == 0) {
            return child;
        }
    }
    return std::nullopt;
}

std::string formatNumber(Dwarf_Die type, Bytes bytes) {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), std::min(bytes.size(), sizeof bits));
    const size_t unused = 64 - 8 * std::min(bytes.size(), sizeof bits);
    switch (numberIn(type, DW_AT_encoding)) {
        case DW_ATE_boolean: return bits != 0 ? "true" : "false";
        case DW_ATE_signed:
        case DW_ATE_signed_char: return std::to_string(static_cast<int64_t>(bits << unused) >> unused);
        case DW_ATE_float:
            if (bytes.size() == sizeof(double)) return fmt::format("{}", scalarFromBits<double>(bits));
            return fmt::format(
                "{}", bytes.size() == sizeof(float) ? scalarFromBits<float>(bits) : scalarFromBits<_Float16>(bits));
        default: return std::to_string(bits);
    }
}

// Arrays are sized for the most cores, and mostly end in zeros.
std::string formatArray(std::span<const TilingField> elements) {
    size_t shown = elements.size();
    while (shown > 0 && elements[shown - 1].value == "0") --shown;
    if (elements.size() - shown < 4) shown = elements.size();
    std::vector<std::string> parts;
    for (const TilingField& element : elements.first(shown)) parts.push_back(element.value);
    if (shown < elements.size()) parts.push_back(fmt::format("{} zeros", elements.size() - shown));
    return fmt::format("[{}]", fmt::join(parts, ", "));
}

void addFields(Dwarf_Die type, const std::string& name, Bytes bytes, std::vector<TilingField>& fields) {
    Dwarf_Word size = 0;
    if (dwarf_aggregate_size(&type, &size) != 0 || size == 0) return;
    if (isStruct(type)) {
        for (Dwarf_Die member : childrenOf(type)) {
            const bool isBase = dwarf_tag(&member) == DW_TAG_inheritance;
            const uint64_t offset = numberIn(member, DW_AT_data_member_location);
            if (dwarf_hasattr(&member, DW_AT_data_member_location) == 0 || offset >= bytes.size()) continue;
            const char* own = isBase ? nullptr : dwarf_diename(&member);
            addFields(typeOf(member),
                      own == nullptr ? name
                      : name.empty() ? own
                                     : name + "." + own,
                      bytes.subspan(offset), fields);
        }
    } else if (dwarf_tag(&type) == DW_TAG_array_type) {
        Dwarf_Die element = typeOf(type);
        Dwarf_Word step = 0;
        dwarf_aggregate_size(&element, &step);
        std::vector<TilingField> elements;
        for (size_t at = 0; step != 0 && at < std::min<size_t>(size, bytes.size()); at += step)
            addFields(element, fmt::format("{}[{}]", name, at / step), bytes.subspan(at),
                      isStruct(element) ? fields : elements);
        if (!elements.empty()) fields.push_back({name, formatArray(elements)});
    } else if (size <= bytes.size()) {
        fields.push_back({name, formatNumber(type, bytes.first(size))});
    }
}

}  // namespace

std::vector<TilingField> Operator::describe(const Tiling& tiling) const {
    std::vector<TilingField> fields;
    const int file = open(state_->module.library.c_str(), O_RDONLY | O_CLOEXEC);
    Dwarf* dwarf = dwarf_begin(file, DWARF_C_READ);
    Dwarf_Die unit;
    for (Dwarf_CU* at = nullptr;
         fields.empty() && dwarf_get_units(dwarf, at, &at, nullptr, nullptr, &unit, nullptr) == 0;) {
        if (const auto type = findStruct(unit, tiling.structName)) addFields(*type, "", tiling.data, fields);
    }
    dwarf_end(dwarf);
    close(file);
    if (!fields.empty() || tiling.data.empty()) return fields;
    std::vector<uint32_t> words(ceilDiv(tiling.data.size(), sizeof(uint32_t)));
    std::memcpy(words.data(), tiling.data.data(), tiling.data.size());
    return {{"32-bit words", fmt::format("[{}]", fmt::join(words, ", "))}};
}

}  // namespace ascsim
