// Broadcast, Pad, UnPad, Transpose, TransData and Arange: tiling structs, temporary sizes and calls.
#pragma once

#include "ascsim/abi/base.h"
#include "ascsim/abi/data_format.h"
#include "ascsim/abi/tiling_struct.h"

// The manual leaves the fields of these three open, so they hold just the shape.
namespace AscendC::tiling {

struct PadTiling {
    ASCSIM_TILING_METHODS(PadTiling)
    ASCSIM_TILING_FIELD(uint32_t, srcHeight);
    ASCSIM_TILING_FIELD(uint32_t, srcWidth);
    ASCSIM_TILING_FIELD(uint32_t, srcOriHeight);
    ASCSIM_TILING_FIELD(uint32_t, srcOriWidth);
};

struct UnPadTiling {
    ASCSIM_TILING_METHODS(UnPadTiling)
    ASCSIM_TILING_FIELD(uint32_t, srcHeight);
    ASCSIM_TILING_FIELD(uint32_t, srcWidth);
};

// The shape [B, N, S, H/N]. A plain matrix has one batch and one head.
struct ConfusionTransposeTiling {
    ASCSIM_TILING_METHODS(ConfusionTransposeTiling)
    ASCSIM_TILING_FIELD(uint32_t, batches);
    ASCSIM_TILING_FIELD(uint32_t, heads);
    ASCSIM_TILING_FIELD(uint32_t, rows);
    ASCSIM_TILING_FIELD(uint32_t, columns);
};

}  // namespace AscendC::tiling

ASCSIM_PUBLISH_TILING(PadTiling);
ASCSIM_PUBLISH_TILING(UnPadTiling);
ASCSIM_PUBLISH_TILING(ConfusionTransposeTiling);

namespace AscendC {

struct PadParams {
    uint16_t leftPad = 0;
    uint16_t rightPad = 0;
    int32_t padValue = 0;
};

struct UnPadParams {
    uint16_t leftPad = 0;
    uint16_t rightPad = 0;
};

struct TransDataConfig {
    DataFormat srcFormat;
    DataFormat dstFormat;
};

}  // namespace AscendC

namespace ascsim {

struct TransformOperands {
    const LocalRef* dst;
    const LocalRef* src;
    const LocalRef* temp;  // null to use the unallocated UB
    Type type;
};

// One dimension counts as a single column.
struct BroadcastShape {
    uint32_t srcRows;
    uint32_t srcColumns;
    uint32_t rows;
    uint32_t columns;

    constexpr uint64_t srcCount() const { return uint64_t{srcRows} * srcColumns; }
    constexpr uint64_t count() const { return uint64_t{rows} * columns; }
    constexpr bool isCopyOrFill() const { return srcCount() == count() || srcCount() == 1; }

    constexpr uint64_t tempBytes(uint32_t elementBytes, bool most) const {
        // Bytes are widened to half first.
        const uint64_t widened = elementBytes == 1 ? 2 * (roundUp(srcCount(), 16) + roundUp(count(), 16)) : 0;
        if (isCopyOrFill()) return elementBytes == 1 ? widened + blockBytes : 0;
        if (srcColumns != 1) return widened + blockBytes;
        const uint64_t perBlock = elementBytes > 2 ? 8 : 16;
        const uint64_t ragged = columns % perBlock == 0 ? 0 : roundUp(columns, perBlock) * blockBytes / perBlock;
        return widened + (most ? blockBytes * roundUp(rows, 8) + ragged * rows : (blockBytes + ragged) * perBlock);
    }
};

constexpr uint32_t padMinTemp = 1024;

// `scenario` is the number of a TransposeType.
constexpr uint32_t transposeScenarios = 7;
constexpr uint32_t transposeMinTemp(uint32_t scenario, uint32_t elementBytes) {
    if (scenario == transposeScenarios) return 0;
    return (scenario <= 2 ? 256 : 512) * elementBytes;
}

struct TransDataShape {
    uint32_t rank;
    uint64_t dims[7];
};

// A conversion between NCDHW and one of the two blocked formats.
struct TransDataPlan {
    constexpr TransDataPlan(AscendC::TransDataConfig config, const TransDataShape& src, const TransDataShape& dst)
        : packs(config.srcFormat == AscendC::DataFormat::NCDHW),
          format(packs ? config.dstFormat : config.srcFormat),
          plain(packs ? src : dst),
          blocked(packs ? dst : src) {}

    static constexpr bool supports(AscendC::TransDataConfig config) {
        using AscendC::DataFormat;
        const bool packs = config.srcFormat == DataFormat::NCDHW;
        const DataFormat other = packs ? config.dstFormat : config.srcFormat;
        return (packs || config.dstFormat == DataFormat::NCDHW) &&
               (other == DataFormat::NDC1HWC0 || other == DataFormat::FRACTAL_Z_3D);
    }

    constexpr bool isFractal() const { return format == AscendC::DataFormat::FRACTAL_Z_3D; }
    constexpr uint64_t n() const { return plain.dims[0]; }
    constexpr uint64_t c() const { return plain.dims[1]; }
    constexpr uint64_t d() const { return plain.dims[2]; }
    constexpr uint64_t plane() const { return plain.dims[3] * plain.dims[4]; }

    constexpr bool shapesAgree() const {
        const uint64_t c1 = ceilDiv(c(), fractalSide);
        const uint64_t h = plain.dims[3];
        const uint64_t w = plain.dims[4];
        const TransDataShape expected =
            isFractal() ? TransDataShape{7, {d(), c1, h, w, ceilDiv(n(), fractalSide), fractalSide, fractalSide}}
                        : TransDataShape{6, {n(), d(), c1, h, w, fractalSide}};
        bool agree = plain.rank == 5 && blocked.rank == expected.rank;
        for (uint32_t i = 0; i < expected.rank; ++i) agree = agree && blocked.dims[i] == expected.dims[i];
        return agree;
    }

    constexpr uint64_t tempBytes() const {
        const uint64_t paddedPlane = roundUp(plane(), fractalSide);
        const uint64_t paddedN = roundUp(n(), fractalSide);
        const uint64_t sample = 2 * d() * roundUp(c(), fractalSide) * paddedPlane;
        if (!isFractal()) return sample + (packs ? 2 * d() * paddedPlane : 512);
        if (!packs) return paddedN * sample * (n() == paddedN && c() % fractalSide == 0 ? 1 : 2);
        const uint64_t byChannel = c() * paddedPlane;
        const uint64_t bySample = plane() * paddedN;
        return paddedN * sample + 2 * d() * (byChannel > bySample ? byChannel : bySample);
    }

    bool packs;
    AscendC::DataFormat format;
    TransDataShape plain;
    TransDataShape blocked;
};

void runBroadcast(const TransformOperands& operands, const BroadcastShape& shape, int32_t axis, const Call& call);
void runPad(const TransformOperands& operands, const AscendC::PadParams& parameters, const PadTiling& tiling,
            const Call& call);
void runUnPad(const TransformOperands& operands, const AscendC::UnPadParams& parameters, const UnPadTiling& tiling,
              const Call& call);
void runLayoutTranspose(const TransformOperands& operands, uint32_t scenario, const ConfusionTransposeTiling& tiling,
                        const Call& call);
void runTransData(const TransformOperands& operands, const TransDataPlan& plan, const Call& call);
void runArange(const LocalRef& dst, Type type, uint64_t first, uint64_t step, int32_t count, const Call& call);

}  // namespace ascsim
