// Cast, the calls that end in a conversion, and the registers that govern them.
#pragma once

#include "ascsim/abi/cast.h"
#include "basic_api/kernel_operator_vec_mask_intf.h"

namespace AscendC {

enum class RoundMode : uint8_t {
    CAST_NONE,
    CAST_RINT,
    CAST_FLOOR,
    CAST_CEIL,
    CAST_ROUND,
    CAST_TRUNC,
    CAST_ODD,
    CAST_HYBRID
};

// Kernels guard a conversion with a plain `if` on their types, so a pair that the chip lacks is refused when it runs.
template <class T, class U>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode mode, uint32_t count, ASCSIM_SITE) {
    ascsim::runCast(static_cast<ascsim::Rounding>(mode),
                    ascsim::vectorCall({"Cast", site}, ascsim::firstElements(true, count), dst, src));
}

template <class T, class U, bool isSetMask = true>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode mode, ascsim::Mask mask, uint8_t repeatTime,
          const UnaryRepeatParams& strides, ASCSIM_SITE) {
    ascsim::runCast(static_cast<ascsim::Rounding>(mode),
                    ascsim::vectorCall({"Cast", site}, mask.extent(isSetMask, repeatTime), dst, src, strides));
}

#define ASCSIM_ISSUE_FUSED(name, op, supported, ...)                                                 \
    ASCSIM_REQUIRE_TYPE(name, U, supported);                                                         \
    static_assert(ascsim::hasFusedCast(ascsim::FusedCast::op, ascsim::typeOf<U>, ascsim::typeOf<T>), \
                  #name ": Atlas A2 does not have this type of dst for these sources");              \
    ascsim::runFusedCast(ascsim::FusedCast::op, ascsim::vectorCall({#name, site}, __VA_ARGS__))

#define ASCSIM_FUSED_CAST(name, op, supported)                                                                      \
    template <class T, class U>                                                                                     \
    void name(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, int32_t count,     \
              ASCSIM_SITE) {                                                                                        \
        ASCSIM_ISSUE_FUSED(name, op, supported, ascsim::firstElements(true, count), dst, src0, src1);               \
    }                                                                                                               \
    template <class T, class U, bool isSetMask = true>                                                              \
    void name(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, ascsim::Mask mask, \
              uint8_t repeatTime, const BinaryRepeatParams& strides, ASCSIM_SITE) {                                 \
        ASCSIM_ISSUE_FUSED(name, op, supported, mask.extent(isSetMask, repeatTime), dst, src0, src1, strides);      \
    }
ASCSIM_FUSED_CAST(AddReluCast, AddRelu, floats | i16)
ASCSIM_FUSED_CAST(SubReluCast, SubRelu, floats | i16)
ASCSIM_FUSED_CAST(MulCast, Mul, f16)
ASCSIM_FUSED_CAST(AddDeqRelu, AddDeqRelu, i32)
#undef ASCSIM_FUSED_CAST
#undef ASCSIM_ISSUE_FUSED

template <bool isSetMask>
void AddDeqRelu(const LocalTensor<half>& dst, const LocalTensor<int32_t>& src0, const LocalTensor<int32_t>& src1,
                ascsim::Mask mask, uint8_t repeatTime, const BinaryRepeatParams& strides, ASCSIM_SITE) {
    AddDeqRelu<half, int32_t, isSetMask>(dst, src0, src1, mask, repeatTime, strides, site);
}

#define ASCSIM_ISSUE_DEQUANT(name, extent, strides)                                                      \
    ASCSIM_REQUIRE_TYPE(name, U, i16 | i32);                                                             \
    static_assert(ascsim::typeOf<U> == ascsim::Type::I32                                                 \
                      ? ascsim::typeOf<T> == ascsim::Type::F16                                           \
                      : (ascsim::types::i8 | ascsim::types::u8).has(ascsim::typeOf<T>),                  \
                  #name ": Atlas A2 converts int32_t to half, and int16_t to int8_t or uint8_t");        \
    const ascsim::VectorCall call = ascsim::vectorCall({#name, site}, extent, dst, src, strides);        \
    if constexpr (ascsim::typeOf<U> == ascsim::Type::I32) ascsim::runCast(ascsim::Rounding::None, call); \
    else ascsim::quantiseToBytes(call, isVecDeq, halfBlock)

#define ASCSIM_CAST_DEQUANT(name)                                                                          \
    template <class T, class U, bool isVecDeq = true, bool halfBlock = true>                               \
    void name(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count, ASCSIM_SITE) {         \
        const UnaryRepeatParams dense(1, 1, sizeof(PrimT<T>) == 1 ? 8 : 4, 8);                             \
        ASCSIM_ISSUE_DEQUANT(name, ascsim::firstElements(true, count), dense);                             \
    }                                                                                                      \
    template <class T, class U, bool isSetMask = true, bool isVecDeq = true, bool halfBlock = true>        \
    void name(const LocalTensor<T>& dst, const LocalTensor<U>& src, ascsim::Mask mask, uint8_t repeatTime, \
              const UnaryRepeatParams& strides, ASCSIM_SITE) {                                             \
        ASCSIM_ISSUE_DEQUANT(name, mask.extent(isSetMask, repeatTime), strides);                           \
    }
ASCSIM_CAST_DEQUANT(CastDequant)
ASCSIM_CAST_DEQUANT(CastDeq)
#undef ASCSIM_CAST_DEQUANT
#undef ASCSIM_ISSUE_DEQUANT

constexpr uint32_t VDEQ_TENSOR_SIZE = ascsim::deqTableLength;

struct VdeqInfo {
    VdeqInfo() = default;
    VdeqInfo(const float* scales, const int16_t* offsets, const bool* signModes) {
        for (uint32_t i = 0; i < VDEQ_TENSOR_SIZE; ++i) {
            vdeqScale[i] = scales[i];
            vdeqOffset[i] = offsets[i];
            vdeqSignMode[i] = signModes[i];
        }
    }

    float vdeqScale[VDEQ_TENSOR_SIZE] = {};
    int16_t vdeqOffset[VDEQ_TENSOR_SIZE] = {};
    bool vdeqSignMode[VDEQ_TENSOR_SIZE] = {};
};

inline void SetDeqScale(half scale) { ascsim::setDeqScale(static_cast<float>(scale)); }
inline void SetDeqScale(float scale, int16_t offset, bool signMode) {
    ascsim::setDeqParameters(ascsim::packDeqParameters(scale, offset, signMode));
}

template <class T>
void SetDeqScale(const LocalTensor<T>& vdeq, const VdeqInfo& info, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(SetDeqScale, T, u64);
    auto* table = reinterpret_cast<uint64_t*>(
        ascsim::exposeLocalElement(vdeq.view, VDEQ_TENSOR_SIZE * sizeof(uint64_t), {"SetDeqScale", site}));
    for (uint32_t i = 0; i < VDEQ_TENSOR_SIZE; ++i)
        table[i] = ascsim::packDeqParameters(info.vdeqScale[i], info.vdeqOffset[i], info.vdeqSignMode[i]);
    ascsim::setDeqTable(vdeq.view);
}

enum class SaturationMode : uint8_t { FLOAT, CAST };

template <SaturationMode mode>
void SetSaturationFlag(bool enableSat) {
    ascsim::setSaturation(static_cast<ascsim::Saturation>(mode), enableSat);
}

template <SaturationMode mode>
bool GetSaturationFlag() {
    return ascsim::saturates(static_cast<ascsim::Saturation>(mode));
}

}  // namespace AscendC
