// LayerNorm, Normalize, RmsNorm, GroupNorm, DeepNorm, BatchNorm and the gradients of LayerNorm.
#include "isa/library/normalisation_kernel.h"
#include "isa/library/row_operands.h"

namespace ascsim {
namespace {

class NormInstruction : public LibraryCall {
public:
    explicit NormInstruction(const NormCall& norm)
        : LibraryCall(norm.call), norm_(norm), size_(bytesOf(norm.form.type)) {
        const NormShape& shape = norm.shape;
        require(shape.rows != 0 && shape.rowLength() != 0,
                "the shape is {} rows of {}: pass a tiling or parameters that have been filled in", shape.rows,
                shape.rowLength());
        const uint64_t limit = capacityOf(Memory::UB) / size_;
        require(shape.rows <= limit && shape.rowLength() <= limit, "{} rows of {} elements do not fit in UB",
                shape.rows, shape.rowLength());
        require(shape.pitch * size_ % blockBytes == 0, "a row has {} elements, which is not a multiple of 32 bytes",
                shape.pitch);
        requireRange("the unpadded row length", shape.columns, 1, shape.pitch);
        require(shape.rows <= norm.rowLimit, "aLength is {}, but its tiling or configuration is for {}", shape.rows,
                norm.rowLimit);
        if (norm.form.kind == NormKind::Deep) requireRange("H", shape.pitch, 1, deepNormMaxRow);
        if (norm.form.basicBlock && !(shape.inBasicBlocks() && shape.pitch < basicBlockRowLimit))
            warnOfBasicBlock(*this, shape.rows, shape.pitch);
    }

    // Without the padding, which reaches no result.
    uint8_t* readMatrix(const LocalRef& view, const char* role) {
        const NormShape& shape = norm_.shape;
        return local(view, role, Mode::Read,
                     Footprint::strided(shape.columns * size_, shape.rows * shape.planes, shape.pitch * size_));
    }
    uint8_t* writeMatrix(const LocalRef& view, const char* role) { return write(view, role, matrixBytes()); }

    // Names what follows the operands. `reusable` is the source that isReuseSource gives up.
    void finish(const LocalRef& reusable, uint32_t steps) {
        forbidOverlap(true);
        const auto sizes = normTempSizes(norm_.form, norm_.shape);
        temp(norm_.temp, sizes.min, sizes.max);
        if (norm_.form.destroysSource()) destroy(reusable, matrixBytes());
        // Half is widened first and narrowed last.
        recipe(steps + (norm_.form.type == Type::F16 ? 2 : 0), norm_.shape.elements());
    }

private:
    uint64_t matrixBytes() const { return norm_.shape.elements() * size_; }

    const NormCall& norm_;
    uint64_t size_;
};

uint32_t stepsOf(NormKind kind) {
    switch (kind) {
        case NormKind::Rms:
        case NormKind::Normalize: return 4;
        case NormKind::Deep: return 11;
        default: return 9;
    }
}

}  // namespace

void runNorm(const NormCall& norm, const NormOperands& operands, const NormScalars& scalars) {
    NormInstruction call(norm);
    const NormKind kind = norm.form.kind;
    const NormShape& shape = norm.shape;
    const bool byColumn = kind == NormKind::Batch;
    const uint64_t weights = byColumn                  ? shape.rows
                             : kind == NormKind::Group ? uint64_t{shape.groups} * shape.planes
                                                       : shape.columns;
    const uint64_t statistics = byColumn ? shape.columns : shape.rows;
    const Type statisticType = kind == NormKind::LayerRstd || kind == NormKind::Normalize ? Type::F32 : norm.form.type;
    const Mode statisticMode = kind == NormKind::Normalize ? Mode::Read : Mode::Write;

    NormWork work{};
    work.form = norm.form;
    work.shape = shape;
    work.scalars = scalars;
    work.src = call.readMatrix(*operands.src, "the input");
    if (operands.residual != nullptr) work.residual = call.readMatrix(*operands.residual, "gx");
    work.gamma = addStatistic(call, operands.gamma, "gamma", Mode::Read, norm.form.weightType, weights);
    work.beta = addStatistic(call, operands.beta, "beta", Mode::Read, norm.form.weightType, weights);
    work.mean = addStatistic(call, operands.mean, "the mean", statisticMode, statisticType, statistics);
    work.variance = addStatistic(call, operands.variance, "the variance", statisticMode, statisticType, statistics);
    work.rstd = addStatistic(call, operands.rstd, "rstd", Mode::Write, statisticType, statistics);
    // Only the output may replace an input, and that input may not be a weight, which later rows still need.
    call.forbidOverlap(kind == NormKind::Normalize);
    work.dst = call.writeMatrix(*operands.dst, "the output");
    if (work.dst == work.gamma.data || work.dst == work.beta.data)
        call.core.error(Kind::Overlap, norm.call, "the output overlaps gamma or beta, which this call does not allow");
    if (kind == NormKind::Layer || kind == NormKind::LayerRstd) call.useHiddenScratch();
    call.finish(*operands.src, stepsOf(kind));
    call.groups = byColumn ? 0 : shape.rows;
    call.run([work] { computeNorm(work); });
}

void runNormGradient(const NormCall& norm, const NormGradientOperands& operands, float epsilon, bool rowMajor) {
    NormInstruction call(norm);
    call.require(rowMajor, "the data format must be ND");
    NormGradientWork work{};
    work.type = norm.form.type;
    work.shape = norm.shape;
    work.epsilon = epsilon;
    work.dy = call.readMatrix(*operands.dy, "inputDy");
    work.x = call.readMatrix(*operands.x, "inputX");
    work.gamma = addStatistic(call, operands.gamma, "inputGamma", Mode::Read, work.type, norm.shape.columns).data;
    work.mean = addStatistic(call, operands.mean, "inputMean", Mode::Read, work.type, norm.shape.rows);
    work.variance = addStatistic(call, operands.variance, "inputVariance", Mode::Read, work.type, norm.shape.rows);
    work.dx = call.writeMatrix(*operands.dx, "outputPdX");
    work.normalised = call.writeMatrix(*operands.normalised, "resForGamma");
    call.finish(*operands.x, 16);
    call.groups = norm.shape.rows;
    call.run([work] { computeNormGradient(work); });
}

void runNormWeightGradient(const NormCall& norm, const LocalRef& dGamma, const LocalRef& dBeta,
                           const LocalRef& normalised, const LocalRef& dy) {
    NormInstruction call(norm);
    NormGradientWork work{};
    work.type = norm.form.type;
    work.shape = norm.shape;
    work.normalised = call.readMatrix(normalised, "resForGamma");
    work.dy = call.readMatrix(dy, "inputDy");
    const uint64_t rowBytes = uint64_t{norm.shape.pitch} * bytesOf(work.type);
    work.dGamma = call.write(dGamma, "outputPdGamma", rowBytes);
    work.dBeta = call.write(dBeta, "outputPdBeta", rowBytes);
    call.finish(dy, 3);
    call.run([work] { computeNormGradient(work); });
}

}  // namespace ascsim
