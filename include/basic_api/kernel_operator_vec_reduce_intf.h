// The basic reductions, under their current and their older names.
#pragma once

#include "ascsim/abi/reduce.h"
#include "basic_api/kernel_operator_vec_mask_intf.h"

namespace AscendC {

enum class ReduceType : uint8_t { SUM, MAX, MIN };
enum class ReduceOrder : uint8_t { ORDER_VALUE_INDEX, ORDER_INDEX_VALUE, ORDER_ONLY_VALUE, ORDER_ONLY_INDEX };

}  // namespace AscendC

namespace ascsim {

template <AscendC::ReduceType type, class T>
ReduceCall reduceCall(const Call& call, Extent extent, const AscendC::LocalTensor<T>& dst,
                      const AscendC::LocalTensor<T>& src, int32_t blockStride, int32_t repeatStride,
                      AscendC::ReduceOrder order = AscendC::ReduceOrder::ORDER_ONLY_VALUE) {
    ASCSIM_REQUIRE_TYPE(a reduction, T, floats);
    return {call,
            extent,
            static_cast<ReduceOp>(type),
            type == AscendC::ReduceType::SUM ? ReduceOutput::Value : static_cast<ReduceOutput>(order),
            &dst.view,
            operand(src, {static_cast<uint32_t>(blockStride), static_cast<uint32_t>(repeatStride)})};
}

constexpr AscendC::ReduceOrder orderFor(bool withIndex) {
    return withIndex ? AscendC::ReduceOrder::ORDER_VALUE_INDEX : AscendC::ReduceOrder::ORDER_ONLY_VALUE;
}

}  // namespace ascsim

namespace AscendC {

#define ASCSIM_REDUCE_STRIDES int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride
#define ASCSIM_REDUCE_GROUPS(name, scope, type, order)                                                         \
    ascsim::reduceGroups(ascsim::ReduceScope::scope,                                                           \
                         ascsim::reduceCall<type>({#name, site}, mask.extent(isSetMask, repeatTime), dst, src, \
                                                  srcBlkStride, srcRepStride, order),                          \
                         dstRepStride)

template <ReduceType type, class T, class U, bool isSetMask = true>
void ReduceRepeat(const LocalTensor<T>& dst, const LocalTensor<U>& src, ascsim::Mask mask, int32_t repeatTime,
                  ASCSIM_REDUCE_STRIDES, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, ASCSIM_SITE) {
    ASCSIM_REDUCE_GROUPS(ReduceRepeat, Repeat, type, order);
}

template <ReduceType type, class T, class U, bool isSetMask = true>
void ReduceDataBlock(const LocalTensor<T>& dst, const LocalTensor<U>& src, ascsim::Mask mask, int32_t repeatTime,
                     ASCSIM_REDUCE_STRIDES, ASCSIM_SITE) {
    ASCSIM_REDUCE_GROUPS(ReduceDataBlock, Block, type, ReduceOrder::ORDER_ONLY_VALUE);
}

template <ReduceType type, class T, class U, bool isSetMask = true>
void ReducePairElem(const LocalTensor<T>& dst, const LocalTensor<U>& src, ascsim::Mask mask, int32_t repeatTime,
                    ASCSIM_REDUCE_STRIDES, ASCSIM_SITE) {
    static_assert(type == ReduceType::SUM, "ReducePairElem: Atlas A2 supports only sums");
    ASCSIM_REDUCE_GROUPS(ReducePairElem, Pair, type, ReduceOrder::ORDER_ONLY_VALUE);
}

#define ASCSIM_WHOLE_REDUCE(name, type)                                                                    \
    template <class T, bool isSetMask = true>                                                              \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, ascsim::Mask mask, int32_t repeatTime, \
              ASCSIM_REDUCE_STRIDES, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, ASCSIM_SITE) {    \
        ASCSIM_REDUCE_GROUPS(name, Repeat, ReduceType::type, order);                                       \
    }
ASCSIM_WHOLE_REDUCE(WholeReduceSum, SUM)
ASCSIM_WHOLE_REDUCE(WholeReduceMax, MAX)
ASCSIM_WHOLE_REDUCE(WholeReduceMin, MIN)
#undef ASCSIM_WHOLE_REDUCE

// These older names take the repeat count before the mask.
#define ASCSIM_PART_REDUCE(name, scope, type)                                                              \
    template <class T, bool isSetMask = true>                                                              \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime, ascsim::Mask mask, \
              ASCSIM_REDUCE_STRIDES, ASCSIM_SITE) {                                                        \
        ASCSIM_REDUCE_GROUPS(name, scope, ReduceType::type, ReduceOrder::ORDER_ONLY_VALUE);                \
    }
