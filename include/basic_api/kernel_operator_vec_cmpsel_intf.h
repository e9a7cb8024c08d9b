// Compare, Select and GatherMask.
#pragma once

#include "ascsim/abi/select.h"
#include "basic_api/kernel_operator_vec_mask_intf.h"

namespace ascsim {

inline AscendC::UnaryRepeatParams withoutSrc1(const AscendC::BinaryRepeatParams& strides) {
    return {strides.dstBlkStride, strides.src0BlkStride, strides.dstRepStride, strides.src0RepStride};
}

}  // namespace ascsim

namespace AscendC {

enum class CMPMODE : uint8_t { LT, GT, EQ, LE, GE, NE };
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };

#define ASCSIM_COMPARE(name, ...)               \
    ASCSIM_REQUIRE_TYPE(name, T, floats | i32); \
    ascsim::compareToMemory(static_cast<ascsim::Comparison>(mode), ascsim::vectorCall({#name, site}, __VA_ARGS__))

// Only the address of dst matters, so it is described as a tensor of the sources' type.
template <class T, class U>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE mode,
             uint32_t count, ASCSIM_SITE) {
    ASCSIM_COMPARE(Compare, ascsim::firstElements(true, count), LocalTensor<T>(dst.view), src0, src1);
}

template <class T, class U, bool isSetMask = true>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE mode,
             ascsim::Mask mask, uint8_t repeatTime, const BinaryRepeatParams& strides, ASCSIM_SITE) {
    ASCSIM_COMPARE(Compare, mask.extent(false, repeatTime), dst, src0, src1, strides);
}

#define ASCSIM_COMPARE_SCALAR(name)                                                                                   \
    template <class T, class U>                                                                                       \
    void name(const LocalTensor<U>& dst, const LocalTensor<T>& src, PrimT<T> scalar, CMPMODE mode, uint32_t count,    \
              ASCSIM_SITE) {                                                                                          \
        ASCSIM_COMPARE(name, ascsim::firstElements(true, count), LocalTensor<T>(dst.view), src,                       \
                       ascsim::scalarBits(scalar));                                                                   \
    }                                                                                                                 \
    template <class T, class U, bool isSetMask = true>                                                                \
    void name(const LocalTensor<U>& dst, const LocalTensor<T>& src, PrimT<T> scalar, CMPMODE mode, ascsim::Mask mask, \
              uint8_t repeatTime, const UnaryRepeatParams& strides, ASCSIM_SITE) {                                    \
        ASCSIM_COMPARE(name, mask.extent(false, repeatTime), dst, src, strides, ascsim::scalarBits(scalar));          \
    }
ASCSIM_COMPARE_SCALAR(Compares)
ASCSIM_COMPARE_SCALAR(CompareScalar)
#undef ASCSIM_COMPARE_SCALAR
#undef ASCSIM_COMPARE

template <class T, bool isSetMask = true>
void Compare(const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE mode, ascsim::Mask mask,
             const BinaryRepeatParams& strides, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Compare, T, floats);
    ascsim::compareToRegister(static_cast<ascsim::Comparison>(mode),
                              {{"Compare", site},
                               mask.extent(isSetMask, 1),
                               {},
                               ascsim::operand(src0, {strides.src0BlkStride, strides.src0RepStride}),
                               ascsim::operand(src1, {strides.src1BlkStride, strides.src1RepStride}),
                               0});
}

template <class T>
void GetCmpMask(const LocalTensor<T>& dst, ASCSIM_SITE) {
    ascsim::storeCompareMask(dst.view, {"GetCmpMask", site});
}

template <class T>
void SetCmpMask(const LocalTensor<T>& src, ASCSIM_SITE) {
    ascsim::loadCompareMask(src.view, {"SetCmpMask", site});
}

#define ASCSIM_SELECT(issue, bits, ...)     \
    ASCSIM_REQUIRE_TYPE(Select, T, floats); \
    ascsim::issue(static_cast<ascsim::SelectMode>(mode), ascsim::vectorCall({"Select", site}, __VA_ARGS__), bits)

template <class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0,
            const LocalTensor<T>& src1, SELMODE mode, uint32_t count, ASCSIM_SITE) {
    ASCSIM_SELECT(selectByBits, selMask.view, ascsim::firstElements(true, count), dst, src0, src1);
}

