// The element-wise instructions and Cast.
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
    walk(call, elementwiseKernel(op, call.dst.type, call.src0.type),
         {readsDst(info.form), mayAccumulate(op, call.dst.type), info.cyclesPerRepeat});
}

void runCast(Rounding mode, const VectorCall& call) {
    Core& core = Core::current();
    const Type from = call.src0.type;
    const Type to = call.dst.type;
    const SpanKernel kernel = castKernel(from, to, mode);
    if (castModes(from, to) == 0)
        core.fail(Kind::Unsupported, call.call, "Atlas A2 does not convert {} to {}", nameOf(from), nameOf(to));
    if (kernel == nullptr) {
        constexpr const char* names[] = {"NONE", "RINT", "FLOOR", "CEIL", "ROUND", "TRUNC", "ODD", "HYBRID"};
        if (Diagnostic* found =
                core.error(Kind::BadParameter, call.call, "Atlas A2 does not convert {} to {} in mode CAST_{}",
                           nameOf(from), nameOf(to), names[static_cast<size_t>(mode) % std::size(names)])) {
            found->fix = "use one of";
            for (size_t other = 0; other < std::size(names); ++other) {
                if ((castModes(from, to) >> other & 1U) != 0) found->fix += fmt::format(" CAST_{}", names[other]);
            }
        }
        core.stop();
    }
    if (from != Type::I32 || to != Type::F16) return walk(call, kernel, {});

    if (!core.registers.deqScale) {
        core.error(
            Kind::StaleState, call.call,
            "converting int32_t to half multiplies by the scale that the previous kernel left; call SetDeqScale first");
    }
    VectorCall scaled = call;
    scaled.scalar = scalarBits(core.registers.deqScale.value_or(1.0F));
    walk(scaled, kernel, {});
}

void setDeqScale(float scale) { Core::current().registers.deqScale = scale; }

}  // namespace ascsim
