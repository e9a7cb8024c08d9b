// Transcendental functions on vectors of float.
#if defined(ASCSIM_SIMD_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_SIMD_MATH_INL_H
#undef ASCSIM_SIMD_MATH_INL_H
#else
#define ASCSIM_SIMD_MATH_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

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
#endif

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

using RawFloats = decltype(Floats().raw);

ASCSIM_SLEEF_UNARY(logarithm, log, u10)

// Highway's is inlined, which makes softmax much faster than a call to SLEEF. It needs help above 104 and for NaN.
HWY_INLINE Floats exponential(Floats x) {
    const FloatTag d;
    return hn::IfThenElse(hn::IsNaN(x), x, hn::Exp(d, hn::Min(x, hn::Set(d, 89.0F))));
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
