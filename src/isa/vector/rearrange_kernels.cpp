#include "isa/vector/rearrange_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/vector/rearrange_kernels.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/rounding-inl.h"
#include "isa/simd/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

using WordTag = hn::ScalableTag<uint32_t>;

void scanOffsets(OffsetRange& range, const uint8_t* offsets, size_t count) {
    const WordTag d;
    const auto* words = reinterpret_cast<const uint32_t*>(offsets);
    size_t i = 0;
    if (count >= hn::Lanes(d)) {
        auto least = hn::Set(d, range.least);
        auto greatest = hn::Set(d, range.greatest);
        auto bits = hn::Zero(d);
        for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
            const auto x = hn::LoadU(d, words + i);
            least = hn::Min(least, x);
            greatest = hn::Max(greatest, x);
            bits = hn::Or(bits, x);
        }
        range.least = hn::GetLane(hn::MinOfLanes(d, least));
        range.greatest = hn::GetLane(hn::MaxOfLanes(d, greatest));
        alignas(64) uint32_t lanes[hn::MaxLanes(WordTag())];
        hn::Store(bits, d, lanes);
        for (const uint32_t lane : lanes) range.bits |= lane;
    }
    for (; i < count; ++i)
        range = {std::min(range.least, words[i]), std::max(range.greatest, words[i]), range.bits | words[i]};
}

template <Type type>
void gather(const Span& span) {
    const WordTag d;
    const auto limit = broadcast<Type::U32>(d, span.scalar);
    const auto* table = reinterpret_cast<const uint32_t*>(span.side);
    forEachVector<type>(d, span, [=](const Row& row, size_t i) HWY_ATTR {
        const auto offsets = hn::Min(load<Type::U32>(d, row.src0, i), limit);
        const auto words = hn::GatherOffset(d, table, hn::BitCast(hn::RebindToSigned<WordTag>(), offsets));
        if constexpr (type == Type::U32) return words;
        else return lowHalves(d, words);
    });
}

SpanKernel findGather(Type type) { return bytesOf(type) == 2 ? gather<Type::U16> : gather<Type::U32>; }

template <Type type>
void countUp(const Span& span) {
    const TagOf<type> d;
    const Span s = span;
    const auto first = broadcast<type>(d, s.scalar);
    const auto lanes = hn::Iota(d, 0);
    for (size_t row = 0; row < s.rows; ++row) {
        const size_t start = (s.firstRepeat + row) * (repeatBytes / bytesOf(type));
        auto index = hn::Add(lanes, hn::Set(d, static_cast<Value<type>>(static_cast<int32_t>(start))));
        for (size_t i = 0; i < s.count; i += hn::Lanes(d)) {
            store<type>(d, hn::Add(first, index), s.dst + row * s.dstPitch, i, s.count);
            index = hn::Add(index, hn::Set(d, hn::Lanes(d)));
        }
    }
}

SpanKernel findIndex(Type type) {
    if (isFloating(type)) return type == Type::F16 ? countUp<Type::F16> : countUp<Type::F32>;
    return bytesOf(type) == 2 ? countUp<Type::U16> : countUp<Type::U32>;
}

template <class T>
void fillBlocks(const Span& span) {
    const hn::CappedTag<T, blockBytes / sizeof(T)> d;
    const Span s = span;
    for (size_t row = 0; row < s.rows; ++row) {
        // All eight are read first, for a dst that is src.
        T values[blocksPerRepeat];
        std::copy_n(reinterpret_cast<const T*>(s.src0 + row * s.src0Pitch), blocksPerRepeat, values);
        for (size_t block = 0; block < blocksPerRepeat; ++block) {
            for (size_t i = 0; i < blockBytes; i += hn::Lanes(d) * sizeof(T))
                storeAll(hn::Set(d, values[block]), s.dst + row * s.dstPitch + block * s.scalar + i);
        }
    }
}

SpanKernel findBroadcast(Type type) { return bytesOf(type) == 2 ? fillBlocks<uint16_t> : fillBlocks<uint32_t>; }

void addProducts(uint8_t* sums, const uint8_t* a, const uint8_t* b) {
    const FloatTag d;
    for (size_t i = 0; i < repeatBytes / 2; i += hn::Lanes(d)) {
        const auto product = asStored<Type::F16>(d, hn::Mul(load<Type::F16>(d, a, i), load<Type::F16>(d, b, i)));
        storeAll(narrowToHalf(d, hn::Add(load<Type::F16>(d, sums, i), product)), sums + i * 2);
    }
}

void deinterleave(uint32_t size, uint8_t* scores, uint8_t* indices, const uint8_t* pairs, size_t count) {
    const WordTag d;
    for (size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto low = load<Type::U32>(d, pairs, 2 * i);
        const auto high = load<Type::U32>(d, pairs, 2 * i + hn::Lanes(d));
        if (size == 2) storeAll(lowHalves(d, hn::ConcatEven(d, high, low)), scores + i * 2);
        else storeAll(hn::ConcatEven(d, high, low), scores + i * 4);
        storeAll(hn::ConcatOdd(d, high, low), indices + i * 4);
    }
}

template <class T>
HWY_INLINE void transposeTileOf(uint8_t* columns, const uint8_t* const* rows, size_t offset) {
    transposeMatrix<T, tileRows, tileColumns(sizeof(T))>(columns, tileRows * sizeof(T),
                                                         [=](size_t row) { return rows[row] + offset; });
}

void transpose(uint32_t size, uint8_t* columns, const uint8_t* const* rows, size_t offset) {
    if (size == 1) transposeTileOf<uint8_t>(columns, rows, offset);
    else if (size == 2) transposeTileOf<uint16_t>(columns, rows, offset);
    else transposeTileOf<uint32_t>(columns, rows, offset);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(scanOffsets);
HWY_EXPORT(findGather);
HWY_EXPORT(findIndex);
HWY_EXPORT(findBroadcast);
HWY_EXPORT(addProducts);
HWY_EXPORT(deinterleave);
HWY_EXPORT(transpose);

void widenRange(OffsetRange& range, const uint8_t* offsets, size_t count) {
    HWY_DYNAMIC_DISPATCH(scanOffsets)(range, offsets, count);
}
SpanKernel gatherKernel(Type type) { return HWY_DYNAMIC_DISPATCH(findGather)(type); }
SpanKernel indexKernel(Type type) { return HWY_DYNAMIC_DISPATCH(findIndex)(type); }
SpanKernel broadcastKernel(Type type) { return HWY_DYNAMIC_DISPATCH(findBroadcast)(type); }
void accumulateProducts(uint8_t* sums, const uint8_t* a, const uint8_t* b) {
    HWY_DYNAMIC_DISPATCH(addProducts)(sums, a, b);
}
void deinterleavePairs(uint32_t size, uint8_t* scores, uint8_t* indices, const uint8_t* pairs, size_t count) {
    HWY_DYNAMIC_DISPATCH(deinterleave)(size, scores, indices, pairs, count);
}
void transposeTile(uint32_t size, uint8_t* columns, const uint8_t* const* rows, size_t offset) {
    HWY_DYNAMIC_DISPATCH(transpose)(size, columns, rows, offset);
}

}  // namespace ascsim
#endif
