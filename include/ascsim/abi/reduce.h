// The basic reductions.
#pragma once

#include "ascsim/abi/vector.h"

namespace ascsim {

enum class ReduceOp : uint8_t { Sum, Max, Min };
enum class ReduceScope : uint8_t { Pair, Block, Repeat };
// Numbered as Ascend C's ReduceOrder.
enum class ReduceOutput : uint8_t { ValueIndex, IndexValue, Value, Index };

struct ReduceCall {
    Call call;
    Extent extent;
    ReduceOp op;
    ReduceOutput output;
    const LocalRef* dst;
    VectorOperand src;
};

// One result for each pair, block or repeat. `dstStride` counts the results of whole repeats.
void reduceGroups(ReduceScope scope, const ReduceCall& call, int64_t dstStride);
// One result for the whole source.
void reduceAll(const ReduceCall& call, const LocalRef& scratch);

// The registers that keep the last whole sum, and the last extreme with its index in the high half.
uint64_t lastSum(const Call& call);
uint64_t lastExtreme(const Call& call);

}  // namespace ascsim
