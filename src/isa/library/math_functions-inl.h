// What each row of math_ops.def does to one element.
#if defined(ASCSIM_LIBRARY_MATH_FUNCTIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_LIBRARY_MATH_FUNCTIONS_INL_H
#undef ASCSIM_LIBRARY_MATH_FUNCTIONS_INL_H
#else
#define ASCSIM_LIBRARY_MATH_FUNCTIONS_INL_H
#endif

#include <bit>
#include <numbers>

#include "isa/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE::math {

ASCSIM_SLEEF_UNARY(tangent, tan, u35)
ASCSIM_SLEEF_UNARY(moderateSinh, sinh, u35)
ASCSIM_SLEEF_UNARY(quickLogarithm, log, u35)
ASCSIM_SLEEF_BINARY(generalPower, pow, u10)

// SLEEF's overflows from 88 on, and the true value only from 89.4. Squaring e^(x/2) last covers the gap.
HWY_INLINE Floats hyperbolicCosine(Floats x) {
    const Floats root = exponential(hn::Mul(hn::Abs(x), splat(0.5F)));
    const Floats rising = hn::Mul(hn::Mul(root, splat(0.5F)), root);
    return hn::Add(rising, hn::Div(splat(0.25F), rising));
}

HWY_INLINE Floats hyperbolicSine(Floats x) {
    const auto large = hn::Gt(hn::Abs(x), splat(80));
    if (hn::AllFalse(FloatTag(), large)) return moderateSinh(x);
    return hn::IfThenElse(large, hn::CopySign(hyperbolicCosine(x), x), moderateSinh(x));
}

// ln(1 + u). The second term restores what rounding the sum lost.
HWY_INLINE Floats logOfOnePlus(Floats u) {
    const Floats sum = hn::Add(u, splat(1));
    const Floats lost = hn::Div(hn::Sub(u, hn::Sub(sum, splat(1))), sum);
    return hn::Add(quickLogarithm(sum), hn::IfThenElseZero(hn::IsFinite(u), lost));
}

// ln(1 + u) for a u that tends to 2x, and whose formula overflows long before x does.
HWY_INLINE Floats areaFunction(Floats x, Floats u) {
    const auto large = hn::Gt(x, splat(0x1p28F));
    return hn::Add(logOfOnePlus(hn::IfThenElse(large, x, u)),
                   hn::IfThenElseZero(large, splat(std::numbers::ln2_v<float>)));
}

HWY_INLINE Floats areaSine(Floats x) {
    const Floats a = hn::Abs(x);
    const Floats square = hn::Mul(a, a);
    const Floats root = hn::Sqrt(hn::Add(square, splat(1)));
    return hn::CopySign(areaFunction(a, hn::Add(a, hn::Div(square, hn::Add(root, splat(1))))), x);
}

HWY_INLINE Floats areaCosine(Floats x) {
    const Floats excess = hn::Sub(x, splat(1));
    const Floats u = hn::Add(excess, hn::Sqrt(hn::Mul(excess, hn::Add(x, splat(1)))));
    return hn::IfThenElse(hn::Lt(x, splat(1)), hn::NaN(FloatTag()), areaFunction(x, u));
}

HWY_INLINE Floats areaTangent(Floats x) {
    const Floats a = hn::Abs(x);
    return hn::CopySign(hn::Mul(logOfOnePlus(hn::Div(hn::Add(a, a), hn::Sub(splat(1), a))), splat(0.5F)), x);
}

// Minimax polynomials: for erf(x)/x - 1 below 1, and for ln(erfc(x)) from there to 4, where erf rounds to 1.
HWY_INLINE Floats errorFunction(Floats x) {
    const Floats a = atMost(hn::Abs(x), 4);
    const Floats excess = polynomial(hn::Mul(a, a), 0.12837917F, -0.37612626F, 0.11283579F, -0.026853347F, 0.005187162F,
                                     -0.0007997853F, 7.806903e-5F);
    const Floats tail = boundedExponential(polynomial(a, -0.0012026568F, -1.1236224F, -0.6438265F, -0.09826405F,
                                                      0.019578697F, -0.0024018085F, 0.0001331607F));
    return hn::CopySign(hn::IfThenElse(hn::Lt(a, splat(1)), hn::MulAdd(a, excess, a), hn::Sub(splat(1), tail)), x);
}

