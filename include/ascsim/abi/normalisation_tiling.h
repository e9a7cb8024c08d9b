// The tiling structs of the normalisations. Calls read the shape from them; the rest says how the device splits its
// work.
#pragma once

#include <cstdint>

#include "ascsim/abi/tiling_struct.h"

namespace AscendC::tiling {

#define ASCSIM_ROW_FIELDS                   \
    ASCSIM_TILING_FIELD(uint32_t, bLength); \
    ASCSIM_TILING_FIELD(uint32_t, sLength); \
    ASCSIM_TILING_FIELD(uint32_t, hLength); \
    ASCSIM_TILING_FIELD(uint32_t, originalHLength)
#define ASCSIM_STATISTIC_FIELDS                          \
    ASCSIM_TILING_FIELD(uint32_t, inputXSize);           \
    ASCSIM_TILING_FIELD(uint32_t, meanVarSize);          \
    ASCSIM_TILING_FIELD(uint32_t, numberOfTmpBuf);       \
    ASCSIM_TILING_FIELD(uint32_t, meanTmpTensorPos);     \
    ASCSIM_TILING_FIELD(uint32_t, meanTmpTensorSize);    \
    ASCSIM_TILING_FIELD(uint32_t, varianceTmpTensorPos); \
    ASCSIM_TILING_FIELD(uint32_t, varianceTmpTensorSize)
#define ASCSIM_COPY_FIELDS                            \
    ASCSIM_TILING_FIELD(uint32_t, tmpBufSize);        \
    ASCSIM_TILING_FIELD(uint32_t, oneTmpSize);        \
    ASCSIM_TILING_FIELD(uint32_t, firstTmpStartPos);  \
    ASCSIM_TILING_FIELD(uint32_t, secondTmpStartPos); \
    ASCSIM_TILING_FIELD(uint32_t, thirdTmpStartPos);  \
    ASCSIM_TILING_FIELD(uint32_t, loopRound)
#define ASCSIM_PASS_FIELDS                           \
    ASCSIM_COPY_FIELDS;                              \
    ASCSIM_TILING_FIELD(uint32_t, inputRoundSize);   \
    ASCSIM_TILING_FIELD(uint32_t, inputTailSize);    \
    ASCSIM_TILING_FIELD(uint32_t, inputTailPos);     \
    ASCSIM_TILING_FIELD(uint32_t, meanVarRoundSize); \
    ASCSIM_TILING_FIELD(uint32_t, meanVarTailSize);  \
    ASCSIM_TILING_FIELD(uint32_t, meanVarTailPos)
#define ASCSIM_LAYER_FIELDS                      \
    ASCSIM_ROW_FIELDS;                           \
    ASCSIM_STATISTIC_FIELDS;                     \
    ASCSIM_PASS_FIELDS;                          \
    ASCSIM_TILING_FIELD(uint32_t, bshCurLength); \
    ASCSIM_TILING_FIELD(uint32_t, bsCurLength);  \
    ASCSIM_TILING_FIELD(float, lastDimValueBack)

struct LayerNormTiling {
    ASCSIM_TILING_METHODS(LayerNormTiling)
    ASCSIM_LAYER_FIELDS;
};

struct DeepNormTiling {
    ASCSIM_TILING_METHODS(DeepNormTiling)
    ASCSIM_LAYER_FIELDS;
};

struct LayerNormSeparateTiling {
    ASCSIM_TILING_METHODS(LayerNormSeparateTiling)
    ASCSIM_TILING_FIELD(uint32_t, aLength);
    ASCSIM_TILING_FIELD(uint32_t, rLength);
    ASCSIM_TILING_FIELD(uint32_t, halfAddRepeatTimes);
    ASCSIM_TILING_FIELD(uint32_t, rHeadLength);
    ASCSIM_TILING_FIELD(float, k2Rec);
    ASCSIM_TILING_FIELD(float, k2RRec);
    ASCSIM_TILING_FIELD(uint32_t, inputXSize);
    ASCSIM_TILING_FIELD(uint32_t, meanVarSize);
    ASCSIM_TILING_FIELD(uint32_t, numberOfTmpBuf);
    ASCSIM_TILING_FIELD(uint32_t, varianceTmpTensorPos);
    ASCSIM_TILING_FIELD(uint32_t, varianceTmpTensorSize);
    ASCSIM_PASS_FIELDS;
    ASCSIM_TILING_FIELD(uint32_t, arCurLength);
    ASCSIM_TILING_FIELD(uint32_t, aCurLength);
    ASCSIM_TILING_FIELD(float, rValueBack);
};

struct GroupNormTiling {
    ASCSIM_TILING_METHODS(GroupNormTiling)
    ASCSIM_TILING_FIELD(uint32_t, n);
    ASCSIM_TILING_FIELD(uint32_t, c);
    ASCSIM_TILING_FIELD(uint32_t, hw);
    ASCSIM_TILING_FIELD(uint32_t, g);
    ASCSIM_TILING_FIELD(uint32_t, d);
    ASCSIM_TILING_FIELD(uint32_t, hwAlignSize);
    ASCSIM_TILING_FIELD(uint32_t, dhwAlignSize);
    ASCSIM_STATISTIC_FIELDS;
    ASCSIM_PASS_FIELDS;
    ASCSIM_TILING_FIELD(uint32_t, bshCurLength);
    ASCSIM_TILING_FIELD(uint32_t, bsCurLength);
    ASCSIM_TILING_FIELD(float, factor);
    ASCSIM_TILING_FIELD(bool, smallShape);
};

struct RmsNormTiling {
    ASCSIM_TILING_METHODS(RmsNormTiling)
    ASCSIM_ROW_FIELDS;
    ASCSIM_TILING_FIELD(float, reciprocalOfHLength);
    ASCSIM_TILING_FIELD(uint32_t, mainBshLength);
    ASCSIM_TILING_FIELD(uint32_t, mainBsLength);
    ASCSIM_TILING_FIELD(uint32_t, mainBsLengthAlign);
    ASCSIM_TILING_FIELD(uint32_t, loopRound);
    ASCSIM_TILING_FIELD(uint32_t, inputTailPos);
    ASCSIM_TILING_FIELD(uint32_t, tailBshLength);
    ASCSIM_TILING_FIELD(uint32_t, tailBsLength);
};

struct BatchNormTiling {
    ASCSIM_TILING_METHODS(BatchNormTiling)
    ASCSIM_TILING_FIELD(uint32_t, originalBLength);
    ASCSIM_TILING_FIELD(uint32_t, meanVarSize);
    ASCSIM_TILING_FIELD(uint32_t, meanTmpTensorPos);
    ASCSIM_TILING_FIELD(uint32_t, varianceTmpTensorPos);
    ASCSIM_COPY_FIELDS;
    ASCSIM_TILING_FIELD(uint32_t, inputTailSize);
    ASCSIM_TILING_FIELD(uint32_t, inputTailPos);
    ASCSIM_TILING_FIELD(uint32_t, meanVarTailSize);
    ASCSIM_TILING_FIELD(uint32_t, meanVarTailPos);
    ASCSIM_TILING_FIELD(uint32_t, bshCurLength);
    ASCSIM_TILING_FIELD(uint32_t, shCurLength);
    ASCSIM_TILING_FIELD(float, firstDimValueBack);
    ASCSIM_TILING_FIELD(uint32_t, castHalfRepStride);
    ASCSIM_TILING_FIELD(uint32_t, shCurLengthBlockNum);
    ASCSIM_TILING_FIELD(uint32_t, castHalfOutRepStride);
};

struct LayerNormGradTiling {
    ASCSIM_TILING_METHODS(LayerNormGradTiling)
    ASCSIM_TILING_FIELD(uint32_t, stackBufferSize);
    ASCSIM_ROW_FIELDS;
    ASCSIM_TILING_FIELD(uint32_t, oneCalSize);
    ASCSIM_TILING_FIELD(uint32_t, nohCalSize);
    ASCSIM_TILING_FIELD(uint32_t, loopNum);
    ASCSIM_TILING_FIELD(uint32_t, tailSize);
    ASCSIM_TILING_FIELD(uint32_t, nohTailSize);
    ASCSIM_TILING_FIELD(uint32_t, tmpTensorBSHPos);
    ASCSIM_TILING_FIELD(uint32_t, tmpTensorBSHSize);
    ASCSIM_TILING_FIELD(uint32_t, pdVarTensorPos);
    ASCSIM_TILING_FIELD(uint32_t, pdVarTensorSize);
    ASCSIM_TILING_FIELD(uint32_t, pdMeanTensorPos);
    ASCSIM_TILING_FIELD(uint32_t, pdMeanTensorSize);
    ASCSIM_TILING_FIELD(uint32_t, x1TensorPos);
    ASCSIM_TILING_FIELD(uint32_t, x1TensorSize);
    ASCSIM_TILING_FIELD(uint32_t, x2TensorPos);
    ASCSIM_TILING_FIELD(uint32_t, x2TensorSize);
    ASCSIM_TILING_FIELD(uint32_t, x3TensorPos);
    ASCSIM_TILING_FIELD(uint32_t, x3TensorSize);
    ASCSIM_TILING_FIELD(uint32_t, tmpTensorPos);
    ASCSIM_TILING_FIELD(uint32_t, tmpTensorSize);
    ASCSIM_TILING_FIELD(uint32_t, tmpTensor1Pos);
    ASCSIM_TILING_FIELD(uint32_t, tmpTensor1Size);
    ASCSIM_TILING_FIELD(uint32_t, tmpTensor2Pos);
    ASCSIM_TILING_FIELD(uint32_t, tmpTensor2Size);
    ASCSIM_TILING_FIELD(uint32_t, lastDimValueBack);
    ASCSIM_TILING_FIELD(uint32_t, lastDimValueBackMulTwo);
};

struct LayerNormGradBetaTiling {
    ASCSIM_TILING_METHODS(LayerNormGradBetaTiling)
    ASCSIM_TILING_FIELD(uint32_t, stackBufferSize);
    ASCSIM_ROW_FIELDS;
    ASCSIM_TILING_FIELD(uint32_t, bshLength);
    ASCSIM_TILING_FIELD(uint32_t, bsLength);
    ASCSIM_TILING_FIELD(uint32_t, oneCalSize);
    ASCSIM_TILING_FIELD(uint32_t, numberOfTmpBuf);
    ASCSIM_TILING_FIELD(uint32_t, loopRound);
    ASCSIM_TILING_FIELD(uint32_t, inputTailSize);
    ASCSIM_TILING_FIELD(uint32_t, inputTailPos);
    ASCSIM_TILING_FIELD(uint32_t, bsTailSize);
    ASCSIM_TILING_FIELD(uint32_t, bshCurLength);
    ASCSIM_TILING_FIELD(uint32_t, bsCurLength);
    ASCSIM_TILING_FIELD(uint32_t, gammaTempTensorPos);
    ASCSIM_TILING_FIELD(uint32_t, betaTempTensorPos);
    ASCSIM_TILING_FIELD(uint32_t, inputDyTmpTensorPos);
    ASCSIM_TILING_FIELD(uint32_t, resForGammaTmpTensorPos);
    ASCSIM_TILING_FIELD(uint32_t, reserved);
};

#undef ASCSIM_ROW_FIELDS
#undef ASCSIM_STATISTIC_FIELDS
#undef ASCSIM_COPY_FIELDS
#undef ASCSIM_PASS_FIELDS
#undef ASCSIM_LAYER_FIELDS

}  // namespace AscendC::tiling

ASCSIM_PUBLISH_TILING(LayerNormTiling);
ASCSIM_PUBLISH_TILING(DeepNormTiling);
ASCSIM_PUBLISH_TILING(LayerNormSeparateTiling);
ASCSIM_PUBLISH_TILING(GroupNormTiling);
ASCSIM_PUBLISH_TILING(RmsNormTiling);
ASCSIM_PUBLISH_TILING(BatchNormTiling);
ASCSIM_PUBLISH_TILING(LayerNormGradTiling);
ASCSIM_PUBLISH_TILING(LayerNormGradBetaTiling);
