// What each element-wise instruction does to one element.
#if defined(ASCSIM_VECTOR_ELEMENT_FUNCTIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_VECTOR_ELEMENT_FUNCTIONS_INL_H
#undef ASCSIM_VECTOR_ELEMENT_FUNCTIONS_INL_H
#else
#define ASCSIM_VECTOR_ELEMENT_FUNCTIONS_INL_H
#endif

#include "isa/simd/math-inl.h"
#include "isa/simd/rounding-inl.h"
#include "isa/vector/op_table.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE::element {

// `b` is the second source or the scalar, and `old` the previous value of dst. Half is computed as float,
// and `type` is that of dst.
#undef ASCSIM_ELEMENT
#define ASCSIM_ELEMENT(name, result)                                                                \
    struct name {                                                                                   \
        template <Type type = Type::F32, class D, class V>                                          \
        static HWY_INLINE V apply([[maybe_unused]] D d, [[maybe_unused]] V a, [[maybe_unused]] V b, \
                                  [[maybe_unused]] V old) {                                         \
            return result;                                                                          \
        }                                                                                           \
    }

// The middle of the interval that shares x's first `kept` fraction bits.
template <int kept>
HWY_INLINE Floats intervalMiddle(Floats x) {
    const FloatTag d;
    const hn::RebindToUnsigned<FloatTag> du;
    const auto middle =
        hn::Or(hn::And(hn::BitCast(du, x), hn::Set(du, ~0U << (23 - kept))), hn::Set(du, 1U << (22 - kept)));
    const auto magnitude = hn::Abs(x);
    const auto normal =
        hn::And(hn::Ge(magnitude, hn::Set(d, 0x1p-126F)), hn::Le(magnitude, hn::Set(d, 0x1.fffffep127F)));
    return hn::IfThenElse(normal, hn::BitCast(d, middle), x);
}

// Reciprocal and Rsqrt are table look-ups with 8 fraction bits. This model reproduces the manual's sample outputs.
HWY_INLINE Floats estimate(Floats exact) {
    const FloatTag d;
    const hn::RebindToUnsigned<FloatTag> du;
    const auto rounded = hn::And(hn::Add(hn::BitCast(du, exact), hn::Set(du, 1U << 14)), hn::Set(du, ~0U << 15));
    return hn::IfThenElse(hn::IsNaN(exact), exact, hn::BitCast(d, rounded));
}

// Shifts go in two steps, because a lane's whole width is a legal distance. Signed types keep their sign bit.
template <class D>
HWY_INLINE hn::Vec<D> shiftLeft(D d, hn::Vec<D> x, int distance) {
    const auto shifted = hn::ShiftLeftSame(hn::ShiftLeftSame(x, distance / 2), distance - distance / 2);
    const auto sign = hn::Set(d, hwy::LimitsMin<hn::TFromD<D>>());
    return hn::Or(hn::And(sign, x), hn::AndNot(sign, shifted));
}

template <class D>
HWY_INLINE hn::Vec<D> shiftRight(D d, hn::Vec<D> x, int operand) {
    const int distance = operand & ~shiftRounds;
    const auto nearly = hn::ShiftRightSame(x, std::max(distance - 1, 0));
    const auto carry = hn::And(nearly, hn::Set(d, operand > shiftRounds ? 1 : 0));
    return hn::Add(hn::ShiftRightSame(nearly, std::min(distance, 1)), carry);
}

// True for -0, too.
HWY_INLINE hn::Mask<FloatTag> hasSignBit(Floats x) {
    const hn::RebindToSigned<FloatTag> di;
    return hn::RebindMask(FloatTag(), hn::Lt(hn::BitCast(di, x), hn::Zero(di)));
}

ASCSIM_ELEMENT(Abs, hn::Abs(a));
ASCSIM_ELEMENT(Exp, exponential(a));
ASCSIM_ELEMENT(Ln, logarithm(a));
ASCSIM_ELEMENT(Not, hn::Not(a));
ASCSIM_ELEMENT(Reciprocal, estimate(hn::Div(hn::Set(d, 1), intervalMiddle<8>(a))));
ASCSIM_ELEMENT(Relu, maximum(a, hn::Zero(d)));
ASCSIM_ELEMENT(Rsqrt, estimate(hn::Div(hn::Set(d, 1), hn::Sqrt(intervalMiddle<7>(a)))));
ASCSIM_ELEMENT(Sqrt, hn::Sqrt(a));

ASCSIM_ELEMENT(Add, hn::Add(a, b));
ASCSIM_ELEMENT(Sub, hn::Sub(a, b));
ASCSIM_ELEMENT(Mul, hn::Mul(a, b));
ASCSIM_ELEMENT(Div, hn::Div(a, b));
ASCSIM_ELEMENT(Max, maximum(a, b));
ASCSIM_ELEMENT(Min, minimum(a, b));
ASCSIM_ELEMENT(And, hn::And(a, b));
ASCSIM_ELEMENT(Or, hn::Or(a, b));
ASCSIM_ELEMENT(AddRelu, maximum(hn::Add(a, b), hn::Zero(d)));
ASCSIM_ELEMENT(SubRelu, maximum(hn::Sub(a, b), hn::Zero(d)));

using Adds = Add;
using Muls = Mul;
using Maxs = Max;
using Mins = Min;
ASCSIM_ELEMENT(LeakyRelu, hn::IfThenElse(hasSignBit(a), hn::Mul(a, b), a));
ASCSIM_ELEMENT(ShiftLeft, shiftLeft(d, a, hn::GetLane(b)));
ASCSIM_ELEMENT(ShiftRight, shiftRight(d, a, hn::GetLane(b)));

// The product is rounded to the type of dst before the addition, as the manual's boundary tables show.
ASCSIM_ELEMENT(MulAddDst, hn::Add(asStored<type>(d, hn::Mul(a, b)), old));
using Axpy = MulAddDst;
ASCSIM_ELEMENT(FusedMulAdd, hn::Add(asStored<type>(d, hn::Mul(a, old)), b));
ASCSIM_ELEMENT(MulAddRelu, maximum(FusedMulAdd::apply<type>(d, a, b, old), hn::Zero(d)));
using FusedMulAddRelu = MulAddRelu;

ASCSIM_ELEMENT(Duplicate, b);

}  // namespace ascsim::HWY_NAMESPACE::element
HWY_AFTER_NAMESPACE();

#endif
