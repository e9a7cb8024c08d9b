// Transcendental functions on vectors of float.
#if defined(ASCSIM_SIMD_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_SIMD_MATH_INL_H
#undef ASCSIM_SIMD_MATH_INL_H
#else
#define ASCSIM_SIMD_MATH_INL_H
#endif

#include "isa/simd/lanes-inl.h"

// sleef.h declares only what the compiler's own flags enable, so each target names its functions here.
#undef ASCSIM_SLEEF_NAME
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
#define ASCSIM_SLEEF_NAME(function, accuracy) Sleef_##function##f16_##accuracy##avx512f
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
#define ASCSIM_SLEEF_NAME(function, accuracy) Sleef_##function##f8_##accuracy##avx2
#elif HWY_ARCH_X86
#define ASCSIM_SLEEF_NAME(function, accuracy) Sleef_##function##f4_##accuracy##sse4
#else
#define ASCSIM_SLEEF_NAME(function, accuracy) Sleef_##function##f4_##accuracy##advsimd
#endif

#ifndef ASCSIM_SLEEF_UNARY
// Defines `Floats name(Floats)`.
#define ASCSIM_SLEEF_UNARY(name, function, accuracy)                       \
    extern "C" RawFloats ASCSIM_SLEEF_NAME(function, accuracy)(RawFloats); \
    HWY_INLINE Floats name(Floats x) { return Floats{ASCSIM_SLEEF_NAME(function, accuracy)(x.raw)}; }
// Defines `Floats name(Floats, Floats)`.
#define ASCSIM_SLEEF_BINARY(name, function, accuracy)                                 \
    extern "C" RawFloats ASCSIM_SLEEF_NAME(function, accuracy)(RawFloats, RawFloats); \
    HWY_INLINE Floats name(Floats x, Floats y) { return Floats{ASCSIM_SLEEF_NAME(function, accuracy)(x.raw, y.raw)}; }
#endif

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

using RawFloats = decltype(Floats().raw);

ASCSIM_SLEEF_UNARY(logarithm, log, u10)

HWY_INLINE Floats splat(float value) { return hn::Set(FloatTag(), value); }

// Unlike hn::Min, this keeps NaN on every target.
HWY_INLINE Floats atMost(Floats x, float limit) { return hn::IfThenElse(hn::Gt(x, splat(limit)), splat(limit), x); }

// The coefficients run from the constant term upwards.
template <class... Higher>
HWY_INLINE Floats polynomial([[maybe_unused]] Floats x, float lowest, Higher... higher) {
    if constexpr (sizeof...(higher) == 0) return splat(lowest);
    else return hn::MulAdd(polynomial(x, higher...), x, splat(lowest));
}

// For a whole exponent of magnitude up to 252.
HWY_INLINE Floats timesPowerOfTwo(Floats x, Floats exponent) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    return Floats{_mm512_maskz_scalef_ps(0xFFFF, x.raw, exponent.raw)};
#else
    // Two factors, so that each is a normal number. The sum leaves their biased exponents, added, in its low bits.
    const hn::RebindToUnsigned<FloatTag> du;
    const auto both = hn::BitCast(du, hn::Add(exponent, splat(0x1p23F + 254)));
    const auto first = hn::ShiftRight<1>(both);
    const auto factor = [](auto biased) HWY_ATTR { return hn::BitCast(FloatTag(), hn::ShiftLeft<23>(biased)); };
    return hn::Mul(hn::Mul(x, factor(first)), factor(hn::Sub(both, first)));
#endif
}

// e^x for x from -104 to 104, or NaN: 2^n e^r, with a minimax polynomial for |r| <= ln(2)/2.
HWY_INLINE Floats boundedExponential(Floats x) {
    const Floats rounder = splat(0x1.8p23F);
    const Floats n = hn::Sub(hn::MulAdd(x, splat(1.442695F), rounder), rounder);
    // ln 2 in two parts, the first short enough for an exact product.
    const Floats r = hn::NegMulAdd(n, splat(1.4286068e-6F), hn::NegMulAdd(n, splat(0x1.62e4p-1F), x));
    const Floats higher = polynomial(r, 0.49999994F, 0.16666521F, 0.041668262F, 0.008368672F, 0.0013820962F);
    return timesPowerOfTwo(hn::Add(hn::MulAdd(hn::Mul(r, r), higher, r), splat(1)), n);
}

// Inlined, which makes softmax and the activations much faster than a call to SLEEF. Lanes that would underflow to 0
// are kept out of the arithmetic, which is slow on them.
HWY_INLINE Floats exponential(Floats x) {
    const auto vanishes = hn::Lt(x, splat(-104));
    return hn::IfThenZeroElse(vanishes, boundedExponential(hn::IfThenZeroElse(vanishes, atMost(x, 89))));
}

// x / (1 + e^-z). The sum is 1 long before e^-z turns denormal, which would be slow.
HWY_INLINE Floats timesSigmoid(Floats x, Floats z) {
    return hn::Div(x, hn::Add(splat(1), boundedExponential(atMost(hn::Neg(atMost(z, 30)), 89))));
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
