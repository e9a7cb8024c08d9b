// TopK.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/topk.h"

namespace AscendC {

struct TopKInfo {
    int32_t outter = 1;
    int32_t inner = 0;
    int32_t n = 0;
};

#define ASCSIM_TOPK(TEMP, temp)                                                                             \
    template <class T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false,         \
              TopKMode mode = TopKMode::TOPK_NORMAL>                                                        \
    void TopK(const LocalTensor<T>& values, const LocalTensor<int32_t>& indices, const LocalTensor<T>& src, \
              const LocalTensor<int32_t>& srcIndices, const LocalTensor<bool>& finished, TEMP() int32_t k,  \
              const TopkTiling& tiling, const TopKInfo& info, bool isLargest = true, ASCSIM_SITE) {         \
        ASCSIM_REQUIRE_TYPE(TopK, T, floats);                                                               \
        ascsim::runTopK({{"TopK", site},                                                                    \
                         {info.outter, info.inner, mode == TopKMode::TOPK_NSMALL, isInitIndex, isLargest},  \
                         ascsim::typeOf<T>,                                                                 \
                         k,                                                                                 \
                         info.n,                                                                            \
                         &values.view,                                                                      \
                         &indices.view,                                                                     \
                         &src.view,                                                                         \
                         &srcIndices.view,                                                                  \
                         isHasfinish ? &finished.view : nullptr,                                            \
                         temp,                                                                              \
                         &tiling});                                                                         \
    }
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_TOPK)
#undef ASCSIM_TOPK

}  // namespace AscendC
