// AscendQuant, AscendDequant and AscendAntiQuant.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/quantize.h"

namespace AscendC {

// A count other than 0 replaces the call's own.
struct AscendQuantConfig {
    uint32_t calcCount = 0;
    uint32_t offsetCount = 0;
    uint32_t scaleCount = 0;
    uint32_t workLocalSize = 0;
};
inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG = {};

enum class DeQuantMode : uint8_t { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };

struct AntiQuantShapeInfo {
    uint32_t offsetHeight = 0;
    uint32_t offsetWidth = 0;
    uint32_t scaleHeight = 0;
    uint32_t scaleWidth = 0;
};

}  // namespace AscendC

namespace ascsim {

template <class T>
Coefficients coefficientsOf(const AscendC::LocalTensor<T>& tensor) {
    return {&tensor.view, typeOf<T>, 0};
}
inline Coefficients coefficientsOf(float value) { return {nullptr, Type::F32, value}; }

template <class Dst, class Src, class Scale, class Offset>
QuantOperands quantOperands(const AscendC::LocalTensor<Dst>& dst, const AscendC::LocalTensor<Src>& src,
                            const Scale& scale, const Offset& offset, const LocalRef* temp) {
    return {&dst.view, typeOf<Dst>, &src.view, typeOf<Src>, coefficientsOf(scale), coefficientsOf(offset), temp};
}

constexpr bool dequantizes(Type dst, Type scale) {
    if (dst == Type::F16) return scale == Type::U64;
    return scale == Type::F32 || scale == Type::BF16;
}

// The older forms give a count alone, and repeat the scales along it.
constexpr AscendC::DequantParams dequantShape(uint32_t count, uint32_t scales) {
    return {1, count, scales < count ? scales : count};
}

}  // namespace ascsim

namespace AscendC {

#define ASCSIM_QUANT(temp, count, scales, offsets, ...)                                                        \
    template <class T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG> \
    void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, __VA_ARGS__, ASCSIM_SITE) {    \
        ASCSIM_REQUIRE_TYPE(AscendQuant, T, floats);                                                           \
        ascsim::runQuant(ascsim::quantOperands(dst, src, scale, offset, temp),                                 \
                         config.calcCount != 0 ? config.calcCount : (count),                                   \
                         config.scaleCount != 0 ? config.scaleCount : (scales),                                \
                         config.offsetCount != 0 ? config.offsetCount : (offsets), {"AscendQuant", site});     \
    }
#define ASCSIM_QUANTS(TEMP, temp)                                                                              \
    ASCSIM_QUANT(temp, calCount, 0, 0, TEMP() float scale, float offset, uint32_t calCount)                    \
    ASCSIM_QUANT(temp, src.GetSize(), 0, 0, TEMP() float scale, float offset)                                  \
    ASCSIM_QUANT(temp, calCount, scaleCount, 0, TEMP() const LocalTensor<T>& scale, PrimT<T> offset,           \
                 uint32_t scaleCount, uint32_t calCount)                                                       \
    ASCSIM_QUANT(temp, src.GetSize(), scale.GetSize(), 0, TEMP() const LocalTensor<T>& scale, PrimT<T> offset) \
    ASCSIM_QUANT(temp, calCount, scaleCount, offsetCount, TEMP() const LocalTensor<T>& scale,                  \
                 const LocalTensor<T>& offset, uint32_t scaleCount, uint32_t offsetCount, uint32_t calCount)   \
    ASCSIM_QUANT(temp, src.GetSize(), scale.GetSize(), offset.GetSize(), TEMP() const LocalTensor<T>& scale,   \
                 const LocalTensor<T>& offset)
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_QUANTS)
#undef ASCSIM_QUANTS
#undef ASCSIM_QUANT

#define ASCSIM_DEQUANT(temp, shape, ...)                                                                            \
    template <class T, class Scale, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>                        \
    void AscendDequant(const LocalTensor<T>& dst, const LocalTensor<int32_t>& src, __VA_ARGS__ ASCSIM_SITE) {       \
        ASCSIM_REQUIRE_TYPE(AscendDequant, T, floats | bf16);                                                       \
        static_assert(ascsim::dequantizes(ascsim::typeOf<T>, ascsim::typeOf<Scale>),                                \
                      "AscendDequant: half takes a tensor of uint64_t scales; float and bfloat16_t take scales of " \
                      "either of those two types");                                                                 \
        ascsim::runDequant(ascsim::quantOperands(dst, src, scale, 0.0F, temp), shape,                               \
                           mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW, {"AscendDequant", site});                  \
    }
#define ASCSIM_DEQUANTS(TEMP, temp)                                                                        \
    ASCSIM_DEQUANT(temp, shape, const LocalTensor<Scale>& scale, TEMP() DequantParams shape, )             \
    ASCSIM_DEQUANT(temp, shape, Scale scale, TEMP() DequantParams shape, )                                 \
    ASCSIM_DEQUANT(temp, ascsim::dequantShape(calCount, scale.GetSize()), const LocalTensor<Scale>& scale, \
                   TEMP() uint32_t calCount, )                                                             \
    ASCSIM_DEQUANT(temp, ascsim::dequantShape(src.GetSize(), scale.GetSize()), const LocalTensor<Scale>& scale, TEMP())
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_DEQUANTS)
#undef ASCSIM_DEQUANTS
#undef ASCSIM_DEQUANT

#define ASCSIM_ANTI_QUANT(temp, offset, ...)                                                                  \
    template <class Input, class T, bool isTranspose>                                                         \
    void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<Input>& src, __VA_ARGS__ uint32_t k,    \
                         const AntiQuantShapeInfo& shape = {}, ASCSIM_SITE) {                                 \
        ASCSIM_REQUIRE_TYPE(AscendAntiQuant, T, f16 | bf16);                                                  \
        static_assert(ascsim::typeOf<Input> == ascsim::Type::I8 || ascsim::typeOf<Input> == ascsim::Type::I4, \
                      "AscendAntiQuant: Atlas A2 takes a source of int8_t or int4b_t");                       \
        ascsim::runAntiQuant(ascsim::quantOperands(dst, src, scale, offset, temp), k, shape.scaleHeight,      \
                             shape.scaleWidth, isTranspose, {"AscendAntiQuant", site});                       \
    }
#define ASCSIM_ANTI_QUANTS(TEMP, temp)                                                                 \
    ASCSIM_ANTI_QUANT(temp, offset, const LocalTensor<T>& offset, const LocalTensor<T>& scale, TEMP()) \
    ASCSIM_ANTI_QUANT(temp, offset, PrimT<T> offset, PrimT<T> scale, TEMP())
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_ANTI_QUANTS)
ASCSIM_ANTI_QUANT(&sharedTmpBuffer.view, 0.0F, const LocalTensor<T>& scale, ASCSIM_TEMP_PARAMETER())
ASCSIM_ANTI_QUANT(&sharedTmpBuffer.view, 0.0F, PrimT<T> scale, ASCSIM_TEMP_PARAMETER())
#undef ASCSIM_ANTI_QUANTS
#undef ASCSIM_ANTI_QUANT

}  // namespace AscendC
