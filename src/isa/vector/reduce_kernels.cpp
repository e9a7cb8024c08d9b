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
        const Floats low = subtree<Function, type, levels - 1>(src, index);
        const Floats high = subtree<Function, type, levels - 1>(src, index + (hn::Lanes(d) << (levels - 1)));
        const Floats result = Function::apply(d, hn::ConcatEven(d, high, low), hn::ConcatOdd(d, high, low), low);
        constexpr bool rounds = type == Type::F16 && std::is_same_v<Function, element::Add>;
        return rounds ? widenHalf(d, narrowToHalf(d, result)) : result;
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
HWY_INLINE size_t search(const uint8_t* data, size_t count, uint64_t value) {
    const FloatTag d;
    const Floats wanted = broadcast<type>(d, value);
    for (size_t i = 0; i < count; i += hn::Lanes(d)) {
        const Floats x = load<type>(d, data, i);
        // A NaN among the elements is always the extreme.
        const intptr_t lane = hn::FindFirstTrue(d, hn::Or(hn::Eq(x, wanted), hn::IsNaN(x)));
        if (lane >= 0) return i + lane;
    }
    return count;
}

size_t runSearch(Type type, const uint8_t* data, size_t count, uint64_t value) {
    return type == Type::F16 ? search<Type::F16>(data, count, value) : search<Type::F32>(data, count, value);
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

size_t findFirst(Type type, const uint8_t* data, size_t count, uint64_t value) {
    return HWY_DYNAMIC_DISPATCH(runSearch)(type, data, count, value);
}

}  // namespace ascsim
#endif