ASCSIM_PART_REDUCE(BlockReduceSum, Block, SUM)
ASCSIM_PART_REDUCE(BlockReduceMax, Block, MAX)
ASCSIM_PART_REDUCE(BlockReduceMin, Block, MIN)
ASCSIM_PART_REDUCE(PairReduceSum, Pair, SUM)
#undef ASCSIM_PART_REDUCE

template <class T, bool isSetMask = true>
void RepeatReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime, ascsim::Mask mask,
                     int32_t /*dstBlkStride*/, int32_t srcBlkStride, int32_t dstRepStride, int32_t srcRepStride,
                     ASCSIM_SITE) {
    ASCSIM_REDUCE_GROUPS(RepeatReduceSum, Repeat, ReduceType::SUM, ReduceOrder::ORDER_ONLY_VALUE);
}
#undef ASCSIM_REDUCE_GROUPS
#undef ASCSIM_REDUCE_STRIDES

template <class T, bool isSetMask = true>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scratch, int32_t count,
               ASCSIM_SITE) {
    ascsim::reduceAll(ascsim::reduceCall<ReduceType::SUM>({"ReduceSum", site}, ascsim::firstElements(isSetMask, count),
                                                          dst, src, 1, 8),
                      scratch.view);
}

template <class T>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scratch, ascsim::Mask mask,
               int32_t repeatTime, int32_t srcRepStride, ASCSIM_SITE) {
    ascsim::reduceAll(ascsim::reduceCall<ReduceType::SUM>({"ReduceSum", site}, mask.extent(true, repeatTime), dst, src,
                                                          1, srcRepStride),
                      scratch.view);
}

#define ASCSIM_REDUCE_EXTREME(name, type)                                                                              \
    template <class T>                                                                                                 \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scratch, int32_t count,      \
              bool calIndex = false, ASCSIM_SITE) {                                                                    \
        ascsim::reduceAll(ascsim::reduceCall<ReduceType::type>({#name, site}, ascsim::firstElements(true, count), dst, \
                                                               src, 1, 8, ascsim::orderFor(calIndex)),                 \
                          scratch.view);                                                                               \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scratch, ascsim::Mask mask,  \
              int32_t repeatTime, int32_t srcRepStride, bool calIndex = false, ASCSIM_SITE) {                          \
        ascsim::reduceAll(ascsim::reduceCall<ReduceType::type>({#name, site}, mask.extent(true, repeatTime), dst, src, \
                                                               1, srcRepStride, ascsim::orderFor(calIndex)),           \
                          scratch.view);                                                                               \
    }
ASCSIM_REDUCE_EXTREME(ReduceMax, MAX)
ASCSIM_REDUCE_EXTREME(ReduceMin, MIN)
#undef ASCSIM_REDUCE_EXTREME

template <class T>
T GetReduceRepeatSumSpr(ASCSIM_SITE) {
    return ascsim::scalarFromBits<T>(ascsim::lastSum({"GetReduceRepeatSumSpr", site}));
}

template <class T>
T GetAccVal(ASCSIM_SITE) {
    return GetReduceRepeatSumSpr<T>(site);
}
inline int64_t GetAccVal(ASCSIM_SITE) { return GetReduceRepeatSumSpr<int64_t>(site); }

// The index is an integer in the bits of a T.
template <class T>
void GetReduceRepeatMaxMinSpr(T& value, T& index, ASCSIM_SITE) {
    const uint64_t bits = ascsim::lastExtreme({"GetReduceRepeatMaxMinSpr", site});
    value = ascsim::scalarFromBits<T>(bits);
    index = ascsim::scalarFromBits<T>(bits >> 32);
}

template <class T>
void GetReduceMaxMinCount(T& value, T& index, ASCSIM_SITE) {
    GetReduceRepeatMaxMinSpr(value, index, site);
}

}  // namespace AscendC