// e^(-x^2) t P(t), where t = 2/(2 + |x|) and P is a minimax polynomial. The result is 0 from 10.2 on.
HWY_INLINE Floats complementaryError(Floats x) {
    const Floats a = atMost(hn::Abs(x), 10.19F);
    const Floats t = hn::Div(splat(2), hn::Add(a, splat(2)));
    const Floats scaled =
        hn::Mul(t, polynomial(hn::Sub(t, splat(0.5F)), 0.51079136F, 0.68716085F, 0.55894274F, 0.1457471F, -0.17201555F,
                              -0.10301438F, 0.09731332F, 0.046788935F, -0.06755682F, 0.011328504F));
    // The exponential would magnify the rounding of x^2, so x is split into 12 bits, whose square is exact, and the
    // rest.
    const Floats head = hn::And(a, splat(std::bit_cast<float>(0xFFFFF000)));
    const Floats rest = boundedExponential(hn::Mul(hn::Sub(head, a), hn::Add(head, a)));
    const Floats tail = hn::Mul(hn::Mul(scaled, rest), boundedExponential(hn::Neg(hn::Mul(head, head))));
    return hn::IfThenElse(hn::Lt(x, splat(0)), hn::Sub(splat(2), tail), tail);
}

// Long division of magnitudes, 26 bits at a time, in which every step is exact. SLEEF 3.5's fmod is wrong for AVX2.
HWY_INLINE hn::Vec<hn::ScalableTag<double>> remainderOfHalfVector(hn::Vec<hn::Half<FloatTag>> x,
                                                                  hn::Vec<hn::Half<FloatTag>> y) {
    const hn::ScalableTag<double> d;
    auto rest = hn::Abs(hn::PromoteTo(d, x));
    const auto divisor = hn::Abs(hn::PromoteTo(d, y));
    do {
        const auto aligned =
            hn::Or(hn::And(hn::Mul(rest, hn::Set(d, 0x1p-26)), hn::Inf(d)), hn::AndNot(hn::Inf(d), divisor));
        const auto step = hn::IfThenElse(hn::Gt(aligned, divisor), aligned, divisor);
        rest = hn::IfThenElse(hn::Lt(rest, divisor), rest, hn::NegMulAdd(hn::Trunc(hn::Div(rest, step)), step, rest));
    } while (!hn::AllFalse(d, hn::Ge(rest, divisor)));
    return rest;
}

HWY_INLINE Floats truncatedRemainder(Floats x, Floats y) {
    const hn::Half<FloatTag> half;
    const auto upper = hn::DemoteTo(half, remainderOfHalfVector(hn::UpperHalf(half, x), hn::UpperHalf(half, y)));
    const auto lower = hn::DemoteTo(half, remainderOfHalfVector(hn::LowerHalf(x), hn::LowerHalf(y)));
    return hn::CopySign(hn::Combine(FloatTag(), upper, lower), x);
}

// e^floor(x) times the Taylor series of the fraction, up to the power `level`. Level 0 asks for no series, and from
// level 10 on the terms left out are below a float's precision.
HWY_INLINE Floats seriesExponential(Floats x, int level) {
    if (level == 0 || level >= 10) return exponential(x);
    const Floats whole = hn::Floor(x);
    const Floats fraction = hn::IfThenElseZero(hn::IsFinite(x), hn::Sub(x, whole));
    Floats series = splat(1);
    for (int k = level; k > 0; --k) series = hn::MulAdd(series, hn::Mul(fraction, splat(1.0F / k)), splat(1));
    return hn::Mul(exponential(whole), series);
}

// Most kernels that call Power are squaring.
HWY_INLINE Floats power(Floats base, Floats exponent) {
    return hn::AllTrue(FloatTag(), hn::Eq(exponent, splat(2))) ? hn::Mul(base, base) : generalPower(base, exponent);
}

