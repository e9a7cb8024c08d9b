// Products too small to repay the 20 ms that oneDNN takes to load and to generate its code.
#pragma once

#include "isa/cube/gemm.h"

namespace ascsim {

// By shape alone, so that a result never depends on what ran before.
constexpr bool isSmall(const GemmShape& shape) { return shape.m * shape.n * shape.k <= 1 << 20; }

// `n` is a multiple of 16. With `transposed`, `b` holds a row for each column of the result, padded likewise.
void multiplySmall(const GemmShape& shape, const float* a, const float* b, bool transposed, float* c);

}  // namespace ascsim
