// The C API: synchronisation, system variables, scalar instructions, atomics and copies.
#pragma once

#include "basic_api/kernel_intrinsics.h"
#include "basic_api/kernel_operator_set_atomic_intf.h"

// The form of a call that then waits for every pipe. `arguments` is in parentheses and ends with `site`.
#define ASCSIM_THEN_SYNC(name, arguments) \
    name arguments;                       \
    ::ascsim::pipeBarrier(::ascsim::Pipe::All, {#name "_sync", site})

inline void asc_init() { AscendC::InitSocState(); }

inline void asc_sync_pipe(pipe_t pipe, ASCSIM_SITE) { pipe_barrier(pipe, site); }
inline void asc_sync(ASCSIM_SITE) { pipe_barrier(PIPE_ALL, site); }
inline void asc_sync_vec(ASCSIM_SITE) { pipe_barrier(PIPE_ALL, site); }
inline void asc_sync_data_barrier(mem_dsb_t memory, ASCSIM_SITE) { dsb(memory, site); }
inline void asc_sync_notify(pipe_t from, pipe_t to, int32_t id, ASCSIM_SITE) { set_flag(from, to, id, site); }
inline void asc_sync_wait(pipe_t from, pipe_t to, int32_t id, ASCSIM_SITE) { wait_flag(from, to, id, site); }

#define ASCSIM_AWAIT_PIPE(name, pipe)           \
    inline void name(int32_t id, ASCSIM_SITE) { \
        set_flag(pipe, PIPE_S, id, site);       \
        wait_flag(pipe, PIPE_S, id, site);      \
    }
ASCSIM_AWAIT_PIPE(asc_sync_mte2, PIPE_MTE2)
ASCSIM_AWAIT_PIPE(asc_sync_mte3, PIPE_MTE3)
#undef ASCSIM_AWAIT_PIPE

#define ASCSIM_CROSS_CORE(scope, mode)                                                              \
    inline void asc_sync_##scope##_arrive(pipe_t pipe, uint16_t id, ASCSIM_SITE) {                  \
        ascsim::crossCoreSet(mode, ascsim::pipeOf(pipe), id, {"asc_sync_" #scope "_arrive", site}); \
    }                                                                                               \
    inline void asc_sync_##scope##_wait(pipe_t /*pipe*/, uint16_t id, ASCSIM_SITE) {                \
        ascsim::crossCoreWait(id, {"asc_sync_" #scope "_wait", site});                              \
    }
ASCSIM_CROSS_CORE(inter, 0)
ASCSIM_CROSS_CORE(subblock, 1)
ASCSIM_CROSS_CORE(block, 2)
#undef ASCSIM_CROSS_CORE

inline int64_t asc_get_block_idx() { return get_block_idx(); }
inline int64_t asc_get_block_num() { return get_block_num(); }
inline int64_t asc_get_sub_block_id() { return get_subblockid(); }
inline int64_t asc_get_sub_block_num() { return get_subblockdim(); }
inline void asc_get_arch_ver(uint32_t& version) { AscendC::GetArchVersion(version); }
inline int64_t asc_get_system_cycle() { return AscendC::GetSystemCycle(); }
inline int64_t asc_get_program_counter() { return AscendC::GetProgramCounter(); }
inline uint64_t asc_get_phy_buf_addr(uint64_t offset) { return get_imm(offset); }
inline int64_t asc_get_ctrl() { return get_ctrl(); }
inline void asc_set_ctrl(uint64_t value, ASCSIM_SITE) { set_ctrl(value, site); }
inline int64_t asc_get_ffts_base_addr() { return static_cast<int64_t>(ascsim::systemRegisters().syncBase); }
inline void asc_set_ffts_base_addr(uint64_t address) { set_ffts_base_addr(address); }

constexpr uint64_t asc_clear_nthbit(uint64_t bits, int64_t index) { return sbitset0(bits, index); }
constexpr uint64_t asc_set_nthbit(uint64_t bits, int64_t index) { return sbitset1(bits, index); }
constexpr int64_t asc_clz(uint64_t value) { return AscendC::CountLeadingZero(value); }
constexpr int64_t asc_ffs(uint64_t value) { return AscendC::GetSFFValue<1>(value); }
constexpr int64_t asc_ffz(uint64_t value) { return AscendC::GetSFFValue<0>(value); }
constexpr int64_t asc_popc(uint64_t value) { return AscendC::GetBitCount<1>(value); }
constexpr int64_t asc_zero_bits_cnt(uint64_t value) { return AscendC::GetBitCount<0>(value); }
constexpr int64_t asc_sflbits(int64_t value) { return AscendC::CountBitsCntSameAsSignBit(value); }

inline void asc_dcci_single(const void* address) { dcci(address, SINGLE_CACHE_LINE); }
inline void asc_ub_dcci_single(const void* address) { dcci(address, SINGLE_CACHE_LINE, CACHELINE_UB); }
inline void asc_dcci_entire_all() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ALL); }
inline void asc_dcci_entire_ub() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_UB); }
inline void asc_dcci_entire_out() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_OUT); }
inline void asc_dcci_entire_atomic() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ATOMIC); }
// Preloading changes no result, and is over at once.
inline void asc_datacache_preload(const uint64_t* /*address*/, int64_t /*offset*/) {}
inline void asc_icache_preload(const void* /*address*/, int64_t /*length*/) {}
inline int64_t asc_get_icache_preload_status() { return 0; }

