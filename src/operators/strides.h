// Tensors whose elements are not in C order. Strides count elements.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ascsim {

// Those of C order.
std::vector<int64_t> stridesOf(const std::vector<int64_t>& shape);

void copyStrided(void* dst, std::span<const int64_t> dstStrides, const void* src, std::span<const int64_t> srcStrides,
                 std::span<const int64_t> shape, size_t elementBytes);

}  // namespace ascsim
