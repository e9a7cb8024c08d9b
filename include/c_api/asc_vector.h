// The C API: vector instructions.
#pragma once

#include <tuple>

#include "basic_api/kernel_operator_proposal_intf.h"
#include "basic_api/kernel_vector_intrinsics.h"
#include "c_api/asc_system.h"

namespace ascsim {

// The calls that the C API has and vector_ops.def does not.
struct SubtractsScalar {
    template <class T, class U>
    static void run(VectorCall call) {
        call.scalar = scalarBits(static_cast<U>(-scalarFromBits<U>(call.scalar)));
        Elementwise<VectorOp::Adds>::run<T, U>(call);
    }
};
struct ShiftsAndRounds {
    template <class T, class U>
    static void run(const VectorCall& call) {
        static_assert((types::i16 | types::i32).has(typeOf<U>) && typeOf<T> == typeOf<U>,
                      "Atlas A2 rounds shifts of int16_t and int32_t only");
        runRoundingShift(call);
    }
};
struct CopiesLanes {
    template <class T, class U>
    static void run(const VectorCall& call) {
        ASCSIM_REQUIRE_TYPE(asc_copy, T, i16 | u16 | i32 | u32);
        static_assert(typeOf<T> == typeOf<U>, "asc_copy: dst must have the type of src");
        copyLanes(call);
    }
};
struct Selects {
    template <class T, class U>
    static void run(const VectorCall& call) {
        ASCSIM_REQUIRE_TYPE(asc_select, T, floats);
        static_assert(typeOf<T> == typeOf<U>, "asc_select: dst must have the sources' type");
        selectByRegister(SelectMode::SameBits, call, nullptr);
    }
};

// With a dst of the sources' type it is the element-wise instruction, and with any other it ends in a conversion.
template <VectorOp plain, FusedCast fused>
struct MayConvert {
    template <class T, class U>
    static void run(const VectorCall& call) {
        static_assert(typeOf<T> == typeOf<U> || hasFusedCast(fused, typeOf<U>, typeOf<T>),
                      "Atlas A2 does not have this type of dst for these sources");
        if constexpr (typeOf<T> == typeOf<U>) Elementwise<plain>::template run<T, U>(call);
        else runFusedCast(fused, call);
    }
};
template <bool perLane, bool highHalf>
struct Quantises {
    template <class T, class U>
    static void run(const VectorCall& call) {
        static_assert(typeOf<U> == Type::I16 && (types::i8 | types::u8).has(typeOf<T>),
                      "Atlas A2 converts int16_t to int8_t or uint8_t");
        quantiseToBytes(call, perLane, highHalf);
    }
};

struct NotGiven {};
inline std::tuple<> ifGiven(NotGiven /*argument*/) { return {}; }
template <class T>
std::tuple<T> ifGiven(T argument) {
    return {argument};
}
template <class... Arguments>
auto givenArguments(Arguments... arguments) {
    return std::tuple_cat(ifGiven(arguments)...);
}

}  // namespace ascsim

