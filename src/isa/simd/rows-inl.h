// Reductions of one row of consecutive elements, in float.
#if defined(ASCSIM_SIMD_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ASCSIM_SIMD_ROWS_INL_H
#undef ASCSIM_SIMD_ROWS_INL_H
#else
#define ASCSIM_SIMD_ROWS_INL_H
#endif

#include <cmath>

#include "isa/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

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

template <class Term>
HWY_INLINE float sumOfRow(size_t count, Term term) {
    const FloatTag d;
    return sumOfLanes(d, foldRow(count, hn::Zero(d), term, [](Floats a, Floats b) HWY_ATTR { return hn::Add(a, b); }));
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
