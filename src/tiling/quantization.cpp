#include <algorithm>

#include "adv_api/quantization/quantization_tiling.h"
#include "ascsim/abi/quantize.h"
#include "tiling/arguments.h"

namespace AscendC {
namespace {

uint32_t antiQuantSize(const ge::Shape& src, const ge::Shape& scale, bool transposed, ge::DataType output, bool most) {
    if (output == ge::DT_FLOAT16) return 0;
    return ascsim::antiQuantTemp(ascsim::elementCount(src), ascsim::dimOf(src, 0), ascsim::elementCount(scale),
                                 transposed, most);
}

}  // namespace

void GetAscendQuantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, uint32_t& maxValue,
                                 uint32_t& minValue) {
    if (!ascsim::checkNotEmpty(srcShape, __func__)) return;
    minValue = ascsim::quantMinTemp;
    maxValue = ascsim::roundUp(std::max(2 * ascsim::elementCount(srcShape), minValue), ascsim::blockBytes);
}

void GetAscendQuantTmpBufferFactorSize(uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
    maxLiveNodeCount = 2;
    extraBuf = 0;
}

void GetAscendDequantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, uint32_t& maxValue,
                                   uint32_t& minValue) {
    if (!ascsim::checkNotEmpty(srcShape, __func__)) return;
    const uint32_t columns = ascsim::lastDim(srcShape);
    minValue = ascsim::dequantMinTemp(columns);
    maxValue = minValue + 4 * (ascsim::elementCount(srcShape) - columns);
}

void GetAscendDequantTmpBufferFactorSize(const ge::Shape& srcShape, uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
    const size_t rank = srcShape.GetDimNum();
    maxLiveNodeCount = rank == 1 || rank == 2 ? 3 - rank : 0;
    extraBuf = rank > 2 ? 0 : 72 + ascsim::dimOf(srcShape, 1);
}

uint32_t GetAscendAntiQuantMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool isTranspose,
                                      ge::DataType /*inputDataType*/, ge::DataType outputDataType) {
    return antiQuantSize(srcShape, scaleShape, isTranspose, outputDataType, false);
}

uint32_t GetAscendAntiQuantMaxTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool isTranspose,
                                      ge::DataType /*inputDataType*/, ge::DataType outputDataType) {
    return antiQuantSize(srcShape, scaleShape, isTranspose, outputDataType, true);
}

void GetAscendAntiQuantMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool isTranspose,
                                     ge::DataType /*inputDataType*/, ge::DataType outputDataType, uint32_t& maxValue,
                                     uint32_t& minValue) {
    if (!ascsim::checkNotEmpty(srcShape, __func__)) return;
    minValue = antiQuantSize(srcShape, scaleShape, isTranspose, outputDataType, false);
    maxValue = antiQuantSize(srcShape, scaleShape, isTranspose, outputDataType, true);
}

void GetAscendAntiQuantTmpBufferFactorSize(const ge::Shape& srcShape, const ge::Shape& scaleShape, bool isTranspose,
                                           ge::DataType /*inputDataType*/, ge::DataType outputDataType,
                                           uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
    const bool growsWithSource = outputDataType != ge::DT_FLOAT16 && ascsim::elementCount(scaleShape) == 1;
    maxLiveNodeCount = growsWithSource ? 1 : 0;
    extraBuf = growsWithSource ? 0 : antiQuantSize(srcShape, scaleShape, isTranspose, outputDataType, false);
}

void GetAntiQuantizeMaxMinTmpSize(const ge::Shape& /*srcShape*/, const ge::Shape& /*scaleShape*/, bool /*isTranspose*/,
                                  ge::DataType /*inputDataType*/, ge::DataType /*outputDataType*/, uint32_t& maxValue,
                                  uint32_t& minValue) {
    maxValue = minValue = 0;
}

void GetAntiQuantizeTmpBufferFactorSize(const ge::Shape& /*srcShape*/, const ge::Shape& /*scaleShape*/,
                                        ge::DataType /*inputDataType*/, ge::DataType /*outputDataType*/,
                                        uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
    maxLiveNodeCount = extraBuf = 0;
}

}  // namespace AscendC
