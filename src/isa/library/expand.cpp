// Broadcast, Pad, UnPad and Arange.
#include <cstring>

#include "isa/copy/rows.h"
#include "isa/library/reshape.h"
#include "isa/library/transform_kernels.h"
#include "isa/scalar_values.h"
#include "isa/simd/work_space.h"

namespace ascsim {
namespace {

// Runs move(src), on a copy of the source if the destination may cover it.
template <class Move>
void withIntactSource(const uint8_t* dst, uint64_t dstBytes, const uint8_t* src, uint64_t srcBytes, Move move) {
    if (dst >= src + srcBytes || src >= dst + dstBytes) return move(src);
    WorkSpace<uint8_t> copy(srcBytes);
    std::memcpy(copy.data(), src, srcBytes);
    move(copy.data());
}

uint64_t elementFromInteger(Type type, int32_t value) {
    return isFloating(type) ? floatBits(type, static_cast<float>(value)) : scalarBits(value);
}

}  // namespace

void runBroadcast(const TransformOperands& operands, const BroadcastShape& shape, int32_t axis, const Call& site) {
    LibraryCall call(site);
    const uint32_t size = bytesOf(operands.type);
    const uint64_t count = volumeOf(call, {shape.rows, shape.columns});
    if (count == 0) return;
    const bool spreadsElements =
        shape.srcCount() == 1 || (axis == 1 && shape.srcColumns == 1 && shape.srcRows == shape.rows);
    const bool repeatsRow = axis == 0 && shape.srcRows == 1 && shape.srcColumns == shape.columns;
    call.require(shape.srcCount() == count || spreadsElements || repeatsRow,
                 "cannot broadcast {} x {} to {} x {} along axis {}", shape.srcRows, shape.srcColumns, shape.rows,
                 shape.columns, axis);
    const uint64_t srcCount = shape.srcCount();
    const uint64_t copies = count / srcCount;
    call.require(copies == 1 || spreadsElements || srcCount * size % blockBytes == 0,
                 "repeats a row of {} bytes, which is not a multiple of 32", srcCount * size);

    const DenseOperands at =
        addDenseOperands(call, operands, count, srcCount, shape.tempBytes(size, false), shape.isCopyOrFill());
    call.groups = copies == 1 || spreadsElements ? srcCount : 0;
    call.recipe(spreadsElements && srcCount != 1 ? 2 : 1, count * size / sizeof(float));
    call.run([=] {
        if (copies == 1) std::memmove(at.dst, at.src, count * size);
        else if (spreadsElements) spreadElements(at.dst, at.src, size, srcCount, copies);
        else moveBursts(at.dst, at.src, {srcCount * size, static_cast<uint32_t>(copies), srcCount * size, 0});
    });
}

void runPad(const TransformOperands& operands, const AscendC::PadParams& parameters, const PadTiling& tiling,
            const Call& site) {
    LibraryCall call(site);
    const uint64_t size = bytesOf(operands.type);
    call.require(volumeOf(call, {tiling.srcHeight, tiling.srcWidth}) != 0,
                 "the tiling is empty: fill it with PadTilingFunc");
    const uint64_t srcPitch = tiling.srcWidth * size;
    const uint64_t row = roundUp(srcPitch, blockBytes);
    // Rows that are whole blocks already end in columns to be overwritten.
    const bool aligned = row == srcPitch;
    const uint64_t columns = aligned ? tiling.srcOriWidth : tiling.srcWidth;
    call.require(!aligned || parameters.leftPad == 0,
                 "leftPad is {}, but rows of whole blocks are padded only on the right", parameters.leftPad);
    call.require(parameters.leftPad + columns + parameters.rightPad <= row / size,
                 "{} columns with {} on the left and {} on the right exceed the aligned width of {}", columns,
                 parameters.leftPad, parameters.rightPad, row / size);

    const PaddedRows rows{
        {columns * size, tiling.srcHeight, row, srcPitch}, parameters.leftPad * size, row, bytesOf(operands.type)};
    const Footprint source = Footprint::strided(columns * size, tiling.srcHeight, srcPitch);
    const uint8_t* src = call.read(*operands.src, "src", source);
    uint8_t* dst = rows.addDestination(call, *operands.dst, Mode::Fill);
    call.temp(operands.temp, padMinTemp);
    call.groups = columns * tiling.srcHeight;
    call.recipe(aligned ? 2 : 4, row * tiling.srcHeight / sizeof(float));
    call.run([=, srcBytes = source.hull().end, filler = elementFromInteger(operands.type, parameters.padValue)] {
        withIntactSource(dst, row * rows.layout.count, src, srcBytes,
                         [&](const uint8_t* from) { rows.move(dst, from, filler); });
    });
}

void runUnPad(const TransformOperands& operands, const AscendC::UnPadParams& parameters, const UnPadTiling& tiling,
              const Call& site) {
    LibraryCall call(site);
    const uint64_t size = bytesOf(operands.type);
    call.require(volumeOf(call, {tiling.srcHeight, tiling.srcWidth}) != 0,
                 "the tiling is empty: fill it with UnPadTilingFunc");
    const uint64_t srcPitch = tiling.srcWidth * size;
    call.require(srcPitch % blockBytes == 0, "a source row has {} bytes, which is not a multiple of 32", srcPitch);
    call.requireRange("rightPad", parameters.rightPad, 0, blockBytes / size - 1);
    if (parameters.leftPad != 0)
        call.core.warn(Kind::BadParameter, site, "leftPad is {}, but the call removes columns only on the right",
                       parameters.leftPad);

    const uint64_t length = srcPitch - parameters.rightPad * size;
    const BurstLayout layout{length, tiling.srcHeight, length, srcPitch};
    const Footprint source = Footprint::strided(length, layout.count, srcPitch);
    const uint8_t* src = call.read(*operands.src, "src", source);
    uint8_t* dst = call.write(*operands.dst, "dst", source.bytes());
    call.groups = source.bytes();
    call.recipe(1, srcPitch * layout.count / sizeof(float));
    call.run([=] {
        withIntactSource(dst, source.bytes(), src, source.hull().end,
                         [&](const uint8_t* from) { moveBursts(dst, from, layout); });
    });
}

void runArange(const LocalRef& dst, Type type, uint64_t first, uint64_t step, int32_t count, const Call& site) {
    LibraryCall call(site);
    call.requireRange("count", count, 0, INT32_MAX);
    if (isFloating(type) ? floatValue(type, step) < 0 : integerValue(type, step) < 0)
        call.core.warn(Kind::BadParameter, site, "diffValue is negative, which the manual does not allow");
    if (count == 0) return;
    uint8_t* to = call.write(dst, "dst", uint64_t{bytesOf(type)} * count);
    // The device doubles up from one block to one repeat, then adds a repeat at a time.
    const auto steps = static_cast<uint32_t>(blocksPerRepeat + count * bytesOf(type) / repeatBytes);
    call.cost = {steps, steps};
    call.run([=] { writeProgression(to, type, first, step, count); });
}

}  // namespace ascsim
