// Loading and storing every element type, and the loop over a span.
#if defined(ASCSIM_SIMD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_SIMD_LANES_INL_H
#undef ASCSIM_SIMD_LANES_INL_H
#else
#define ASCSIM_SIMD_LANES_INL_H
#endif

#include <algorithm>
#include <tuple>

#include "ascsim/abi/base.h"
#include "isa/scalar_values.h"
#include "isa/simd/numbers-inl.h"
#include "isa/simd/span.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

// How a type lies in memory, and the lane type that arithmetic on it uses.
template <Type type>
using Stored = std::tuple_element_t<static_cast<size_t>(type),
                                    std::tuple<uint8_t, uint8_t, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t,
                                               int64_t, uint64_t, uint16_t, uint16_t, float, double>>;
template <Type type>
using Value = std::conditional_t<type == Type::F16 || type == Type::BF16, float, Stored<type>>;
template <Type type>
using TagOf = hn::ScalableTag<Value<type>>;
using FloatTag = hn::ScalableTag<float>;
using Floats = hn::Vec<FloatTag>;

// Elements `index` onwards. Integers of 8 and 16 bits may also be loaded as float.
template <Type type, class D>
HWY_INLINE hn::Vec<D> load(D d, const uint8_t* data, size_t index) {
    const auto stored = hn::LoadU(hn::Rebind<Stored<type>, D>(), reinterpret_cast<const Stored<type>*>(data) + index);
    if constexpr (type == Type::F16) return widenHalf(d, stored);
    else if constexpr (type == Type::BF16) return widenBfloat(d, stored);
    else if constexpr (std::is_same_v<Stored<type>, hn::TFromD<D>>) return stored;
    else return hn::ConvertTo(d, hn::PromoteTo(hn::RebindToSigned<D>(), stored));
}

// Rounds to nearest even, to the lanes that are stored.
template <Type type, class D>
HWY_INLINE auto pack(D d, hn::Vec<D> value) {
    if constexpr (type == Type::F16) return narrowToHalf(d, value);
    else if constexpr (type == Type::BF16) return narrowToBfloat(d, value);
    else return value;
}

template <class V>
HWY_INLINE void storeAll(V packed, uint8_t* data) {
    hn::StoreU(packed, hn::DFromV<V>(), reinterpret_cast<hn::TFromV<V>*>(data));
}

template <class V>
HWY_INLINE void storeFirst(V packed, uint8_t* data, size_t lanes) {
    const hn::DFromV<V> d;
    hn::BlendedStore(packed, hn::FirstN(d, lanes), d, reinterpret_cast<hn::TFromV<V>*>(data));
}

// Stores elements `index` onwards, up to a vector or to element `end`.
template <Type type, class D>
HWY_INLINE void store(D d, hn::Vec<D> value, uint8_t* data, size_t index, size_t end) {
    uint8_t* at = data + index * bytesOf(type);
    if (index + hn::Lanes(d) <= end) storeAll(pack<type>(d, value), at);
    else storeFirst(pack<type>(d, value), at, end - index);
}

// Elements from `end` onwards read as `filler`.
template <Type type, class D>
HWY_INLINE hn::Vec<D> loadOr(D d, const uint8_t* data, size_t index, size_t end, hn::Vec<D> filler) {
    const auto value = load<type>(d, data, index);
    return index + hn::Lanes(d) <= end ? value
                                       : hn::IfThenElse(hn::FirstN(d, end - std::min(index, end)), value, filler);
}

template <Type type, class D>
HWY_INLINE hn::Vec<D> broadcast(D d, uint64_t bits) {
    if constexpr (type == Type::F16)
        return widenHalf(d, hn::Set(hn::Rebind<uint16_t, D>(), static_cast<uint16_t>(bits)));
    else if constexpr (type == Type::BF16) return hn::Set(d, scalarFromBits<float>(bits << 16));
    else return hn::Set(d, scalarFromBits<Value<type>>(bits));
}

template <class D>
HWY_INLINE hn::TFromD<D> sumOfLanes(D d, hn::Vec<D> value) {
    return hn::GetLane(hn::SumOfLanes(d, value));
}

struct Row {
    uint8_t* dst;
    const uint8_t* src0;
    const uint8_t* src1;
};

// Stores step(row, index), a vector of stored lanes, for each vector of the span.
template <Type dstType, class D, class Step>
HWY_INLINE void forEachVector(D d, const Span& span, Step step) {
    constexpr size_t bits = bitsOf(dstType);
    const size_t lanes = hn::Lanes(d);
    // A local copy, because the stores could alias the caller's.
    const Span s = span;
    Row row{s.dst, s.src0, s.src1};
    for (size_t left = s.rows; left != 0; --left) {
        size_t i = 0;
        HWY_UNROLL(2)
        for (; i + lanes <= s.count; i += lanes) storeAll(step(row, i), row.dst + i * bits / 8);
        if (i < s.count) storeFirst(step(row, i), row.dst + i * bits / 8, bits == 4 ? (s.count - i) / 2 : s.count - i);
        row = {row.dst + s.dstPitch, row.src0 + s.src0Pitch, row.src1 + s.src1Pitch};
    }
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