// The counted overload and its synchronising twin. The arguments after the name are the action.
#define ASCSIM_COUNTED(name, parameters, arguments, scalar, operands, ...)                                        \
    template <class T, class U>                                                                                   \
    void name(T* dst, ASCSIM_UNWRAP parameters, uint32_t count, ASCSIM_SITE) {                                    \
        const auto dense = ::ascsim::denseStrides<U, T>();                                                        \
        __VA_ARGS__::run<T, U>(::ascsim::PointerCall({#name, site}, ::ascsim::firstElements(true, count), scalar) \
                                   operands);                                                                     \
    }                                                                                                             \
    template <class T, class U>                                                                                   \
    void name##_sync(T* dst, ASCSIM_UNWRAP parameters, uint32_t count, ASCSIM_SITE) {                             \
        ASCSIM_THEN_SYNC(name, (dst, ASCSIM_UNWRAP arguments, count, site));                                      \
    }
#define ASCSIM_UNWRAP(...) __VA_ARGS__
#define ASCSIM_DENSE_DST .to(dst, ::ascsim::denseStrides<T, U>())

#define ASCSIM_C_UNARY(name, ...)           \
    ASCSIM_STRIDED_UNARY(name, __VA_ARGS__) \
    ASCSIM_COUNTED(name, (const U* src), (src), 0, ASCSIM_DENSE_DST.from(src, dense), __VA_ARGS__)
#define ASCSIM_C_SCALAR(name, ...)                                                                              \
    ASCSIM_STRIDED_SCALAR(name, __VA_ARGS__)                                                                    \
    ASCSIM_COUNTED(name, (const U* src, ::ascsim::Element<U> value), (src, value), ::ascsim::scalarBits(value), \
                   ASCSIM_DENSE_DST.from(src, dense), __VA_ARGS__)
#define ASCSIM_C_BINARY(name, ...)                                        \
    ASCSIM_STRIDED_BINARY(name, __VA_ARGS__)                              \
    ASCSIM_COUNTED(name, (const U* src0, const U* src1), (src0, src1), 0, \
                   ASCSIM_DENSE_DST.from(src0, dense).with(src1, dense), __VA_ARGS__)
#define ASCSIM_C_REDUCTION(name, scope, op, output)                   \
    ASCSIM_STRIDED_REDUCTION(name, ASCSIM_REDUCES(scope, op, output)) \
    ASCSIM_COUNTED(name, (const U* src), (src), 0, .to(dst, {1, 1}).from(src, dense), ASCSIM_REDUCES(scope, op, output))
#define ASCSIM_REDUCES(scope, op, output) \
    ascsim::Reduces<ascsim::ReduceScope::scope, ascsim::ReduceOp::op, ascsim::ReduceOutput::output>

// A twin for every overload of a call. A parameter pack could not be followed by the caller's line.
#define ASCSIM_SYNC_TWIN(name)                                                                                 \
    template <class A, class B, class C = ASCSIM_NONE, class D = ASCSIM_NONE, class E = ASCSIM_NONE,           \
              class F = ASCSIM_NONE, class G = ASCSIM_NONE, class H = ASCSIM_NONE, class I = ASCSIM_NONE,      \
              class J = ASCSIM_NONE>                                                                           \
    void name##_sync(A a, B b, C c = {}, D d = {}, E e = {}, F f = {}, G g = {}, H h = {}, I i = {}, J j = {}, \
                     ASCSIM_SITE) {                                                                            \
        std::apply([site](auto... given) { ASCSIM_THEN_SYNC(name, (given..., site)); },                        \
                   ::ascsim::givenArguments(a, b, c, d, e, f, g, h, i, j));                                    \
    }
#define ASCSIM_NONE ::ascsim::NotGiven

#define ASCSIM_C_OP(name, bareName, form, op) ASCSIM_C_##form(name, ascsim::Elementwise<ascsim::VectorOp::op>)
ASCSIM_POINTER_OPS(ASCSIM_C_OP)
#undef ASCSIM_C_OP

#define ASCSIM_C_ROUNDING(name, bareName, ...) ASCSIM_C_UNARY(name, __VA_ARGS__)
#define ASCSIM_C_CAST(name, bareName, from, to, suffixes) \
    ASCSIM_ROUNDINGS_##suffixes(ASCSIM_C_ROUNDING, name, bareName, from, to)
ASCSIM_POINTER_CASTS(ASCSIM_C_CAST)
ASCSIM_ROUNDING(ASCSIM_C_ROUNDING, asc_float2half_ro, , F32, F16, Odd)
#undef ASCSIM_C_CAST
#undef ASCSIM_C_ROUNDING

