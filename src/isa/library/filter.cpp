// Select with a mask of whole elements, and DropOut.
#include "ascsim/abi/filter.h"

#include "isa/library/reshape.h"
#include "isa/library/transform_kernels.h"
#include "isa/scalar_values.h"

namespace ascsim {
namespace {

struct MaskRows {
    const LocalRef& view;
    bool dense;      // no unused entries between rows, whatever maskLastAxis says
    bool destroyed;  // if it has such entries, which the device squeezes out in place
};

// Discarded elements are often undefined, so `groups` stays 0.
void runFilter(LibraryCall& call, const TransformOperands& operands, const MaskRows& mask, const FilterShape& shape,
               const Filter& filter, uint64_t tempBytes) {
    const uint64_t count = volumeOf(call, {shape.firstAxis, shape.srcLastAxis});
    if (count == 0) return;
    const uint32_t size = bytesOf(filter.type);
    const uint32_t rows = mask.dense ? 1 : shape.firstAxis;
    const uint64_t columns = count / rows;
    const uint64_t maskRow = ceilDiv(columns * filter.maskBits, 8);
    const uint64_t maskPitch = mask.dense ? maskRow : shape.maskLastAxis * ceilDiv(filter.maskBits, 8);
    call.require(maskPitch >= maskRow, "maskLastAxis is {}, which does not cover the {} elements of a row",
                 shape.maskLastAxis, columns);

    const Footprint flags = Footprint::strided(maskRow, rows, maskPitch);
    Span span{.count = columns,
              .rows = rows,
              .dstPitch = columns * size,
              .src0Pitch = columns * size,
              .src1Pitch = maskPitch};
    span.src1 = call.read(mask.view, "the mask", flags);
    const DenseOperands at = addDenseOperands(call, operands, count, count, tempBytes, true);
    span.dst = at.dst;
    span.src0 = at.src;
    if (mask.destroyed && rows > 1 && maskPitch != maskRow) call.destroy(mask.view, flags.bytes());
    call.useHiddenScratch();
    call.recipe(3, count);
    call.run([span, filter] { applyFilter(span, filter); });
}

}  // namespace

void runSelectByElements(const TransformOperands& operands, const LocalRef& mask, const FilterShape& shape,
                         const SelectOptions& options, const Call& site) {
    LibraryCall call(site);
    const uint32_t maskBytes = bytesOf(options.maskType);
    const bool dense = shape.maskLastAxis == shape.srcLastAxis;
    // Where both are dense, only the product of the axes matters.
    call.require(dense || (shape.srcLastAxis * bytesOf(operands.type) % blockBytes == 0 &&
                           shape.maskLastAxis * maskBytes % blockBytes == 0),
                 "srcLastAxis is {} and maskLastAxis is {}, and each must be a multiple of 32 bytes", shape.srcLastAxis,
                 shape.maskLastAxis);
    runFilter(call, operands, {mask, dense, options.reuseMask}, shape,
              {operands.type, maskBytes * 8, options.scalarWhereSet, options.scalar, 1},
              selectTemp(shape, maskBytes, options.reuseMask, false));
}

void runDropOut(const TransformOperands& operands, const LocalRef& mask, const FilterShape& shape, uint32_t mode,
                float keepProbability, const Call& site) {
    enum : uint32_t { Inferred, PaddedBytes, DenseBytes, DenseBits, PaddedBits };
    LibraryCall call(site);
    call.require(keepProbability > 0 && keepProbability <= 1, "keepProb is {}, and must be above 0 and at most 1",
                 keepProbability);
    if (mode == Inferred) {
        if (shape.maskLastAxis >= shape.srcLastAxis)
            mode = shape.maskLastAxis == shape.srcLastAxis ? DenseBytes : PaddedBytes;
        else mode = uint64_t{shape.maskLastAxis} * 8 == shape.srcLastAxis ? DenseBits : PaddedBits;
    }
    const auto factor = static_cast<float>(floatValue(operands.type, floatBits(operands.type, 1 / keepProbability)));
    runFilter(call, operands, {mask, mode == DenseBytes || mode == DenseBits, true}, shape,
              {operands.type, mode >= DenseBits ? 1U : 8U, false, 0, factor}, dropOutMinTemp);
}

}  // namespace ascsim