#define ASCSIM_ATOMICS_OF(suffix, T)                                                         \
    inline void asc_set_atomic_add_##suffix(ASCSIM_SITE) { AscendC::SetAtomicAdd<T>(site); } \
    inline void asc_set_atomic_max_##suffix(ASCSIM_SITE) { AscendC::SetAtomicMax<T>(site); } \
    inline void asc_set_atomic_min_##suffix(ASCSIM_SITE) { AscendC::SetAtomicMin<T>(site); }
ASCSIM_ATOMICS_OF(int8, int8_t)
ASCSIM_ATOMICS_OF(int16, int16_t)
ASCSIM_ATOMICS_OF(int, int32_t)
ASCSIM_ATOMICS_OF(bfloat, bfloat16_t)
ASCSIM_ATOMICS_OF(float16, half)
ASCSIM_ATOMICS_OF(float, float)
#undef ASCSIM_ATOMICS_OF
inline void asc_set_atomic_none() { set_atomic_none(); }

union asc_store_atomic_config {
    uint64_t config = 0;
    __extension__ struct {
        uint64_t atomic_type : 3;
        uint64_t atomic_op : 2;
    };
};
// Sums are the only operation.
inline void asc_set_store_atomic_config_v1(uint16_t type, uint16_t /*op*/) {
    ascsim::systemRegisters().storeAtomicType = type & 7;
}
inline void asc_get_store_atomic_config(asc_store_atomic_config& config) {
    config.config = ascsim::systemRegisters().storeAtomicType;
}

#define ASCSIM_BLOCK_COPY(name, intrinsic, dstEnd, srcEnd)                                                           \
    inline void name(void* dst, const void* src, uint16_t bursts, uint16_t length, uint16_t srcGap, uint16_t dstGap, \
                     ASCSIM_SITE) {                                                                                  \
        intrinsic(dst, src, 0, bursts, length, srcGap, dstGap, site);                                                \
    }                                                                                                                \
    inline void name(void* dst, const void* src, uint32_t bytes, ASCSIM_SITE) {                                      \
        const ascsim::Call call{#name, site};                                                                        \
        ascsim::copyCounted(ascsim::dstEnd(dst, call), ascsim::srcEnd(src, call), ascsim::Type::Other, bytes, call); \
    }                                                                                                                \
    inline void name##_sync(void* dst, const void* src, uint32_t bytes, ASCSIM_SITE) {                               \
        ASCSIM_THEN_SYNC(name, (dst, src, bytes, site));                                                             \
    }
ASCSIM_BLOCK_COPY(asc_copy_gm2ub, copy_gm_to_ubuf, ubEnd, gmEnd)
ASCSIM_BLOCK_COPY(asc_copy_ub2gm, copy_ubuf_to_gm, gmEnd, ubEnd)
ASCSIM_BLOCK_COPY(asc_copy_ub2ub, copy_ubuf_to_ubuf, ubEnd, ubEnd)
#undef ASCSIM_BLOCK_COPY

template <class T>
void asc_set_copy_pad_val(T value) {
    set_mov_pad_val(ascsim::scalarBits(value));
}

#define ASCSIM_EXACT_COPY(name, ...)                                                                 \
    template <class T>                                                                               \
    void name(T* dst, const T* src, uint16_t bursts, uint32_t length, [[maybe_unused]] uint8_t left, \
              [[maybe_unused]] uint8_t right, uint32_t srcGap, uint32_t dstGap, ASCSIM_SITE) {       \
        const AscendC::DataCopyExtParams layout(bursts, length, srcGap, dstGap, 0);                  \
        __VA_ARGS__;                                                                                 \
    }                                                                                                \
    template <class T>                                                                               \
    void name(T* dst, const T* src, uint32_t bytes, ASCSIM_SITE) {                                   \
        name(dst, src, 1, bytes, 0, 0, 0, 0, site);                                                  \
    }                                                                                                \
    template <class T>                                                                               \
    void name##_sync(T* dst, const T* src, uint32_t bytes, ASCSIM_SITE) {                            \
        ASCSIM_THEN_SYNC(name, (dst, src, bytes, site));                                             \
    }
ASCSIM_EXACT_COPY(asc_copy_gm2ub_align,
                  AscendC::DataCopyPadGm2UBImpl(dst, src, layout, {false, left, right, T{}}, site))
ASCSIM_EXACT_COPY(asc_copy_ub2gm_align, AscendC::DataCopyPadUB2GMImpl(dst, src, layout, site))
#undef ASCSIM_EXACT_COPY
