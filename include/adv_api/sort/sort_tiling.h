// Sort on the host.
#pragma once

#include "ascsim/abi/sort.h"
#include "graph/tensor.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {

inline uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, uint32_t elemCount,
                               uint32_t /*dataTypeSize*/) {
    return ascsim::sortTempBytes(elemCount);
}

inline uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, uint32_t /*elemCount*/,
                                 uint32_t /*dataTypeSize*/) {
    return 0;
}

// For the Sort of later chips. Programs written for several chips call it anyway, and take 0 to mean none.
inline void GetSortMaxMinTmpSize(const ge::Shape& /*srcShape*/, ge::DataType /*valueType*/, ge::DataType /*indexType*/,
                                 bool /*isReuseSource*/, const SortConfig& /*config*/, uint32_t& maxValue,
                                 uint32_t& minValue) {
    maxValue = minValue = 0;
}

}  // namespace AscendC
