// The high-level reductions and sums over one axis of a matrix, and their temporary sizes.
#pragma once

#include "ascsim/abi/base.h"

namespace AscendC {

// A names an axis that stays, R one that is reduced.
enum class ReducePattern : uint32_t {
    AR,
    RA,
    R,
    ARA,
    ARAR,
    ARARA,
    ARARAR,
    ARARARA,
    ARARARAR,
    ARARARARA,
    RAR,
    RARA,
    RARAR,
    RARARA,
    RARARAR,
    RARARARA
};

}  // namespace AscendC

// Each row is a call, its operation and its types. On their inputs of 0 and 1, Any is a maximum and All a minimum.
#define ASCSIM_AXIS_REDUCTIONS(row, ...)                                                        \
    row(ReduceSum, Sum, f32, __VA_ARGS__) row(ReduceMean, Mean, f32, __VA_ARGS__)               \
        row(ReduceProd, Product, f32, __VA_ARGS__) row(ReduceMax, Max, floats, __VA_ARGS__)     \
            row(ReduceMin, Min, floats, __VA_ARGS__) row(ReduceAny, Max, u8 | f32, __VA_ARGS__) \
                row(ReduceAll, Min, u8 | f32, __VA_ARGS__)

namespace ascsim {

enum class AxisOp : uint8_t { Sum, Mean, Product, Max, Min };

struct AxisReduction {
    AxisOp op;
    Type type;
    uint32_t rows;
    uint32_t columns;
    bool alongRows;  // pattern AR: one result for each row
    bool reuseSource;

    constexpr uint64_t rowBytes() const { return uint64_t{columns} * bytesOf(type); }
    constexpr uint64_t pitchBytes() const { return roundUp(rowBytes(), blockBytes); }
};

// The largest power of two below `value`, and 1 for 1.
constexpr uint32_t powerOfTwoBelow(uint32_t value) { return value <= 2 ? 1 : 1U << (31 - __builtin_clz(value - 1)); }

constexpr uint64_t axisReduceTempBytes(const AxisReduction& shape) {
    const uint64_t rows = shape.rows;
    if (!shape.alongRows) return shape.reuseSource ? 0 : powerOfTwoBelow(shape.rows) * shape.pitchBytes();
    if (shape.type == Type::U8) return 2 * shape.pitchBytes() + blockBytes * rows;
    const uint64_t folded = uint64_t{4} * powerOfTwoBelow(shape.columns + (rows == 1 ? 1 : 0));
    if (shape.op == AxisOp::Product)
        return repeatBytes + (shape.reuseSource ? 0 : blockBytes * rows + roundUp(folded, blockBytes));
    if (shape.reuseSource) return 0;
    if (shape.op == AxisOp::Sum || shape.op == AxisOp::Mean) return shape.columns > 64 ? rows * folded : 0;
    if (shape.rowBytes() <= blockBytes) return 0;
    return rows * (shape.rowBytes() < repeatBytes ? blockBytes : repeatBytes);
}

// In each of these calls a null `temp` stands for the unallocated UB.
struct AxisReduceCall {
    Call call;
    AxisReduction shape;
    bool paddedRows;
    const LocalRef* dst;
    const LocalRef* src;
    const LocalRef* temp;
};
void runAxisReduce(const AxisReduceCall& call);

// Sum and Mean.
struct RowSums {
    Type type;
    Type accumulator;
    bool mean;
    uint32_t rows;
    uint32_t pitch;
    uint32_t columns;
};

constexpr uint64_t rowSumTempBytes(uint64_t columns, uint32_t elementBytes, uint32_t accumulatorBytes, bool mean) {
    const uint64_t repeats = ceilDiv(columns * accumulatorBytes, repeatBytes);
    const uint64_t widened = accumulatorBytes > elementBytes ? 4 * roundUp(columns, 16) : 0;
    return roundUp(mean ? repeats : repeats * elementBytes, blockBytes) + widened;
}

void runRowSums(const RowSums& sums, const LocalRef& dst, const LocalRef& src, const LocalRef* temp, const Call& call);

constexpr uint64_t xorSumTempBytes(uint64_t count, bool reuseSource) {
    return (reuseSource ? 2 : 3) * (2 * count > repeatBytes ? 2 * count : repeatBytes);
}

struct XorSumCall {
    Call call;
    uint32_t count;
    bool reuseSource;
    const LocalRef* dst;
    const LocalRef* src0;
    const LocalRef* src1;
    const LocalRef* temp;
};
void runXorSum(const XorSumCall& call);

struct RunningSums {
    Type type;
    uint32_t rows;
    uint32_t columns;
    bool alongRows;

    // The device transposes 16 rows at a time to sum along them.
    constexpr uint64_t tempBytes(uint64_t rowsAtOnce = 16) const {
        if (alongRows) return roundUp(rowsAtOnce, 16) * columns * (bytesOf(type) + 4);
        return type == Type::F16 ? uint64_t{4} * rows * columns : 0;
    }
};

struct CumSumCall {
    Call call;
    RunningSums shape;
    const LocalRef* dst;
    const LocalRef* lastRow;  // null unless it is wanted
    const LocalRef* src;
    const LocalRef* temp;
};
void runCumSum(const CumSumCall& call);

}  // namespace ascsim
