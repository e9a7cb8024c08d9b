#include "ascsim/abi/normalisation.h"

#include <algorithm>

#include "adv_api/normalization/normalization_tiling.h"
#include "tiling/arguments.h"

namespace AscendC {
namespace {

using ascsim::dimOf;
using ascsim::NormKind;
using ascsim::NormShape;

constexpr ascsim::Type floatOfSize(uint32_t bytes) { return bytes == 2 ? ascsim::Type::F16 : ascsim::Type::F32; }

NormShape lastAxisRows(const ge::Shape& shape, uint32_t columns) {
    return {uint64_t{dimOf(shape, 0)} * dimOf(shape, 1), dimOf(shape, 2), columns};
}
NormShape lastAxisRows(const ge::Shape& shape) {
    return lastAxisRows(shape, dimOf(shape, shape.GetDimNum() > 3 ? 3 : 2));
}

// The arguments of one host call. The first bad one is logged, and leaves the plan invalid.
struct Plan {
    Plan(const char* function, NormKind kind, const NormShape& shape, uint32_t typeSize, bool reuseSource,
         bool basicBlock = false)
        : function(function),
          form{kind, floatOfSize(typeSize), floatOfSize(typeSize), reuseSource, basicBlock},
          shape(shape),
          size(typeSize),
          valid(ascsim::checkFloatSize(typeSize, function)) {
        require(shape.elements() != 0, "the shape is empty, or has too few dimensions");
        const bool shortEnough = kind != NormKind::Rms || shape.pitch < ascsim::basicBlockRowLimit;
        require(!basicBlock || (shape.inBasicBlocks() && shortEnough), "isBasicBlock is set for {} rows of {}",
                shape.rows, shape.pitch);
    }

    template <class... Args>
    bool require(bool holds, fmt::format_string<Args...> problem, const Args&... args) {
        return valid = valid && ascsim::checkArgument<Args...>(holds, function, problem, args...);
    }

    bool sizes(uint32_t& maxValue, uint32_t& minValue) const {
        if (!valid) return false;
        const ascsim::NormTempSizes bytes = ascsim::normTempSizes(form, shape);
        minValue = bytes.min;
        maxValue = bytes.max;
        return true;
    }

    // For the tiling functions that can fail.
    bool fits(uint32_t space) {
        const uint64_t least = ascsim::normTempSizes(form, shape).min;
        require(space >= least, "{} bytes of temporary space are below the minimum of {}", space, least);
        return require(shape.pitch * size % ascsim::blockBytes == 0,
                       "a row of {} elements is not a multiple of 32 bytes", shape.pitch);
    }

    bool pads(const ge::Shape& padded, const ge::Shape& original) {
        return require(dimOf(padded, 0) == dimOf(original, 0) && dimOf(padded, 1) == dimOf(original, 1) &&
                           shape.columns != 0 && shape.columns <= shape.pitch,
                       "the shape must be the original one, padded in its last dimension only");
    }

    float reciprocal() const { return 1 / static_cast<float>(uint64_t{shape.planes} * shape.columns); }
    // Half statistics are computed in float, in the temporary space.
    uint32_t statisticFloats() const { return size == 2 ? ascsim::roundUp(shape.rows, 8) : 0; }
    // The rows that fit when each takes `copies` working copies.
    uint32_t rowsFitting(uint32_t floats, uint32_t copies) const {
        const uint64_t rows = std::min(shape.rows, floats / copies / shape.rowLength());
        return form.basicBlock && rows >= 8 ? ascsim::roundDown(rows, 8) : rows;
    }

    template <class Tiling>
    void describeRows(const ge::Shape& source, Tiling& tiling) const {
        tiling.bLength = dimOf(source, 0);
        tiling.sLength = dimOf(source, 1);
        tiling.hLength = shape.pitch;
        tiling.originalHLength = shape.columns;
    }

