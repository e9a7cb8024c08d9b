// The high-level Transpose, and TransData.
#include <cstring>

#include "ascsim/abi/transpose_type.h"
#include "isa/copy/rows.h"
#include "isa/library/reshape.h"
#include "isa/vector/transpose.h"

namespace ascsim {
namespace {

// Where a tensor [B, N, S, H/N] keeps its elements. Pitches count elements, and a strip is 16 columns.
struct HeadLayout {
    uint64_t batch;
    uint64_t head;  // 0 where the heads lie side by side in one matrix
    uint64_t row;
    uint64_t strip;
    uint64_t headColumns = 0;  // the width of a head in that case

    uint64_t columnOf(uint64_t headIndex, uint64_t column) const { return headIndex * headColumns + column; }
    uint64_t offsetOf(uint64_t batchIndex, uint64_t headIndex, uint64_t column) const {
        const uint64_t place = columnOf(headIndex, column);
        return batchIndex * batch + headIndex * head + place / fractalSide * strip + place % fractalSide;
    }
};

struct LayoutChange {
    HeadLayout from;
    HeadLayout to;
};

LayoutChange layoutsOf(AscendC::TransposeType type, const ConfusionTransposeTiling& shape) {
    using enum AscendC::TransposeType;
    constexpr uint64_t side = fractalSide;
    const uint64_t n = shape.heads;
    const uint64_t s = shape.rows;
    const uint64_t paddedN = roundUp(n, side);
    const uint64_t paddedS = roundUp(s, side);
    const uint64_t d = roundUp(shape.columns, side);
    const uint64_t h = roundUp(n * shape.columns, side);
    const HeadLayout splitNz{n * paddedS * d, paddedS * d, side, paddedS * side};
    const HeadLayout mergedNz{paddedS * h, 0, side, paddedS * side, shape.columns};
    switch (type) {
        case TRANSPOSE_NZ2ND_0213: return {splitNz, {s * n * d, d, n * d, side}};
        case TRANSPOSE_NZ2NZ_0213: return {splitNz, {s * paddedN * d, side, paddedN * d, paddedN * side}};
        case TRANSPOSE_NZ2NZ_012_WITH_N: return {mergedNz, splitNz};
        case TRANSPOSE_NZ2ND_012_WITH_N: return {mergedNz, {n * s * d, s * d, d, side}};
        case TRANSPOSE_NZ2ND_012_WITHOUT_N: return {splitNz, {s * h, 0, h, side, shape.columns}};
        default: return {splitNz, mergedNz};
    }
}

void moveHeads(const DenseOperands& at, const LayoutChange& change, const ConfusionTransposeTiling& shape,
               uint64_t size) {
    const auto& [from, to] = change;
    for (uint64_t matrix = 0; matrix < uint64_t{shape.batches} * shape.heads; ++matrix) {
        const uint64_t batch = matrix / shape.heads;
        const uint64_t head = matrix % shape.heads;
        for (uint64_t column = 0; column < shape.columns;) {
            const uint64_t intoStrip =
                std::max(from.columnOf(head, column) % fractalSide, to.columnOf(head, column) % fractalSide);
            const uint64_t run = std::min(fractalSide - intoStrip, shape.columns - column);
            moveBursts(at.dst + to.offsetOf(batch, head, column) * size,
                       at.src + from.offsetOf(batch, head, column) * size,
                       {run * size, shape.rows, to.row * size, from.row * size});
            column += run;
        }
    }
}

// Each step transposes one plane of up to 16 channels.
void moveChannels(const DenseOperands& at, const TransDataPlan& plan) {
    constexpr uint64_t size = 2;
    const uint64_t plane = plan.plane();
    const uint64_t planePitch = roundUp(plane, fractalSide) * size;
    const uint64_t channelPitch = plan.d() * planePitch;
    const uint64_t groups = ceilDiv(plan.c(), fractalSide);
    const uint64_t pixelPitch = plan.isFractal() ? roundUp(plan.n(), fractalSide) * blockBytes : blockBytes;
    const uint64_t samplePitch = plan.isFractal() ? blockBytes : plan.d() * groups * plane * blockBytes;
    for (uint64_t sample = 0; sample < plan.n(); ++sample) {
        for (uint64_t slab = 0; slab < plan.d() * groups; ++slab) {
            const uint64_t channel = slab % groups * fractalSide;
            const uint64_t channels = std::min<uint64_t>(fractalSide, plan.c() - channel);
            const uint64_t plain = (sample * plan.c() + channel) * channelPitch + slab / groups * planePitch;
            const uint64_t blocked = sample * samplePitch + slab * plane * pixelPitch;
            if (plan.packs)
                transposeMatrix(size, at.dst + blocked, pixelPitch, at.src + plain, channelPitch, channels, plane);
            else transposeMatrix(size, at.dst + plain, channelPitch, at.src + blocked, pixelPitch, plane, channels);
        }
    }
}

}  // namespace

void runLayoutTranspose(const TransformOperands& operands, uint32_t scenario, const ConfusionTransposeTiling& tiling,
                        const Call& site) {
    LibraryCall call(site);
    call.require(scenario >= 1 && scenario <= transposeScenarios,
                 "with a tiling, Atlas A2 has only the types from TRANSPOSE_NZ2ND_0213 to TRANSPOSE_ND2ND_ONLY");
    const uint64_t count = volumeOf(call, {tiling.batches, tiling.heads, tiling.rows, tiling.columns});
    call.require(count != 0, "the tiling is empty: fill it with GetTransposeTilingInfo");
    const uint32_t size = bytesOf(operands.type);
    const auto type = static_cast<AscendC::TransposeType>(scenario);
    if (type == AscendC::TransposeType::TRANSPOSE_ND2ND_ONLY) {
        const uint64_t rows = tiling.rows;
        const uint64_t columns = tiling.columns;
        call.require(count == rows * columns && rows % fractalSide == 0 && columns % fractalSide == 0,
                     "TRANSPOSE_ND2ND_ONLY takes one matrix whose sides are multiples of 16, not {} of {} x {}",
                     count / (rows * columns), rows, columns);
        const DenseOperands at = addDenseOperands(call, operands, count, count, 0);
        call.recipe(1, count);
        return call.run([=] { transposeMatrix(size, at.dst, rows * size, at.src, columns * size, rows, columns); });
    }
    const LayoutChange change = layoutsOf(type, tiling);
    const uint64_t dstCount = tiling.batches * change.to.batch;
    const DenseOperands at = addDenseOperands(call, operands, dstCount, tiling.batches * change.from.batch,
                                              transposeMinTemp(scenario, size));
    call.recipe(2, count);
    call.run([=] {
        if (dstCount != count) std::memset(at.dst, 0, dstCount * size);
        moveHeads(at, change, tiling, size);
    });
}

void runTransData(const TransformOperands& operands, const TransDataPlan& plan, const Call& site) {
    LibraryCall call(site);
    call.require(plan.shapesAgree(), "the two layouts do not describe the same tensor, with C0 and N0 of 16");
    const uint64_t count = volumeOf(call, {plan.n(), plan.c(), plan.d(), plan.plain.dims[3], plan.plain.dims[4]});
    if (count == 0) return;
    const uint64_t plain = count / plan.plane() * roundUp(plan.plane(), fractalSide);
    const uint64_t blocked = (plan.isFractal() ? roundUp(plan.n(), fractalSide) : plan.n()) *
                             roundUp(plan.c(), fractalSide) * plan.d() * plan.plane();
    const uint64_t dstCount = plan.packs ? blocked : plain;
    const DenseOperands at = addDenseOperands(call, operands, dstCount, plan.packs ? plain : blocked, plan.tempBytes());
    call.recipe(plan.isFractal() ? 3 : 2, blocked / 2);
    call.run([=] {
        if (dstCount != count) std::memset(at.dst, 0, dstCount * sizeof(uint16_t));
        moveChannels(at, plan);
    });
}

}  // namespace ascsim
