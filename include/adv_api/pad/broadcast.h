// Broadcast.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/transform.h"

namespace AscendC {

#define ASCSIM_BROADCAST(name, TEMP, temp)                                                                             \
    template <class T, int32_t dim, int32_t axis, bool isReuseSource = false>                                          \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[],                         \
              const uint32_t srcShape[], TEMP() ASCSIM_SITE) {                                                         \
        ASCSIM_REQUIRE_TYPE(name, T, floats | bf16 | i8 | u8 | i16 | u16 | i32 | u32);                                 \
        static_assert((dim == 1 || dim == 2) && (axis == 0 || axis == 1),                                              \
                      #name ": dim must be 1 or 2, and axis 0 or 1");                                                  \
        ascsim::runBroadcast({&dst.view, &src.view, temp, ascsim::typeOf<T>},                                          \
                             {srcShape[0], dim == 1 ? 1 : srcShape[1], dstShape[0], dim == 1 ? 1 : dstShape[1]}, axis, \
                             {#name, site});                                                                           \
    }
#define ASCSIM_BROADCASTS(TEMP, temp) ASCSIM_BROADCAST(Broadcast, TEMP, temp) ASCSIM_BROADCAST(BroadCast, TEMP, temp)
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_BROADCASTS)
#undef ASCSIM_BROADCASTS
#undef ASCSIM_BROADCAST

}  // namespace AscendC
