// Finding the best elements of a row, in order.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

constexpr uint32_t longestTopKRow = 4096;

// Writes the positions of the first `k` of `count` half or float elements, a multiple of 32. NaN comes first in both
// directions, and of equal elements the earlier.
void selectTop(const uint8_t* row, Type type, uint32_t count, uint32_t k, bool largest, int32_t* positions);

}  // namespace ascsim
