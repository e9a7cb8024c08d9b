// The SIMD loops of the rows of math_ops.def. They work on 32-bit lanes only, so each is compiled once for a target.
#pragma once

#include "ascsim/abi/math_call.h"

namespace ascsim {

// The lanes in the widest vector of any target.
constexpr size_t widestVector = 16;

struct LaneSource {
    const float* data;
    size_t stride;  // 1, or 0 for `widestVector` copies of a scalar
};

// `lanes` is a multiple of `widestVector`. Integers travel as their bits.
using MathKernel = void (*)(float* dst, LaneSource a, LaneSource b, float scalar, size_t lanes);

MathKernel mathKernel(MathOp op, Type type);

}  // namespace ascsim
