// Rounding in each of the modes that Cast offers.
#if defined(ASCSIM_SIMD_ROUNDING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_SIMD_ROUNDING_INL_H
#undef ASCSIM_SIMD_ROUNDING_INL_H
#else
#define ASCSIM_SIMD_ROUNDING_INL_H
#endif

#include "ascsim/abi/cast.h"
#include "isa/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

constexpr bool toNearestEven(Rounding mode) { return mode == Rounding::None || mode == Rounding::Rint; }

// An intermediate result as it would be after a trip through a half or float tensor.
template <Type type, class D>
HWY_INLINE hn::Vec<D> asStored(D d, hn::Vec<D> x) {
    if constexpr (type == Type::F16) return widenHalf(d, narrowToHalf(d, x));
    else return x;
}

template <Rounding mode, class D>
HWY_INLINE hn::Vec<D> roundToInteger(D d, hn::Vec<D> x) {
    if constexpr (toNearestEven(mode)) return hn::Round(x);
    if constexpr (mode == Rounding::Floor) return hn::Floor(x);
    if constexpr (mode == Rounding::Ceil) return hn::Ceil(x);
    const auto inner = hn::Trunc(x);
    if constexpr (mode == Rounding::Trunc) return inner;
    const auto outer = hn::Add(inner, hn::CopySign(hn::Set(d, 1), x));
    if constexpr (mode == Rounding::Round)
        return hn::IfThenElse(hn::Ge(hn::Abs(hn::Sub(x, inner)), hn::Set(d, 0.5)), outer, inner);
    const auto half = hn::Mul(inner, hn::Set(d, 0.5));
    return hn::IfThenElse(hn::AndNot(hn::Eq(x, inner), hn::Eq(half, hn::Trunc(half))), outer, inner);
}

// Rounds a finite value to `fractionBits`, in a format whose smallest normal number is `smallestNormal`.
template <Rounding mode, int fractionBits, class D>
HWY_INLINE hn::Vec<D> roundToPrecision(D d, hn::Vec<D> x, hn::TFromD<D> smallestNormal) {
    const auto power = hn::Max(hn::And(x, hn::Inf(d)), hn::Set(d, smallestNormal));
    const auto unit = hn::Mul(power, hn::Set(d, hn::TFromD<D>{1} / (1 << fractionBits)));
    return hn::Mul(roundToInteger<mode>(d, hn::Div(x, unit)), unit);
}

template <Rounding mode, class D>
HWY_INLINE Bits16<D> roundToHalf(D d, hn::Vec<D> x) {
    if constexpr (toNearestEven(mode)) return narrowToHalf(d, x);
    const hn::RebindToSigned<D> di;
    if constexpr (mode == Rounding::Round) {
        // The lowest bit of a float breaks a tie outwards, and changes nothing else.
        const auto nudged = hn::Or(x, hn::BitCast(d, hn::Set(di, 1)));
        return narrowToHalf(d, hn::IfThenElse(hn::Eq(hn::Abs(x), hn::Inf(d)), x, nudged));
    }
    // The other modes are at most one step from the nearest half. A true mask is -1.
    const Bits16<D> nearest = narrowToHalf(d, x);
    const auto magnitude = hn::Abs(widenHalf(d, nearest));
    const auto tooFar = hn::BitCast(di, hn::VecFromMask(d, hn::Gt(magnitude, hn::Abs(x))));
    const auto inexact = hn::Or(tooFar, hn::BitCast(di, hn::VecFromMask(d, hn::Lt(magnitude, hn::Abs(x)))));
    const auto negative = hn::ShiftRight<31>(hn::BitCast(di, x));
    auto bits = hn::Add(hn::PromoteTo(di, nearest), tooFar);
    if constexpr (mode == Rounding::Floor) bits = hn::Sub(bits, hn::And(negative, inexact));
    if constexpr (mode == Rounding::Ceil) bits = hn::Sub(bits, hn::AndNot(negative, inexact));
    if constexpr (mode == Rounding::Odd) bits = hn::Or(bits, hn::And(inexact, hn::Set(di, 1)));
    return lowHalves(d, hn::BitCast(hn::RebindToUnsigned<D>(), bits));
}