// Wraps on overflow. A negative power is rounded towards zero, which leaves only those of 1 and -1.
HWY_INLINE Floats integerPower(Floats baseBits, Floats exponentBits) {
    const hn::RebindToSigned<FloatTag> d;
    const auto one = hn::Set(d, 1);
    auto base = hn::BitCast(d, baseBits);
    auto exponent = hn::BitCast(d, exponentBits);
    const auto negative = hn::Lt(exponent, hn::Zero(d));
    auto result = hn::IfThenZeroElse(hn::AndNot(hn::Eq(hn::Abs(base), one), negative), one);
    exponent = hn::IfThenElse(negative, hn::And(exponent, one), exponent);
    for (; !hn::AllTrue(d, hn::Eq(exponent, hn::Zero(d))); exponent = hn::ShiftRight<1>(exponent)) {
        result = hn::IfThenElse(hn::TestBit(exponent, one), hn::Mul(result, base), result);
        base = hn::Mul(base, base);
    }
    return hn::BitCast(FloatTag(), result);
}

// Six steps of psi(x) = psi(x + 1) - 1/x reach the range of the asymptotic series. Negative x is reflected.
HWY_INLINE Floats digamma(Floats x) {
    const auto negative = hn::Lt(x, splat(0));
    const Floats start = hn::IfThenElse(negative, hn::Sub(splat(1), x), x);
    const Floats shifted = hn::Add(start, splat(6));
    const Floats inverse = hn::Div(splat(1), shifted);
    const Floats square = hn::Mul(inverse, inverse);
    Floats below =
        hn::MulAdd(square, polynomial(square, 1.0F / 12, -1.0F / 120, 1.0F / 252), hn::Mul(inverse, splat(0.5F)));
    for (int k = 5; k > 0; --k) below = hn::Add(below, hn::Div(splat(1), hn::Add(start, splat(k))));
    const Floats result = hn::Sub(hn::Sub(logarithm(shifted), below), hn::Div(splat(1), start));
    if (hn::AllFalse(FloatTag(), negative)) return result;

    const Floats pi = splat(std::numbers::pi_v<float>);
    const Floats fraction = hn::Sub(x, hn::Round(x));
    const Floats reflected = hn::Sub(result, hn::Div(pi, tangent(hn::Mul(pi, fraction))));
    return hn::IfThenElse(negative, hn::IfThenElse(hn::Eq(fraction, splat(0)), hn::NaN(FloatTag()), reflected), result);
}

// 0 for NaN, as in the manual's example.
HWY_INLINE Floats sign(Floats x) { return hn::IfThenElseZero(hn::Gt(hn::Abs(x), splat(0)), hn::CopySign(splat(1), x)); }

// The tanh form, x/2 (1 + tanh(sqrt(2/pi) (x + 0.044715 x^3))), written with a sigmoid.
HWY_INLINE Floats gelu(Floats x) {
    constexpr float scale = 1.5957691216F;
    return timesSigmoid(x, hn::Mul(x, polynomial(hn::Mul(x, x), scale, scale * 0.044715F)));
}

// A parabola stands in for the tail of the normal distribution.
HWY_INLINE Floats parabolicGelu(Floats x) {
    const Floats distance = atMost(hn::MulSub(hn::Abs(x), splat(0.7071F), splat(1.769F)), 0);
    const Floats tail = hn::Mul(hn::Mul(distance, distance), splat(0.1444F));
    return hn::Mul(x, hn::IfThenElse(hn::Lt(x, splat(0)), tail, hn::Sub(splat(1), tail)));
}

// `a` and `b` are the sources, or the scalar in place of one that the call lacks. 16-bit floats arrive widened.
#undef ASCSIM_MATH_ELEMENT
#define ASCSIM_MATH_ELEMENT(name, result)                                                                    \
    struct name {                                                                                            \
        static HWY_INLINE Floats apply(Floats a, [[maybe_unused]] Floats b, [[maybe_unused]] float scalar) { \
            return result;                                                                                   \
        }                                                                                                    \
    }
