#include "isa/library/select_top.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/library/select_top.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

using KeyTag = hn::RebindToSigned<FloatTag>;
using Keys = hn::Vec<KeyTag>;

// Up to here, comparing all pairs in SIMD beats sorting.
constexpr size_t mostRanked = 128;
constexpr size_t spare = 16;

// Integers that order as the elements should: the best is the greatest, and none is INT32_MIN.
template <Type type>
HWY_INLINE Keys keysAt(const uint8_t* row, size_t index, Keys flip) {
    const FloatTag d;
    const KeyTag dk;
    const Floats x = load<type>(d, row, index);
    const Keys magnitude = hn::BitCast(dk, hn::Abs(x));
    const Keys negative = hn::ShiftRight<31>(hn::Xor(hn::BitCast(dk, x), flip));
    return hn::IfThenElse(hn::RebindMask(dk, hn::IsNaN(x)), hn::Set(dk, INT32_MAX),
                          hn::Sub(hn::Xor(magnitude, negative), negative));
}

// Writes the indices of the keys in descending order, the earlier of equal keys first.
HWY_INLINE void order(const int32_t* keys, size_t count, int32_t* indices) {
    const KeyTag d;
    const size_t lanes = hn::Lanes(d);
    if (count > mostRanked) {
        static thread_local const hwy::Sorter sorter;
        int64_t pairs[longestTopKRow];
        for (size_t i = 0; i < count; ++i) pairs[i] = int64_t{keys[i]} * 65536 + (65535 - static_cast<int64_t>(i));
        sorter(pairs, count, hwy::SortDescending());
        for (size_t i = 0; i < count; ++i) indices[i] = static_cast<int32_t>(65535 - (pairs[i] & 65535));
        return;
    }
    for (size_t first = 0; first < count; first += lanes) {
        const Keys own = hn::LoadU(d, keys + first);
        const Keys justBelow = hn::Sub(own, hn::Set(d, 1));
        Keys rank = hn::Zero(d);
        const auto beaten = [&](size_t other, Keys bar) HWY_ATTR {
            rank = hn::Sub(rank, hn::VecFromMask(d, hn::Gt(hn::Set(d, keys[other]), bar)));
        };
        const size_t end = std::min(count, first + lanes);
        for (size_t other = 0; other < first; ++other) beaten(other, justBelow);
        for (size_t other = first; other < end; ++other)
            beaten(other, hn::IfThenElse(hn::FirstN(d, other - first + 1), own, justBelow));
        for (size_t other = end; other < count; ++other) beaten(other, own);
        alignas(64) int32_t ranks[spare];
        hn::Store(rank, d, ranks);
        for (size_t i = first; i < end; ++i) indices[ranks[i - first]] = static_cast<int32_t>(i);
    }
}

template <Type type>
HWY_INLINE void selectFrom(const uint8_t* row, size_t count, size_t k, bool largest, int32_t* positions) {
    const KeyTag d;
    const size_t lanes = hn::Lanes(d);
    const Keys flip = hn::Set(d, largest ? 0 : INT32_MIN);
    alignas(64) int32_t keys[longestTopKRow + spare];
    alignas(64) int32_t origins[longestTopKRow + spare];
    alignas(64) int32_t sorted[longestTopKRow];

    // The k-th best of many column maxima is a bar that at least k elements reach, and few more.
    const size_t columns = roundUp(2 * k, 32);
    if (2 * columns > count) {
        for (size_t i = 0; i < count; i += lanes) hn::Store(keysAt<type>(row, i, flip), d, keys + i);
        order(keys, count, sorted);
        std::copy_n(sorted, k, positions);
        return;
    }
    int32_t* maxima = origins;
    std::fill_n(maxima, columns, INT32_MIN);
    for (size_t start = 0; start < count; start += columns) {
        for (size_t i = 0; i < std::min(columns, count - start); i += lanes) {
            const Keys key = keysAt<type>(row, start + i, flip);
            hn::Store(key, d, keys + start + i);
            hn::Store(hn::Max(key, hn::Load(d, maxima + i)), d, maxima + i);
        }
    }
    order(maxima, columns, sorted);
    const Keys belowBar = hn::Set(d, maxima[sorted[k - 1]] - 1);

    // Collecting the vectors that hold a candidate first avoids an unpredictable branch for each.
    size_t hits = 0;
    for (size_t i = 0; i < count; i += lanes) {
        sorted[hits] = static_cast<int32_t>(i);
        hits += hn::AllFalse(d, hn::Gt(hn::Load(d, keys + i), belowBar)) ? 0 : 1;
    }
    size_t found = 0;
    for (size_t hit = 0; hit < hits; ++hit) {
        const Keys key = hn::Load(d, keys + sorted[hit]);
        const auto reaches = hn::Gt(key, belowBar);
        hn::StoreU(hn::Compress(hn::Add(hn::Iota(d, 0), hn::Set(d, sorted[hit])), reaches), d, origins + found);
        hn::StoreU(hn::Compress(key, reaches), d, keys + found);
        found += hn::CountTrue(d, reaches);
    }
    order(keys, found, sorted);
    for (size_t i = 0; i < k; ++i) positions[i] = origins[sorted[i]];
}

void selectRow(const uint8_t* row, Type type, uint32_t count, uint32_t k, bool largest, int32_t* positions) {
    if (type == Type::F16) selectFrom<Type::F16>(row, count, k, largest, positions);
    else selectFrom<Type::F32>(row, count, k, largest, positions);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(selectRow);

void selectTop(const uint8_t* row, Type type, uint32_t count, uint32_t k, bool largest, int32_t* positions) {
    HWY_DYNAMIC_DISPATCH(selectRow)(row, type, count, k, largest, positions);
}

}  // namespace ascsim
#endif
