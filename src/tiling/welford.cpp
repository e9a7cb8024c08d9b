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
    maxValue = ascsim::welfordUpdateMaxTemp(typeSizeT, isReuseSource, ascsim::elementCount(srcShape));
}

void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, bool /*isReuseSource*/,
                                     uint32_t& maxValue, uint32_t& minValue) {
    const uint32_t length = ascsim::elementCount(srcShape);
    if (!ascsim::checkRank(srcShape, 1, __func__) ||
        !ascsim::checkArgument(length != 0 && length % 8 == 0, __func__,
                               "abLength is {}, and must be a positive multiple of 8", length))
        return;
    minValue = ascsim::welfordFinalizeMinTemp;
    maxValue = ascsim::welfordFinalizeMaxTemp(length);
}

}  // namespace AscendC
