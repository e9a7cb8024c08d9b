// Calls of the normalisations and their gradients, and their temporary sizes.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

enum class NormKind : uint8_t { Layer, LayerRstd, Normalize, Rms, Group, Deep, Batch, Gradient, WeightGradient };

// `rows` rows of `planes` planes each. Only GroupNorm has several: its row is a group, and a plane is a channel.
struct NormShape {
    uint64_t rows;
    uint32_t pitch;    // the elements of a plane
    uint32_t columns;  // those that are not padding
    uint32_t planes = 1;
    uint32_t groups = 1;  // the rows after which GroupNorm's channels repeat

    constexpr uint64_t rowLength() const { return uint64_t{planes} * pitch; }
    constexpr uint64_t elements() const { return rows * rowLength(); }
    constexpr bool inBasicBlocks() const { return rows % 8 == 0 && pitch % 64 == 0; }
};

constexpr uint32_t basicBlockRowLimit = 2048;
constexpr uint32_t deepNormMaxRow = 2040;

struct NormForm {
    NormKind kind;
    Type type;
    Type weightType;  // of gamma and beta
    bool reuseSource;
    bool basicBlock;

    constexpr bool destroysSource() const { return reuseSource && type == Type::F32; }
    constexpr uint32_t workingCopies() const { return destroysSource() ? 2 : 3; }
};

struct NormTempSizes {
    uint64_t min;
    uint64_t max;
};

constexpr NormTempSizes normTempSizes(const NormForm& form, const NormShape& shape) {
    const auto floatBytes = [](uint64_t count) { return roundUp(4 * count, blockBytes); };
    const uint64_t size = bytesOf(form.type);
    const uint64_t perBlock = blockBytes / size;
    const uint64_t rows = shape.rows;
    const uint64_t length = shape.rowLength();
    const uint64_t statistics = floatBytes(rows);
    switch (form.kind) {
        case NormKind::LayerRstd:
        case NormKind::Normalize: {
            // LayerNorm's host function takes one type size, which may be that of the weights.
            const bool ownStatistics = form.kind == NormKind::LayerRstd;
            const uint64_t weightsPerBlock = blockBytes / bytesOf(form.weightType);
            const uint64_t padded = roundUp(shape.columns, ownStatistics ? weightsPerBlock : perBlock);
            const uint64_t row = weightsPerBlock * padded;
            const uint64_t base = ownStatistics ? statistics : 0;
            return {base + (row > statistics ? row : statistics), base + 8 * padded * (1 + roundUp(rows, 8))};
        }
        case NormKind::Rms:
            return {32 + 16 * length / size, 16 * shape.elements() / size + 4 * roundUp(rows, perBlock)};
        case NormKind::Batch:
            return {(form.basicBlock ? 768 : 384 / size) * rows + 2 * floatBytes(length),
                    3 * floatBytes(shape.elements()) + 2 * floatBytes(length)};
        case NormKind::Gradient: {
            const uint64_t row = (size == 2 ? 18 : 8 * form.workingCopies()) * length;
            return {row * (rows < length ? rows : length), row * (rows < length ? length : rows)};
        }
        case NormKind::WeightGradient: return {perBlock * length, perBlock * shape.elements()};
        default:
            return {form.workingCopies() * floatBytes(length) + 2 * statistics,
                    form.workingCopies() * floatBytes(shape.elements()) + 2 * statistics};
    }
}

// Operands that a form lacks are null. Normalize reads the mean and the variance; the others write them.
struct NormOperands {
    const LocalRef* dst;
    const LocalRef* src;
    const LocalRef* gamma;
    const LocalRef* beta = nullptr;
    const LocalRef* mean = nullptr;
    const LocalRef* variance = nullptr;
    const LocalRef* rstd = nullptr;
    const LocalRef* residual = nullptr;
};

struct NormScalars {
    float epsilon;
    float reciprocal;  // of the number of elements that a statistic covers
    float alpha = 1;   // scales the source before the residual is added
};

// What every call has. A null `temp` stands for the unallocated UB.
struct NormCall {
    Call call;
    NormForm form;
    NormShape shape;
    const LocalRef* temp;
    uint64_t rowLimit = ~uint64_t{0};  // what the tiling or the configuration allows
};

void runNorm(const NormCall& norm, const NormOperands& operands, const NormScalars& scalars);

struct NormGradientOperands {
    const LocalRef* dx;
    const LocalRef* normalised;
    const LocalRef* dy;
    const LocalRef* x;
    const LocalRef* variance;
    const LocalRef* mean;
    const LocalRef* gamma;
};
void runNormGradient(const NormCall& norm, const NormGradientOperands& operands, float epsilon, bool rowMajor);
void runNormWeightGradient(const NormCall& norm, const LocalRef& dGamma, const LocalRef& dBeta,
                           const LocalRef& normalised, const LocalRef& dy);

}  // namespace ascsim