    template <class Tiling>
    void describePasses(uint32_t floats, Tiling& tiling) const {
        const uint32_t reserved = 2 * statisticFloats();
        const uint32_t pass = rowsFitting(floats - std::min(floats, reserved), form.workingCopies());
        tiling.tmpBufSize = floats;
        tiling.oneTmpSize = pass * shape.rowLength();
        tiling.firstTmpStartPos = reserved;
        tiling.secondTmpStartPos = reserved + tiling.oneTmpSize;
        tiling.thirdTmpStartPos = reserved + 2 * tiling.oneTmpSize;
        tiling.inputXSize = shape.elements();
        tiling.meanVarSize = shape.rows;
        tiling.numberOfTmpBuf = form.workingCopies();
        tiling.varianceTmpTensorPos = tiling.varianceTmpTensorSize = statisticFloats();
        tiling.loopRound = pass != 0 ? shape.rows / pass : 0;
        tiling.meanVarRoundSize = pass;
        tiling.meanVarTailPos = tiling.loopRound * pass;
        tiling.meanVarTailSize = shape.rows - tiling.meanVarTailPos;
        tiling.inputRoundSize = tiling.oneTmpSize;
        tiling.inputTailPos = tiling.loopRound * tiling.oneTmpSize;
        tiling.inputTailSize = tiling.inputXSize - tiling.inputTailPos;
        if constexpr (requires { tiling.bsCurLength; }) {
            tiling.meanTmpTensorSize = statisticFloats();
            tiling.bshCurLength = tiling.oneTmpSize;
            tiling.bsCurLength = pass;
        }
    }

    template <class Tiling>
    void describeLayer(const ge::Shape& source, uint32_t space, Tiling& tiling) const {
        describeRows(source, tiling);
        describePasses(space / 4, tiling);
        tiling.lastDimValueBack = reciprocal();
    }

    const char* function;
    ascsim::NormForm form;
    NormShape shape;
    uint32_t size;
    bool valid;
};

Plan rstdPlan(const char* function, NormKind kind, const ge::Shape& shape, uint32_t typeSize, bool computeRstd,
              bool onlyOutput) {
    Plan plan(function, kind, {dimOf(shape, 0), dimOf(shape, 1), dimOf(shape, 1)}, typeSize, false);
    plan.require(computeRstd && !onlyOutput, "isComputeRstd must be true and isOnlyOutput false");
    return plan;
}

Plan groupPlan(const char* function, const ge::Shape& shape, uint32_t typeSize, bool reuseSource, uint32_t groups) {
    const uint32_t plane = dimOf(shape, 2) * dimOf(shape, 3);
    const auto pitch = static_cast<uint32_t>(ascsim::roundUp(plane, typeSize == 2 ? 16 : 8));
    const uint32_t channels = dimOf(shape, 1);
    ascsim::checkArgument(groups != 0 && channels % groups == 0, function, "{} channels do not divide into {} groups",
                          channels, groups);
    return {function,
            NormKind::Group,
            {uint64_t{dimOf(shape, 0)} * groups, pitch, plane, channels / std::max(groups, 1U), groups},
            typeSize,
            reuseSource};
}

Plan batchPlan(const char* function, const ge::Shape& shape, const ge::Shape& original, uint32_t typeSize,
               bool basicBlock) {
    const uint32_t features = dimOf(shape, 1) * dimOf(shape, 2);
    return {function, NormKind::Batch, {dimOf(original, 0), features, features}, typeSize, false, basicBlock};
}

}  // namespace

void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                               uint32_t& minValue) {
    Plan(__func__, NormKind::Layer, lastAxisRows(srcShape), typeSize, isReuseSource).sizes(maxValue, minValue);
}

void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                              bool isReuseSource, LayerNormTiling& tiling) {
    const Plan plan(__func__, NormKind::Layer, lastAxisRows(srcShape), typeSize, isReuseSource);
    if (plan.valid) plan.describeLayer(srcShape, stackBufferSize, tiling);
}

void GetLayerNormNDTillingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                               bool isReuseSource, LayerNormTiling& tiling) {
    GetLayerNormNDTilingInfo(srcShape, stackBufferSize, typeSize, isReuseSource, tiling);
}

void GetLayerNormGradMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                                   uint32_t& minValue) {
    Plan(__func__, NormKind::Gradient, lastAxisRows(srcShape), typeSize, isReuseSource).sizes(maxValue, minValue);
}

void GetLayerNormGradNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                                  bool isReuseSource, LayerNormGradTiling& tiling) {
    const Plan plan(__func__, NormKind::Gradient, lastAxisRows(srcShape), typeSize, isReuseSource);
    if (!plan.valid) return;
    plan.describeRows(srcShape, tiling);
    tiling.stackBufferSize = stackBufferSize;
}

void GetLayerNormGradBetaMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                                       uint32_t& maxValue, uint32_t& minValue) {
    Plan(__func__, NormKind::WeightGradient, lastAxisRows(srcShape), typeSize, isReuseSource).sizes(maxValue, minValue);
}

void GetLayerNormGradBetaNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                                      bool isReuseSource, LayerNormGradBetaTiling& tiling) {
    const Plan plan(__func__, NormKind::WeightGradient, lastAxisRows(srcShape), typeSize, isReuseSource);
    if (!plan.valid) return;
    plan.describeRows(srcShape, tiling);
    tiling.stackBufferSize = stackBufferSize / 4;
    tiling.bshLength = plan.shape.elements();
    tiling.bsLength = plan.shape.rows;
}

void GetLayerNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool /*isReuseSource*/, bool isComputeRstd,
                               bool isOnlyOutput, uint32_t& maxValue, uint32_t& minValue) {
    rstdPlan(__func__, NormKind::LayerRstd, srcShape, typeSize, isComputeRstd, isOnlyOutput).sizes(maxValue, minValue);
}

void GetLayerNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                              bool /*isReuseSource*/, bool isComputeRstd, LayerNormSeparateTiling& tiling) {
    const Plan plan = rstdPlan(__func__, NormKind::LayerRstd, srcShape, typeSize, isComputeRstd, false);
    if (!plan.valid) return;
    plan.describePasses(stackBufferSize / 4, tiling);
    tiling.aLength = plan.shape.rows;
    tiling.rLength = plan.shape.columns;
    tiling.arCurLength = tiling.inputRoundSize;
    tiling.aCurLength = tiling.meanVarRoundSize;
    tiling.rValueBack = plan.reciprocal();
}

void GetNormalizeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSizeU, uint32_t typeSizeT,
                               bool /*isReuseSource*/, bool isComputeRstd, bool isOnlyOutput, uint32_t& maxValue,
                               uint32_t& minValue) {
    Plan plan = rstdPlan(__func__, NormKind::Normalize, srcShape, typeSizeT, isComputeRstd, isOnlyOutput);
    plan.form.weightType = floatOfSize(typeSizeU);
    if (ascsim::checkFloatSize(typeSizeU, __func__)) plan.sizes(maxValue, minValue);
}

void GetGroupNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t groupNum,
                               uint32_t& maxValue, uint32_t& minValue) {
    groupPlan(__func__, srcShape, typeSize, isReuseSource, groupNum).sizes(maxValue, minValue);
}

void GetGroupNormNDTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                              bool isReuseSource, uint32_t groupNum, GroupNormTiling& tiling) {
    const Plan plan = groupPlan(__func__, srcShape, typeSize, isReuseSource, groupNum);
    if (!plan.valid) return;
    plan.describePasses(stackBufferSize / 32 * 8, tiling);
    tiling.n = dimOf(srcShape, 0);
    tiling.c = dimOf(srcShape, 1);
    tiling.hw = plan.shape.columns;
    tiling.g = groupNum;
    tiling.d = plan.shape.planes;
    tiling.hwAlignSize = plan.shape.pitch;
    tiling.dhwAlignSize = plan.shape.rowLength();
    tiling.factor = plan.reciprocal();
}

