// The keywords and predefined macros of Ascend C. Address spaces mean nothing on a CPU.
#pragma once

#ifndef __NPU_ARCH__
#define __NPU_ARCH__ 2201
#endif
#ifndef __CCE_AICORE__
#define __CCE_AICORE__ 220
#endif

#define __global__
#ifndef __aicore__
#define __aicore__
#endif
#define __host__
#define __host_aicore__
#define __vector__
#define __cube__
#define __mix__(cubes, vectors)
#define __schedmode__(mode)
#define __callee__
#define __kfc_workspace__

#define __gm__
#define __ubuf__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__

#ifndef __forceinline__
#define __forceinline__ inline
#endif
#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#endif
#ifndef unlikely
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif
// The library finds these variables by the tag, and gives each core its own values.
#define __BLOCK_LOCAL__ __attribute__((abi_tag("ascsim_block_local"))) thread_local

#ifndef GM_ADDR
#define GM_ADDR __gm__ uint8_t*
#endif

#ifndef ASCSIM_AUTO_SYNC
#define ASCSIM_AUTO_SYNC 1
#endif
// The compiler inserts no synchronisation in a file that uses only the C API, whose header changes this.
#define ASCSIM_SYNC_INSERTED (ASCSIM_AUTO_SYNC != 0 && ASCSIM_TENSOR_API)
#define ASCSIM_TENSOR_API true
