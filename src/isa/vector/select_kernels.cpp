#include "isa/vector/select_kernels.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/vector/select_kernels.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

// Every comparison with NaN is false, NotEqual included.
template <Comparison comparison, class V>
HWY_INLINE auto holds(V a, V b) {
    if constexpr (comparison == Comparison::Equal) return hn::Eq(a, b);
    else if constexpr (comparison == Comparison::Less) return hn::Lt(a, b);
    else if constexpr (comparison == Comparison::Greater) return hn::Gt(a, b);
    else if constexpr (comparison == Comparison::LessOrEqual) return hn::Le(a, b);
    else if constexpr (comparison == Comparison::GreaterOrEqual) return hn::Ge(a, b);
    else return hn::Or(hn::Lt(a, b), hn::Gt(a, b));
}

template <Comparison comparison, Type type>
void compare(const Span& span) {
    const TagOf<type> d;
    const Span s = span;
    for (size_t row = 0; row < s.rows; ++row) {
        const uint8_t* a = s.src0 + row * s.src0Pitch;
        const uint8_t* b = s.src1 + row * s.src1Pitch;
        for (size_t first = 0; first < repeatBytes / bytesOf(type); first += 64) {
            uint64_t word = 0;
            HWY_UNROLL(4)
            for (size_t i = 0; i < 64; i += hn::Lanes(d)) {
                uint64_t bits = 0;
                hn::StoreMaskBits(d, holds<comparison>(load<type>(d, a, first + i), load<type>(d, b, first + i)),
                                  reinterpret_cast<uint8_t*>(&bits));
                word |= bits << i;
            }
            std::memcpy(s.dst + row * s.dstPitch + first / 8, &word, sizeof(word));
        }
    }
}

template <Type type>
SpanKernel findFloatCompare(Comparison comparison) {
    using enum Comparison;
    static constexpr SpanKernel table[] = {compare<Less, type>,           compare<Greater, type>,
                                           compare<Equal, type>,          compare<LessOrEqual, type>,
                                           compare<GreaterOrEqual, type>, compare<NotEqual, type>};
    return comparison <= NotEqual ? table[static_cast<size_t>(comparison)] : nullptr;
}

SpanKernel findCompare(Comparison comparison, Type type) {
    if (type == Type::F16) return findFloatCompare<Type::F16>(comparison);
    if (type == Type::F32) return findFloatCompare<Type::F32>(comparison);
    return type == Type::I32 && comparison == Comparison::Equal ? compare<Comparison::Equal, Type::I32> : nullptr;
}

template <class D>
HWY_INLINE hn::Mask<D> maskAt(D d, const uint8_t* bits, size_t index) {
    uint64_t word = 0;
    std::memcpy(&word, bits + index / 8, ceilDiv(hn::MaxLanes(D()), 8));
    if (hn::Lanes(d) < 8) word >>= index % 8;
    return hn::LoadMaskBits(d, reinterpret_cast<const uint8_t*>(&word));
}

template <Type type, bool withScalar>
void select(const Span& span) {
    const TagOf<type> d;
    const Span s = span;
    const auto scalar = broadcast<type>(d, s.scalar);
    for (size_t row = 0; row < s.rows; ++row) {
        for (size_t i = 0; i < s.count; i += hn::Lanes(d)) {
            const auto chosen =
                hn::IfThenElse(maskAt(d, s.side + row * s.sidePitch, i), load<type>(d, s.src0 + row * s.src0Pitch, i),
                               withScalar ? scalar : load<type>(d, s.src1 + row * s.src1Pitch, i));
            store<type>(d, chosen, s.dst + row * s.dstPitch, i, s.count);
        }
    }
}

SpanKernel findSelect(Type type, bool withScalar) {
    if (bytesOf(type) == 2) return withScalar ? select<Type::U16, true> : select<Type::U16, false>;
    return withScalar ? select<Type::U32, true> : select<Type::U32, false>;
}

// Two-byte elements are widened, since few CPUs compress them directly.
template <class T>
HWY_INLINE size_t compressAs(T* dst, const T* src, size_t count, const uint8_t* bits, size_t bitsStep) {
    const hn::ScalableTag<uint32_t> d;
    const hn::Rebind<T, decltype(d)> stored;
    const size_t wrap = bitsStep != 0 ? SIZE_MAX : 7;
    size_t kept = 0;
    for (size_t i = 0; i < count; i += hn::Lanes(d)) {
        auto keep = maskAt(d, bits, i & wrap);
        if (i + hn::Lanes(d) > count) keep = hn::And(keep, hn::FirstN(d, count - i));
        const auto x = hn::LoadU(stored, src + i);
        if constexpr (sizeof(T) == 4) hn::StoreU(hn::Compress(x, keep), d, dst + kept);
        else hn::StoreU(lowHalves(d, hn::Compress(hn::PromoteTo(d, x), keep)), stored, dst + kept);
        kept += hn::CountTrue(d, keep);
    }
    return kept;
}

size_t compress(Type type, uint8_t* dst, const uint8_t* src, size_t count, const uint8_t* bits, size_t bitsStep) {
    if (bytesOf(type) == 2)
        return compressAs(reinterpret_cast<uint16_t*>(dst), reinterpret_cast<const uint16_t*>(src), count, bits,
                          bitsStep);
    return compressAs(reinterpret_cast<uint32_t*>(dst), reinterpret_cast<const uint32_t*>(src), count, bits, bitsStep);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(findCompare);
HWY_EXPORT(findSelect);
HWY_EXPORT(compress);

SpanKernel compareKernel(Comparison comparison, Type type) {
    return HWY_DYNAMIC_DISPATCH(findCompare)(comparison, type);
}
SpanKernel selectKernel(Type type, bool withScalar) { return HWY_DYNAMIC_DISPATCH(findSelect)(type, withScalar); }

size_t compressElements(Type type, uint8_t* dst, const uint8_t* src, size_t count, const uint8_t* bits,
                        size_t bitsStep) {
    return HWY_DYNAMIC_DISPATCH(compress)(type, dst, src, count, bits, bitsStep);
}

}  // namespace ascsim
#endif