template <class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0, PrimT<T> src1,
            SELMODE mode, uint32_t count, ASCSIM_SITE) {
    ASCSIM_SELECT(selectByBits, selMask.view, ascsim::firstElements(true, count), dst, src0, ascsim::scalarBits(src1));
}

// These two set the mask whatever isSetMask says.
template <class T, class U, bool isSetMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0,
            const LocalTensor<T>& src1, SELMODE mode, ascsim::Mask mask, uint8_t repeatTime,
            const BinaryRepeatParams& strides, ASCSIM_SITE) {
    ASCSIM_SELECT(selectByBits, selMask.view, mask.extent(true, repeatTime), dst, src0, src1, strides);
}

template <class T, class U, bool isSetMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0, PrimT<T> src1,
            SELMODE mode, ascsim::Mask mask, uint8_t repeatTime, const BinaryRepeatParams& strides, ASCSIM_SITE) {
    ASCSIM_SELECT(selectByBits, selMask.view, mask.extent(true, repeatTime), dst, src0, ascsim::withoutSrc1(strides),
                  ascsim::scalarBits(src1));
}

template <class T, SELMODE mode>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, uint8_t repeatTime,
            const BinaryRepeatParams& strides, ASCSIM_SITE) {
    static_assert(mode != SELMODE::VSEL_TENSOR_SCALAR_MODE, "Select: this mode takes a mask tensor and one source");
    ASCSIM_SELECT(selectByRegister, nullptr, ascsim::Mask(0).extent(false, repeatTime), dst, src0, src1, strides);
}

template <class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0, uint8_t repeatTime,
            const BinaryRepeatParams& strides, ASCSIM_SITE) {
    constexpr SELMODE mode = SELMODE::VSEL_TENSOR_SCALAR_MODE;
    ASCSIM_SELECT(selectByRegister, &selMask.view, ascsim::Mask(0).extent(false, repeatTime), dst, src0,
                  ascsim::withoutSrc1(strides));
}
#undef ASCSIM_SELECT

enum class GatherMaskMode : uint8_t { VERSION_V1, VERSION_V2 };
constexpr GatherMaskMode defaultGatherMaskMode = GatherMaskMode::VERSION_V2;

struct GatherMaskParams {
    GatherMaskParams() = default;
    GatherMaskParams(uint8_t src0Block, uint16_t repeats, uint16_t src0Repeat, uint8_t src1Repeat)
        : src0BlockStride(src0Block),
          repeatTimes(repeats),
          src0RepeatStride(src0Repeat),
          src1RepeatStride(src1Repeat) {}

    uint8_t src0BlockStride = DEFAULT_BLK_STRIDE;
    uint16_t repeatTimes = 0;
    uint16_t src0RepeatStride = DEFAULT_REPEAT_STRIDE;
    uint8_t src1RepeatStride = DEFAULT_REPEAT_STRIDE;
};

#define ASCSIM_GATHER_MASK(Pattern, tensor, fixed)                                                               \
    void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, Pattern pattern, bool reduceMode,      \
                    uint32_t mask, const GatherMaskParams& params, uint64_t& rsvdCnt, ASCSIM_SITE) {             \
        ASCSIM_REQUIRE_TYPE(GatherMask, T, floats | bf16 | i16 | u16 | i32 | u32);                               \
        rsvdCnt = ascsim::gatherByMask({{"GatherMask", site},                                                    \
                                        &dst.view,                                                               \
                                        ascsim::operand(src, {params.src0BlockStride, params.src0RepeatStride}), \
                                        tensor,                                                                  \
                                        fixed,                                                                   \
                                        params.src1RepeatStride,                                                 \
                                        params.repeatTimes,                                                      \
                                        reduceMode,                                                              \
                                        mask});                                                                  \
    }
template <class T, class U, GatherMaskMode = defaultGatherMaskMode>
ASCSIM_GATHER_MASK(const LocalTensor<U>&, &pattern.view, 0)
template <class T, GatherMaskMode = defaultGatherMaskMode>
ASCSIM_GATHER_MASK(uint8_t, nullptr, pattern)
#undef ASCSIM_GATHER_MASK

}  // namespace AscendC
