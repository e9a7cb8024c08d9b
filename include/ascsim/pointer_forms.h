// Vector instructions on pointers: what the bare intrinsics and the C API are both made from.
#pragma once

#include "ascsim/abi/cast.h"
#include "ascsim/abi/intrinsics.h"
#include "ascsim/abi/rearrange.h"
#include "ascsim/abi/reduce.h"
#include "ascsim/abi/select.h"
#include "basic_api/kernel_operator_vec_mask_intf.h"

namespace ascsim {

inline LocalRef inUb(const void* pointer, const Call& call) { return viewAt(pointer, Memory::UB, call); }

// A VectorCall that owns the views of its operands.
class PointerCall : public VectorCall {
public:
    PointerCall(const Call& call, Extent extent, uint64_t scalar = 0) : VectorCall{call, extent, {}, {}, {}, scalar} {}
    PointerCall(const PointerCall&) = delete;
    PointerCall& operator=(const PointerCall&) = delete;

    template <class T>
    PointerCall& to(T* pointer, Strides strides) {
        dst = operandAt(views_[0], pointer, typeOf<T>, strides);
        src0.type = typeOf<T>;
        return *this;
    }
    template <class T>
    PointerCall& from(const T* pointer, Strides strides) {
        src0 = operandAt(views_[1], pointer, typeOf<T>, strides);
        src1.type = typeOf<T>;
        return *this;
    }
    template <class T>
    PointerCall& with(const T* pointer, Strides strides) {
        src1 = operandAt(views_[2], pointer, typeOf<T>, strides);
        return *this;
    }

private:
    VectorOperand operandAt(LocalRef& view, const void* pointer, Type type, Strides strides) {
        view = inUb(pointer, call);
        return {&view, type, strides};
    }

    LocalRef views_[3];
};

// These calls take no mask: they use the registers.
constexpr Extent repeated(int64_t repeats) { return {Extent::Form::Current, repeats, 0, 0}; }

// Of consecutive elements of type T, in a call whose other type is Other.
template <class T, class Other>
Strides denseStrides() {
    return dense<Other>(AscendC::LocalTensor<T>()).strides;
}

// An action runs a call whose dst has type T and whose sources have type U.
template <VectorOp op>
struct Elementwise {
    static constexpr TypeSet supported() {
        using namespace types;
        constexpr TypeSet sets[] = {
#define ASCSIM_VECTOR_OP(name, form, supported, cycles) supported,
#include "ascsim/abi/vector_ops.def"
#undef ASCSIM_VECTOR_OP
        };
        return sets[static_cast<int>(op)];
    }

    template <class T, class U>
    static void run(const VectorCall& call) {
        constexpr bool widens = (op == VectorOp::Axpy || op == VectorOp::MulAddDst) && typeOf<T> == Type::F32;
        static_assert(supported().has(typeOf<U>) && (typeOf<T> == typeOf<U> || widens),
                      "Atlas A2 does not have this instruction for these element types");
        runVector(op, call);
    }
};

// Kernels pass int4b_t data as void or as bytes, so the name decides the types.
template <Type from, Type to, Rounding mode>
struct Converts {
    template <class T, class U>
    static void run(VectorCall call) {
        static_assert((typeOf<T> == to || to == Type::I4) && (typeOf<U> == from || from == Type::I4),
                      "the pointers do not have the types that the conversion's name gives");
        call.dst.type = to;
        call.src0.type = from;
        runCast(mode, call);
    }
};

template <Comparison comparison>
struct ComparesBy {
    template <class T, class U>
    static void run(const VectorCall& call) {
        static_assert((types::floats | types::i32).has(typeOf<U>), "Atlas A2 compares only half, float and int32_t");
        if (call.dst.view != nullptr) return compareToMemory(comparison, call);
        if (call.extent.repeats != 1) failUnsupported("a comparison into the register with several repeats", call.call);
        compareToRegister(comparison, call);
    }
};

// The stride of dst counts the results of whole repeats.
template <ReduceScope scope, ReduceOp op, ReduceOutput output = ReduceOutput::Value>
struct Reduces {
    template <class T, class U>
    static void run(const VectorCall& call, ReduceOutput chosen = output) {
        static_assert(types::floats.has(typeOf<U>) && typeOf<T> == typeOf<U>, "Atlas A2 reduces only half and float");
        reduceGroups(scope, {call.call, call.extent, op, chosen, call.dst.view, call.src0}, call.dst.strides.repeat);
    }
};

template <class T>
void gatherAt(T* dst, const void* table, const uint32_t* offsets, Extent extent, uint32_t dstStride, const Call& call) {
    ASCSIM_REQUIRE_TYPE(Gather, T, floats | bf16 | i16 | u16 | i32 | u32);
    gatherElements(
        PointerCall(call, extent).to(dst, {1, dstStride}).from(offsets, {1, blocksPerRepeat * 4 / sizeof(T)}),
        inUb(table, call), 0);
}

// A repeat has `count` elements, or 256 bytes for -1. Pattern 0 stands for the bits at `bits`.
template <class T>
void compressAt(T* dst, const T* src, const void* bits, uint32_t repeats, Strides strides, uint32_t pattern,
                uint32_t bitsStride, int64_t count, const Call& call) {
    ASCSIM_REQUIRE_TYPE(GatherMask, T, floats | bf16 | i16 | u16 | i32 | u32);
    const LocalRef views[] = {inUb(dst, call), inUb(src, call), inUb(pattern == 0 ? bits : nullptr, call)};
    gatherByMask({call,
                  &views[0],
                  {&views[1], typeOf<T>, strides},
                  pattern == 0 ? &views[2] : nullptr,
                  pattern,
                  bitsStride,
                  repeats,
                  count >= 0,
                  static_cast<uint32_t>(count)});
}

}  // namespace ascsim

