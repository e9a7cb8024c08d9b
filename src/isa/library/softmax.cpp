// The softmax family.
#include <cstring>

#include "isa/library/row_operands.h"
#include "isa/library/softmax_kernel.h"
#include "isa/library/softmax_matrix.h"
#include "isa/simd/work_space.h"
#include "isa/vector/kernels.h"

namespace ascsim {
namespace {

void checkBasicBlock(LibraryCall& call, const SoftmaxMatrix& matrix) {
    if (matrix.fractal || (isBasicBlockRow(matrix.pitch, matrix.size) && matrix.rows % 8 == 0)) return;
    warnOfBasicBlock(call, matrix.rows, matrix.pitch, repeatBytes / matrix.size);
}

void checkFlashV3(LibraryCall& call, const AscendC::SoftMaxParams& params, bool update) {
    call.require(params.srcM == params.oriSrcM && params.srcK == params.oriSrcK,
                 "srcM and srcK must equal oriSrcM and oriSrcK");
    call.require(params.srcK >= 512 && params.srcK % 64 == 0, "srcK is {}, and must be a multiple of 64 from 512 up",
                 params.srcK);
    call.require(params.srcM % 8 == 0, "srcM is {}, which is not a multiple of 8", params.srcM);
    call.require(params.splitMeanCnt == 8, "splitMeanCnt is {}, and must be 8", params.splitMeanCnt);
    call.require(!update || params.loopCnt != 0, "loopCnt must be at least 1");
}

void addRowTemp(LibraryCall& call, const LocalRef* temp, uint64_t rowBytes, uint32_t rows) {
    call.temp(temp, rowBytes, rows * rowBytes);
}

void addTemp(LibraryCall& call, const SoftmaxOptions& options, const SoftmaxMatrix& matrix, const LocalRef* temp) {
    const SoftmaxShape shape{matrix.rows, matrix.pitch, matrix.size, bytesOf(options.statisticType)};
    if (options.kind == SoftmaxKind::FlashV3) return addRowTemp(call, temp, flashV3RowBytes(shape), shape.rows);
    if (options.kind == SoftmaxKind::FlashV2) {
        const auto least = [&](bool basicBlock) {
            return FlashV2Plan{shape, basicBlock, options.compactStatistics}.minTempBytes();
        };
        return call.temp(temp, options.fixedShape ? std::min(least(false), least(true)) : least(options.basicBlock),
                         FlashV2Plan{shape, options.basicBlock, options.compactStatistics}.maxTempBytes());
    }
    const uint32_t bytes = softmaxRowBytes(shape, options.update);
    // This one form works in the unallocated UB even when it is given a tensor.
    const bool ignoresTemp = options.update && options.statisticType == Type::F16;
    addRowTemp(call, ignoresTemp && call.tempFits(temp, bytes) ? nullptr : temp, bytes, shape.rows);
}

SoftmaxRows rowsOf(const SoftmaxMatrix& matrix, Type type) { return {type, matrix.rows, matrix.pitch, matrix.columns}; }

uint32_t stepsOf(SoftmaxKind kind) {
    switch (kind) {
        case SoftmaxKind::Simple: return 3;
        case SoftmaxKind::FlashV2: return 4;
        case SoftmaxKind::Log:
        case SoftmaxKind::FlashV3: return 7;
        default: return 5;
    }
}

}  // namespace

void runSoftmax(const SoftmaxOptions& options, const SoftmaxOperands& operands, const LocalRef* temp,
                const AscendC::SoftMaxShapeInfo& shape, const Call& site, const AscendC::SoftMaxParams& flashV3) {
    LibraryCall call(site);
    if (options.kind == SoftmaxKind::FlashV3) checkFlashV3(call, flashV3, options.update);
    const SoftmaxMatrix matrix(call, shape, *operands.src, options.type, options.fractal);
    call.require(operands.rowMax == nullptr || options.compactStatistics,
                 "the form with outReduceMax does nothing unless config.mode is SOFTMAX_OUTPUT_WITHOUT_BRC");
    call.require(!options.fractal || !options.compactStatistics,
                 "the NZ layout does not allow SOFTMAX_OUTPUT_WITHOUT_BRC");
    if (options.basicBlock && !options.fixedShape) checkBasicBlock(call, matrix);
    const auto statistic = [&](const LocalRef* view, const char* role, Mode mode, Type type) {
        return addStatistic(call, view, role, mode, type, matrix.rows,
                            options.compactStatistics ? 1 : blockBytes / bytesOf(type));
    };

    SoftmaxWork work{};
    work.kind = options.kind;
    work.shape = rowsOf(matrix, options.type);
    work.meanGain = flashV3.alpha / (1 - flashV3.alpha);
    work.tilesSeen = static_cast<float>(flashV3.loopCnt);
    work.src = matrix.addSource(call, *operands.src, "src");
    if (options.update || options.kind == SoftmaxKind::Simple) {
        work.inSum = statistic(operands.inSum, "inSum", Mode::Read, options.statisticType);
        work.inMax = statistic(operands.inMax, "inMax", Mode::Read, options.statisticType);
        work.inMean = statistic(operands.inMean, "inMean", Mode::Read, options.statisticType);
        work.expMax = statistic(operands.expMax, "expMax", Mode::Write, options.type);
        work.rowMax = statistic(operands.rowMax, "outReduceMax", Mode::Write, options.type);
    }
    work.dst = call.write(*operands.dst, "dst", matrix.bytes());
    work.sum = statistic(operands.sum, "sum", Mode::Write, options.statisticType);
    work.max = statistic(operands.max, "max", Mode::Write, options.statisticType);
    work.mean = statistic(operands.mean, "mean", Mode::Write, options.statisticType);
    call.forbidOverlap(true);
    addTemp(call, options, matrix, temp);
    call.groups = matrix.fractal ? 0 : matrix.rows;
    call.recipe(stepsOf(options.kind), uint64_t{matrix.rows} * matrix.pitch);
    call.run([work, matrix] {
        if (!matrix.fractal) return computeSoftmax(work);
        WorkSpace<uint8_t> rows(matrix.bytes());
        SoftmaxWork byRows = work;
        byRows.src = byRows.dst = rows.data();
        matrix.toRows(rows.data(), work.src);
        computeSoftmax(byRows);
        matrix.toStrips(work.dst, rows.data());
    });
}

void runSoftmaxGrad(const SoftmaxGradCall& gradient) {
    LibraryCall call(gradient.call);
    const SoftmaxMatrix matrix(call, gradient.shape, *gradient.src, gradient.type, gradient.fractal);
    if (gradient.basicBlock) checkBasicBlock(call, matrix);
    SoftmaxGradWork work{};
    work.shape = rowsOf(matrix, gradient.type);
    work.grad = matrix.addSource(call, *gradient.grad, "grad");
    work.src = matrix.addSource(call, *gradient.src, "src");
    if (gradient.front)
        work.dot =
            addStatistic(call, gradient.dst, "dst", Mode::Write, gradient.type, matrix.rows, blockBytes / matrix.size);
    else work.dst = call.write(*gradient.dst, "dst", matrix.bytes());
    call.forbidOverlap(true);
    addRowTemp(call, gradient.temp,
               softmaxGradRowBytes({matrix.rows, matrix.pitch, matrix.size, matrix.size}, gradient.front), matrix.rows);
    call.groups = matrix.fractal ? 0 : matrix.rows;
    call.recipe(gradient.front ? 2 : 4, uint64_t{matrix.rows} * matrix.pitch);
    call.run([work, matrix] {
        if (!matrix.fractal) return computeSoftmaxGrad(work);
        WorkSpace<uint8_t> rows(2 * matrix.bytes());
        uint8_t* src = rows.data();
        uint8_t* grad = src + matrix.bytes();
        matrix.toRows(src, work.src);
        matrix.toRows(grad, work.grad);
        computeSoftmaxGrad({work.shape, work.dst != nullptr ? src : nullptr, grad, src, work.dot});
        if (work.dst != nullptr) matrix.toStrips(work.dst, src);
    });
}

bool adjustSoftmax(const AdjustSoftmaxCall& adjust) {
    LibraryCall call(adjust.call);
    const SoftmaxMatrix matrix(call, adjust.shape, *adjust.result, adjust.type, adjust.fractal);
    const uint32_t maxBytes = bytesOf(adjust.maxType);
    const uint64_t step = adjust.compactMax ? maxBytes : blockBytes;
    const uint8_t* maxima = call.read(*adjust.max, "maxTensor", Footprint::strided(maxBytes, matrix.rows, step));
    uint8_t* result = call.local(*adjust.result, "softMaxRes", Mode::Update, Footprint::contiguous(matrix.bytes()));
    call.recipe(1, matrix.rows);

    // The scalar unit waits for the maxima and compares them, so the body runs at once.
    bool found = false;
    call.core.pipes.await(Pipe::V, adjust.call);
    call.run([=, &found] {
        const SpanKernel fill = elementwiseKernel(VectorOp::Duplicate, adjust.type, adjust.type);
        const size_t width = matrix.fractal ? 16 : matrix.pitch;
        for (size_t row = 0; row < matrix.rows; ++row) {
            if (std::memcmp(maxima + row * step, &adjust.from, maxBytes) != 0) continue;
            found = true;
            fill({.dst = result + row * width * matrix.size,
                  .count = width,
                  .rows = matrix.pitch / width,
                  .dstPitch = matrix.rows * width * matrix.size,
                  .scalar = adjust.to});
        }
    });
    return found;
}

}  // namespace ascsim
