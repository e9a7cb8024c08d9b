#include "isa/library/math_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/library/math_kernel.cpp"
#include <hwy/foreach_target.h>

#include "isa/library/math_functions-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

template <class Function>
void mapLanes(float* dst, LaneSource a, LaneSource b, float scalar, size_t lanes) {
    const FloatTag d;
    static_assert(hn::MaxLanes(d) <= widestVector);
    HWY_UNROLL(1)
    for (size_t i = 0; i < lanes; i += hn::Lanes(d)) {
        hn::StoreU(Function::apply(hn::LoadU(d, a.data + i * a.stride), hn::LoadU(d, b.data + i * b.stride), scalar), d,
                   dst + i);
    }
}

MathKernel findMathKernel(MathOp op, Type type) {
    static constexpr MathKernel table[] = {
#define ASCSIM_MATH_OP(name, form, supported, host, temp, steps) mapLanes<math::name>,
#include "ascsim/abi/math_ops.def"
#undef ASCSIM_MATH_OP
    };
    return op == MathOp::Power && type == Type::I32 ? mapLanes<math::IntegerPower> : table[static_cast<size_t>(op)];
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(findMathKernel);

MathKernel mathKernel(MathOp op, Type type) { return HWY_DYNAMIC_DISPATCH(findMathKernel)(op, type); }

}  // namespace ascsim
#endif
