// Temporary sizes and tilings of the softmax family. Kernels may compute them too, at compile time.
#pragma once

#include "ascsim/abi/base.h"
#include "ascsim/abi/tiling_struct.h"

namespace AscendC::tiling {

#define ASCSIM_SOFTMAX_FIELDS                     \
    ASCSIM_TILING_FIELD(uint32_t, srcM);          \
    ASCSIM_TILING_FIELD(uint32_t, srcK);          \
    ASCSIM_TILING_FIELD(uint32_t, srcSize);       \
    ASCSIM_TILING_FIELD(uint32_t, outMaxM);       \
    ASCSIM_TILING_FIELD(uint32_t, outMaxK);       \
    ASCSIM_TILING_FIELD(uint32_t, outMaxSize);    \
    ASCSIM_TILING_FIELD(uint32_t, splitM);        \
    ASCSIM_TILING_FIELD(uint32_t, splitK);        \
    ASCSIM_TILING_FIELD(uint32_t, splitSize);     \
    ASCSIM_TILING_FIELD(uint32_t, reduceM);       \
    ASCSIM_TILING_FIELD(uint32_t, reduceK);       \
    ASCSIM_TILING_FIELD(uint32_t, reduceSize);    \
    ASCSIM_TILING_FIELD(uint32_t, rangeM);        \
    ASCSIM_TILING_FIELD(uint32_t, tailM);         \
    ASCSIM_TILING_FIELD(uint32_t, tailSplitSize); \
    ASCSIM_TILING_FIELD(uint32_t, tailReduceSize)

struct SoftMaxTiling {
    ASCSIM_TILING_METHODS(SoftMaxTiling)
    ASCSIM_SOFTMAX_FIELDS;
};

struct LogSoftMaxTiling {
    ASCSIM_TILING_METHODS(LogSoftMaxTiling)
    ASCSIM_SOFTMAX_FIELDS;
};

#undef ASCSIM_SOFTMAX_FIELDS

}  // namespace AscendC::tiling

ASCSIM_PUBLISH_TILING(SoftMaxTiling);
ASCSIM_PUBLISH_TILING(LogSoftMaxTiling);

namespace ascsim {

struct SoftmaxShape {
    uint32_t rows;
    uint32_t columns;
    uint32_t elementBytes;
    uint32_t statisticBytes;

    constexpr bool valid() const {
        return rows != 0 && columns != 0 && (elementBytes == 2 || elementBytes == 4) &&
               (statisticBytes == 2 || statisticBytes == 4);
    }
    constexpr uint32_t statisticsPerBlock() const { return blockBytes / statisticBytes; }

    // Halves a row count until a pass holds fewer than 16384 elements.
    constexpr uint32_t limitPass(uint32_t count) const {
        while (uint64_t{count} * columns >= 16384) count /= 2;
        return count;
    }
    constexpr uint32_t rowsFitting(uint32_t space, uint32_t rowBytes) const {
        return space / rowBytes < rows ? space / rowBytes : rows;
    }
    constexpr uint32_t alignPass(uint32_t count, uint32_t unit) const {
        return unit < count && count < rows ? count / unit * unit : count;
    }
    // Prefers passes of whole basic blocks that divide the rows evenly.
    constexpr uint32_t evenPass(uint32_t count) const {
        if (count <= 8 || rows % 8 != 0 || columns % 64 != 0) return count;
        count = count / 8 * 8;
        while (rows % count != 0) count -= 8;
        return limitPass(count);
    }
    constexpr uint32_t rowsPerPass(uint32_t space, uint32_t rowBytes) const {
        return evenPass(alignPass(rowsFitting(space, rowBytes), 8));
    }

    template <class Tiling>
    constexpr void describe(uint32_t pass, Tiling& tiling) const {
        const uint32_t width = statisticsPerBlock();
        tiling.srcM = tiling.outMaxM = rows;
        tiling.srcK = tiling.splitK = columns;
        tiling.srcSize = rows * columns;
        tiling.outMaxK = tiling.reduceK = width;
        tiling.outMaxSize = rows * width;
        tiling.splitM = tiling.reduceM = pass;
        tiling.splitSize = pass * columns;
        tiling.reduceSize = pass * width;
        if (pass != 0) tiling.rangeM = rows / pass;
        tiling.tailM = pass == 0 ? 0 : rows % pass;
        tiling.tailSplitSize = tiling.tailM * columns;
        tiling.tailReduceSize = tiling.tailM * width;
    }
};

constexpr bool isBasicBlockRow(uint32_t columns, uint32_t elementBytes) {
    return columns % 64 == 0 && columns < 2048 && columns * elementBytes >= repeatBytes;
}

// The temporary bytes for one row of SoftMax, SimpleSoftMax, LogSoftMax or SoftmaxFlash.
constexpr uint32_t softmaxRowBytes(const SoftmaxShape& shape, bool update) {
    if (!shape.valid()) return 0;
    const uint32_t width = shape.statisticsPerBlock();
    return 4 * (update ? 2 * shape.columns + 4 * width : shape.columns + width + 64);
}

constexpr uint32_t softmaxGradRowBytes(const SoftmaxShape& shape, bool front) {
    if (!shape.valid()) return 0;
    return 4 * (shape.elementBytes == 2 ? 3 * shape.columns + 96 : shape.columns + (front ? 72 : 80));
}

constexpr uint32_t flashV3RowBytes(const SoftmaxShape& shape) {
    if (!shape.valid() || shape.elementBytes != 2) return 0;
    return 4 * (2 * shape.columns + 64 + 5 * shape.statisticsPerBlock());
}

struct FlashV2Plan {
    SoftmaxShape shape;
    bool basicBlock;
    bool compactStatistics;

    constexpr bool aligned() const { return basicBlock && shape.columns % 64 == 0; }
    constexpr bool wholeBlocks() const { return aligned() && shape.rows % 8 == 0; }
    constexpr uint32_t generalRowBytes() const {
        const uint32_t width = shape.statisticsPerBlock();
        return 4 * (width + 64 + (shape.elementBytes == 2 ? shape.columns + width : 0));
    }
    constexpr uint32_t blockRowBytes() const {
        return 4 * (shape.statisticsPerBlock() + 64 + (shape.elementBytes == 2 ? shape.columns : 0) +
                    (shape.columns == 1024 ? 64 : 0));
    }
    constexpr uint32_t minTempBytes() const {
        if (!shape.valid()) return 0;
        const uint32_t rowBytes = aligned() ? blockRowBytes() : generalRowBytes();
        if (!compactStatistics) return aligned() ? 8 * rowBytes : rowBytes;
        const uint32_t perBlock = blockBytes / shape.elementBytes;
        return (shape.rows < perBlock ? shape.rows : perBlock) * rowBytes;
    }
    constexpr uint32_t maxTempBytes() const {
        if (!shape.valid()) return 0;
        return wholeBlocks() ? shape.limitPass(shape.rows) * blockRowBytes() : shape.rows * generalRowBytes();
    }
    constexpr void describe(uint32_t space, SoftMaxTiling& tiling) const {
        if (!shape.valid()) return;
        const uint32_t fitting = wholeBlocks() ? shape.evenPass(shape.rowsFitting(space, blockRowBytes()))
                                               : shape.rowsFitting(space, generalRowBytes());
        shape.describe(shape.alignPass(fitting, compactStatistics && shape.elementBytes == 2 ? 16 : 8), tiling);
    }
};

}  // namespace ascsim
