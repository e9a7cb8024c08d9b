#include "adv_api/activation/softmax_tiling.h"
#include "tiling/arguments.h"

namespace AscendC {
namespace {

using ascsim::FlashV2Plan;
using ascsim::SoftmaxShape;

SoftmaxShape asRows(const ge::Shape& shape, uint32_t elementBytes, uint32_t statisticBytes) {
    const uint32_t elements = ascsim::elementCount(shape);
    const uint32_t columns = elements != 0 ? ascsim::lastDim(shape) : 0;
    const SoftmaxShape rows{columns != 0 ? elements / columns : 0, columns, elementBytes, statisticBytes};
    ascsim::checkArgument(rows.valid(), "softmax tiling", "the shape must not be empty, and type sizes must be 2 or 4");
    return rows;
}

template <class Tiling>
void describePasses(const SoftmaxShape& shape, uint32_t rowBytes, uint32_t space, Tiling& tiling) {
    if (rowBytes != 0) shape.describe(shape.rowsPerPass(space, rowBytes), tiling);
}

}  // namespace

uint32_t GetSoftMaxFlashMinTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isUpdate,
                                   bool /*isReuseSource*/) {
    return ascsim::softmaxRowBytes(asRows(srcShape, dataTypeSize, dataTypeSize), isUpdate);
}

uint32_t GetSoftMaxFlashMaxTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isUpdate,
                                   bool /*isReuseSource*/) {
    const SoftmaxShape shape = asRows(srcShape, dataTypeSize, dataTypeSize);
    return shape.rows * ascsim::softmaxRowBytes(shape, isUpdate);
}

void SoftMaxFlashTilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize, uint32_t localWorkSpaceSize,
                            SoftMaxTiling& tiling, bool isUpdate) {
    const SoftmaxShape shape = asRows(srcShape, dataTypeSize, dataTypeSize);
    describePasses(shape, ascsim::softmaxRowBytes(shape, isUpdate), localWorkSpaceSize, tiling);
}

uint32_t GetSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isReuseSource) {
    return GetSoftMaxFlashMinTmpSize(srcShape, dataTypeSize, false, isReuseSource);
}

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isReuseSource) {
    return GetSoftMaxFlashMaxTmpSize(srcShape, dataTypeSize, false, isReuseSource);
}

void SoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize, uint32_t localWorkSpaceSize,
                       SoftMaxTiling& tiling) {
    SoftMaxFlashTilingFunc(srcShape, dataTypeSize, localWorkSpaceSize, tiling, false);
}

bool IsBasicBlockInSoftMax(const SoftMaxTiling& tiling, uint32_t dataTypeSize) {
    return tiling.tailM == 0 && ascsim::isBasicBlockRow(tiling.srcK, dataTypeSize);
}

uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                                     bool /*isUpdate*/, bool isBasicBlock, bool isFlashOutputBrc) {
    return FlashV2Plan{asRows(srcShape, dataTypeSize1, dataTypeSize2), isBasicBlock, isFlashOutputBrc}.minTempBytes();
}

uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                                     bool /*isUpdate*/, bool isBasicBlock, bool isFlashOutputBrc) {
    return FlashV2Plan{asRows(srcShape, dataTypeSize1, dataTypeSize2), isBasicBlock, isFlashOutputBrc}.maxTempBytes();
}

void SoftMaxFlashV2TilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                              uint32_t localWorkSpaceSize, SoftMaxTiling& tiling, bool /*isUpdate*/, bool isBasicBlock,
                              bool isFlashOutputBrc) {
    FlashV2Plan{asRows(srcShape, dataTypeSize1, dataTypeSize2), isBasicBlock, isFlashOutputBrc}.describe(
        localWorkSpaceSize, tiling);
}

void GetSoftMaxFlashV3MaxMinTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                                    uint32_t& maxValue, uint32_t& minValue, bool /*isUpdate*/, bool /*isBasicBlock*/) {
    const SoftmaxShape shape = asRows(srcShape, dataTypeSize1, dataTypeSize2);
    if (!shape.valid() || !ascsim::checkArgument(dataTypeSize1 == 2, __func__, "the source must be half")) return;
    minValue = ascsim::flashV3RowBytes(shape);
    maxValue = shape.rows * minValue;
}

void SoftMaxFlashV3TilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                              uint32_t localWorkSpaceSize, SoftMaxTiling& tiling, bool /*isUpdate*/,
                              bool /*isBasicBlock*/) {
    const SoftmaxShape shape = asRows(srcShape, dataTypeSize1, dataTypeSize2);
    if (const uint32_t rowBytes = ascsim::flashV3RowBytes(shape))
        shape.describe(shape.alignPass(shape.rowsFitting(localWorkSpaceSize, rowBytes), 8), tiling);
}

uint32_t GetLogSoftMaxMinTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isReuseSource) {
    return GetSoftMaxMinTmpSize(srcShape, dataTypeSize, isReuseSource);
}

uint32_t GetLogSoftMaxMaxTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isReuseSource) {
    return GetSoftMaxMaxTmpSize(srcShape, dataTypeSize, isReuseSource);
}

void LogSoftMaxTilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize, uint32_t localWorkSpaceSize,
                          LogSoftMaxTiling& tiling) {
    const SoftmaxShape shape = asRows(srcShape, dataTypeSize, dataTypeSize);
    describePasses(shape, ascsim::softmaxRowBytes(shape, false), localWorkSpaceSize, tiling);
}

uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isFront,
                                  bool /*isReuseSource*/) {
    return ascsim::softmaxGradRowBytes(asRows(srcShape, dataTypeSize, dataTypeSize), isFront);
}

uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape& srcShape, uint32_t dataTypeSize, bool isFront,
                                  bool /*isReuseSource*/) {
    const SoftmaxShape shape = asRows(srcShape, dataTypeSize, dataTypeSize);
    return shape.rows * ascsim::softmaxGradRowBytes(shape, isFront);
}

void SoftMaxGradTilingFunc(const ge::Shape& srcShape, uint32_t dataTypeSize, uint32_t localWorkSpaceSize,
                           SoftMaxTiling& tiling, bool isFront) {
    const SoftmaxShape shape = asRows(srcShape, dataTypeSize, dataTypeSize);
    describePasses(shape, ascsim::softmaxGradRowBytes(shape, isFront), localWorkSpaceSize, tiling);
}

}  // namespace AscendC
