// Arange.
#pragma once

#include "ascsim/abi/transform.h"
#include "basic_api/kernel_tensor.h"

namespace AscendC {

#define ASCSIM_ARANGE(name)                                                                                           \
    template <class T>                                                                                                \
    void name(const LocalTensor<T>& dst, PrimT<T> firstValue, PrimT<T> diffValue, int32_t count, ASCSIM_SITE) {       \
        ASCSIM_REQUIRE_TYPE(name, T, floats | i16 | i32);                                                             \
        ascsim::runArange(dst.view, ascsim::typeOf<T>, ascsim::scalarBits(firstValue), ascsim::scalarBits(diffValue), \
                          count, {#name, site});                                                                      \
    }
ASCSIM_ARANGE(Arange)
ASCSIM_ARANGE(ArithProgression)
#undef ASCSIM_ARANGE

}  // namespace AscendC
