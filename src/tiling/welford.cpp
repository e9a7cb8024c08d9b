#include "ascsim/abi/welford.h"

#include <algorithm>

#include "adv_api/normalization/welford_tiling.h"
#include "tiling/arguments.h"

namespace AscendC {

void GetWelfordUpdateMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSizeT, uint32_t /*typeSizeU*/,
                                   bool isReuseSource, bool /*isInplace*/, uint32_t& maxValue, uint32_t& minValue) {
    if (!ascsim::checkRank(srcShape, 2, __func__)) return;
    ascsim::checkFloatSize(typeSizeT, __func__);
    minValue = ascsim::welfordUpdateMinTemp(typeSizeT, isReuseSource);
    maxValue = minValue * ascsim::ceilDiv(ascsim::elementCount(srcShape), 64);
}

void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, bool /*isReuseSource*/,
                                     uint32_t& maxValue, uint32_t& minValue) {
    const uint32_t length = ascsim::elementCount(srcShape);
    if (!ascsim::checkRank(srcShape, 1, __func__) ||
        !ascsim::checkArgument(length != 0 && length % 8 == 0, __func__,
                               "abLength is {}, and must be a positive multiple of 8", length))
        return;
    minValue = ascsim::welfordFinalizeMinTemp;
    maxValue = 512 + 8 * std::max(length, 64U);
}

}  // namespace AscendC
