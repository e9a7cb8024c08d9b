// Rows and columns of half or float elements, worked on in float.
#if defined(ASCSIM_SIMD_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_SIMD_ROWS_INL_H
#undef ASCSIM_SIMD_ROWS_INL_H
#else
#define ASCSIM_SIMD_ROWS_INL_H
#endif

#include <cmath>

#include "isa/simd/lanes-inl.h"
#include "isa/simd/row_statistic.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

// For half and float. The branch is well predicted, and cheaper to compile than a kernel for each type.
HWY_INLINE Floats loadAs(Type type, const uint8_t* data, size_t index) {
    const FloatTag d;
    return type == Type::F16 ? load<Type::F16>(d, data, index) : load<Type::F32>(d, data, index);
}

HWY_INLINE void storeAs(Type type, Floats value, uint8_t* data, size_t index, size_t end) {
    const FloatTag d;
    if (type == Type::F16) store<Type::F16>(d, value, data, index, end);
    else store<Type::F32>(d, value, data, index, end);
}

template <class Term>
HWY_INLINE void storeRow(Type type, uint8_t* dst, size_t count, Term term) {
    const FloatTag d;
    const size_t lanes = hn::Lanes(d);
    size_t i = 0;
    if (type == Type::F16) {
        for (; i + lanes <= count; i += lanes) storeAll(pack<Type::F16>(d, term(i)), dst + 2 * i);
    } else {
        for (; i + lanes <= count; i += lanes) storeAll(term(i), dst + 4 * i);
    }
    if (i < count) storeAs(type, term(i), dst, i, count);
}

// The row itself if it holds floats, else a widened copy in `space`, which has room for whole vectors.
HWY_INLINE const uint8_t* asFloats(Type type, const uint8_t* src, size_t count, uint8_t* space) {
    if (type == Type::F32) return src;
    const FloatTag d;
    for (size_t i = 0; i < count; i += hn::Lanes(d)) storeAll(load<Type::F16>(d, src, i), space + 4 * i);
    return space;
}

HWY_INLINE float readStatistic(const RowStatistic& statistic, size_t row) {
    const hn::CappedTag<float, 1> d;
    const size_t index = row * statistic.copies;
    return statistic.type == Type::F16 ? hn::GetLane(load<Type::F16>(d, statistic.data, index))
                                       : hn::GetLane(load<Type::F32>(d, statistic.data, index));
}

// A row has one copy, or a block of them.
HWY_INLINE void writeStatistic(const RowStatistic& statistic, size_t row, float value) {
    if (statistic.data == nullptr) return;
    const hn::CappedTag<float, 4> d;
    const auto fill = [&](auto element) HWY_ATTR {
        auto* at = reinterpret_cast<decltype(element)*>(statistic.data) + row * statistic.copies;
        if (statistic.copies == 1) *at = element;
        else std::fill_n(at, blockBytes / sizeof(element), element);
    };
    if (statistic.type == Type::F16) fill(hn::GetLane(narrowToHalf(d, hn::Set(d, value))));
    else fill(value);
}

// Folds term(i) over a row with `combine`, in four chains to hide its latency. Lanes past the end become `identity`.
template <class Term, class Combine>
HWY_INLINE Floats foldRow(size_t count, Floats identity, Term term, Combine combine) {
    const FloatTag d;
    const size_t lanes = hn::Lanes(d);
    Floats a = identity;
    size_t i = 0;
    if (count >= 4 * lanes) {
        Floats b = identity;
        Floats c = identity;
        Floats e = identity;
        for (; i + 4 * lanes <= count; i += 4 * lanes) {
            a = combine(a, term(i));
            b = combine(b, term(i + lanes));
            c = combine(c, term(i + 2 * lanes));
            e = combine(e, term(i + 3 * lanes));
        }
        a = combine(combine(a, b), combine(c, e));
    }
    for (; i + lanes <= count; i += lanes) a = combine(a, term(i));
    return i == count ? a : combine(a, hn::IfThenElse(hn::FirstN(d, count - i), term(i), identity));
}

constexpr size_t rowsFoldedInTurn = 32;

template <class Term, class Combine>
HWY_INLINE Floats foldFewRows(size_t first, size_t count, const Term& term, Combine combine) {
    const size_t end = first + count;
    Floats even = term(first);
    if (count == 1) return even;
    Floats odd = term(first + 1);
    size_t row = first + 2;
    for (; row + 2 <= end; row += 2) {
        even = combine(even, term(row));
        odd = combine(odd, term(row + 1));
    }
    return combine(row < end ? combine(even, term(row)) : even, odd);
}

// Halving keeps the rounding error logarithmic, as the device's tree does.
template <class Term, class Combine>
HWY_NOINLINE Floats foldManyRows(size_t first, size_t count, const Term& term, Combine combine) {
    if (count <= rowsFoldedInTurn) return foldFewRows(first, count, term, combine);
    const size_t half = count / 2;
    return combine(foldManyRows(first, half, term, combine), foldManyRows(first + half, count - half, term, combine));
}

// Folds term(row) over the rows.
template <class Term, class Combine>
HWY_INLINE Floats foldRows(size_t count, Term term, Combine combine) {
    return count <= rowsFoldedInTurn ? foldFewRows(0, count, term, combine)
                                     : foldManyRows(0, count, Term(term), combine);
}

struct Plus {
    HWY_INLINE Floats operator()(Floats a, Floats b) const { return hn::Add(a, b); }
};

template <class Term>
HWY_INLINE float sumOfRow(size_t count, Term term) {
    const FloatTag d;
    return sumOfLanes(d, foldRow(count, hn::Zero(d), term, Plus()));
}

template <class Term>
HWY_INLINE Floats sumOfRows(size_t count, const Term& term) {
    return foldRows(count, term, Plus());
}

// NaN if any term is.
template <class Term>
HWY_INLINE float minOfRow(size_t count, Term term) {
    const FloatTag d;
    const Floats least = foldRow(count, hn::Inf(d), term, [](Floats a, Floats b) HWY_ATTR { return minimum(a, b); });
    return hn::AllFalse(d, hn::IsNaN(least)) ? hn::GetLane(hn::MinOfLanes(d, least)) : NAN;
}

template <class Term>
HWY_INLINE float maxOfRow(size_t count, Term term) {
    return -minOfRow(count, [&](size_t i) HWY_ATTR { return hn::Neg(term(i)); });
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
