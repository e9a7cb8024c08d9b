// Bare intrinsics for vector instructions.
#pragma once

#include "basic_api/kernel_intrinsics.h"

namespace ascsim {

// Eight block addresses in each. A transpose reads a register and the one after it.
inline __BLOCK_LOCAL__ uint64_t addressRegisters[9 * 8];

inline void transposeByRegisters(int dst, int src, Type type, uint8_t repeat, BlockList to, BlockList from,
                                 const Call& call) {
    resolveBlockList(to, &addressRegisters[(dst & 7) * 8], call);
    resolveBlockList(from, &addressRegisters[(src & 7) * 8], call);
    transposeBlockLists(to, from, type, repeat, call);
}

template <class T>
void duplicateFirst(T* dst, Element<T> value, int64_t count, const Call& call) {
    Elementwise<VectorOp::Duplicate>::run<T, T>(
        PointerCall(call, firstElements(true, count), scalarBits(value)).to(dst, {}));
}

}  // namespace ascsim

namespace ascsim::builtins {

#define ASCSIM_BARE_OP(cName, name, form, op) ASCSIM_STRIDED_##form(name, Elementwise<VectorOp::op>)
ASCSIM_POINTER_OPS(ASCSIM_BARE_OP)
#undef ASCSIM_BARE_OP

#define ASCSIM_BARE_ROUNDING(cName, name, ...) ASCSIM_STRIDED_UNARY(name, __VA_ARGS__)
#define ASCSIM_BARE_CAST(cName, name, from, to, suffixes) \
    ASCSIM_ROUNDINGS_##suffixes(ASCSIM_BARE_ROUNDING, cName, name, from, to)
ASCSIM_POINTER_CASTS(ASCSIM_BARE_CAST)
ASCSIM_ROUNDING(ASCSIM_BARE_ROUNDING, , vconv_f322f16o, F32, F16, Odd)
#undef ASCSIM_BARE_CAST
#undef ASCSIM_BARE_ROUNDING

#define ASCSIM_BARE_COMPARISON(suffix, comparison)                                \
    ASCSIM_STRIDED_TO_REGISTER(vcmp_##suffix, ComparesBy<Comparison::comparison>) \
    ASCSIM_STRIDED_BINARY(vcmpv_##suffix, ComparesBy<Comparison::comparison>)     \
    ASCSIM_STRIDED_SCALAR(vcmpvs_##suffix, ComparesBy<Comparison::comparison>)
ASCSIM_POINTER_COMPARISONS(ASCSIM_BARE_COMPARISON)
#undef ASCSIM_BARE_COMPARISON

inline void set_cmpmask(const void* src, ASCSIM_SITE) {
    loadCompareMask(inUb(src, {"set_cmpmask", site}), {"set_cmpmask", site});
}
inline void get_cmpmask(void* dst, ASCSIM_SITE) {
    storeCompareMask(inUb(dst, {"get_cmpmask", site}), {"get_cmpmask", site});
}

// In mode 1, src1 points at the bits.
template <class T>
void vsel(T* dst, const T* src0, const void* src1, ASCSIM_BINARY_STRIDES, uint8_t mode = 0, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Select, T, floats);
    PointerCall call({"vsel", site}, repeated(repeat));
    call.to(dst, {dstBlock, dstRepeat}).from(src0, {src0Block, src0Repeat});
    const LocalRef bits = inUb(src1, call.call);
    const bool withScalar = static_cast<SelectMode>(mode) == SelectMode::TensorScalar;
    if (!withScalar) call.with(static_cast<const T*>(src1), {src1Block, src1Repeat});
    selectByRegister(static_cast<SelectMode>(mode), call, withScalar ? &bits : nullptr);
}

template <class T>
void vector_dup(T* dst, Element<T> value, uint8_t repeat, uint16_t dstBlock, uint16_t /*srcBlock*/, uint16_t dstRepeat,
                uint16_t /*srcRepeat*/, ASCSIM_SITE) {
    Elementwise<VectorOp::Duplicate>::run<T, T>(
        PointerCall({"vector_dup", site}, repeated(repeat), scalarBits(value)).to(dst, {dstBlock, dstRepeat}));
}

// Not in the manual, but operators call it.
template <class T>
void DuplicateImpl(T* dst, Element<T> value, int32_t count, ASCSIM_SITE) {
    duplicateFirst(dst, value, count, {"DuplicateImpl", site});
}

enum Order_t : int { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };

#define ASCSIM_BARE_EXTREME(name, op)                                                                              \
    template <class T>                                                                                             \
    void name(T* dst, const T* src, uint8_t repeat, uint16_t dstRepeat, uint16_t srcBlock, uint16_t srcRepeat,     \
              Order_t order, ASCSIM_SITE) {                                                                        \
        Reduces<ReduceScope::Repeat, ReduceOp::op>::run<T, T>(                                                     \
            PointerCall({#name, site}, repeated(repeat)).to(dst, {1, dstRepeat}).from(src, {srcBlock, srcRepeat}), \
            static_cast<ReduceOutput>(order));                                                                     \
    }
ASCSIM_BARE_EXTREME(vcmax, Max)
ASCSIM_BARE_EXTREME(vcmin, Min)
#undef ASCSIM_BARE_EXTREME

ASCSIM_STRIDED_REDUCTION(vcadd, Reduces<ReduceScope::Repeat, ReduceOp::Sum>)
ASCSIM_STRIDED_REDUCTION(vcpadd, Reduces<ReduceScope::Pair, ReduceOp::Sum>)
ASCSIM_STRIDED_REDUCTION(vcgadd, Reduces<ReduceScope::Block, ReduceOp::Sum>)
ASCSIM_STRIDED_REDUCTION(vcgmax, Reduces<ReduceScope::Block, ReduceOp::Max>)
ASCSIM_STRIDED_REDUCTION(vcgmin, Reduces<ReduceScope::Block, ReduceOp::Min>)

template <class T>
void vcadd(T* dst, const T* src, uint8_t repeat, uint16_t dstRepeat, uint16_t srcBlock, uint16_t srcRepeat,
           bool accumulate, ASCSIM_SITE) {
    if (accumulate) failUnsupported("summing into the register alone", {"vcadd", site});
    vcadd(dst, src, repeat, dstRepeat, srcBlock, srcRepeat, site);
}

inline int64_t get_acc_val(ASCSIM_SITE) { return static_cast<int64_t>(lastSum({"get_acc_val", site})); }
inline int64_t get_max_min_cnt(ASCSIM_SITE) { return static_cast<int64_t>(lastExtreme({"get_max_min_cnt", site})); }
inline int64_t get_rsvd_cnt() { return lastKeptCount(); }

template <class T>
void vreducev2(T* dst, const T* src0, const void* src1, uint16_t repeat, uint8_t src0Block, uint8_t pattern,
               uint16_t src0Repeat, uint8_t src1Repeat, ASCSIM_SITE) {
    const int64_t count = maskCount();
    compressAt(dst, src0, src1, repeat, {src0Block, src0Repeat}, pattern, src1Repeat, count, {"vreducev2", site});
    // Unlike GatherMask, it leaves the mask as it was.
    if (count < 0) return;
    set_mask_count(site);
    set_vector_mask(0, count);
}

template <class T>
void vgather(T* dst, const uint32_t* offsets, uint64_t table, uint16_t dstRepeat, uint8_t repeat, ASCSIM_SITE) {
    gatherAt(dst, reinterpret_cast<const void*>(table), offsets, repeated(repeat), dstRepeat, {"vgather", site});
}

template <class T>
void vbrcb(T* dst, const T* src, uint16_t dstBlock, uint16_t dstRepeat, uint8_t repeat, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Brcb, T, floats | bf16 | i16 | u16 | i32 | u32);
    PointerCall call({"vbrcb", site}, repeated(repeat));
    broadcastToBlocks(call.to(dst, {dstBlock, dstRepeat}).dst, inUb(src, call.call), repeat, call.call);
}

template <class T>
void vtranspose(T* dst, const T* src, ASCSIM_SITE) {
    static_assert(sizeof(T) == 2, "vtranspose: Atlas A2 supports only 16-bit types");
    const Call call{"vtranspose", site};
    transposeSquare(inUb(dst, call), inUb(src, call), call);
}

enum ub_addr8_t : int { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

// The list holds pointers or 64-bit integers.
inline void set_va_reg_sb(ub_addr8_t which, const void* addresses) {
    __builtin_memcpy(&addressRegisters[(which & 7) * 8], addresses, 8 * sizeof(uint64_t));
}
inline void scatter_vnchwconv_b8(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstRepeat, uint16_t srcRepeat,
                                 bool dstHigh, bool srcHigh, ASCSIM_SITE) {
    transposeByRegisters(dst, src, Type::U8, repeat, {{}, dstRepeat, dstHigh}, {{}, srcRepeat, srcHigh},
                         {"scatter_vnchwconv_b8", site});
}
#define ASCSIM_BARE_TRANSPOSE(bits)                                                                           \
    inline void scatter_vnchwconv_b##bits(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstRepeat, \
                                          uint16_t srcRepeat, ASCSIM_SITE) {                                  \
        transposeByRegisters(dst, src, Type::U##bits, repeat, {{}, dstRepeat, false}, {{}, srcRepeat, false}, \
                             {"scatter_vnchwconv_b" #bits, site});                                            \
    }
ASCSIM_BARE_TRANSPOSE(16)
ASCSIM_BARE_TRANSPOSE(32)
#undef ASCSIM_BARE_TRANSPOSE

}  // namespace ascsim::builtins