template <Rounding mode, class D>
HWY_INLINE Bits16<D> roundToBfloat(D d, hn::Vec<D> x) {
    if constexpr (toNearestEven(mode)) return narrowToBfloat(d, x);
    const hn::RebindToUnsigned<D> du;
    const auto negative = hn::BitCast(du, hn::ShiftRight<31>(hn::BitCast(hn::RebindToSigned<D>(), x)));
    auto bias = hn::Set(du, mode == Rounding::Round ? 0x8000 : 0);
    if constexpr (mode == Rounding::Floor) bias = hn::And(negative, hn::Set(du, 0xFFFF));
    if constexpr (mode == Rounding::Ceil) bias = hn::AndNot(negative, hn::Set(du, 0xFFFF));
    return narrowToBfloat(d, x, bias);
}

// Saturates, and turns NaN into 0.
template <Rounding mode, class D>
HWY_INLINE auto roundToSigned(D d, hn::Vec<D> x) {
    return hn::ConvertTo(hn::RebindToSigned<D>(), hn::IfThenZeroElse(hn::IsNaN(x), roundToInteger<mode>(d, x)));
}

template <class D>
HWY_INLINE hn::Vec<D> loadInt4(D d, const uint8_t* data, size_t index) {
    const hn::Rebind<uint8_t, D> bytes;
    const hn::Repartition<uint16_t, decltype(bytes)> pairs;
    const auto packed = hn::PromoteTo(pairs, hn::LoadU(hn::Half<decltype(bytes)>(), data + index / 2));
    const auto spread =
        hn::PromoteTo(hn::RebindToSigned<D>(),
                      hn::BitCast(bytes, hn::Or(packed, hn::ShiftLeft<4>(hn::And(packed, hn::Set(pairs, 0xF0))))));
    return hn::ConvertTo(d, hn::ShiftRight<28>(hn::ShiftLeft<28>(spread)));
}

// Saturates int32_t lanes to the stored lanes of an integer type.
template <Type type, class D>
HWY_INLINE auto narrowInteger(D d, hn::Vec<D> x) {
    if constexpr (type == Type::I32) {
        return x;
    } else if constexpr (type == Type::I4) {
        const hn::Rebind<uint8_t, D> bytes;
        const hn::Repartition<int16_t, decltype(bytes)> pairs;
        const auto nibbles = hn::And(hn::Min(hn::Max(x, hn::Set(d, -8)), hn::Set(d, 7)), hn::Set(d, 0xF));
        const auto paired = hn::BitCast(pairs, hn::DemoteTo(bytes, nibbles));
        return hn::DemoteTo(hn::Half<decltype(bytes)>(),
                            hn::And(hn::Or(paired, hn::ShiftRight<4>(paired)), hn::Set(pairs, 0xFF)));
    } else {
        return hn::DemoteTo(hn::Rebind<Stored<type>, D>(), x);
    }
}

// For integers of 8 and 16 bits. Adding 1.5 * 2^23 to a clamped value rounds it, and leaves it in the low bits.
template <Type type, Rounding mode, class D>
HWY_INLINE auto roundToShort(D d, hn::Vec<D> x) {
    using T = Stored<type>;
    const auto number = hn::IfThenZeroElse(hn::IsNaN(x), toNearestEven(mode) ? x : roundToInteger<mode>(d, x));
    const auto clamped = hn::Min(hn::Max(number, hn::Set(d, hwy::LimitsMin<T>())), hn::Set(d, hwy::LimitsMax<T>()));
    const auto words = hn::BitCast(hn::RebindToUnsigned<D>(), hn::Add(clamped, hn::Set(d, 0x1.8p23F)));
    return hn::BitCast(hn::Rebind<T, D>(), lowParts<hwy::MakeUnsigned<T>>(d, words));
}

// From float lanes to the stored lanes of any type of up to 32 bits.
template <Type type, Rounding mode, class D>
HWY_INLINE auto roundTo(D d, hn::Vec<D> x) {
    if constexpr (type == Type::F32) return x;
    else if constexpr (type == Type::F16) return roundToHalf<mode>(d, x);
    else if constexpr (type == Type::BF16) return roundToBfloat<mode>(d, x);
    else if constexpr (bitsOf(type) == 8 || bitsOf(type) == 16) return roundToShort<type, mode>(d, x);
    else return narrowInteger<type>(hn::RebindToSigned<D>(), roundToSigned<mode>(d, x));
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
