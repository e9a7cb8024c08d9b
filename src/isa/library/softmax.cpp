// SoftMax, SoftmaxFlash, SoftmaxFlashV2 and AdjustSoftMaxRes.
#include <cstring>

#include "isa/library/softmax_kernel.h"
#include "isa/library/softmax_matrix.h"
#include "isa/simd/work_space.h"
#include "isa/vector/kernels.h"

namespace ascsim {
namespace {

void checkBasicBlock(LibraryCall& call, const SoftmaxMatrix& matrix, uint32_t paddedRows) {
    if (isBasicBlockRow(matrix.pitch, matrix.size) && paddedRows % 8 == 0) return;
    if (Diagnostic* found = call.core.warn(Kind::BadParameter, call.call, "isBasicBlock is set for {} rows of {}",
                                           paddedRows, matrix.pitch)) {
        found->fix =
            "set it only for a multiple of 8 rows, whose length is a multiple of 64, at least 256 bytes and below 2048";
    }
}

void addTemp(LibraryCall& call, const SoftmaxOptions& options, const SoftmaxMatrix& matrix, const LocalRef* temp) {
    const SoftmaxShape shape{matrix.rows, matrix.pitch, matrix.size, bytesOf(options.statisticType)};
    if (options.kind == SoftmaxKind::FlashV2)
        return call.temp(temp, FlashV2Plan{shape, options.basicBlock, options.compactStatistics}.minTempBytes());
    const uint32_t bytes = softmaxRowBytes(shape, options.update);
    // This one form works in the unallocated UB even when it is given a tensor.
    const bool ignoresTemp = options.update && options.statisticType == Type::F16;
    call.temp(ignoresTemp && call.tempFits(temp, bytes) ? nullptr : temp, bytes);
}

}  // namespace

void runSoftmax(const SoftmaxOptions& options, const SoftmaxOperands& operands, const LocalRef* temp,
                const AscendC::SoftMaxShapeInfo& shape, const Call& site) {
    LibraryCall call(site);
    const SoftmaxMatrix matrix(call, shape, *operands.src, options.type, options.fractal);
    call.require(operands.rowMax == nullptr || options.compactStatistics,
                 "the form with outReduceMax does nothing unless config.mode is SOFTMAX_OUTPUT_WITHOUT_BRC");
    if (options.basicBlock && !options.fractal) checkBasicBlock(call, matrix, std::max(shape.srcM, matrix.rows));
    const auto statistic = [&](const LocalRef* view, const char* role, Mode mode, Type type) {
        if (view == nullptr) return RowStatistic{};
        const uint32_t copies = options.compactStatistics ? 1 : blockBytes / bytesOf(type);
        return RowStatistic{
            call.local(*view, role, mode, Footprint::contiguous(uint64_t{matrix.rows} * copies * bytesOf(type))), type,
            copies};
    };

    SoftmaxWork work{};
    work.type = options.type;
    work.rows = matrix.rows;
    work.pitch = matrix.pitch;
    work.columns = matrix.columns;
    work.normalise = options.kind != SoftmaxKind::FlashV2;
    work.src = call.read(*operands.src, "src", matrix.realElements());
    if (options.update) {
        work.inSum = statistic(operands.inSum, "inSum", Mode::Read, options.statisticType);
        work.inMax = statistic(operands.inMax, "inMax", Mode::Read, options.statisticType);
        work.expMax = statistic(operands.expMax, "expMax", Mode::Write, options.type);
        work.rowMax = statistic(operands.rowMax, "outReduceMax", Mode::Write, options.type);
    }
    work.dst = call.write(*operands.dst, "dst", matrix.bytes());
    work.sum = statistic(operands.sum, "sum", Mode::Write, options.statisticType);
    work.max = statistic(operands.max, "max", Mode::Write, options.statisticType);
    call.forbidOverlap(true);
    addTemp(call, options, matrix, temp);
    call.groups = matrix.fractal ? 0 : matrix.rows;
    call.recipe(work.normalise ? 5 : 4, uint64_t{matrix.rows} * matrix.pitch);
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
