#include "operators/values.h"

#include "tiling/data_types.h"

namespace ascsim {

uint64_t Tensor::bytes() const {
    int64_t elements = 1;
    for (const int64_t dim : shape) {
        if (dim < 0 || __builtin_mul_overflow(elements, dim, &elements)) return UINT64_MAX;
    }
    return ge::GetSizeInBytes(elements, type);
}

const char* nameOf(ge::DataType type) { return infoOf(type).numpyName; }

std::optional<ge::DataType> dataTypeNamed(std::string_view name) {
    for (const DataTypeInfo& info : dataTypes()) {
        if (name == info.numpyName) return info.type;
    }
    return std::nullopt;
}

}  // namespace ascsim