// Each of these defines one overload. The arguments after the name are the action.
#define ASCSIM_UNARY_STRIDES \
    uint8_t repeat, uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat, uint16_t srcRepeat
#define ASCSIM_BINARY_STRIDES                                                                                      \
    uint8_t repeat, uint8_t dstBlock, uint8_t src0Block, uint8_t src1Block, uint8_t dstRepeat, uint8_t src0Repeat, \
        uint8_t src1Repeat

#define ASCSIM_STRIDED_UNARY(name, ...)                                                         \
    template <class T, class U>                                                                 \
    void name(T* dst, const U* src, ASCSIM_UNARY_STRIDES, ASCSIM_SITE) {                        \
        __VA_ARGS__::run<T, U>(::ascsim::PointerCall({#name, site}, ::ascsim::repeated(repeat)) \
                                   .to(dst, {dstBlock, dstRepeat})                              \
                                   .from(src, {srcBlock, srcRepeat}));                          \
    }
#define ASCSIM_STRIDED_SCALAR(name, ...)                                                                  \
    template <class T, class U>                                                                           \
    void name(T* dst, const U* src, ::ascsim::Element<U> value, ASCSIM_UNARY_STRIDES, ASCSIM_SITE) {      \
        __VA_ARGS__::run<T, U>(                                                                           \
            ::ascsim::PointerCall({#name, site}, ::ascsim::repeated(repeat), ::ascsim::scalarBits(value)) \
                .to(dst, {dstBlock, dstRepeat})                                                           \
                .from(src, {srcBlock, srcRepeat}));                                                       \
    }
#define ASCSIM_STRIDED_BINARY(name, ...)                                                        \
    template <class T, class U>                                                                 \
    void name(T* dst, const U* src0, const U* src1, ASCSIM_BINARY_STRIDES, ASCSIM_SITE) {       \
        __VA_ARGS__::run<T, U>(::ascsim::PointerCall({#name, site}, ::ascsim::repeated(repeat)) \
                                   .to(dst, {dstBlock, dstRepeat})                              \
                                   .from(src0, {src0Block, src0Repeat})                         \
                                   .with(src1, {src1Block, src1Repeat}));                       \
    }
#define ASCSIM_STRIDED_TO_REGISTER(name, ...)                                                                       \
    template <class U>                                                                                              \
    void name(const U* src0, const U* src1, uint8_t repeat, uint8_t, uint8_t src0Block, uint8_t src1Block, uint8_t, \
              uint8_t src0Repeat, uint8_t src1Repeat, ASCSIM_SITE) {                                                \
        __VA_ARGS__::run<U, U>(::ascsim::PointerCall({#name, site}, ::ascsim::repeated(repeat))                     \
                                   .from(src0, {src0Block, src0Repeat})                                             \
                                   .with(src1, {src1Block, src1Repeat}));                                           \
    }
#define ASCSIM_STRIDED_REDUCTION(name, ...)                                                                    \
    template <class T>                                                                                         \
    void name(T* dst, const T* src, uint8_t repeat, uint16_t dstRepeat, uint16_t srcBlock, uint16_t srcRepeat, \
              ASCSIM_SITE) {                                                                                   \
        __VA_ARGS__::run<T, T>(::ascsim::PointerCall({#name, site}, ::ascsim::repeated(repeat))                \
                                   .to(dst, {1, dstRepeat})                                                    \
                                   .from(src, {srcBlock, srcRepeat}));                                         \
    }

// clang-format off
// The element-wise instructions: the C API's name, the bare intrinsic, the form, and the row of vector_ops.def.
#define ASCSIM_POINTER_OPS(row) \
    row(asc_abs, vabs, UNARY, Abs) \
    row(asc_exp, vexp, UNARY, Exp) \
    row(asc_log, vln, UNARY, Ln) \
    row(asc_not, vnot, UNARY, Not) \
    row(asc_rcp, vrec, UNARY, Reciprocal) \
    row(asc_relu, vrelu, UNARY, Relu) \
    row(asc_rsqrt, vrsqrt, UNARY, Rsqrt) \
    row(asc_sqrt, vsqrt, UNARY, Sqrt) \
    row(asc_add, vadd, BINARY, Add) \
    row(asc_sub, vsub, BINARY, Sub) \
    row(asc_mul, vmul, BINARY, Mul) \
    row(asc_div, vdiv, BINARY, Div) \
    row(asc_max, vmax, BINARY, Max) \
    row(asc_min, vmin, BINARY, Min) \
    row(asc_and, vand, BINARY, And) \
    row(asc_or, vor, BINARY, Or) \
    row(asc_fma, vmla, BINARY, MulAddDst) \
    row(asc_mul_add, vmadd, BINARY, FusedMulAdd) \
    row(asc_mul_add_relu, vmaddrelu, BINARY, MulAddRelu) \
    row(asc_add_scalar, vadds, SCALAR, Adds) \
    row(asc_mul_scalar, vmuls, SCALAR, Muls) \
    row(asc_max_scalar, vmaxs, SCALAR, Maxs) \
    row(asc_min_scalar, vmins, SCALAR, Mins) \
    row(asc_leakyrelu, vlrelu, SCALAR, LeakyRelu) \
    row(asc_axpy, vaxpy, SCALAR, Axpy) \
    row(asc_shiftleft, vshl, SCALAR, ShiftLeft) \
    row(asc_shiftright, vshr, SCALAR, ShiftRight)

#define ASCSIM_POINTER_COMPARISONS(row) \
    row(lt, Less) row(gt, Greater) row(eq, Equal) row(le, LessOrEqual) row(ge, GreaterOrEqual) row(ne, NotEqual)

// The conversions: both names, the types, and whether they come with no rounding suffix, with one, or both ways.
#define ASCSIM_POINTER_CASTS(row) \
    row(asc_int42half, vconv_s42f16, I4, F16, PLAIN) \
    row(asc_int82half, vconv_s82f16, I8, F16, PLAIN) \
    row(asc_uint82half, vconv_u82f16, U8, F16, PLAIN) \
    row(asc_int162half, vconv_s162f16, I16, F16, BOTH) \
    row(asc_int162float, vconv_s162f32, I16, F32, PLAIN) \
    row(asc_half2int4, vconv_f162s4, F16, I4, BOTH) \
    row(asc_half2int8, vconv_f162s8, F16, I8, BOTH) \
    row(asc_half2uint8, vconv_f162u8, F16, U8, BOTH) \
    row(asc_half2int16, vconv_f162s16, F16, I16, ROUNDED) \
    row(asc_half2int32, vconv_f162s32, F16, I32, ROUNDED) \
    row(asc_half2float, vconv_f162f32, F16, F32, PLAIN) \
    row(asc_bfloat162int32, vconv_bf162s32, BF16, I32, ROUNDED) \
    row(asc_bfloat162float, vconv_bf162f32, BF16, F32, PLAIN) \
    row(asc_int322int16, vconv_s322s16, I32, I16, PLAIN) \
    row(asc_deq_int322half, vconv_deq, I32, F16, PLAIN) \
    row(asc_int322float, vconv_s322f32, I32, F32, BOTH) \
    row(asc_int322int64, vconv_s322s64, I32, I64, PLAIN) \
    row(asc_float2int16, vconv_f322s16, F32, I16, ROUNDED) \
    row(asc_float2half, vconv_f322f16, F32, F16, BOTH) \
    row(asc_float2bfloat16, vconv_f322bf16, F32, BF16, ROUNDED) \
    row(asc_float2int32, vconv_f322s32, F32, I32, ROUNDED) \
    row(asc_float2float, vconv_f322f32, F32, F32, ROUNDED) \
    row(asc_float2int64, vconv_f322s64, F32, I64, ROUNDED) \
    row(asc_int642int32, vconv_s642s32, I64, I32, PLAIN) \
    row(asc_int642float, vconv_s642f32, I64, F32, ROUNDED)

// clang-format on

// `define` receives both names with their suffixes, then the action.
#define ASCSIM_ROUNDING(define, cName, bareName, from, to, mode) \
    define(cName, bareName, ::ascsim::Converts<::ascsim::Type::from, ::ascsim::Type::to, ::ascsim::Rounding::mode>)
#define ASCSIM_ROUNDINGS_PLAIN(define, cName, bareName, from, to) \
    ASCSIM_ROUNDING(define, cName, bareName, from, to, None)
#define ASCSIM_ROUNDINGS_ROUNDED(define, cName, bareName, from, to)    \
    ASCSIM_ROUNDING(define, cName##_rn, bareName##r, from, to, Rint)   \
    ASCSIM_ROUNDING(define, cName##_rna, bareName##a, from, to, Round) \
    ASCSIM_ROUNDING(define, cName##_rd, bareName##f, from, to, Floor)  \
    ASCSIM_ROUNDING(define, cName##_ru, bareName##c, from, to, Ceil)   \
    ASCSIM_ROUNDING(define, cName##_rz, bareName##z, from, to, Trunc)
#define ASCSIM_ROUNDINGS_BOTH(...) ASCSIM_ROUNDINGS_PLAIN(__VA_ARGS__) ASCSIM_ROUNDINGS_ROUNDED(__VA_ARGS__)
