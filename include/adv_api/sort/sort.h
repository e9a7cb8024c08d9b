// Sort, with Concat, Extract and the high-level MrgSort.
#pragma once

#include "basic_api/kernel_operator_proposal_intf.h"

namespace AscendC {

// Both count elements of T, as the manual's examples use them; its text says bytes.
template <class T>
constexpr uint32_t GetSortLen(uint32_t elemCount) {
    ASCSIM_REQUIRE_TYPE(GetSortLen, T, floats);
    return elemCount * (ascsim::pairBytes / sizeof(PrimT<T>));
}

template <class T>
constexpr uint32_t GetSortOffset(uint32_t elemOffset) {
    return GetSortLen<T>(elemOffset);
}

// Atlas A2 sorts plain scores, so `concat` only becomes another name for src.
template <class T>
void Concat(LocalTensor<T>& concat, const LocalTensor<T>& src, const LocalTensor<T>& /*tmp*/, int32_t /*repeatTime*/) {
    ASCSIM_REQUIRE_TYPE(Concat, T, floats);
    concat = src;
}

template <class T, bool isFullSort>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& concat, const LocalTensor<uint32_t>& index,
          const LocalTensor<T>& tmp, int32_t repeatTime, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Sort, T, floats);
    const ascsim::SortCall call{{"Sort", site}, ascsim::typeOf<T>, &dst.view, &concat.view, &index.view, repeatTime};
    if (isFullSort) ascsim::sortWhole(call, tmp.view);
    else ascsim::sortRepeats(call);
}

template <class T>
void Extract(const LocalTensor<T>& dstValue, const LocalTensor<uint32_t>& dstIndex, const LocalTensor<T>& sorted,
             int32_t repeatTime, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Extract, T, floats);
    ascsim::splitPairs(
        {{"Extract", site}, ascsim::typeOf<T>, &sorted.view, &dstValue.view, &dstIndex.view, repeatTime});
}

template <class T, bool isExhaustedSuspension = false>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& sortList, const uint16_t* elementCountList,
             uint32_t* sortedNum, uint16_t validBit, int32_t repeatTime, ASCSIM_SITE) {
    MrgSort(dst, sortList, {elementCountList, isExhaustedSuspension, validBit, static_cast<uint16_t>(repeatTime)},
            site);
    if (!isExhaustedSuspension) return;
    const uint64_t counts = ascsim::mergedCounts({"MrgSort", site});
    for (uint32_t i = 0; i < ascsim::mergedLists; ++i) sortedNum[i] = static_cast<uint16_t>(counts >> 16 * i);
}

}  // namespace AscendC
