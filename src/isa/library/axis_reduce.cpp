// The high-level reductions: the Reduce family, ReduceXorSum, Sum, Mean and CumSum.
#include <cstring>

#include "isa/library/axis_reduce_kernel.h"
#include "isa/library/library_call.h"

namespace ascsim {
namespace {

// Validates a matrix, and names it without its padding.
const uint8_t* addMatrix(LibraryCall& call, const LocalRef& view, Type type, uint32_t rows, uint64_t pitch,
                         uint32_t columns) {
    const uint64_t size = bytesOf(type);
    call.require(rows != 0 && columns != 0, "the shape is {} x {}, and neither may be 0", rows, columns);
    call.require(pitch * size <= capacityOf(Memory::UB), "a row of {} elements does not fit in UB", pitch);
    call.require(pitch * size % blockBytes == 0, "inner is {}, which is not a multiple of 32 bytes", pitch);
    call.requireRange("n", columns, 1, static_cast<int64_t>(pitch));
    return call.read(view, "src", Footprint::strided(columns * size, rows, pitch * size));
}

}  // namespace

void runAxisReduce(const AxisReduceCall& reduce) {
    LibraryCall call(reduce.call);
    const AxisReduction shape = reduce.shape;
    const uint64_t size = bytesOf(shape.type);
    call.require(reduce.paddedRows, "srcInnerPad must be true on Atlas A2: pad each row to 32 bytes");
    const uint8_t* src = addMatrix(call, *reduce.src, shape.type, shape.rows, shape.pitchBytes() / size, shape.columns);
    uint8_t* dst = call.write(*reduce.dst, "dst", shape.alongRows ? shape.rows * size : shape.rowBytes());
    call.forbidOverlap();
    call.temp(reduce.temp, axisReduceTempBytes(shape));
    if (shape.reuseSource) call.destroy(*reduce.src, (shape.rows - 1) * shape.pitchBytes() + shape.rowBytes());
    call.groups = shape.alongRows ? shape.rows : 0;
    call.recipe(1, uint64_t{shape.rows} * shape.columns);
    call.run([=] { computeAxisReduce(dst, src, shape); });
}

void runRowSums(const RowSums& sums, const LocalRef& dstView, const LocalRef& srcView, const LocalRef* temp,
                const Call& site) {
    LibraryCall call(site);
    const uint8_t* src = addMatrix(call, srcView, sums.type, sums.rows, sums.pitch, sums.columns);
    uint8_t* dst = call.write(dstView, "dst", uint64_t{sums.rows} * bytesOf(sums.type));
    // The manual forbids even this, but a result in place only ever lands on rows that have been read.
    call.forbidOverlap(true);
    call.temp(temp, rowSumTempBytes(sums.columns, bytesOf(sums.type), bytesOf(sums.accumulator), sums.mean));
    call.groups = sums.rows;
    call.recipe(sums.accumulator != sums.type ? 2 : 1, uint64_t{sums.rows} * sums.columns);
    call.run([=] { computeRowSums(dst, src, sums); });
}

void runXorSum(const XorSumCall& sum) {
    LibraryCall call(sum.call);
    call.require(sum.count != 0, "calCount must not be 0");
    const uint64_t bytes = uint64_t{sum.count} * sizeof(int16_t);
    const uint8_t* src0 = call.read(*sum.src0, "src0", bytes);
    const uint8_t* src1 = call.read(*sum.src1, "src1", bytes);
    uint8_t* dst = call.write(*sum.dst, "dst", sizeof(int16_t));
    call.forbidOverlap();
    call.temp(sum.temp, xorSumTempBytes(sum.count, sum.reuseSource));
    if (sum.reuseSource) {
        for (const LocalRef* source : {sum.src0, sum.src1}) call.destroy(*source, bytes);
    }
    call.groups = 1;
    call.recipe(4, sum.count);
    call.run([=, count = sum.count] {
        const auto total =
            static_cast<int16_t>(std::clamp<int64_t>(computeXorSum(src0, src1, count), INT16_MIN, INT16_MAX));
        std::memcpy(dst, &total, sizeof total);
    });
}

void runCumSum(const CumSumCall& sum) {
    LibraryCall call(sum.call);
    const RunningSums shape = sum.shape;
    const uint64_t rowBytes = uint64_t{shape.columns} * bytesOf(shape.type);
    const uint8_t* src = addMatrix(call, *sum.src, shape.type, shape.rows, shape.columns, shape.columns);
    uint8_t* dst = call.write(*sum.dst, "dst", shape.rows * rowBytes);
    call.forbidOverlap(true);
    uint8_t* lastRow = sum.lastRow != nullptr ? call.write(*sum.lastRow, "lastRow", rowBytes) : nullptr;
    call.temp(sum.temp, shape.tempBytes());
    // Along the rows there are two transposes, and then an instruction for each column.
    call.recipe(shape.alongRows ? 3 : 1, uint64_t{shape.rows} * shape.columns);
    call.cost.instructions += shape.alongRows ? shape.columns : shape.rows;
    call.run([=] {
        computeRunningSums(dst, src, shape);
        if (lastRow != nullptr) std::memmove(lastRow, dst + (shape.rows - 1) * rowBytes, rowBytes);
    });
}

}  // namespace ascsim
