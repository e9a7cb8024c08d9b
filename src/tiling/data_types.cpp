#include "tiling/data_types.h"

#include <algorithm>

#include "graph/utils/type_utils.h"

namespace ascsim {
namespace {

constexpr DataTypeInfo table[] = {
#define ASCSIM_DATA_TYPE(name, number, bits, numpyName, kernelName) {ge::name, #name, bits, numpyName, kernelName},
#include "ascsim/data_types.def"
#undef ASCSIM_DATA_TYPE
};

}  // namespace

std::span<const DataTypeInfo> dataTypes() { return table; }

const DataTypeInfo& infoOf(ge::DataType type) {
    static constexpr DataTypeInfo unknown{ge::DT_UNDEFINED, "DT_UNDEFINED", -1, "undefined", "void"};
    const auto* found = std::ranges::find(table, type, &DataTypeInfo::type);
    return found != std::end(table) ? *found : unknown;
}

}  // namespace ascsim

namespace ge {

int GetSizeByDataType(DataType type) {
    const int bits = ascsim::infoOf(type).bits;
    return bits < 0 ? -1 : bits < 8 ? kDataTypeSizeBitOffset + bits : bits / 8;
}

int64_t GetSizeInBytes(int64_t elements, DataType type) {
    int64_t bits = 0;
    if (elements < 0 || __builtin_mul_overflow(elements, ascsim::infoOf(type).bits, &bits) || bits < 0) return -1;
    return bits / 8 + (bits % 8 != 0 ? 1 : 0);
}

std::string TypeUtils::DataTypeToSerialString(DataType type) { return ascsim::infoOf(type).enumerator; }

std::string TypeUtils::FormatToSerialString(Format format) {
    switch (GetPrimaryFormat(format)) {
#define ASCSIM_FORMAT(name, number) \
    case number: return #name;
#include "ascsim/formats.def"
#undef ASCSIM_FORMAT
        default: return "RESERVED";
    }
}

}  // namespace ge
