// The fused bodies of the high-level reductions.
#pragma once

#include "ascsim/abi/axis_reduce.h"

namespace ascsim {

void computeAxisReduce(uint8_t* dst, const uint8_t* src, const AxisReduction& shape);
void computeRowSums(uint8_t* dst, const uint8_t* src, const RowSums& shape);
void computeRunningSums(uint8_t* dst, const uint8_t* src, const RunningSums& shape);
int64_t computeXorSum(const uint8_t* src0, const uint8_t* src1, size_t count);

}  // namespace ascsim
