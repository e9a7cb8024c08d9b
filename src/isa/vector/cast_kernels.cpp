#include <array>
#include <span>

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

template <Type from, Type to>
void castWrapping(const Span& span) {
    if constexpr (!isFloating(from)) {
        const hn::ScalableTag<hwy::MakeUnsigned<Stored<from>>> d;
        forEachVector<to>(d, span, [=](const Row& row, size_t i) HWY_ATTR {
            return hn::TruncateTo(hn::Rebind<hwy::MakeUnsigned<Stored<to>>, decltype(d)>(),
                                  hn::BitCast(d, load<from>(TagOf<from>(), row.src0, i)));
        });
    } else {
        const FloatTag d;
        constexpr float range = 1ULL << bitsOf(to);
        constexpr float least = to == Type::U8 ? 0 : -range / 2;
        forEachVector<to>(d, span, [=, mode = static_cast<Rounding>(span.scalar)](const Row& row, size_t i) HWY_ATTR {
            const Floats x = load<from>(d, row.src0, i);
            const Floats whole = mode == Rounding::Floor   ? hn::Floor(x)
                                 : mode == Rounding::Ceil  ? hn::Ceil(x)
                                 : mode == Rounding::Trunc ? hn::Trunc(x)
                                 : mode == Rounding::Round ? roundToInteger<Rounding::Round>(d, x)
                                                           : hn::Round(x);
            // The remainder nearest to zero is exact.
            Floats rest = hn::Sub(whole, hn::Mul(hn::Round(hn::Mul(whole, hn::Set(d, 1 / range))), hn::Set(d, range)));
            rest = hn::Add(rest, hn::IfThenElseZero(hn::Lt(rest, hn::Set(d, least)), hn::Set(d, range)));
            rest = hn::Sub(rest, hn::IfThenElseZero(hn::Ge(rest, hn::Set(d, least + range)), hn::Set(d, range)));
            return roundTo<to, Rounding::Rint>(d, hn::IfThenElse(hn::IsFinite(x), rest, x));
        });
    }
}

struct PairKernel {
    Type from;
    Type to;
    SpanKernel kernel;
};

SpanKernel findPair(std::span<const PairKernel> table, Type from, Type to) {
    for (const PairKernel& entry : table) {
        if (entry.from == from && entry.to == to) return entry.kernel;
    }
    return nullptr;
}

template <Type from, Type to>
constexpr PairKernel wrapping{from, to, castWrapping<from, to>};

SpanKernel findWrapping(Type from, Type to) {
    using enum Type;
    static constexpr PairKernel table[] = {wrapping<F16, I4>,  wrapping<F16, I8>,   wrapping<F16, U8>,
                                           wrapping<F16, I16>, wrapping<BF16, I32>, wrapping<F32, I16>,
                                           wrapping<F32, I32>, wrapping<I32, I16>,  wrapping<I64, I32>};
    return findPair(table, from, to);
}

// The result is rounded to the sources' type before it is converted. The Relu turns NaN into 0.
template <FusedCast op, Type from, Type to>
void castFused(const Span& span) {
    const FloatTag d;
    const auto scale = broadcast<Type::F32>(d, span.scalar);
    forEachVector<to>(d, span, [=](const Row& row, size_t i) HWY_ATTR {
        const std::conditional_t<from == Type::I32, TagOf<from>, FloatTag> source;
        const auto a = load<from>(source, row.src0, i);
        const auto b = load<from>(source, row.src1, i);
        Floats x;
        if constexpr (op == FusedCast::AddDeqRelu) x = hn::Mul(hn::ConvertTo(d, hn::Add(a, b)), scale);
        else
            x = asStored<from>(d, op == FusedCast::Mul       ? hn::Mul(a, b)
                                  : op == FusedCast::AddRelu ? hn::Add(a, b)
                                                             : hn::Sub(a, b));
        return roundTo<to, Rounding::Rint>(d, op == FusedCast::Mul ? x : hn::IfThenElseZero(hn::Gt(x, hn::Zero(d)), x));
    });
}

