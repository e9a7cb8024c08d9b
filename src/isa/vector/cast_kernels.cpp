#include <array>

#include "isa/vector/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/vector/cast_kernels.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/rounding-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

// Exact below 2^53. Above, dropped bits leave a sticky one, so that a second rounding is still right.
template <class D>
HWY_INLINE hn::Vec<D> toDoubleRoundingToOdd(D d, hn::Vec<hn::RebindToSigned<D>> x) {
    const hn::RebindToSigned<D> di;
    const auto low = hn::Set(di, 0x7FF);
    const auto sticky = hn::AndNot(low, hn::Or(x, hn::Add(hn::And(x, low), low)));
    const auto large = hn::Or(hn::Gt(x, hn::Set(di, 1LL << 53)), hn::Lt(x, hn::Set(di, -(1LL << 53))));
    return hn::ConvertTo(d, hn::IfThenElse(large, sticky, x));
}

// The conversions that need 64-bit lanes.
template <Type from, Type to, Rounding mode>
void castWide(const Span& span) {
    const hn::ScalableTag<double> d;
    const hn::RebindToSigned<decltype(d)> di;
    forEachVector<to>(d, span, [=](const Row& row, size_t i) HWY_ATTR {
        const auto x = load<from>(hn::Rebind<Stored<from>, decltype(d)>(), row.src0, i);
        const hn::Rebind<float, decltype(d)> floats;
        if constexpr (from == Type::F32) {
            return roundToSigned<mode>(d, hn::PromoteTo(d, x));
        } else if constexpr (to == Type::I64) {
            return hn::PromoteTo(di, x);
        } else if constexpr (to == Type::I32) {
            const auto clamped = hn::Min(hn::Max(x, hn::Set(di, INT32_MIN)), hn::Set(di, INT32_MAX));
            return hn::TruncateTo(hn::Rebind<uint32_t, decltype(d)>(),
                                  hn::BitCast(hn::RebindToUnsigned<decltype(d)>(), clamped));
        } else if constexpr (from == Type::I64) {
            return hn::DemoteTo(floats, roundToPrecision<mode, 23>(d, toDoubleRoundingToOdd(d, x), 1.0));
        } else {
            return hn::DemoteTo(floats, roundToPrecision<mode, 23>(d, hn::PromoteTo(d, x), 1.0));
        }
    });
}

template <Type from, Type to, Rounding mode>
void castNarrow(const Span& span) {
    const FloatTag d;
    const hn::RebindToSigned<FloatTag> di;
    const auto scale = broadcast<Type::F32>(d, span.scalar);
    forEachVector<to>(d, span, [=](const Row& row, size_t i) HWY_ATTR {
        if constexpr (from == Type::I32 && to == Type::I16) {
            return narrowInteger<to>(di, load<from>(di, row.src0, i));
        } else if constexpr (from == Type::I32) {
            const auto x = hn::ConvertTo(d, load<from>(di, row.src0, i));
            return pack<to>(d, to == Type::F16 ? hn::Mul(x, scale) : x);
        } else if constexpr (from == Type::I4) {
            return pack<to>(d, loadInt4(d, row.src0, i));
        } else if constexpr (from == to) {
            // Adding zero turns -0 into +0, as the device does.
            return hn::Add(roundToInteger<mode>(d, load<from>(d, row.src0, i)), hn::Zero(d));
        } else {
            return roundTo<to, mode>(d, load<from>(d, row.src0, i));
        }
    });
}

template <size_t rule, Rounding requested>
constexpr SpanKernel castFor() {
    constexpr Type from = castRules[rule].from;
    constexpr Type to = castRules[rule].to;
    constexpr Rounding mode =
        toNearestEven(requested) || (from == Type::I32 && to == Type::F16) ? Rounding::Rint : requested;
    if constexpr ((castRules[rule].modes & roundings::only(requested)) == 0) return nullptr;
    else if constexpr (from == Type::I64 || to == Type::I64 || (from == Type::I32 && mode != Rounding::Rint))
        return castWide<from, to, mode>;
    else return castNarrow<from, to, mode>;
}

constexpr size_t modeCount = static_cast<size_t>(Rounding::Odd) + 1;

constexpr size_t castIndex(Type from, Type to, size_t mode) {
    return (static_cast<size_t>(from) * typeCount + static_cast<size_t>(to)) * modeCount + mode;
}

template <size_t... entry>
constexpr auto castTable(std::index_sequence<entry...> /*entries*/) {
    std::array<SpanKernel, typeCount * typeCount * modeCount> table{};
    ((table[castIndex(castRules[entry / modeCount].from, castRules[entry / modeCount].to, entry % modeCount)] =
          castFor<entry / modeCount, static_cast<Rounding>(entry % modeCount)>()),
     ...);
    return table;
}

SpanKernel findCast(Type from, Type to, Rounding mode) {
    static constexpr auto table = castTable(std::make_index_sequence<std::size(castRules) * modeCount>());
    return static_cast<size_t>(mode) < modeCount ? table[castIndex(from, to, static_cast<size_t>(mode))] : nullptr;
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(findCast);
SpanKernel castKernel(Type from, Type to, Rounding mode) { return HWY_DYNAMIC_DISPATCH(findCast)(from, to, mode); }

}  // namespace ascsim
#endif
