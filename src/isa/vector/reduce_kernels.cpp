#include <bit>

#include "isa/vector/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/vector/reduce_kernels.cpp"
#include <hwy/foreach_target.h>

#include "isa/vector/element_functions-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

// One vector of results from the `1 << levels` vectors at element `index`.
template <class Function, Type type, int levels>
HWY_INLINE Floats subtree(const uint8_t* src, size_t index) {
    const FloatTag d;
    if constexpr (levels == 0) {
        return load<type>(d, src, index);
    } else {
        // Sums are rounded at every level; the caller rounds the last.
        constexpr Type between = levels > 1 && std::is_same_v<Function, element::Add> ? type : Type::F32;
        const Floats low = asStored<between>(d, subtree<Function, type, levels - 1>(src, index));
        const Floats high =
            asStored<between>(d, subtree<Function, type, levels - 1>(src, index + (hn::Lanes(d) << (levels - 1))));
        return Function::apply(d, hn::ConcatEven(d, high, low), hn::ConcatOdd(d, high, low), low);
    }
}

template <class Function, Type type, int levels>
HWY_INLINE void treePass(uint8_t* dst, const uint8_t* src, size_t results) {
    const FloatTag d;
    for (size_t i = 0; i < results; i += hn::Lanes(d)) {
        storeAll(pack<type>(d, subtree<Function, type, levels>(src, i << levels)), dst + i * bytesOf(type));
    }
}

template <class Function, Type type>
HWY_INLINE void tree(uint8_t* work, const uint8_t* src, size_t count, uint32_t levels) {
    const FloatTag d;
    constexpr size_t width = repeatBytes / bytesOf(type);
    if (!std::is_same_v<Function, element::Add> && size_t{1} << levels == width) {
        // An extreme does not depend on the order, so each repeat first shrinks to one vector, with no shuffle.
        for (size_t repeat = 0; repeat < count / width; ++repeat) {
            Floats best = load<type>(d, src, repeat * width);
            HWY_UNROLL(4)
            for (size_t i = hn::Lanes(d); i < width; i += hn::Lanes(d))
                best = Function::apply(d, best, load<type>(d, src, repeat * width + i), best);
            storeAll(pack<type>(d, best), work + repeat * hn::Lanes(d) * bytesOf(type));
        }
        src = work;
        count = count / width * hn::Lanes(d);
        levels = std::countr_zero(hn::Lanes(d));
    }
    for (; levels >= 2; levels -= 2, src = work) treePass<Function, type, 2>(work, src, count /= 4);
    if (levels != 0) treePass<Function, type, 1>(work, src, count / 2);
}

template <class Function>
HWY_INLINE void tree(Type type, uint8_t* work, const uint8_t* src, size_t count, uint32_t levels) {
    if (type == Type::F16) tree<Function, Type::F16>(work, src, count, levels);
    else tree<Function, Type::F32>(work, src, count, levels);
}

void runTree(ReduceOp op, Type type, uint8_t* work, const uint8_t* src, size_t count, uint32_t levels) {
    if (op == ReduceOp::Sum) tree<element::Add>(type, work, src, count, levels);
    else if (op == ReduceOp::Max) tree<element::Max>(type, work, src, count, levels);
    else tree<element::Min>(type, work, src, count, levels);
}

template <Type type>
HWY_INLINE void search(const uint8_t* repeats, const uint8_t* extremes, size_t count, uint32_t* lanes) {
    const FloatTag d;
    constexpr size_t width = repeatBytes / bytesOf(type);
    for (size_t repeat = 0; repeat < count; ++repeat) {
        const Floats wanted = broadcast<type>(d, scalarBits(reinterpret_cast<const Stored<type>*>(extremes)[repeat]));
        uint64_t hits[2] = {};
        HWY_UNROLL(8)
        for (size_t i = 0; i < width; i += hn::Lanes(d)) {
            const Floats x = load<type>(d, repeats, repeat * width + i);
            // A NaN among the elements is always the extreme.
            uint64_t bits = 0;
            hn::StoreMaskBits(d, hn::Or(hn::Eq(x, wanted), hn::IsNaN(x)), reinterpret_cast<uint8_t*>(&bits));
            hits[i / 64] |= bits << i % 64;
        }
        lanes[repeat] = hits[0] != 0 || width == 64 ? std::countr_zero(hits[0]) : 64 + std::countr_zero(hits[1]);
    }
}

void runSearch(Type type, const uint8_t* repeats, const uint8_t* extremes, size_t count, uint32_t* lanes) {
    if (type == Type::F16) search<Type::F16>(repeats, extremes, count, lanes);
    else search<Type::F32>(repeats, extremes, count, lanes);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(runTree);
HWY_EXPORT(runSearch);

void reduceTree(ReduceOp op, Type type, uint8_t* work, const uint8_t* src, size_t count, uint32_t levels) {
    HWY_DYNAMIC_DISPATCH(runTree)(op, type, work, src, count, levels);
}

void findExtremes(Type type, const uint8_t* repeats, const uint8_t* extremes, size_t count, uint32_t* lanes) {
    HWY_DYNAMIC_DISPATCH(runSearch)(type, repeats, extremes, count, lanes);
}

}  // namespace ascsim
#endif
