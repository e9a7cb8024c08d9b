// The element-wise instructions.
#include "isa/scalar_values.h"
#include "isa/vector/kernels.h"
#include "isa/vector/op_table.h"
#include "isa/vector/walker.h"

namespace ascsim {
namespace {

bool mayAccumulate(VectorOp op, Type type) {
    using enum VectorOp;
    return (types::floats | types::i32).has(type) &&
           (op == Add || op == Sub || op == Mul || op == Max || op == Min || op == AddRelu || op == SubRelu);
}

void checkShift(const VectorCall& call) {
    const int64_t distance = integerValue(call.src0.type, call.scalar);
    const int64_t width = bitsOf(call.src0.type);
    Core::current().require(distance >= 0 && distance <= width, call.call,
                            "the shift is {}, outside its range of 0 to {}", distance, width);
}

}  // namespace

void runRoundingShift(const VectorCall& call) {
    checkShift(call);
    VectorCall rounding = call;
    if ((types::i16 | types::i32).has(call.src0.type)) rounding.scalar += shiftRounds;
    walk(rounding, elementwiseKernel(VectorOp::ShiftRight, call.dst.type, call.src0.type), {});
}

void runVector(VectorOp op, const VectorCall& call) {
    if (op == VectorOp::ShiftLeft || op == VectorOp::ShiftRight) checkShift(call);
    const OpInfo& info = vectorOps[static_cast<size_t>(op)];
    // The slow functions take as long for an element of half as for one of float.
    const bool slow = info.form == OpForm::Unary && info.cyclesPerRepeat > 1 && call.dst.type == Type::F16;
    walk(call, elementwiseKernel(op, call.dst.type, call.src0.type),
         {readsDst(info.form), mayAccumulate(op, call.dst.type), info.cyclesPerRepeat * (slow ? 2 : 1),
          info.form == OpForm::Fill ? nullptr : saturationKernel(call.dst.type)});
}

}  // namespace ascsim
