// WelfordUpdate and WelfordFinalize.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/welford.h"

namespace AscendC {

struct WelfordUpdateConfig {
    bool isInplace = false;
};
inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG = {};

struct WelfordFinalizeConfig {
    bool isCorrection = false;
};
inline constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG = {};

#define ASCSIM_WELFORD(TEMP, temp)                                                                                     \
    template <class T, class U, bool isReuseSource = false, const WelfordUpdateConfig& config = WFUPDATE_DEFAULT_CFG>  \
    void WelfordUpdate(const LocalTensor<U>& outMean, const LocalTensor<U>& outVariance, const LocalTensor<U>& inMean, \
                       const LocalTensor<U>& inVariance, const LocalTensor<T>& x,                                      \
                       TEMP() const WelfordUpdateParam& parameters, ASCSIM_SITE) {                                     \
        ASCSIM_REQUIRE_TYPE(WelfordUpdate, T, floats);                                                                 \
        ASCSIM_REQUIRE_TYPE(WelfordUpdate, U, f32);                                                                    \
        ascsim::runWelfordUpdate({&outMean.view, &outVariance.view, &inMean.view, &inVariance.view, &x.view, temp},    \
                                 {ascsim::typeOf<T>, isReuseSource, config.isInplace}, parameters,                     \
                                 {"WelfordUpdate", site});                                                             \
    }                                                                                                                  \
    ASCSIM_WELFORD_FINALIZE(ASCSIM_NO_TEMP_PARAMETER, nullptr, TEMP, temp)                                             \
    ASCSIM_WELFORD_FINALIZE(ASCSIM_COUNTS_PARAMETER, &counts.view, TEMP, temp)

#define ASCSIM_COUNTS_PARAMETER() const LocalTensor<int32_t>&counts,
#define ASCSIM_WELFORD_FINALIZE(COUNTS, weights, TEMP, temp)                                                          \
    template <bool isReuseSource = false, const WelfordFinalizeConfig& config = WFFINALIZE_DEFAULT_CFG>               \
    void WelfordFinalize(const LocalTensor<float>& outMean, const LocalTensor<float>& outVariance,                    \
                         const LocalTensor<float>& inMean, const LocalTensor<float>& inVariance,                      \
                         COUNTS() TEMP() const WelfordFinalizePara& parameters, ASCSIM_SITE) {                        \
        static_assert(!config.isCorrection, "WelfordFinalize: Atlas A2 does not support isCorrection");               \
        ascsim::runWelfordFinalize({&outMean.view, &outVariance.view, &inMean.view, &inVariance.view, weights, temp}, \
                                   parameters, {"WelfordFinalize", site});                                            \
    }
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_WELFORD)
#undef ASCSIM_WELFORD_FINALIZE
#undef ASCSIM_COUNTS_PARAMETER
#undef ASCSIM_WELFORD

}  // namespace AscendC
