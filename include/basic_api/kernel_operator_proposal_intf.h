// Sort32 and MrgSort.
#pragma once

#include "ascsim/abi/sort.h"
#include "basic_api/kernel_tensor.h"

namespace AscendC {

constexpr uint8_t MRG_SORT_ELEMENT_LEN = ascsim::mergedLists;

struct MrgSort4Info {
    MrgSort4Info() = default;
    MrgSort4Info(const uint16_t* lengths, bool stopsWhenExhausted, uint16_t validBits, uint16_t repeats)
        : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
          ifExhaustedSuspension(stopsWhenExhausted),
          validBit(validBits),
          repeatTimes(repeats) {}

    uint16_t elementLengths[MRG_SORT_ELEMENT_LEN] = {};
    bool ifExhaustedSuspension = false;
    uint16_t validBit = 0;
    uint16_t repeatTimes = 1;
};

template <class T>
struct MrgSortSrcList {
    MrgSortSrcList() = default;
    MrgSortSrcList(const LocalTensor<T>& first, const LocalTensor<T>& second, const LocalTensor<T>& third,
                   const LocalTensor<T>& fourth)
        : src1(first), src2(second), src3(third), src4(fourth) {}

    LocalTensor<T> src1;
    LocalTensor<T> src2;
    LocalTensor<T> src3;
    LocalTensor<T> src4;
};

template <class T>
void Sort32(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<uint32_t>& src1,
            int32_t repeatTime, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Sort32, T, floats);
    ascsim::sortRepeats({{"Sort32", site}, ascsim::typeOf<T>, &dst.view, &src0.view, &src1.view, repeatTime});
}

template <class T>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src, const MrgSort4Info& params, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(MrgSort, T, floats);
    ascsim::mergeLists({{"MrgSort", site},
                        ascsim::typeOf<T>,
                        &dst.view,
                        {&src.src1.view, &src.src2.view, &src.src3.view, &src.src4.view},
                        params.elementLengths,
                        params.validBit,
                        params.ifExhaustedSuspension,
                        params.repeatTimes});
}

inline void GetMrgSortResult(uint16_t& first, uint16_t& second, uint16_t& third, uint16_t& fourth, ASCSIM_SITE) {
    const uint64_t counts = ascsim::mergedCounts({"GetMrgSortResult", site});
    first = static_cast<uint16_t>(counts);
    second = static_cast<uint16_t>(counts >> 16);
    third = static_cast<uint16_t>(counts >> 32);
    fourth = static_cast<uint16_t>(counts >> 48);
}

}  // namespace AscendC
