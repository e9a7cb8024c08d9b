#include <algorithm>

#include "adv_api/filter/filter_tiling.h"
#include "adv_api/pad/pad_tiling.h"
#include "adv_api/transpose/transpose_tiling.h"
#include "ascsim/abi/filter.h"
#include "tiling/arguments.h"

namespace AscendC {
namespace {

using ascsim::checkArgument;
using ascsim::checkRank;
using ascsim::dimOf;
using ascsim::elementCount;
using Platform = platform_ascendc::PlatformAscendC;

bool checkTranspose(const ge::Shape& shape, uint32_t scenario, const char* function) {
    return checkArgument(scenario >= 1 && scenario <= ascsim::transposeScenarios, function,
                         "transposeTypeIn is {}, and Atlas A2 has 1 to 7", scenario) &&
           checkRank(shape, scenario == ascsim::transposeScenarios ? 2 : 4, function);
}

ascsim::TransDataShape transDataShape(const ge::Shape& shape) {
    ascsim::TransDataShape result{static_cast<uint32_t>(shape.GetDimNum()), {}};
    for (size_t i = 0; i < std::size(result.dims); ++i) result.dims[i] = dimOf(shape, i);
    return result;
}

uint32_t selectSize(const ge::Shape& src0, const ge::Shape& src1, const ge::Shape& mask, uint32_t maskBytes,
                    bool reuseMask, bool most) {
    const ge::Shape& tensor = elementCount(src0) == 1 ? src1 : src0;
    const uint32_t columns = ascsim::lastDim(tensor);
    return ascsim::selectTemp({elementCount(tensor) / std::max(columns, 1U), columns, ascsim::lastDim(mask)}, maskBytes,
                              reuseMask, most);
}

}  // namespace

void GetBroadCastMaxMinTmpSize(const Platform& /*platform*/, const ge::Shape& srcShape, const ge::Shape& dstShape,
                               uint32_t typeSize, bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
    const size_t rank = srcShape.GetDimNum() == 1 ? 1 : 2;
    if (!checkRank(srcShape, rank, __func__) || !checkRank(dstShape, rank, __func__) ||
        !ascsim::checkNotEmpty(srcShape, __func__))
        return;
    const ascsim::BroadcastShape shape{dimOf(srcShape, 0), rank == 1 ? 1 : dimOf(srcShape, 1), dimOf(dstShape, 0),
                                       rank == 1 ? 1 : dimOf(dstShape, 1)};
    if (!checkArgument(shape.isCopyOrFill() || shape.srcColumns == 1 ||
                           shape.columns * std::max(typeSize, 2U) % ascsim::blockBytes == 0,
                       __func__, "a row of {} elements is not a whole number of blocks", shape.columns))
        return;
    minValue = shape.tempBytes(typeSize, false);
    maxValue = shape.tempBytes(typeSize, true);
}

void GetPadMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, uint32_t& maxValue, uint32_t& minValue) {
    if (!ascsim::checkNotEmpty(srcShape, __func__)) return;
    minValue = ascsim::padMinTemp;
    maxValue = 64 * ascsim::roundUp(elementCount(srcShape), 16);
}

void PadTilingFunc(const ge::Shape& srcShape, const ge::Shape& oriSrcShape, uint32_t /*stackBufferSize*/,
                   uint32_t /*typeSize*/, PadTiling& tiling) {
    if (!checkRank(srcShape, 2, __func__) || !checkRank(oriSrcShape, 2, __func__)) return;
    tiling = {dimOf(srcShape, 0), dimOf(srcShape, 1), dimOf(oriSrcShape, 0), dimOf(oriSrcShape, 1)};
}

void GetUnPadMaxMinTmpSize(const Platform& /*platform*/, const ge::Shape& /*srcShape*/, uint32_t /*typeSize*/,
                           uint32_t& maxValue, uint32_t& minValue) {
    maxValue = minValue = 0;
}

void UnPadTilingFunc(const ge::Shape& srcShape, uint32_t /*stackBufferSize*/, uint32_t /*typeSize*/,
                     UnPadTiling& tiling) {
    if (checkRank(srcShape, 2, __func__)) tiling = {dimOf(srcShape, 0), dimOf(srcShape, 1)};
}

void GetTransposeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t transposeTypeIn,
                               uint32_t& maxValue, uint32_t& minValue) {
    if (!checkTranspose(srcShape, transposeTypeIn, __func__)) return;
    minValue = ascsim::transposeMinTemp(transposeTypeIn, typeSize);
    maxValue = minValue * (transposeTypeIn <= 2 ? ascsim::ceilDiv(dimOf(srcShape, 2), ascsim::fractalSide) : 1);
}

void GetTransposeTilingInfo(const ge::Shape& srcShape, uint32_t /*stackBufferSize*/, uint32_t /*typeSize*/,
                            uint32_t transposeTypeIn, ConfusionTransposeTiling& tiling) {
    if (!checkTranspose(srcShape, transposeTypeIn, __func__)) return;
    if (srcShape.GetDimNum() == 2) tiling = {1, 1, dimOf(srcShape, 0), dimOf(srcShape, 1)};
    else tiling = {dimOf(srcShape, 0), dimOf(srcShape, 1), dimOf(srcShape, 2), dimOf(srcShape, 3)};
}

void GetConfusionTransposeOnlyTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                                         ConfusionTransposeTiling& tiling) {
    GetTransposeTilingInfo(srcShape, stackBufferSize, typeSize, ascsim::transposeScenarios, tiling);
}

bool GetTransDataMaxMinTmpSize(const Platform& /*platform*/, const ge::Shape& srcShape, const ge::Shape& dstShape,
                               ge::DataType dataType, const TransDataConfig& config, uint32_t& maxValue,
                               uint32_t& minValue) {
    const ascsim::TransDataPlan plan(config, transDataShape(srcShape), transDataShape(dstShape));
    const bool hasSixteenBits =
        dataType == ge::DT_FLOAT16 || dataType == ge::DT_BF16 || dataType == ge::DT_INT16 || dataType == ge::DT_UINT16;
    if (!checkArgument(hasSixteenBits, __func__, "the data type must be one of 16 bits") ||
        !checkArgument(ascsim::TransDataPlan::supports(config), __func__,
                       "one format must be NCDHW, and the other NDC1HWC0 or FRACTAL_Z_3D") ||
        !checkArgument(plan.shapesAgree(), __func__, "the two shapes do not describe the same tensor"))
        return false;
    maxValue = minValue = plan.tempBytes();
    return true;
}

uint32_t GetSelectMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t /*srcTypeSize*/,
                             const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask) {
    return selectSize(src0Shape, src1Shape, maskShape, maskTypeSize, isReuseMask, false);
}

uint32_t GetSelectMaxTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t /*srcTypeSize*/,
                             const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask) {
    return selectSize(src0Shape, src1Shape, maskShape, maskTypeSize, isReuseMask, true);
}

void GetSelectMaxMinTmpSize(const ge::Shape& src0Shape, const ge::Shape& src1Shape, uint32_t /*srcTypeSize*/,
                            const ge::Shape& maskShape, uint32_t maskTypeSize, bool isReuseMask, uint32_t& maxValue,
                            uint32_t& minValue) {
    minValue = selectSize(src0Shape, src1Shape, maskShape, maskTypeSize, isReuseMask, false);
    maxValue = selectSize(src0Shape, src1Shape, maskShape, maskTypeSize, isReuseMask, true);
}

uint32_t GetDropOutMinTmpSize(const ge::Shape& /*srcShape*/, uint32_t /*typeSize*/, bool /*isReuseSource*/) {
    return ascsim::dropOutMinTemp;
}

uint32_t GetDropOutMaxTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, bool /*isReuseSource*/) {
    return std::max(8 * elementCount(srcShape), ascsim::dropOutMinTemp);
}

void GetDropOutMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                             uint32_t& minValue) {
    if (!ascsim::checkNotEmpty(srcShape, __func__)) return;
    minValue = GetDropOutMinTmpSize(srcShape, typeSize, isReuseSource);
    maxValue = GetDropOutMaxTmpSize(srcShape, typeSize, isReuseSource);
}

void GetArangeMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue) { maxValue = minValue = 0; }

}  // namespace AscendC