template <FusedCast op, Type from, Type to>
constexpr PairKernel fused{from, to, castFused<op, from, to>};

SpanKernel findFused(FusedCast op, Type from, Type to) {
    using enum Type;
    using enum FusedCast;
    static constexpr PairKernel table[][3] = {
        {fused<AddRelu, F16, I8>, fused<AddRelu, I16, I8>, fused<AddRelu, F32, F16>},
        {fused<SubRelu, F16, I8>, fused<SubRelu, I16, I8>, fused<SubRelu, F32, F16>},
        {fused<Mul, F16, I8>, fused<Mul, F16, U8>},
        {fused<AddDeqRelu, I32, F16>}};
    return findPair(table[static_cast<size_t>(op)], from, to);
}

void quantise(const Span& span) {
    const FloatTag d;
    alignas(64) float scales[deqTableLength];
    alignas(64) float offsets[deqTableLength];
    alignas(64) float least[deqTableLength];
    for (size_t i = 0; i < deqTableLength; ++i) {
        const uint64_t packed = reinterpret_cast<const uint64_t*>(span.side)[i];
        // The scale keeps 10 bits of its fraction, and the offset is a signed 9-bit number.
        scales[i] = scalarFromBits<float>(packed & 0xFFFFE000);
        offsets[i] =
            static_cast<float>(static_cast<int64_t>(packed << (64 - deqSignBit)) >> (64 - deqSignBit + deqOffsetBit));
        least[i] = (packed >> deqSignBit & 1) != 0 ? INT8_MIN : 0;
    }
    forEachVector<Type::U8>(d, span, [&](const Row& row, size_t i) HWY_ATTR {
        const size_t lane = i % deqTableLength;
        const Floats x =
            hn::Add(hn::Mul(load<Type::I16>(d, row.src0, i), hn::Load(d, scales + lane)), hn::Load(d, offsets + lane));
        const Floats low = hn::Load(d, least + lane);
        const Floats clamped = minimum(maximum(x, low), hn::Add(low, hn::Set(d, UINT8_MAX)));
        return lowParts<uint8_t>(
            d, hn::BitCast(hn::RebindToUnsigned<FloatTag>(), roundToSigned<Rounding::Rint>(d, clamped)));
    });
}

// Infinity is one step above the largest finite value.
template <int16_t infinity>
void saturate(const Span& span) {
    const TagOf<Type::I16> d;
    forEachVector<Type::I16>(d, span, [=](const Row& row, size_t i) HWY_ATTR {
        const auto x = load<Type::I16>(d, row.dst, i);
        const auto magnitude = hn::And(x, hn::Set(d, INT16_MAX));
        const auto finite = hn::Add(x, hn::VecFromMask(d, hn::Eq(magnitude, hn::Set(d, infinity))));
        return hn::IfThenZeroElse(hn::Gt(magnitude, hn::Set(d, infinity)), finite);
    });
}

SpanKernel findSaturation(Type type) { return type == Type::F16 ? saturate<0x7C00> : saturate<0x7F80>; }

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(findCast);
HWY_EXPORT(findWrapping);
HWY_EXPORT(findFused);
HWY_EXPORT(quantise);
HWY_EXPORT(findSaturation);

SpanKernel wrappingCastKernel(Type from, Type to) { return HWY_DYNAMIC_DISPATCH(findWrapping)(from, to); }
SpanKernel fusedCastKernel(FusedCast op, Type from, Type to) { return HWY_DYNAMIC_DISPATCH(findFused)(op, from, to); }
SpanKernel quantiseKernel() {
    return [](const Span& span) { HWY_DYNAMIC_DISPATCH(quantise)(span); };
}
SpanKernel saturationKernel(Type type) {
    if ((type != Type::F16 && type != Type::BF16) || !saturates(Saturation::Floats)) return nullptr;
    return HWY_DYNAMIC_DISPATCH(findSaturation)(type);
}
SpanKernel castKernel(Type from, Type to, Rounding mode) { return HWY_DYNAMIC_DISPATCH(findCast)(from, to, mode); }

}  // namespace ascsim
#endif
