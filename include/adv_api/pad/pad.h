// Pad and UnPad.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/transform.h"

namespace AscendC {

#define ASCSIM_PAD(name, TEMP, temp)                                                                           \
    template <class T>                                                                                         \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const name##Params& parameters,            \
              TEMP() const name##Tiling& tiling, ASCSIM_SITE) {                                                \
        ASCSIM_REQUIRE_TYPE(name, T, floats | i16 | u16 | i32 | u32);                                          \
        ascsim::run##name({&dst.view, &src.view, temp, ascsim::typeOf<T>}, parameters, tiling, {#name, site}); \
    }
#define ASCSIM_PADS(TEMP, temp) ASCSIM_PAD(Pad, TEMP, temp) ASCSIM_PAD(UnPad, TEMP, temp)
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_PADS)
#undef ASCSIM_PADS
#undef ASCSIM_PAD

}  // namespace AscendC
