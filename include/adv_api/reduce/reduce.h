// The high-level ReduceSum.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/axis_reduce.h"

namespace AscendC {

// A names an axis that stays, R one that is reduced.
namespace Pattern::Reduce {
struct AR {};
struct RA {};
}  // namespace Pattern::Reduce

#define ASCSIM_REDUCE_SUM(TEMP, temp)                                                                   \
    template <class T, class Axes, bool isReuseSource = false>                                          \
    void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, TEMP() const uint32_t shape[], \
                   bool srcInnerPad, ASCSIM_SITE) {                                                     \
        ASCSIM_REQUIRE_TYPE(ReduceSum, T, f32);                                                         \
        constexpr bool alongRows = std::is_same_v<Axes, Pattern::Reduce::AR>;                           \
        static_assert(alongRows || std::is_same_v<Axes, Pattern::Reduce::RA>,                           \
                      "ReduceSum: the pattern must be AR or RA");                                       \
        ascsim::runAxisSum({{"ReduceSum", site},                                                        \
                            {shape[0], shape[1], alongRows, isReuseSource},                             \
                            srcInnerPad,                                                                \
                            &dst.view,                                                                  \
                            &src.view,                                                                  \
                            temp});                                                                     \
    }
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_REDUCE_SUM)
#undef ASCSIM_REDUCE_SUM

}  // namespace AscendC
