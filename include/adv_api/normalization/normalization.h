// LayerNorm, Normalize, RmsNorm, GroupNorm, DeepNorm, BatchNorm and the gradients of LayerNorm.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/axis_reduce.h"
#include "ascsim/abi/normalisation.h"
#include "ascsim/abi/normalisation_tiling.h"

namespace AscendC {

struct LayerNormConfig {
    bool isNoBeta = false;
    bool isNoGamma = false;
    bool isOnlyOutput = false;
    bool isOutputRstd = true;
};
inline constexpr LayerNormConfig LNCFG_NORM = {};

struct NormalizeConfig {
    ReducePattern reducePattern = ReducePattern::AR;
    int32_t aLength = -1;
    bool isNoBeta = false;
    bool isNoGamma = false;
    bool isOnlyOutput = false;
};
inline constexpr NormalizeConfig NLCFG_NORM = {};
inline constexpr NormalizeConfig NLCFG_NOBETA = {ReducePattern::AR, -1, true, false, false};
inline constexpr NormalizeConfig NLCFG_NOGAMMA = {ReducePattern::AR, -1, false, true, false};
inline constexpr NormalizeConfig NLCFG_NOOPT = {ReducePattern::AR, -1, true, true, false};

struct LayerNormPara {
    uint32_t aLength;
    uint32_t rLength;
    uint32_t rLengthWithPadding;
};

struct NormalizePara {
    uint32_t aLength;
    uint32_t rLength;
    uint32_t rLengthWithPadding;
};

struct LayerNormGradShapeInfo {
    DataFormat dataFormat = DataFormat::ND;
};

}  // namespace AscendC

namespace ascsim {

template <class T, class Weight = T>
constexpr NormForm normForm(NormKind kind, bool reuseSource = false, bool basicBlock = false) {
    static_assert(sizeof(Weight) >= sizeof(T), "gamma and beta must be at least as precise as the input");
    return {kind, typeOf<T>, typeOf<Weight>, reuseSource, basicBlock};
}

template <class Tiling>
constexpr NormShape tiledRows(const Tiling& tiling) {
    return {uint64_t{tiling.bLength} * tiling.sLength, tiling.hLength, tiling.originalHLength};
}

template <class Tensor>
const LocalRef* viewIf(bool used, const Tensor& tensor) {
    return used ? &tensor.view : nullptr;
}

}  // namespace ascsim