bool GetRmsNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                             bool isBasicBlock) {
    return Plan(__func__, NormKind::Rms, lastAxisRows(srcShape), typeSize, false, isBasicBlock)
        .sizes(maxValue, minValue);
}

bool GetRmsNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t stackBufferByteSize,
                          uint32_t typeSize, RmsNormTiling& tiling, bool isBasicBlock) {
    Plan plan(__func__, NormKind::Rms, lastAxisRows(srcShape, dimOf(originSrcShape, 2)), typeSize, false, isBasicBlock);
    if (!plan.fits(stackBufferByteSize) || !plan.pads(srcShape, originSrcShape)) return false;
    const NormShape& shape = plan.shape;
    const uint64_t rowBytes = 16 * shape.rowLength() / typeSize;
    uint64_t pass = std::min(shape.rows, stackBufferByteSize / (rowBytes + 4));
    while (pass * rowBytes + 4 * ascsim::roundUp(pass, 8) > stackBufferByteSize) --pass;
    if (!isBasicBlock) pass = std::min<uint64_t>(pass, 255);
    else if (pass >= 8) pass = ascsim::roundDown(pass, 8);

    plan.describeRows(srcShape, tiling);
    tiling.reciprocalOfHLength = plan.reciprocal();
    tiling.mainBsLength = pass;
    tiling.mainBsLengthAlign = ascsim::roundUp(pass, 8);
    tiling.mainBshLength = pass * shape.pitch;
    tiling.loopRound = shape.rows / pass;
    tiling.inputTailPos = tiling.loopRound * tiling.mainBshLength;
    tiling.tailBsLength = shape.rows % pass;
    tiling.tailBshLength = tiling.tailBsLength * shape.pitch;
    return true;
}

bool GetDeepNormMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, bool isBasicBlock,
                              uint32_t& maxValue, uint32_t& minValue) {
    return Plan(__func__, NormKind::Deep, lastAxisRows(srcShape), typeSize, isReuseSource, isBasicBlock)
        .sizes(maxValue, minValue);
}

bool GetDeepNormTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t stackBufferSize,
                           uint32_t typeSize, bool isReuseSource, bool isBasicBlock, DeepNormTiling& tiling) {
    Plan plan(__func__, NormKind::Deep, lastAxisRows(srcShape, dimOf(originSrcShape, 2)), typeSize, isReuseSource,
              isBasicBlock);
    plan.require(plan.shape.pitch <= ascsim::deepNormMaxRow, "H is {}, above {}", plan.shape.pitch,
                 ascsim::deepNormMaxRow);
    plan.require(!isBasicBlock || plan.shape.columns == plan.shape.pitch, "isBasicBlock does not allow padding");
    if (!plan.fits(stackBufferSize) || !plan.pads(srcShape, originSrcShape)) return false;
    plan.describeLayer(srcShape, stackBufferSize, tiling);
    return true;
}

bool GetBatchNormMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t typeSize,
                               bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue, bool isBasicBlock) {
    return batchPlan(__func__, srcShape, originSrcShape, typeSize, isBasicBlock).sizes(maxValue, minValue);
}

bool GetBatchNormNDTilingInfo(const ge::Shape& srcShape, const ge::Shape& originSrcShape, uint32_t stackBufferByteSize,
                              uint32_t typeSize, bool /*isReuseSource*/, BatchNormTiling& tiling, bool isBasicBlock) {
    Plan plan = batchPlan(__func__, srcShape, originSrcShape, typeSize, isBasicBlock);
    if (!plan.fits(stackBufferByteSize)) return false;
    tiling.originalBLength = plan.shape.rows;
    tiling.meanVarSize = plan.shape.pitch;
    tiling.tmpBufSize = stackBufferByteSize / 4;
    tiling.firstDimValueBack = 1 / static_cast<float>(plan.shape.rows);
    return true;
}

}  // namespace AscendC
