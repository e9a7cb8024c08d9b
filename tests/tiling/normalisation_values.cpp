#include "tiling/published_values.h"
#include "tiling/tiling_api.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

Handler reductionSizes(decltype(&GetReduceSumMaxMinTmpSize) function) {
    return [=](const Arguments& a) {
        const ReducePattern pattern = a.text("pattern") == "AR" ? ReducePattern::AR : ReducePattern::RA;
        return maxAndMin(function, a.shape(), a.dataType(), pattern, a.flag("isSrcInnerPad"), a.flag("isReuseSource"));
    };
}

Outputs layerNormSizes(const Arguments& a) {
    if (a.shape().GetDimNum() > 2)
        return inOrder<void, const ge::Shape&, uint32_t, bool, uint32_t&, uint32_t&>(GetLayerNormMaxMinTmpSize)(a);
    return inOrder<void, const ge::Shape&, uint32_t, bool, bool, bool, uint32_t&, uint32_t&>(GetLayerNormMaxMinTmpSize)(
        a);
}

template <class Tiling>
Handler layerNormTiling(void (*function)(const ge::Shape&, uint32_t, uint32_t, bool, Tiling&), const char* name,
                        uint32_t Tiling::* field) {
    return [=](const Arguments& a) {
        Tiling tiling;
        function(a.shape(), a.number("stackBufferSize"), a.number("typeSize"), a.flag("isReuseSource"), tiling);
        return Outputs{{name, tiling.*field}};
    };
}

Outputs groupNormTiling(const Arguments& a) {
    GroupNormTiling t;
    GetGroupNormNDTilingInfo(a.shape(), a.number("stackBufferSize"), a.number("typeSize"), a.flag("isReuseSource"),
                             a.number("groupNum"), t);
    return {ASCSIM_FIELD(t, tmpBufSize)};
}

Outputs rmsNormTiling(const Arguments& a) {
    RmsNormTiling t;
    const bool result = GetRmsNormTilingInfo(a.shape(), a.shape("originSrcShape"), a.number("stackBufferByteSize"),
                                             a.number("typeSize"), t, a.flag("isBasicBlock"));
    return {{"return", result},
            ASCSIM_FIELD(t, mainBshLength),
            ASCSIM_FIELD(t, mainBsLength),
            ASCSIM_FIELD(t, tailBshLength),
            ASCSIM_FIELD(t, tailBsLength),
            ASCSIM_FIELD(t, loopRound)};
}

Outputs deepNormTiling(const Arguments& a) {
    DeepNormTiling t;
    const bool result = GetDeepNormTilingInfo(a.shape(), a.shape("originSrcShape"), a.number("stackBufferSize"),
                                              a.number("typeSize"), a.flag("isReuseSource"), a.flag("isBasicBlock"), t);
    return {{"return", result}, ASCSIM_FIELD(t, tmpBufSize), ASCSIM_FIELD(t, oneTmpSize)};
}

Outputs batchNormTiling(const Arguments& a) {
    const ge::Shape original = a.shape("originSrcShape");
    uint32_t space = 0;
    uint32_t max = 0;
    if (a.text("stackBufferByteSize") != "min") space = a.number("stackBufferByteSize");
    else
        GetBatchNormMaxMinTmpSize(a.shape(), original, a.number("typeSize"), false, max, space, a.flag("isBasicBlock"));
    BatchNormTiling t;
    return {{"return", GetBatchNormNDTilingInfo(a.shape(), original, space, a.number("typeSize"),
                                                a.flag("isReuseSource"), t, a.flag("isBasicBlock"))}};
}

Outputs logSoftmaxTiling(const Arguments& a) {
    LogSoftMaxTiling t;
    LogSoftMaxTilingFunc(a.shape(), a.number("dataTypeSize"), a.number("localWorkSpaceSize"), t);
    return {ASCSIM_FIELD(t, reduceM)};
}

Outputs softmaxGradTiling(const Arguments& a) {
    SoftMaxTiling t;
    SoftMaxGradTilingFunc(a.shape(), a.number("dataTypeSize"), a.number("localWorkSpaceSize"), t, a.flag("isFront"));
    return {ASCSIM_FIELD(t, reduceM)};
}

Outputs flashV3Tiling(const Arguments& a) {
    SoftMaxTiling t;
    SoftMaxFlashV3TilingFunc(a.shape(), a.number("dataTypeSize1"), a.number("dataTypeSize2"),
                             a.number("localWorkSpaceSize"), t, a.flag("isUpdate"), a.flag("isBasicBlock"));
    return {ASCSIM_FIELD(t, reduceM)};
}

#define REDUCTION(function) {#function, reductionSizes(function)}
#define LAYER_NORM_TILING(function, Tiling, field) \
    {#function, layerNormTiling<Tiling>(function, #field, &Tiling::field)}

const PublishedFunctions functions{
    REDUCTION(GetReduceMeanMaxMinTmpSize),
    REDUCTION(GetReduceProdMaxMinTmpSize),
    REDUCTION(GetReduceMaxMaxMinTmpSize),
    REDUCTION(GetReduceMinMaxMinTmpSize),
    REDUCTION(GetReduceAnyMaxMinTmpSize),
    REDUCTION(GetReduceAllMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetReduceXorSumMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetSumMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetMeanMaxMinTmpSize),
    ASCSIM_FACTORS(GetMeanTmpBufferFactorSize),
    ASCSIM_IN_ORDER(GetCumSumMaxMinTmpSize),
    {"GetLayerNormMaxMinTmpSize", layerNormSizes},
    ASCSIM_IN_ORDER(GetLayerNormGradMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetLayerNormGradBetaMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetNormalizeMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetGroupNormMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetRmsNormMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetDeepNormMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetBatchNormMaxMinTmpSize),
    LAYER_NORM_TILING(GetLayerNormNDTilingInfo, LayerNormTiling, tmpBufSize),
    LAYER_NORM_TILING(GetLayerNormNDTillingInfo, LayerNormTiling, tmpBufSize),
    LAYER_NORM_TILING(GetLayerNormGradNDTilingInfo, LayerNormGradTiling, stackBufferSize),
    LAYER_NORM_TILING(GetLayerNormGradBetaNDTilingInfo, LayerNormGradBetaTiling, stackBufferSize),
    {"GetGroupNormNDTilingInfo", groupNormTiling},
    {"GetRmsNormTilingInfo", rmsNormTiling},
    {"GetDeepNormTilingInfo", deepNormTiling},
    {"GetBatchNormNDTilingInfo", batchNormTiling},
    ASCSIM_IN_ORDER(GetSoftMaxGradMinTmpSize),
    ASCSIM_IN_ORDER(GetSoftMaxGradMaxTmpSize),
    ASCSIM_IN_ORDER(GetSoftMaxFlashV3MaxMinTmpSize),
    {"LogSoftMaxTilingFunc", logSoftmaxTiling},
    {"SoftMaxGradTilingFunc", softmaxGradTiling},
    {"SoftMaxFlashV3TilingFunc", flashV3Tiling},
};

}  // namespace
}  // namespace ascsim::test
