// The 16-bit conversions, maximum and minimum that Highway 1.0.3 gets wrong at the edges.
#if defined(ASCSIM_SIMD_NUMBERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_SIMD_NUMBERS_INL_H
#undef ASCSIM_SIMD_NUMBERS_INL_H
#else
#define ASCSIM_SIMD_NUMBERS_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class D>
using Bits16 = hn::Vec<hn::Rebind<uint16_t, D>>;

// The low byte or half of each word. Highway takes several shuffles for what AVX-512 does in one step.
template <class T, class D>
HWY_INLINE hn::Vec<hn::Rebind<T, D>> lowParts(D /*d*/, hn::Vec<hn::RebindToUnsigned<D>> words) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    if constexpr (sizeof(words) == 64 && sizeof(T) == 1) return {_mm512_maskz_cvtepi32_epi8(0xFFFF, words.raw)};
    else if constexpr (sizeof(words) == 64) return {_mm512_maskz_cvtepi32_epi16(0xFFFF, words.raw)};
    else
#endif
        return hn::TruncateTo(hn::Rebind<T, D>(), words);
}

template <class D>
HWY_INLINE Bits16<D> lowHalves(D d, hn::Vec<hn::RebindToUnsigned<D>> words) {
    return lowParts<uint16_t>(d, words);
}

#if HWY_ARCH_X86 && HWY_TARGET > HWY_AVX2

template <class D>
HWY_INLINE hn::Vec<D> widenHalf(D d, Bits16<D> halves) {
    const hn::RebindToUnsigned<D> du;
    const auto bits = hn::PromoteTo(du, halves);
    const auto magnitude = hn::BitCast(d, hn::ShiftLeft<13>(hn::And(bits, hn::Set(du, 0x7FFF))));
    const auto scaled = hn::Mul(magnitude, hn::Set(d, 0x1p112F));
    const auto special =
        hn::IfThenElseZero(hn::Ge(scaled, hn::Set(d, 65536.0F)), hn::BitCast(d, hn::Set(du, 0x7F800000)));
    return hn::Or(hn::Or(scaled, special), hn::BitCast(d, hn::ShiftLeft<31>(hn::ShiftRight<15>(bits))));
}

template <class D>
HWY_INLINE Bits16<D> narrowToHalf(D d, hn::Vec<D> value) {
    const hn::RebindToUnsigned<D> du;
    const auto magnitude = hn::Abs(value);
    const auto bits = hn::BitCast(du, magnitude);
    // Adding 0.5 leaves a denormal half's mantissa, correctly rounded, in the low bits.
    const auto denormal = hn::Sub(hn::BitCast(du, hn::Add(magnitude, hn::Set(d, 0.5F))), hn::Set(du, 0x3F000000));
    const auto odd = hn::And(hn::ShiftRight<13>(bits), hn::Set(du, 1));
    const auto normal = hn::ShiftRight<13>(hn::Add(hn::Add(bits, odd), hn::Set(du, 0xFFFU - (112U << 23))));
    auto result = hn::IfThenElse(hn::RebindMask(du, hn::Lt(magnitude, hn::Set(d, 0x1p-14F))), denormal, normal);
    result = hn::IfThenElse(hn::RebindMask(du, hn::Ge(magnitude, hn::Set(d, 65536.0F))), hn::Set(du, 0x7C00), result);
    result = hn::IfThenElse(hn::RebindMask(du, hn::IsNaN(value)), hn::Set(du, 0x7E00), result);
    return lowHalves(d, hn::Or(result, hn::ShiftLeft<15>(hn::ShiftRight<31>(hn::BitCast(du, value)))));
}

#else

template <class D>
HWY_INLINE hn::Vec<D> widenHalf(D d, Bits16<D> halves) {
    auto widened = hn::PromoteTo(d, hn::BitCast(hn::Rebind<hwy::float16_t, D>(), halves));
#if HWY_ARCH_X86 && HWY_COMPILER_CLANG
    // Or clang would compare the halves themselves, which it can do only one lane at a time.
    asm("" : "+v"(widened.raw));
#endif
    return widened;
}

template <class D>
HWY_INLINE Bits16<D> narrowToHalf(D /*d*/, hn::Vec<D> value) {
    return hn::BitCast(hn::Rebind<uint16_t, D>(), hn::DemoteTo(hn::Rebind<hwy::float16_t, D>(), value));
}

#endif

template <class D>
HWY_INLINE hn::Vec<D> widenBfloat(D d, Bits16<D> values) {
    return hn::BitCast(d, hn::ShiftLeft<16>(hn::PromoteTo(hn::RebindToUnsigned<D>(), values)));
}

// Adds `bias` to the bits that are dropped. NaN stays NaN.
template <class D>
HWY_INLINE Bits16<D> narrowToBfloat(D d, hn::Vec<D> value, hn::Vec<hn::RebindToUnsigned<D>> bias) {
    const hn::RebindToUnsigned<D> du;
    const auto rounded = hn::ShiftRight<16>(hn::Add(hn::BitCast(du, value), bias));
    return lowHalves(d, hn::IfThenElse(hn::RebindMask(du, hn::IsNaN(value)), hn::Set(du, 0x7FC0), rounded));
}

template <class D>
HWY_INLINE Bits16<D> narrowToBfloat(D d, hn::Vec<D> value) {
    const hn::RebindToUnsigned<D> du;
    const auto odd = hn::And(hn::ShiftRight<16>(hn::BitCast(du, value)), hn::Set(du, 1));
    return narrowToBfloat(d, value, hn::Add(odd, hn::Set(du, 0x7FFF)));
}

// NaN wins, and -0 is below +0.
template <class V>
HWY_INLINE V minimum(V a, V b) {
    if constexpr (!hwy::IsFloat<hn::TFromV<V>>()) return hn::Min(a, b);
    // On x86 either order of operands gives one of the two, and OR keeps the NaN or the sign.
    else if constexpr (HWY_ARCH_X86) return hn::Or(hn::Min(a, b), hn::Min(b, a));
    // Arm orders the zeros but drops NaN.
    else return hn::Or(hn::Min(a, b), hn::VecFromMask(hn::DFromV<V>(), hn::Or(hn::IsNaN(a), hn::IsNaN(b))));
}

template <class V>
HWY_INLINE V maximum(V a, V b) {
    if constexpr (hwy::IsFloat<hn::TFromV<V>>()) return hn::Neg(minimum(hn::Neg(a), hn::Neg(b)));
    else return hn::Max(a, b);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
