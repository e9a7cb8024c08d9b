#include <array>

#include "isa/vector/kernels.h"
#include "isa/vector/op_table.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/vector/elementwise_kernels.cpp"
#include <hwy/foreach_target.h>

#include "isa/vector/element_functions-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

template <class Function, OpForm form, Type dst, Type src>
void elementwise(const Span& span) {
    const TagOf<dst> d;
    const auto scalar = broadcast<src>(d, span.scalar);
    forEachVector<dst>(d, span, [=](const Row& row, size_t i) HWY_ATTR {
        auto a = scalar;
        auto b = scalar;
        auto old = scalar;
        if constexpr (form != OpForm::Fill) a = load<src>(d, row.src0, i);
        if constexpr (form == OpForm::Binary || form == OpForm::BinaryUpdate || form == OpForm::InPlace)
            b = load<src>(d, row.src1, i);
        if constexpr (readsDst(form)) old = load<dst>(d, row.dst, i);
        return pack<dst>(d, Function::template apply<dst>(d, a, b, old));
    });
}

// By source type; the last entry is for half sources with a float destination.
using KernelRow = std::array<SpanKernel, typeCount + 1>;

template <class Function, OpForm form, uint32_t supported, Type type>
constexpr SpanKernel kernelFor() {
    constexpr Type asBits = bitsOf(type) == 16 ? Type::U16 : Type::U32;
    if constexpr (!TypeSet{supported}.has(type)) return nullptr;
    else if constexpr (form == OpForm::Fill) return elementwise<Function, form, asBits, asBits>;
    else return elementwise<Function, form, type, type>;
}

template <class Function, OpForm form, uint32_t supported, size_t... type>
constexpr KernelRow kernelRow(std::index_sequence<type...> /*types*/) {
    KernelRow row{kernelFor<Function, form, supported, static_cast<Type>(type)>()...};
    if constexpr (mayWiden(form)) row.back() = elementwise<Function, form, Type::F32, Type::F16>;
    return row;
}

template <class Function, OpForm form, uint32_t supported>
constexpr KernelRow kernelRow() {
    return kernelRow<Function, form, supported>(std::make_index_sequence<typeCount>());
}

SpanKernel findElementwise(VectorOp op, Type dst, Type src) {
    using namespace types;
    static constexpr KernelRow table[] = {
#define ASCSIM_VECTOR_OP(name, form, supported, cycles) kernelRow<element::name, OpForm::form, (supported).bits>(),
#include "ascsim/abi/vector_ops.def"
#undef ASCSIM_VECTOR_OP
    };
    const KernelRow& row = table[static_cast<size_t>(op)];
    if (dst == src) return row[static_cast<size_t>(src)];
    return dst == Type::F32 && src == Type::F16 ? row.back() : nullptr;
}

SpanKernel findAtomic(AtomicOp op, Type type) {
    static constexpr KernelRow table[] = {{},
                                          kernelRow<element::Add, OpForm::Binary, types::atomics.bits>(),
                                          kernelRow<element::Max, OpForm::Binary, types::atomics.bits>(),
                                          kernelRow<element::Min, OpForm::Binary, types::atomics.bits>()};
    return table[static_cast<size_t>(op)][static_cast<size_t>(type)];
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(findElementwise);
HWY_EXPORT(findAtomic);

SpanKernel elementwiseKernel(VectorOp op, Type dst, Type src) {
    return HWY_DYNAMIC_DISPATCH(findElementwise)(op, dst, src);
}
SpanKernel atomicKernel(AtomicOp op, Type type) { return HWY_DYNAMIC_DISPATCH(findAtomic)(op, type); }

}  // namespace ascsim
#endif
