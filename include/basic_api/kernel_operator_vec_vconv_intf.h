// Cast.
#pragma once

#include "ascsim/abi/cast.h"
#include "basic_api/kernel_operator_vec_mask_intf.h"

namespace AscendC {

enum class RoundMode : uint8_t {
    CAST_NONE,
    CAST_RINT,
    CAST_FLOOR,
    CAST_CEIL,
    CAST_ROUND,
    CAST_TRUNC,
    CAST_ODD,
    CAST_HYBRID
};

// Kernels guard a conversion with a plain `if` on their types, so a pair that the chip lacks is refused when it runs.
template <class T, class U>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode mode, uint32_t count, ASCSIM_SITE) {
    ascsim::runCast(static_cast<ascsim::Rounding>(mode),
                    ascsim::vectorCall({"Cast", site}, ascsim::firstElements(true, count), dst, src));
}

template <class T, class U, bool isSetMask = true>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode mode, ascsim::Mask mask, uint8_t repeatTime,
          const UnaryRepeatParams& strides, ASCSIM_SITE) {
    ascsim::runCast(static_cast<ascsim::Rounding>(mode),
                    ascsim::vectorCall({"Cast", site}, mask.extent(isSetMask, repeatTime), dst, src, strides));
}

inline void SetDeqScale(half scale) { ascsim::setDeqScale(static_cast<float>(scale)); }

}  // namespace AscendC
