#include "isa/library/transform_kernels.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/library/transform_kernels.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

// A run's last vector spills into the next run, which then overwrites it.
template <class T>
HWY_INLINE void spreadLanes(uint8_t* dst, const uint8_t* src, size_t count, size_t copies) {
    const hn::ScalableTag<T> d;
    const size_t lanes = hn::Lanes(d);
    const size_t total = count * copies;
    for (size_t start = 0; start < total; start += copies, src += sizeof(T)) {
        T element;
        std::memcpy(&element, src, sizeof(T));
        const auto run = hn::Set(d, element);
        size_t i = start;
        const size_t end = std::min(start + copies, total + 1 - std::min(lanes, total + 1));
        for (; i < end; i += lanes) storeAll(run, dst + i * sizeof(T));
        if (i < start + copies) storeFirst(run, dst + i * sizeof(T), start + copies - i);
    }
}

void spread(uint8_t* dst, const uint8_t* src, uint32_t elementBytes, size_t count, size_t copies) {
    if (elementBytes == 1) spreadLanes<uint8_t>(dst, src, count, copies);
    else if (elementBytes == 2) spreadLanes<uint16_t>(dst, src, count, copies);
    else spreadLanes<uint32_t>(dst, src, count, copies);
}

template <Type type>
HWY_INLINE void progressionOf(uint8_t* dst, uint64_t first, uint64_t step, size_t count) {
    const TagOf<type> d;
    const auto start = broadcast<type>(d, first);
    const auto difference = broadcast<type>(d, step);
    const auto laneNumbers = hn::Iota(d, 0);
    forEachVector<type>(d, {.dst = dst, .count = count}, [=](const Row& /*row*/, size_t i) HWY_ATTR {
        const auto index = hn::Add(laneNumbers, hn::Set(d, static_cast<Value<type>>(i)));
        return pack<type>(d, hn::Add(start, hn::Mul(index, difference)));
    });
}

void progression(uint8_t* dst, Type type, uint64_t first, uint64_t step, size_t count) {
    if (type == Type::F32) progressionOf<Type::F32>(dst, first, step, count);
    else if (type == Type::F16) progressionOf<Type::F16>(dst, first, step, count);
    else if (type == Type::I32) progressionOf<Type::U32>(dst, first, step, count);
    else progressionOf<Type::U16>(dst, first, step, count);
}

template <uint32_t maskBits>
HWY_INLINE hn::Mask<FloatTag> clearLanes(const uint8_t* mask, size_t index) {
    const hn::RebindToUnsigned<FloatTag> d;
    hn::Vec<decltype(d)> flags;
    if constexpr (maskBits == 1) {
        alignas(64) static constexpr uint32_t laneBits[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                            256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
        uint32_t bits;
        std::memcpy(&bits, mask + index / 8, sizeof bits);
        flags = hn::And(hn::Set(d, bits >> index % 8), hn::Load(d, laneBits));
    } else if constexpr (maskBits == 32) {
        flags = load<Type::U32>(d, mask, index);
    } else {
        constexpr Type type = maskBits == 8 ? Type::U8 : Type::U16;
        flags = hn::PromoteTo(d, load<type>(hn::Rebind<Stored<type>, FloatTag>(), mask, index));
    }
    return hn::RebindMask(FloatTag(), hn::Eq(flags, hn::Zero(d)));
}

template <Type type, uint32_t maskBits>
void filterRows(const Span& span, const Filter& filter) {
    const FloatTag d;
    const Floats scalar = hn::Set(d, filter.scalar);
    const Floats factor = hn::Set(d, filter.factor);
    const auto inverted = hn::FirstN(d, filter.scalarWhereSet ? hn::Lanes(d) : 0);
    forEachVector<type>(d, span, [=](const Row& row, size_t i) HWY_ATTR {
        const auto takesScalar = hn::Xor(clearLanes<maskBits>(row.src1, i), inverted);
        return pack<type>(d, hn::IfThenElse(takesScalar, scalar, hn::Mul(load<type>(d, row.src0, i), factor)));
    });
}

template <Type type>
HWY_INLINE void filterType(const Span& span, const Filter& filter) {
    if (filter.maskBits == 1) filterRows<type, 1>(span, filter);
    else if (filter.maskBits == 8) filterRows<type, 8>(span, filter);
    else if (filter.maskBits == 16) filterRows<type, 16>(span, filter);
    else filterRows<type, 32>(span, filter);
}

void filterSpan(const Span& span, const Filter& filter) {
    if (filter.type == Type::F16) filterType<Type::F16>(span, filter);
    else filterType<Type::F32>(span, filter);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(spread);
HWY_EXPORT(progression);
HWY_EXPORT(filterSpan);

void spreadElements(uint8_t* dst, const uint8_t* src, uint32_t elementBytes, size_t count, size_t copies) {
    HWY_DYNAMIC_DISPATCH(spread)(dst, src, elementBytes, count, copies);
}

void writeProgression(uint8_t* dst, Type type, uint64_t first, uint64_t step, size_t count) {
    HWY_DYNAMIC_DISPATCH(progression)(dst, type, first, step, count);
}

void applyFilter(const Span& span, const Filter& filter) { HWY_DYNAMIC_DISPATCH(filterSpan)(span, filter); }

}  // namespace ascsim
#endif
