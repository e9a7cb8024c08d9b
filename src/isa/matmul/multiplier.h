// One call's work on a product: the blocks of C, each computed in L0C and then moved out.
#pragma once

#include "isa/matmul/operand_feed.h"

namespace ascsim {

// What one Iterate computes.
struct ProductStep {
    Extent rows;
    Extent columns;
    uint32_t firstTile;  // along K
    uint32_t endTile;
};

// Numbers the steps in the order of Iterate.
class ProductSteps {
public:
    explicit ProductSteps(const MatmulState& state);

    uint64_t count() const { return uint64_t{rows_} * columns_ * parts_; }
    ProductStep at(uint64_t number) const;
    // The first from `number` on that the policy does not skip, or `count()`.
    uint64_t firstFrom(uint64_t number) const;

private:
    const MatmulState& state_;
    uint32_t rows_, columns_, tiles_, parts_;
};

// Stops the launch if the tiling is impossible.
void checkTiling(Core& core, const MatmulState& state, const Call& call);
// The bytes of a block that is written on its own.
uint64_t sequentialBytes(const MatmulState& state, uint32_t rows, uint32_t columns);

class Multiplier {
public:
    Multiplier(Core& core, MatmulState& state, const Call& call);

    // The next block of L0C, once it is free.
    LocalRef takeAccumulator();
    void compute(const ProductStep& step, const LocalRef& accumulator, bool partialSum);
    // Moves the block that was taken last. A `pitch` of 0 stands for that of the whole of C.
    void emit(const ProductStep& step, const MatmulOutput& output, uint64_t pitch = 0);
    // Every block, each to its place or one after another.
    void computeAll(MatmulOutput output, uint64_t pitch = 0, bool partialSum = false);
    void finish();

    void moveBiasTo(uint64_t offset) {
        biasOffset_ = offset;
        biasColumn_.reset();
    }

    OperandFeed a;
    OperandFeed b;

private:
    void divideL1();
    void copyRowToL1(const LocalRef& dst, const CopyEnd& src, Type type, uint32_t count, Pipe reader);
    void loadBias(Extent columns);
    void quantise(ResultMove& move, Extent columns);
    LocalRef accumulatorAt(uint32_t slot) const;

    Core& core_;
    MatmulState& state_;
    Call call_;
    bool biased_;
    uint32_t l0Slots_;
    uint32_t accumulators_;
    Handover l0_;
    Handover l0c_;
    uint32_t nextL0_ = 0;
    uint32_t accumulator_ = 0;
    uint32_t taken_ = 0;
    LocalRef biasSpace_;
    LocalRef quantisationSpace_;
    uint64_t biasOffset_ = 0;
    std::optional<uint32_t> biasColumn_;
};

}  // namespace ascsim
