// TopK: its tiling struct, temporary size and call.
#pragma once

#include "ascsim/abi/base.h"
#include "ascsim/abi/tiling_struct.h"

namespace AscendC::tiling {

struct TopkTiling {
    ASCSIM_TILING_METHODS(TopkTiling)
    ASCSIM_TILING_FIELD(int32_t, tmpLocalSize);
    ASCSIM_TILING_FIELD(int32_t, allDataSize);
    ASCSIM_TILING_FIELD(int32_t, innerDataSize);
    ASCSIM_TILING_FIELD(uint32_t, sortRepeat);
    ASCSIM_TILING_FIELD(int32_t, mrgSortRepeat);
    ASCSIM_TILING_FIELD(int32_t, kAlignFourBytes);
    ASCSIM_TILING_FIELD(int32_t, kAlignTwoBytes);
    ASCSIM_TILING_FIELD(int32_t, maskOffset);
    ASCSIM_TILING_FIELD(int32_t, maskVreducev2FourBytes);
    ASCSIM_TILING_FIELD(int32_t, maskVreducev2TwoBytes);
    ASCSIM_TILING_FIELD(int32_t, mrgSortSrc1offset);
    ASCSIM_TILING_FIELD(int32_t, mrgSortSrc2offset);
    ASCSIM_TILING_FIELD(int32_t, mrgSortSrc3offset);
    ASCSIM_TILING_FIELD(int32_t, mrgSortTwoQueueSrc1Offset);
    ASCSIM_TILING_FIELD(int32_t, mrgFourQueueTailPara1);
    ASCSIM_TILING_FIELD(int32_t, mrgFourQueueTailPara2);
    ASCSIM_TILING_FIELD(int32_t, srcIndexOffset);
    ASCSIM_TILING_FIELD(uint32_t, copyUbToUbBlockCount);
    ASCSIM_TILING_FIELD(int32_t, topkMrgSrc1MaskSizeOffset);
    ASCSIM_TILING_FIELD(int32_t, topkNSmallSrcIndexOffset);
    ASCSIM_TILING_FIELD(uint32_t, vreduceValMask0);
    ASCSIM_TILING_FIELD(uint32_t, vreduceValMask1);
    ASCSIM_TILING_FIELD(uint32_t, vreduceIdxMask0);
    ASCSIM_TILING_FIELD(uint32_t, vreduceIdxMask1);
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask0);
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask1);
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask2);
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask3);
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask4);
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask5);
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask6);
    ASCSIM_TILING_FIELD(uint16_t, vreducehalfValMask7);
};

}  // namespace AscendC::tiling

ASCSIM_PUBLISH_TILING(TopkTiling);

namespace AscendC {
enum class TopKMode { TOPK_NORMAL, TOPK_NSMALL };
}  // namespace AscendC

namespace ascsim {

struct TopKProblem {
    int32_t rows;
    int32_t inner;
    bool small;
    bool givenIndices;
    bool largest;

    constexpr uint32_t tempBytes() const {
        const uint32_t indexBytes = givenIndices ? 0 : 4;
        if (!small) return (16 + indexBytes) * inner;
        return (8 + indexBytes + (largest ? 0 : 4)) * inner * rows + 64;
    }
};

struct TopKCall {
    Call call;
    TopKProblem problem;
    Type type;
    int32_t k;
    int32_t realCount;
    const LocalRef* values;
    const LocalRef* indices;
    const LocalRef* src;
    const LocalRef* srcIndices;
    const LocalRef* finished;  // null without isHasfinish
    const LocalRef* temp;      // null to use the unallocated UB
    const TopkTiling* tiling;
};
void runTopK(const TopKCall& call);

}  // namespace ascsim
