#include "isa/library/quantize_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/library/quantize_kernel.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/rounding-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

HWY_INLINE Floats asHalf(Floats x) { return widenHalf(FloatTag(), narrowToHalf(FloatTag(), x)); }

template <Type from, Type to>
HWY_INLINE Floats rescaled(const uint8_t* src, size_t i, Floats scale, Floats offset) {
    const FloatTag d;
    if constexpr (from == Type::I32) {
        return hn::Mul(hn::ConvertTo(d, load<from>(hn::RebindToSigned<FloatTag>(), src, i)), scale);
    } else if constexpr (to == Type::I8) {
        const Floats x = load<from>(d, src, i);
        return asHalf(hn::Add(asHalf(hn::Mul(from == Type::F32 ? asHalf(x) : x, scale)), offset));
    } else {
        Floats shifted;
        if constexpr (from == Type::I4) shifted = hn::Add(loadInt4(d, src, i), offset);
        else shifted = hn::Add(load<from>(d, src, i), offset);
        return hn::Mul(to == Type::F16 ? asHalf(shifted) : shifted, scale);
    }
}

template <Type from, Type to>
void rescaleRows(const Span& span, const Rescaling& rescaling) {
    const FloatTag d;
    const Rescaling r = rescaling;
    for (size_t row = 0; row < span.rows; ++row) {
        const Span one{
            .dst = span.dst + row * span.dstPitch, .src0 = span.src0 + row * span.src0Pitch, .count = span.count};
        const Floats scale = hn::Set(d, r.scales[r.byColumn ? 0 : row]);
        const Floats offset = hn::Set(d, r.offsets[r.byColumn ? 0 : row]);
        forEachVector<to>(d, one, [=](const Row& at, size_t i) HWY_ATTR {
            return roundTo<to, Rounding::Rint>(
                d, rescaled<from, to>(at.src0, i, r.byColumn ? hn::LoadU(d, r.scales + i) : scale,
                                      r.byColumn ? hn::LoadU(d, r.offsets + i) : offset));
        });
    }
}

template <Type from>
HWY_INLINE void rescaleToSixteenBits(const Span& span, const Rescaling& r) {
    if (r.to == Type::F16) rescaleRows<from, Type::F16>(span, r);
    else rescaleRows<from, Type::BF16>(span, r);
}

void rescaleSpan(const Span& span, const Rescaling& r) {
    if (r.from == Type::F16) rescaleRows<Type::F16, Type::I8>(span, r);
    else if (r.from == Type::F32) rescaleRows<Type::F32, Type::I8>(span, r);
    else if (r.to == Type::F32) rescaleRows<Type::I32, Type::F32>(span, r);
    else if (r.from == Type::I32) rescaleToSixteenBits<Type::I32>(span, r);
    else if (r.from == Type::I8) rescaleToSixteenBits<Type::I8>(span, r);
    else rescaleToSixteenBits<Type::I4>(span, r);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(rescaleSpan);
void rescale(const Span& span, const Rescaling& rescaling) { HWY_DYNAMIC_DISPATCH(rescaleSpan)(span, rescaling); }

}  // namespace ascsim
#endif
