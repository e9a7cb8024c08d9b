#include "operators/strides.h"

#include <cstring>

namespace ascsim {

std::vector<int64_t> stridesOf(const std::vector<int64_t>& shape) {
    std::vector<int64_t> strides(shape.size(), 1);
    for (size_t axis = shape.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * shape[axis];
    return strides;
}

void copyStrided(void* dst, std::span<const int64_t> dstStrides, const void* src, std::span<const int64_t> srcStrides,
                 std::span<const int64_t> shape, size_t elementBytes) {
    if (shape.empty() || (shape.size() == 1 && dstStrides[0] == 1 && srcStrides[0] == 1)) {
        std::memmove(dst, src, elementBytes * (shape.empty() ? 1 : shape[0]));
        return;
    }
    const auto step = static_cast<int64_t>(elementBytes);
    for (int64_t i = 0; i < shape[0]; ++i) {
        copyStrided(static_cast<char*>(dst) + i * dstStrides[0] * step, dstStrides.subspan(1),
                    static_cast<const char*>(src) + i * srcStrides[0] * step, srcStrides.subspan(1), shape.subspan(1),
                    elementBytes);
    }
}

}  // namespace ascsim
