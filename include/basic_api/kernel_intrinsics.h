// Bare intrinsics for synchronisation, registers and copies, and the internal helpers that kernels call.
#pragma once

#include "ascsim/pointer_forms.h"
#include "basic_api/kernel_operator_data_copy_intf.h"
#include "basic_api/kernel_operator_scalar_intf.h"
#include "basic_api/kernel_operator_sys_var_intf.h"

namespace ascsim {

inline CopyEnd ubEnd(const void* pointer, const Call& call) { return {nullptr, inUb(pointer, call), false}; }
inline CopyEnd gmEnd(const void* pointer, const Call& /*call*/) {
    return {static_cast<uint8_t*>(const_cast<void*>(pointer)), {}, true};
}

// The pointer's own type if it has the width that the call's name gives.
template <class T>
constexpr Type typeOfWidth(Type named) {
    return typeOf<T> != Type::Other && bitsOf(typeOf<T>) == bitsOf(named) ? typeOf<T> : named;
}

}  // namespace ascsim

namespace ascsim::builtins {

enum mem_dsb_t : int { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };
enum cache_line_t : int { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t : int { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

inline void pipe_barrier(pipe_t pipe, ASCSIM_SITE) { pipeBarrier(pipeOf(pipe), {"pipe_barrier", site}); }
inline void set_flag(pipe_t from, pipe_t to, int32_t id, ASCSIM_SITE) {
    setFlag({pipeOf(from), pipeOf(to)}, id, {"set_flag", site});
}
inline void wait_flag(pipe_t from, pipe_t to, int32_t id, ASCSIM_SITE) {
    waitFlag({pipeOf(from), pipeOf(to)}, id, {"wait_flag", site});
}
inline void dsb(mem_dsb_t /*memory*/, ASCSIM_SITE) { pipeBarrier(Pipe::All, {"dsb", site}); }
// The mode is in bits 4 and 5 of the message, and the flag in bits 8 to 11.
inline void ffts_cross_core_sync(pipe_t pipe, uint64_t message, ASCSIM_SITE) {
    crossCoreSet(message >> 4 & 3, pipeOf(pipe), message >> 8 & 15, {"ffts_cross_core_sync", site});
}
inline void wait_flag_dev(int64_t id, ASCSIM_SITE) {
    crossCoreWait(static_cast<uint16_t>(id), {"wait_flag_dev", site});
}
inline void set_ffts_base_addr(uint64_t address) { AscendC::SetSyncBaseAddr(address); }
[[noreturn]] inline void trap(ASCSIM_SITE) { failAssertion("the kernel trapped", {"trap", site}); }

inline int64_t get_block_idx() { return coreIdentity().block; }
inline int64_t get_block_num() { return AscendC::GetBlockNum(); }
inline int64_t get_subblockid() { return AscendC::GetSubBlockIdx(); }
inline int64_t get_subblockdim() { return AscendC::GetSubBlockNum(); }
inline int64_t get_ctrl() { return static_cast<int64_t>(controlRegister()); }
inline void set_ctrl(uint64_t value, ASCSIM_SITE) { setControlRegister(value, {"set_ctrl", site}); }
// The address of an offset in UB.
inline uint64_t get_imm(uint64_t offset) {
    return reinterpret_cast<uint64_t>(exposeLocal(wholeMemory({Memory::UB, 0}))) + offset;
}

constexpr uint64_t sbitset0(uint64_t bits, int64_t index) { return bits & ~(uint64_t{1} << (index & 63)); }
constexpr uint64_t sbitset1(uint64_t bits, int64_t index) { return bits | uint64_t{1} << (index & 63); }
constexpr int64_t clz(uint64_t value) { return AscendC::CountLeadingZero(value); }

inline void dcci(const void* address, uint64_t extent, uint64_t target = CACHELINE_OUT) {
    if (target != CACHELINE_UB) cleanAndInvalidate(extent == SINGLE_CACHE_LINE ? address : nullptr);
}
// A hint that changes no result.
inline void icache_preload(int64_t /*length*/) {}

inline void set_mask_count(ASCSIM_SITE) { setMaskMode(true, {"set_mask_count", site}); }
inline void set_mask_norm(ASCSIM_SITE) { setMaskMode(false, {"set_mask_norm", site}); }
inline void set_vector_mask(uint64_t high, uint64_t low) { setMaskValue(high, low, maskCount() >= 0); }
inline void set_atomic_none() { setAtomicOp(AtomicOp::None, {}); }
inline void set_mov_pad_val(uint64_t bits) { setPadValue(bits); }

#define ASCSIM_BURST_COPY(name, dstEnd, srcEnd)                                                                      \
    inline void name(void* dst, const void* src, uint8_t /*sid*/, uint16_t bursts, uint16_t length, uint16_t srcGap, \
                     uint16_t dstGap, ASCSIM_SITE) {                                                                 \
        const Call call{#name, site};                                                                                \
        copyStrided(dstEnd(dst, call), srcEnd(src, call), Type::Other, {bursts, length, srcGap, dstGap}, call);      \
    }
ASCSIM_BURST_COPY(copy_gm_to_ubuf, ubEnd, gmEnd)
ASCSIM_BURST_COPY(copy_ubuf_to_gm, gmEnd, ubEnd)
ASCSIM_BURST_COPY(copy_ubuf_to_ubuf, ubEnd, ubEnd)
#undef ASCSIM_BURST_COPY

#define ASCSIM_EXACT_COPIES(bits)                                                                                    \
    template <class T>                                                                                               \
    void copy_gm_to_ubuf_align_b##bits(void* dst, const T* src, uint8_t /*sid*/, uint16_t bursts, uint32_t length,   \
                                       uint8_t left, uint8_t right, uint32_t srcGap, uint32_t dstGap, ASCSIM_SITE) { \
        const Call call{"copy_gm_to_ubuf_align_b" #bits, site};                                                      \
        copyInPadded(inUb(dst, call), gmEnd(src, call).global, typeOfWidth<T>(Type::U##bits),                        \
                     {bursts, length, srcGap, dstGap}, {false, left, right, 0}, call);                               \
    }                                                                                                                \
    template <class T>                                                                                               \
    void copy_ubuf_to_gm_align_b##bits(T* dst, const void* src, uint8_t /*sid*/, uint16_t bursts, uint32_t length,   \
                                       uint8_t /*left*/, uint8_t /*right*/, uint32_t srcGap, uint32_t dstGap,        \
                                       ASCSIM_SITE) {                                                                \
        const Call call{"copy_ubuf_to_gm_align_b" #bits, site};                                                      \
        copyOutExact(gmEnd(dst, call).global, inUb(src, call), typeOfWidth<T>(Type::U##bits),                        \
                     {bursts, length, srcGap, dstGap}, call);                                                        \
    }
ASCSIM_EXACT_COPIES(8)
ASCSIM_EXACT_COPIES(16)
ASCSIM_EXACT_COPIES(32)
#undef ASCSIM_EXACT_COPIES

}  // namespace ascsim::builtins

#ifndef PRELOAD
#define PRELOAD(length) ::AscendC::ICachePreLoad(length)
#endif

namespace ascsim::helpers {

// It only keeps the compiler from moving accesses across it.
inline void Barrier() { asm volatile("" ::: "memory"); }

}  // namespace ascsim::helpers

namespace AscendC {

template <class T>
void DataCopyGM2UBImpl(T* dst, const T* src, const DataCopyParams& bursts, ASCSIM_SITE) {
    const ascsim::Call call{"DataCopyGM2UBImpl", site};
    ascsim::copyStrided(ascsim::ubEnd(dst, call), ascsim::gmEnd(src, call), ascsim::typeOf<T>, ascsim::burstsOf(bursts),
                        call);
}
template <class T>
void DataCopyUB2GMImpl(T* dst, const T* src, const DataCopyParams& bursts, ASCSIM_SITE) {
    const ascsim::Call call{"DataCopyUB2GMImpl", site};
    ascsim::copyStrided(ascsim::gmEnd(dst, call), ascsim::ubEnd(src, call), ascsim::typeOf<T>, ascsim::burstsOf(bursts),
                        call);
}
template <class T, class Bursts = DataCopyExtParams, class Padding = DataCopyPadExtParams<T>>
void DataCopyPadGm2UBImpl(T* dst, const T* src, const Bursts& bursts, const Padding& padding, ASCSIM_SITE) {
    const ascsim::Call call{"DataCopyPadGm2UBImpl", site};
    ascsim::copyInPadded(ascsim::inUb(dst, call), ascsim::gmEnd(src, call).global, ascsim::typeOf<T>,
                         ascsim::burstsOf(bursts), ascsim::paddingOf<T>(padding), call);
}
template <class T, class Bursts = DataCopyExtParams>
void DataCopyPadUB2GMImpl(T* dst, const T* src, const Bursts& bursts, ASCSIM_SITE) {
    const ascsim::Call call{"DataCopyPadUB2GMImpl", site};
    ascsim::copyOutExact(ascsim::gmEnd(dst, call).global, ascsim::inUb(src, call), ascsim::typeOf<T>,
                         ascsim::burstsOf(bursts), call);
}

class AscendCUtils {
public:
    template <class T, bool isSetMask = true>
    static void SetMask(uint64_t high, uint64_t low) {
        if (isSetMask) set_vector_mask(high, low);
    }
    template <class T, bool isSetMask = true>
    static void SetMask(int32_t lanes, ASCSIM_SITE) {
        if (isSetMask) SetVectorMask<T>(lanes, site);
    }
    template <class T = void>
    static void SetMaskCount(ASCSIM_SITE) {
        AscendC::SetMaskCount(site);
    }
    template <class T = void>
    static void SetMaskNorm(ASCSIM_SITE) {
        AscendC::SetMaskNorm(site);
    }
    static void ResetMask() { AscendC::ResetMask(); }

    // 1 keeps infinities, and 0 saturates.
    static void SetOverflow(uint64_t mode, ASCSIM_SITE) { SetCtrlSpr<48, 48>(static_cast<int64_t>(mode), site); }
    static int64_t GetRsvdCnt() { return ascsim::lastKeptCount(); }
    static constexpr int32_t GetBitSize(int32_t bytes) { return bytes * 8; }
    static constexpr int32_t GetC0Size() { return DEFAULT_C0_SIZE; }
    static constexpr int32_t GetC0Count(int32_t elementBytes) { return DEFAULT_C0_SIZE / elementBytes; }
};

}  // namespace AscendC
