#include <algorithm>

#include "adv_api/sort/topk_tiling.h"
#include "tiling/arguments.h"

namespace AscendC {
namespace {

using ascsim::checkArgument;
using ascsim::TopKProblem;

void checkProblem(const TopKProblem& problem, uint32_t dataTypeSize, const char* function) {
    ascsim::checkFloatSize(dataTypeSize, function);
    checkArgument(problem.rows > 0, function, "outter is {}, and must be positive", problem.rows);
    checkArgument(problem.inner > 0 && problem.inner % 32 == 0 && problem.inner <= (problem.small ? 32 : 4096),
                  function, "inner is {}, and must be {}", problem.inner,
                  problem.small ? "32 in mode TOPK_NSMALL" : "a multiple of 32 up to 4096");
}

// `count` ones, `spacing` bits apart.
uint32_t spacedOnes(int32_t count, int32_t spacing, int32_t limit) {
    uint32_t bits = 0;
    for (int32_t i = 0; i < std::min(count, limit); ++i) bits |= 1U << i * spacing;
    return bits;
}

int32_t alignedTo(int32_t value, int32_t unit) {
    return static_cast<int32_t>(ascsim::roundUp(value, std::max(unit, 1)));
}

void describeNormal(const TopKProblem& problem, int32_t k, int32_t size, TopkTiling& tiling) {
    const int32_t inner = problem.inner;
    tiling.tmpLocalSize = static_cast<int32_t>(problem.tempBytes() / size);
    tiling.innerDataSize = 8 * inner / size;
    tiling.sortRepeat = inner / 32;
    tiling.mrgSortRepeat = inner / 4;
    tiling.kAlignTwoBytes = alignedTo(k, 16);
    tiling.maskOffset = problem.rows * alignedTo(k, 32 / size);
    tiling.maskVreducev2FourBytes = 2 * k;
    tiling.maskVreducev2TwoBytes = 4 * k;
    tiling.mrgSortSrc1offset = tiling.mrgSortTwoQueueSrc1Offset = 8 / size;
    tiling.mrgSortSrc2offset = 16 / size;
    tiling.mrgSortSrc3offset = 24 / size;
    tiling.mrgFourQueueTailPara1 = 2 * inner;
    tiling.mrgFourQueueTailPara2 = 4 / size;
    if (!problem.givenIndices) tiling.srcIndexOffset = 16 * inner / size;
    tiling.copyUbToUbBlockCount = inner / 4;
}

void describeSmall(const TopKProblem& problem, int32_t k, int32_t size, TopkTiling& tiling) {
    const int32_t elements = problem.inner * problem.rows;
    const int32_t negated = problem.largest ? 0 : elements;
    tiling.tmpLocalSize = ((problem.givenIndices ? 8 : 12) * elements + 64) / size + negated;
    tiling.innerDataSize = 8 * elements / size;
    tiling.maskOffset = problem.rows * k;
    tiling.topkMrgSrc1MaskSizeOffset = 8 * elements / size + negated;
    if (!problem.givenIndices) tiling.topkNSmallSrcIndexOffset = (8 * elements + 64) / size + negated;
    tiling.vreduceIdxMask0 = spacedOnes(k, 2, 16) << 1;
    tiling.vreduceIdxMask1 = spacedOnes(k - 16, 2, 16) << 1;
    if (size == 4) {
        tiling.vreduceValMask0 = tiling.vreduceIdxMask0 >> 1;
        tiling.vreduceValMask1 = tiling.vreduceIdxMask1 >> 1;
        return;
    }
    int32_t left = k;
    for (uint16_t* mask : {&tiling.vreducehalfValMask0, &tiling.vreducehalfValMask1, &tiling.vreducehalfValMask2,
                           &tiling.vreducehalfValMask3, &tiling.vreducehalfValMask4, &tiling.vreducehalfValMask5,
                           &tiling.vreducehalfValMask6, &tiling.vreducehalfValMask7}) {
        *mask = spacedOnes(left, 4, 4);
        left -= 4;
    }
}

}  // namespace

bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, int32_t inner, int32_t outter,
                          bool /*isReuseSource*/, bool isInitIndex, TopKMode mode, bool isLargest,
                          uint32_t dataTypeSize, uint32_t& maxValue, uint32_t& minValue) {
    const TopKProblem problem{outter, inner, mode == TopKMode::TOPK_NSMALL, isInitIndex, isLargest};
    checkProblem(problem, dataTypeSize, __func__);
    maxValue = minValue = problem.tempBytes();
    return true;
}

bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& /*platform*/, int32_t inner, int32_t outter, int32_t k,
                    uint32_t dataTypeSize, bool isInitIndex, TopKMode mode, bool isLargest, TopkTiling& tiling) {
    const TopKProblem problem{outter, inner, mode == TopKMode::TOPK_NSMALL, isInitIndex, isLargest};
    checkProblem(problem, dataTypeSize, __func__);
    checkArgument(k >= 1 && k <= inner, __func__, "k is {}, and must be from 1 to inner", k);
    if (dataTypeSize == 0) return false;
    tiling.allDataSize = inner * outter;
    tiling.kAlignFourBytes = alignedTo(k, 8);
    (problem.small ? describeSmall : describeNormal)(problem, k, static_cast<int32_t>(dataTypeSize), tiling);
    return true;
}

}  // namespace AscendC