#undef ASCSIM_MATH_FROM_SLEEF
#define ASCSIM_MATH_FROM_SLEEF(name, function, accuracy) \
    ASCSIM_SLEEF_UNARY(sleef##name, function, accuracy)  \
    ASCSIM_MATH_ELEMENT(name, sleef##name(a))

ASCSIM_MATH_FROM_SLEEF(Sin, sin, u35);
ASCSIM_MATH_FROM_SLEEF(Cos, cos, u35);
ASCSIM_MATH_ELEMENT(Tan, tangent(a));
ASCSIM_MATH_FROM_SLEEF(Asin, asin, u35);
ASCSIM_MATH_FROM_SLEEF(Acos, acos, u35);
ASCSIM_MATH_FROM_SLEEF(Atan, atan, u35);

ASCSIM_MATH_ELEMENT(Sinh, hyperbolicSine(a));
ASCSIM_MATH_ELEMENT(Cosh, hyperbolicCosine(a));
ASCSIM_MATH_FROM_SLEEF(Tanh, tanh, u35);
ASCSIM_MATH_ELEMENT(Asinh, areaSine(a));
ASCSIM_MATH_ELEMENT(Acosh, areaCosine(a));
ASCSIM_MATH_ELEMENT(Atanh, areaTangent(a));

ASCSIM_MATH_ELEMENT(Exp, seriesExponential(a, static_cast<int>(scalar)));
ASCSIM_MATH_ELEMENT(Log, logarithm(a));
ASCSIM_MATH_FROM_SLEEF(Log2, log2, u35);
ASCSIM_MATH_FROM_SLEEF(Log10, log10, u10);
ASCSIM_MATH_ELEMENT(Power, power(a, b));
ASCSIM_MATH_ELEMENT(IntegerPower, integerPower(a, b));

ASCSIM_MATH_ELEMENT(Erf, errorFunction(a));
ASCSIM_MATH_ELEMENT(Erfc, complementaryError(a));
ASCSIM_MATH_FROM_SLEEF(Lgamma, lgamma, u10);
ASCSIM_MATH_ELEMENT(Digamma, digamma(a));

ASCSIM_MATH_ELEMENT(Ceil, hn::Ceil(a));
ASCSIM_MATH_ELEMENT(Floor, hn::Floor(a));
ASCSIM_MATH_ELEMENT(Round, hn::Round(a));
ASCSIM_MATH_ELEMENT(Trunc, hn::Trunc(a));
ASCSIM_MATH_ELEMENT(Frac, hn::Sub(a, hn::Trunc(a)));
ASCSIM_MATH_ELEMENT(Sign, sign(a));
ASCSIM_MATH_ELEMENT(Fmod, truncatedRemainder(a, b));

ASCSIM_MATH_ELEMENT(Axpy, hn::Add(hn::Mul(a, splat(scalar)), b));
ASCSIM_MATH_ELEMENT(Xor, hn::Xor(a, b));
ASCSIM_MATH_ELEMENT(ClampMax, hn::IfThenElse(hn::Gt(a, b), b, a));
ASCSIM_MATH_ELEMENT(ClampMin, hn::IfThenElse(hn::Lt(a, b), b, a));

ASCSIM_MATH_ELEMENT(Sigmoid, timesSigmoid(splat(1), a));
ASCSIM_MATH_ELEMENT(Silu, timesSigmoid(a, a));
ASCSIM_MATH_ELEMENT(Swish, timesSigmoid(a, hn::Mul(a, b)));
ASCSIM_MATH_ELEMENT(Gelu, gelu(a));
ASCSIM_MATH_ELEMENT(FasterGelu, timesSigmoid(a, hn::Mul(a, splat(1.702F))));
ASCSIM_MATH_ELEMENT(FasterGeluV2, parabolicGelu(a));
ASCSIM_MATH_ELEMENT(GeGLU, hn::Mul(a, gelu(b)));
ASCSIM_MATH_ELEMENT(SwiGLU, hn::Mul(a, timesSigmoid(b, hn::Mul(b, splat(scalar)))));
ASCSIM_MATH_ELEMENT(ReGlu, hn::Mul(a, maximum(b, splat(0))));

}  // namespace ascsim::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