#define ASCSIM_C_COMPARISON(suffix, comparison)                                                      \
    ASCSIM_STRIDED_TO_REGISTER(asc_##suffix, ascsim::ComparesBy<ascsim::Comparison::comparison>)     \
    ASCSIM_STRIDED_BINARY(asc_##suffix, ascsim::ComparesBy<ascsim::Comparison::comparison>)          \
    ASCSIM_STRIDED_SCALAR(asc_##suffix##_scalar, ascsim::ComparesBy<ascsim::Comparison::comparison>) \
    ASCSIM_SYNC_TWIN(asc_##suffix)                                                                   \
    ASCSIM_SYNC_TWIN(asc_##suffix##_scalar)
ASCSIM_POINTER_COMPARISONS(ASCSIM_C_COMPARISON)
#undef ASCSIM_C_COMPARISON

ASCSIM_C_SCALAR(asc_sub_scalar, ascsim::SubtractsScalar)
ASCSIM_C_SCALAR(asc_shiftright_round, ascsim::ShiftsAndRounds)
ASCSIM_C_UNARY(asc_copy, ascsim::CopiesLanes)
ASCSIM_C_BINARY(asc_select, ascsim::Selects)

ASCSIM_C_BINARY(asc_add_relu, ascsim::MayConvert<ascsim::VectorOp::AddRelu, ascsim::FusedCast::AddRelu>)
ASCSIM_C_BINARY(asc_sub_relu, ascsim::MayConvert<ascsim::VectorOp::SubRelu, ascsim::FusedCast::SubRelu>)
ASCSIM_C_BINARY(asc_mul_cast_half2int8, ascsim::MayConvert<ascsim::VectorOp::Mul, ascsim::FusedCast::Mul>)
ASCSIM_C_BINARY(asc_mul_cast_half2uint8, ascsim::MayConvert<ascsim::VectorOp::Mul, ascsim::FusedCast::Mul>)

// The bytes fill half of each block, so dst spans as many blocks as src.
#define ASCSIM_C_QUANTISE(name, ...)                           \
    ASCSIM_STRIDED_UNARY(name, ascsim::Quantises<__VA_ARGS__>) \
    ASCSIM_COUNTED(name, (const U* src), (src), 0, .to(dst, dense).from(src, dense), ascsim::Quantises<__VA_ARGS__>)
ASCSIM_C_QUANTISE(asc_deq_int162b8_l, false, false)
ASCSIM_C_QUANTISE(asc_deq_int162b8_h, false, true)
ASCSIM_C_QUANTISE(asc_vdeq_int162b8_l, true, false)
ASCSIM_C_QUANTISE(asc_vdeq_int162b8_h, true, true)
#undef ASCSIM_C_QUANTISE

constexpr uint32_t ASC_VDEQ_SIZE = ascsim::deqTableLength;

inline void asc_set_deq_scale(half scale) { AscendC::SetDeqScale(scale); }
inline void asc_set_deq_scale(float scale, int16_t offset, bool isSigned) {
    AscendC::SetDeqScale(scale, offset, isSigned);
}
inline void asc_set_deq_scale(uint64_t* table, const float* scales, const int16_t* offsets, const bool* signModes,
                              ASCSIM_SITE) {
    AscendC::SetDeqScale(AscendC::LocalTensor<uint64_t>(ascsim::inUb(table, {"asc_set_deq_scale", site})),
                         {scales, offsets, signModes}, site);
}

ASCSIM_C_REDUCTION(asc_pair_reduce_sum, Pair, Sum, Value)
ASCSIM_C_REDUCTION(asc_datablock_reduce_sum, Block, Sum, Value)
ASCSIM_C_REDUCTION(asc_datablock_reduce_max, Block, Max, Value)
ASCSIM_C_REDUCTION(asc_datablock_reduce_min, Block, Min, Value)
ASCSIM_C_REDUCTION(asc_repeat_reduce_sum, Repeat, Sum, Value)

#define ASCSIM_C_EXTREME(which, op)                                                     \
    ASCSIM_C_REDUCTION(asc_repeat_reduce_##which##_value_index, Repeat, op, ValueIndex) \
    ASCSIM_C_REDUCTION(asc_repeat_reduce_##which##_index_value, Repeat, op, IndexValue) \
    ASCSIM_C_REDUCTION(asc_repeat_reduce_##which##_only_value, Repeat, op, Value)       \
    ASCSIM_C_REDUCTION(asc_repeat_reduce_##which##_only_index, Repeat, op, Index)       \
    template <class T>                                                                  \
    void asc_get_reduce_##which##_cnt(T& value, uint32_t& index, ASCSIM_SITE) {         \
        const auto bits = static_cast<uint64_t>(get_max_min_cnt(site));                 \
        value = ascsim::scalarFromBits<T>(bits);                                        \
        index = static_cast<uint32_t>(bits >> 32);                                      \
    }
ASCSIM_C_EXTREME(max, Max)
ASCSIM_C_EXTREME(min, Min)
#undef ASCSIM_C_EXTREME

inline void asc_set_mask_count(ASCSIM_SITE) { set_mask_count(site); }
inline void asc_set_mask_norm(ASCSIM_SITE) { set_mask_norm(site); }
inline void asc_set_vector_mask(uint64_t high, uint64_t low) { set_vector_mask(high, low); }
inline void asc_set_cmp_mask(const void* src, ASCSIM_SITE) { set_cmpmask(src, site); }
inline void asc_get_cmp_mask(void* dst, ASCSIM_SITE) { get_cmpmask(dst, site); }
inline int64_t asc_get_rsvd_count() { return get_rsvd_cnt(); }

template <class T>
void asc_duplicate(T* dst, ascsim::Element<T> value, uint32_t count, ASCSIM_SITE) {
    ascsim::duplicateFirst(dst, value, count, {"asc_duplicate", site});
}
template <class T>
void asc_duplicate(T* dst, ascsim::Element<T> value, uint8_t repeat, uint16_t dstBlock, uint16_t dstRepeat,
                   ASCSIM_SITE) {
    vector_dup(dst, value, repeat, dstBlock, 0, dstRepeat, 0, site);
}

template <class T>
void asc_brcb(T* dst, const T* src, uint16_t dstBlock, uint16_t dstRepeat, uint8_t repeat, ASCSIM_SITE) {
    vbrcb(dst, src, dstBlock, dstRepeat, repeat, site);
}

template <class T>
void asc_gather(T* dst, const T* src, const uint32_t* offsets, uint32_t count, ASCSIM_SITE) {
    ascsim::gatherAt(dst, src, offsets, ascsim::firstElements(true, count), ascsim::blocksPerRepeat,
                     {"asc_gather", site});
}
template <class T>
void asc_gather(T* dst, const T* src, const uint32_t* offsets, uint16_t dstRepeat, uint8_t repeat, ASCSIM_SITE) {
    ascsim::gatherAt(dst, src, offsets, ascsim::repeated(repeat), dstRepeat, {"asc_gather", site});
}

template <class T>
void asc_gather_datablock(T* dst, const T* src, const uint32_t* offsets, uint16_t dstRepeat, uint8_t dstBlock,
                          uint8_t repeat, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(asc_gather_datablock, T, u16 | u32);
    ascsim::PointerCall call({"asc_gather_datablock", site}, ascsim::repeated(repeat));
    call.to(dst, {dstBlock, dstRepeat}).from(src, {}).with(offsets, {});
    ascsim::gatherBlocks(call.dst, *call.src0.view, *call.src1.view, repeat, call.call);
}

template <class T>
void asc_reduce(T* dst, const T* src0, const T* src1, uint32_t count, ASCSIM_SITE) {
    ascsim::compressAt(dst, src0, src1, 1, {}, 0, 0, count, {"asc_reduce", site});
}
template <class T>
void asc_reduce(T* dst, const T* src0, const T* src1, uint16_t repeat, uint8_t src0Block, uint8_t pattern,
                uint16_t src0Repeat, uint8_t src1Repeat, ASCSIM_SITE) {
    vreducev2(dst, src0, src1, repeat, src0Block, pattern, src0Repeat, src1Repeat, site);
}

template <class T>
void asc_transpose(T* dst, const T* src, ASCSIM_SITE) {
    vtranspose(dst, src, site);
}

inline void asc_set_va_reg(ub_addr8_t which, const void* addresses) { set_va_reg_sb(which, addresses); }
inline void asc_transto5hd_b8(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstRepeat, uint16_t srcRepeat,
                              bool dstHigh, bool srcHigh, ASCSIM_SITE) {
    scatter_vnchwconv_b8(dst, src, repeat, dstRepeat, srcRepeat, dstHigh, srcHigh, site);
}
inline void asc_transto5hd_b16(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstRepeat, uint16_t srcRepeat,
                               ASCSIM_SITE) {
    scatter_vnchwconv_b16(dst, src, repeat, dstRepeat, srcRepeat, site);
}
inline void asc_transto5hd_b32(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstRepeat, uint16_t srcRepeat,
                               ASCSIM_SITE) {
    scatter_vnchwconv_b32(dst, src, repeat, dstRepeat, srcRepeat, site);
}

constexpr uint32_t ASC_C_API_MRGSORT_ELEMENT_LEN = ascsim::mergedLists;

template <class T>
void asc_bitsort(T* dst, const T* values, const uint32_t* indices, int32_t repeat, ASCSIM_SITE) {
    const auto at = [&](const void* pointer) { return ascsim::inUb(pointer, {"asc_bitsort", site}); };
    AscendC::Sort32(AscendC::LocalTensor<T>(at(dst)), AscendC::LocalTensor<T>(at(values)),
                    AscendC::LocalTensor<uint32_t>(at(indices)), repeat, site);
}

template <class T>
void asc_mrgsort4(T* dst, T* const* lists, uint8_t repeat, uint16_t length0, uint16_t length1, uint16_t length2,
                  uint16_t length3, bool stopsWhenExhausted, uint8_t validBits, ASCSIM_SITE) {
    const auto at = [&](const T* pointer) {
        return AscendC::LocalTensor<T>(ascsim::inUb(pointer, {"asc_mrgsort4", site}));
    };
    const auto list = [&](int index) { return at((validBits >> index & 1) != 0 ? lists[index] : nullptr); };
    const uint16_t lengths[] = {length0, length1, length2, length3};
    AscendC::MrgSort<T>(at(dst), {list(0), list(1), list(2), list(3)}, {lengths, stopsWhenExhausted, validBits, repeat},
                        site);
}
inline void asc_get_vms4_sr(uint16_t* counts, ASCSIM_SITE) {
    AscendC::GetMrgSortResult(counts[0], counts[1], counts[2], counts[3], site);
}

ASCSIM_SYNC_TWIN(asc_bitsort)
ASCSIM_SYNC_TWIN(asc_mrgsort4)
ASCSIM_SYNC_TWIN(asc_duplicate)
ASCSIM_SYNC_TWIN(asc_brcb)
ASCSIM_SYNC_TWIN(asc_gather)
ASCSIM_SYNC_TWIN(asc_gather_datablock)
ASCSIM_SYNC_TWIN(asc_reduce)
ASCSIM_SYNC_TWIN(asc_transpose)
ASCSIM_SYNC_TWIN(asc_transto5hd_b8)
ASCSIM_SYNC_TWIN(asc_transto5hd_b16)
ASCSIM_SYNC_TWIN(asc_transto5hd_b32)
