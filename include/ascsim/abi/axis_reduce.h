// The high-level reductions over one axis of a matrix.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

struct AxisReduction {
    uint32_t rows;
    uint32_t columns;
    bool alongRows;  // pattern AR: one result for each row
    bool reuseSource;
};

// The largest power of two below `value`, and 1 for 1.
constexpr uint32_t powerOfTwoBelow(uint32_t value) { return value <= 2 ? 1 : 1U << (31 - __builtin_clz(value - 1)); }

constexpr uint32_t reduceSumTempBytes(const AxisReduction& shape) {
    if (shape.reuseSource) return 0;
    if (!shape.alongRows) return 4 * powerOfTwoBelow(shape.rows) * static_cast<uint32_t>(roundUp(shape.columns, 8));
    if (shape.columns <= 64) return 0;
    return 4 * shape.rows * powerOfTwoBelow(shape.columns + (shape.rows == 1 ? 1 : 0));
}

struct AxisReduceCall {
    Call call;
    AxisReduction shape;
    bool paddedRows;
    const LocalRef* dst;
    const LocalRef* src;
    const LocalRef* temp;  // null to use the unallocated UB
};
void runAxisSum(const AxisReduceCall& call);

}  // namespace ascsim
