// Filling GM.
#pragma once

#include "basic_api/kernel_tensor.h"

namespace AscendC {

#define ASCSIM_FILL_GLOBAL(name, valueParameter)                                                              \
    template <class T>                                                                                        \
    void name(const GlobalTensor<T>& dst, uint64_t size, valueParameter, ASCSIM_SITE) {                       \
        ASCSIM_REQUIRE_TYPE(name, T, floats | bf16 | i16 | u16 | i32 | u32);                                  \
        ascsim::fillGlobal(dst.bytesAt(), ascsim::typeOf<T>, size, ascsim::scalarBits(value), {#name, site}); \
    }
ASCSIM_FILL_GLOBAL(Fill, PrimT<T> value)
ASCSIM_FILL_GLOBAL(InitGlobalMemory, PrimT<T> value)
ASCSIM_FILL_GLOBAL(InitOutput, PrimT<T> value = 0)
#undef ASCSIM_FILL_GLOBAL

}  // namespace AscendC