namespace AscendC {

// The operands of the three calls that return the mean and the variance in the input's type.
#define ASCSIM_NORM_PARAMETERS                                                                                     \
    const LocalTensor<T>&output, const LocalTensor<T>&mean, const LocalTensor<T>&variance, const LocalTensor<T>&x, \
        const LocalTensor<T>&gamma, const LocalTensor<T>&beta
#define ASCSIM_NORM_OPERANDS {&output.view, &x.view, &gamma.view, &beta.view, &mean.view, &variance.view}

#define ASCSIM_NORMALISATIONS(TEMP, temp)                                                                             \
    template <class T, bool isReuseSource = false>                                                                    \
    void LayerNorm(ASCSIM_NORM_PARAMETERS, TEMP() PrimT<T> epsilon, const LayerNormTiling& tiling, ASCSIM_SITE) {     \
        ASCSIM_REQUIRE_TYPE(LayerNorm, T, floats);                                                                    \
        ascsim::runNorm({{"LayerNorm", site},                                                                         \
                         ascsim::normForm<T>(ascsim::NormKind::Layer, isReuseSource),                                 \
                         ascsim::tiledRows(tiling),                                                                   \
                         temp},                                                                                       \
                        ASCSIM_NORM_OPERANDS, {static_cast<float>(epsilon), tiling.lastDimValueBack});                \
    }                                                                                                                 \
    template <class T, bool isReuseSource = false>                                                                    \
    void GroupNorm(ASCSIM_NORM_PARAMETERS, TEMP() PrimT<T> epsilon, const GroupNormTiling& tiling, ASCSIM_SITE) {     \
        ASCSIM_REQUIRE_TYPE(GroupNorm, T, floats);                                                                    \
        const ascsim::NormShape shape{uint64_t{tiling.n} * tiling.g, tiling.hwAlignSize, tiling.hw, tiling.d,         \
                                      tiling.g};                                                                      \
        ascsim::runNorm(                                                                                              \
            {{"GroupNorm", site}, ascsim::normForm<T>(ascsim::NormKind::Group, isReuseSource), shape, temp},          \
            ASCSIM_NORM_OPERANDS, {static_cast<float>(epsilon), tiling.factor});                                      \
    }                                                                                                                 \
    template <class T, bool isReuseSource = false, bool isBasicBlock = false>                                         \
    void BatchNorm(ASCSIM_NORM_PARAMETERS, TEMP() PrimT<T> epsilon, const BatchNormTiling& tiling, ASCSIM_SITE) {     \
        ASCSIM_REQUIRE_TYPE(BatchNorm, T, floats);                                                                    \
        const ascsim::NormShape shape{tiling.originalBLength, tiling.meanVarSize, tiling.meanVarSize};                \
        ascsim::runNorm(                                                                                              \
            {{"BatchNorm", site}, ascsim::normForm<T>(ascsim::NormKind::Batch, false, isBasicBlock), shape, temp},    \
            ASCSIM_NORM_OPERANDS, {static_cast<float>(epsilon), tiling.firstDimValueBack});                           \
    }                                                                                                                 \
    template <class T, bool isBasicBlock = false>                                                                     \
    void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,                   \
                 TEMP() PrimT<T> epsilon, const RmsNormTiling& tiling, ASCSIM_SITE) {                                 \
        ASCSIM_REQUIRE_TYPE(RmsNorm, T, floats);                                                                      \
        ascsim::runNorm({{"RmsNorm", site},                                                                           \
                         ascsim::normForm<T>(ascsim::NormKind::Rms, false, isBasicBlock),                             \
                         ascsim::tiledRows(tiling),                                                                   \
                         temp},                                                                                       \
                        {&dst.view, &src.view, &gamma.view},                                                          \
                        {static_cast<float>(epsilon), tiling.reciprocalOfHLength});                                   \
    }                                                                                                                 \
    /* The manual names the third operand rstd, but its sample output is the variance. */                             \
    template <class T, bool isReuseSrc = false, bool isBasicBlock = false>                                            \
    void DeepNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,              \
                  const LocalTensor<T>& src, const LocalTensor<T>& gx, const LocalTensor<T>& beta,                    \
                  const LocalTensor<T>& gamma, TEMP() PrimT<T> alpha, PrimT<T> epsilon, const DeepNormTiling& tiling, \
                  ASCSIM_SITE) {                                                                                      \
        ASCSIM_REQUIRE_TYPE(DeepNorm, T, floats);                                                                     \
        ascsim::runNorm(                                                                                              \
            {{"DeepNorm", site},                                                                                      \
             ascsim::normForm<T>(ascsim::NormKind::Deep, isReuseSrc, isBasicBlock),                                   \
             ascsim::tiledRows(tiling),                                                                               \
             temp},                                                                                                   \
            {&dst.view, &src.view, &gamma.view, &beta.view, &mean.view, &variance.view, nullptr, &gx.view},           \
            {static_cast<float>(epsilon), tiling.lastDimValueBack, static_cast<float>(alpha)});                       \
    }
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_NORMALISATIONS)
#undef ASCSIM_NORMALISATIONS
#undef ASCSIM_NORM_OPERANDS
#undef ASCSIM_NORM_PARAMETERS

