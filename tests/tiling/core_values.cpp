#include "tiling/published_values.h"
#include "tiling/tiling_api.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

const platform_ascendc::PlatformAscendC platform(nullptr);

TopKMode modeOf(const Arguments& a) {
    return a.choice<TopKMode>("mode", {{"TOPK_NORMAL", TopKMode::TOPK_NORMAL}, {"TOPK_NSMALL", TopKMode::TOPK_NSMALL}});
}

Outputs topKSizes(const Arguments& a) {
    uint32_t max = 0;
    uint32_t min = 0;
    GetTopKMaxMinTmpSize(platform, a.number("inner"), a.number("outter"), a.flag("isReuseSource"),
                         a.flag("isInitIndex"), modeOf(a), a.flag("isLargest"), a.number("dataTypeSize"), max, min);
    return {{"max", max}, {"min", min}};
}

Outputs topKTiling(const Arguments& a) {
    TopkTiling t;
    const bool result =
        TopKTilingFunc(platform, a.number("inner"), a.number("outter"), a.number("k"), a.number("dataTypeSize"),
                       a.flag("isInitIndex"), modeOf(a), a.flag("isLargest"), t);
    return {{"return", result},
            ASCSIM_FIELD(t, tmpLocalSize),
            ASCSIM_FIELD(t, allDataSize),
            ASCSIM_FIELD(t, innerDataSize),
            ASCSIM_FIELD(t, sortRepeat),
            ASCSIM_FIELD(t, mrgSortRepeat),
            ASCSIM_FIELD(t, kAlignFourBytes),
            ASCSIM_FIELD(t, kAlignTwoBytes),
            ASCSIM_FIELD(t, maskOffset),
            ASCSIM_FIELD(t, maskVreducev2FourBytes),
            ASCSIM_FIELD(t, maskVreducev2TwoBytes),
            ASCSIM_FIELD(t, mrgSortSrc1offset),
            ASCSIM_FIELD(t, mrgSortSrc2offset),
            ASCSIM_FIELD(t, mrgSortSrc3offset),
            ASCSIM_FIELD(t, mrgSortTwoQueueSrc1Offset),
            ASCSIM_FIELD(t, mrgFourQueueTailPara1),
            ASCSIM_FIELD(t, mrgFourQueueTailPara2),
            ASCSIM_FIELD(t, srcIndexOffset),
            ASCSIM_FIELD(t, topkMrgSrc1MaskSizeOffset),
            ASCSIM_FIELD(t, topkNSmallSrcIndexOffset)};
}

Outputs reduceSumSizes(const Arguments& a) {
    const auto pattern = a.choice<ReducePattern>("pattern", {{"AR", ReducePattern::AR}, {"RA", ReducePattern::RA}});
    return maxAndMin(GetReduceSumMaxMinTmpSize, a.shape(), a.dataType(), pattern, a.flag("isSrcInnerPad"),
                     a.flag("isReuseSource"));
}

SoftMaxTiling softmaxTiling(const std::string& function, const Arguments& a) {
    SoftMaxTiling tiling;
    const uint32_t space = a.number("localWorkSpaceSize");
    if (function == "SoftMaxTilingFunc") {
        SoftMaxTilingFunc(a.shape(), a.number("dataTypeSize"), space, tiling);
    } else if (function == "SoftMaxFlashTilingFunc") {
        SoftMaxFlashTilingFunc(a.shape(), a.number("dataTypeSize"), space, tiling, a.flag("isUpdate"));
    } else {
        SoftMaxFlashV2TilingFunc(a.shape(), a.number("dataTypeSize1"), a.number("dataTypeSize2"), space, tiling,
                                 a.flag("isUpdate"), a.flag("isBasicBlock"), a.flag("isFlashOutputBrc"));
    }
    return tiling;
}

std::pair<const std::string, Handler> rowsPerPass(const char* function) {
    return {function, [=](const Arguments& a) { return Outputs{ASCSIM_FIELD(softmaxTiling(function, a), reduceM)}; }};
}

Outputs isBasicBlock(const Arguments& a) {
    SoftMaxTiling tiling = softmaxTiling(a.text("tilingFrom"), a.from());
    return {{"return", IsBasicBlockInSoftMax(tiling, a.number("dataTypeSize"))}};
}

const PublishedFunctions functions{
    {"GetTopKMaxMinTmpSize", topKSizes},
    {"TopKTilingFunc", topKTiling},
    ASCSIM_IN_ORDER(GetWelfordUpdateMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetWelfordFinalizeMaxMinTmpSize),
    {"GetReduceSumMaxMinTmpSize", reduceSumSizes},
    ASCSIM_IN_ORDER(GetSoftMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetSoftMaxMaxTmpSize),
    ASCSIM_IN_ORDER(GetSoftMaxFlashMinTmpSize),
    ASCSIM_IN_ORDER(GetSoftMaxFlashMaxTmpSize),
    ASCSIM_IN_ORDER(GetSoftMaxFlashV2MinTmpSize),
    ASCSIM_IN_ORDER(GetSoftMaxFlashV2MaxTmpSize),
    rowsPerPass("SoftMaxTilingFunc"),
    rowsPerPass("SoftMaxFlashTilingFunc"),
    rowsPerPass("SoftMaxFlashV2TilingFunc"),
    {"IsBasicBlockInSoftMax", isBasicBlock},
};

}  // namespace
}  // namespace ascsim::test