// These two take their shape at run time, and keep their statistics in float.
#define ASCSIM_REQUIRE_RSTD_FORM(name)    \
    ASCSIM_REQUIRE_TYPE(name, T, floats); \
    ASCSIM_REQUIRE_TYPE(name, U, floats); \
    static_assert(!config.isOnlyOutput, #name ": Atlas A2 does not support isOnlyOutput")
#define ASCSIM_RSTD_OPERANDS \
    &output.view, &x.view, ascsim::viewIf(!config.isNoGamma, gamma), ascsim::viewIf(!config.isNoBeta, beta), &mean.view

#define ASCSIM_RSTD_FORMS(TEMP, temp)                                                                                  \
    template <class U, class T, bool isReuseSource = false, const LayerNormConfig& config = LNCFG_NORM>                \
    void LayerNorm(const LocalTensor<T>& output, const LocalTensor<float>& mean, const LocalTensor<float>& rstd,       \
                   const LocalTensor<T>& x, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,    \
                   TEMP() const LayerNormPara& para, const LayerNormSeparateTiling& tiling, ASCSIM_SITE) {             \
        ASCSIM_REQUIRE_RSTD_FORM(LayerNorm);                                                                           \
        const ascsim::NormShape shape{para.aLength, para.rLengthWithPadding, para.rLength};                            \
        ascsim::runNorm(                                                                                               \
            {{"LayerNorm", site}, ascsim::normForm<T, U>(ascsim::NormKind::LayerRstd), shape, temp, tiling.aLength},   \
            {ASCSIM_RSTD_OPERANDS, ascsim::viewIf(!config.isOutputRstd, rstd),                                         \
             ascsim::viewIf(config.isOutputRstd, rstd)},                                                               \
            {epsilon, 1 / static_cast<float>(para.rLength)});                                                          \
    }                                                                                                                  \
    template <class U, class T, bool isReuseSource = false, const NormalizeConfig& config = NLCFG_NORM>                \
    void Normalize(const LocalTensor<T>& output, const LocalTensor<float>& rstd, const LocalTensor<float>& mean,       \
                   const LocalTensor<float>& variance, const LocalTensor<T>& x, const LocalTensor<U>& gamma,           \
                   const LocalTensor<U>& beta, TEMP() float epsilon, const NormalizePara& para, ASCSIM_SITE) {         \
        ASCSIM_REQUIRE_RSTD_FORM(Normalize);                                                                           \
        static_assert(config.reducePattern == ReducePattern::AR, "Normalize: the pattern must be AR");                 \
        const uint32_t rows = config.aLength == -1 ? para.aLength : config.aLength;                                    \
        const ascsim::NormShape shape{para.aLength, para.rLengthWithPadding, para.rLength};                            \
        ascsim::runNorm({{"Normalize", site}, ascsim::normForm<T, U>(ascsim::NormKind::Normalize), shape, temp, rows}, \
                        {ASCSIM_RSTD_OPERANDS, &variance.view, &rstd.view}, {epsilon, 0});                             \
    }
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_RSTD_FORMS)
#undef ASCSIM_RSTD_FORMS
#undef ASCSIM_RSTD_OPERANDS
#undef ASCSIM_REQUIRE_RSTD_FORM

#define ASCSIM_NORM_GRADIENTS(TEMP, temp)                                                                       \
    template <class T, bool isReuseSource = false>                                                              \
    void LayerNormGrad(const LocalTensor<T>& dx, const LocalTensor<T>& resForGamma, const LocalTensor<T>& dy,   \
                       const LocalTensor<T>& x, const LocalTensor<T>& variance, const LocalTensor<T>& mean,     \
                       const LocalTensor<T>& gamma, TEMP() PrimT<T> epsilon, const LayerNormGradTiling& tiling, \
                       const LayerNormGradShapeInfo& layout = {}, ASCSIM_SITE) {                                \
        ASCSIM_REQUIRE_TYPE(LayerNormGrad, T, floats);                                                          \
        ascsim::runNormGradient(                                                                                \
            {{"LayerNormGrad", site},                                                                           \
             ascsim::normForm<T>(ascsim::NormKind::Gradient, isReuseSource),                                    \
             ascsim::tiledRows(tiling),                                                                         \
             temp},                                                                                             \
            {&dx.view, &resForGamma.view, &dy.view, &x.view, &variance.view, &mean.view, &gamma.view},          \
            static_cast<float>(epsilon), layout.dataFormat == DataFormat::ND);                                  \
    }                                                                                                           \
    template <class T, bool isReuseSource = false>                                                              \
    void LayerNormGradBeta(const LocalTensor<T>& dGamma, const LocalTensor<T>& dBeta,                           \
                           const LocalTensor<T>& resForGamma, const LocalTensor<T>& dy,                         \
                           TEMP() const LayerNormGradBetaTiling& tiling, ASCSIM_SITE) {                         \
        ASCSIM_REQUIRE_TYPE(LayerNormGradBeta, T, floats);                                                      \
        ascsim::runNormWeightGradient({{"LayerNormGradBeta", site},                                             \
                                       ascsim::normForm<T>(ascsim::NormKind::WeightGradient, isReuseSource),    \
                                       ascsim::tiledRows(tiling),                                               \
                                       temp},                                                                   \
                                      dGamma.view, dBeta.view, resForGamma.view, dy.view);                      \
    }
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_NORM_GRADIENTS)
#undef ASCSIM_NORM_GRADIENTS

}  // namespace AscendC
