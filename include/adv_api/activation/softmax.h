// The softmax family.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/softmax.h"

namespace AscendC {

enum class SoftmaxMode : uint8_t { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };

struct SoftmaxConfig {
    bool isCheckTiling = true;
    uint32_t oriSrcM = 0;
    uint32_t oriSrcK = 0;
    SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {};

}  // namespace AscendC

namespace ascsim {

// The form for half data with float statistics takes any type as its first template argument.
template <class Named, class T, class Statistic>
constexpr SoftmaxOptions softmaxOptions(SoftmaxKind kind, bool update, bool basicBlock, bool fractal,
                                        const AscendC::SoftmaxConfig& config) {
    constexpr bool mixed = typeOf<T> == Type::F16 && typeOf<Statistic> == Type::F32;
    static_assert(mixed || typeOf<Statistic> == typeOf<T>, "softmax: max and sum must have the data's type, or float");
    static_assert(mixed || std::is_void_v<Named> || std::is_same_v<Named, T>,
                  "softmax: the first template argument must be the data's type");
    const bool compact =
        kind == SoftmaxKind::FlashV2 && config.mode == AscendC::SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;
    const bool fixed = config.oriSrcM != 0 && config.oriSrcK != 0 && !(kind == SoftmaxKind::Simple && basicBlock);
    return {kind, typeOf<T>, typeOf<Statistic>, update, basicBlock, fractal, compact, fixed};
}

// A configuration may fix the unpadded shape at compile time.
constexpr AscendC::SoftMaxShapeInfo configured(AscendC::SoftMaxShapeInfo shape, const AscendC::SoftmaxConfig& config,
                                               const SoftmaxOptions& options) {
    if (!options.fixedShape) return shape;
    // Strips of the NZ layout keep the padded height that the call gives.
    const bool padded = options.fractal && shape.srcM != 0;
    const auto pitch =
        static_cast<uint32_t>(roundUp(config.oriSrcK, options.fractal ? 16 : blockBytes / bytesOf(options.type)));
    return {padded ? shape.srcM : config.oriSrcM, pitch, config.oriSrcM, config.oriSrcK};
}

}  // namespace ascsim

namespace AscendC {

// The tiling only says how the device splits the work, so these calls do not read it. S is the type of max and sum.
#define ASCSIM_SOFTMAX_TAIL const SoftMaxTiling & /*tiling*/, const SoftMaxShapeInfo &shape = {}, ASCSIM_SITE
#define ASCSIM_RUN_SOFTMAX(name, kind, Named, S, update, fractal, temp, ...)                                   \
    ASCSIM_REQUIRE_TYPE(name, T, floats);                                                                      \
    const auto options =                                                                                       \
        ascsim::softmaxOptions<Named, T, S>(ascsim::SoftmaxKind::kind, update, isBasicBlock, fractal, config); \
    ascsim::runSoftmax(options, {__VA_ARGS__}, temp, ascsim::configured(shape, config, options), {#name, site})
#define ASCSIM_SOFTMAX_WITH_STATISTICS(name, kind, TEMP, temp, ...)                                                   \
    template <class Named = void, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false, \
              const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class T, class S>                                    \
    void name(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,                        \
              const LocalTensor<T>& src, TEMP() ASCSIM_SOFTMAX_TAIL) {                                                \
        ASCSIM_RUN_SOFTMAX(name, kind, Named, S, false, isDataFormatNZ, temp, &dst.view, __VA_ARGS__);                \
    }

#define ASCSIM_SOFTMAX(TEMP, temp)                                                                                     \
    ASCSIM_SOFTMAX_WITH_STATISTICS(SoftMax, Plain, TEMP, temp, &sum.view, &max.view, &src.view)                        \
    ASCSIM_SOFTMAX_WITH_STATISTICS(SimpleSoftMax, Simple, TEMP, temp, nullptr, nullptr, &src.view, nullptr, &sum.view, \
                                   &max.view)                                                                          \
    template <class T, bool isReuseSource = false, bool isBasicBlock = false,                                          \
              const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>                                                       \
    void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, TEMP() ASCSIM_SOFTMAX_TAIL) {                   \
        ASCSIM_RUN_SOFTMAX(SoftMax, Plain, T, float, false, false, temp, &dst.view, nullptr, nullptr, &src.view);      \
    }                                                                                                                  \
    template <class Named = void, bool isReuseSource = false, bool isBasicBlock = false, class T, class S>             \
    void SoftmaxFlash(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,                 \
                      const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<S>& inSum,            \
                      const LocalTensor<S>& inMax, TEMP() const SoftMaxTiling& /*tiling*/, bool isUpdate = false,      \
                      const SoftMaxShapeInfo& shape = {}, ASCSIM_SITE) {                                               \
        constexpr SoftmaxConfig config;                                                                                \
        ASCSIM_RUN_SOFTMAX(SoftmaxFlash, Flash, Named, S, isUpdate, false, temp, &dst.view, &sum.view, &max.view,      \
                           &src.view, &expMax.view, &inSum.view, &inMax.view);                                         \
    }                                                                                                                  \
    template <class Named = void, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,        \
              bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class T, class S>        \
    void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,               \
                        const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<S>& inSum,          \
                        const LocalTensor<S>& inMax, TEMP() ASCSIM_SOFTMAX_TAIL) {                                     \
        ASCSIM_RUN_SOFTMAX(SoftmaxFlashV2, FlashV2, Named, S, isUpdate, isDataFormatNZ, temp, &dst.view, &sum.view,    \
                           &max.view, &src.view, &expMax.view, &inSum.view, &inMax.view);                              \
    }                                                                                                                  \
    template <class T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,                   \
              bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>                          \
    void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& rowMax, const LocalTensor<T>& sum,            \
                        const LocalTensor<T>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,            \
                        const LocalTensor<T>& inSum, const LocalTensor<T>& inMax, TEMP() ASCSIM_SOFTMAX_TAIL) {        \
        ASCSIM_RUN_SOFTMAX(SoftmaxFlashV2, FlashV2, T, T, isUpdate, false, temp, &dst.view, &sum.view, &max.view,      \
                           &src.view, &expMax.view, &inSum.view, &inMax.view, &rowMax.view);                           \
    }                                                                                                                  \
    template <class T, class U, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,          \
              bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>                          \
    void SoftmaxFlashV3(const LocalTensor<T>& dst, const LocalTensor<U>& mean, const LocalTensor<U>& sum,              \
                        const LocalTensor<U>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,            \
                        const LocalTensor<U>& inMean, const LocalTensor<U>& inSum, const LocalTensor<U>& inMax,        \
                        TEMP() const SoftMaxTiling& /*tiling*/, const SoftMaxParams& params, ASCSIM_SITE) {            \
        ASCSIM_REQUIRE_TYPE(SoftmaxFlashV3, T, f16);                                                                   \
        ASCSIM_REQUIRE_TYPE(SoftmaxFlashV3, U, f32);                                                                   \
        ascsim::runSoftmax(ascsim::softmaxOptions<T, T, U>(ascsim::SoftmaxKind::FlashV3, isUpdate, false, false, {}),  \
                           {&dst.view, &sum.view, &max.view, &src.view, &expMax.view, &inSum.view, &inMax.view,        \
                            nullptr, &mean.view, &inMean.view},                                                        \
                           temp, {params.srcM, params.srcK, params.oriSrcM, params.oriSrcK}, {"SoftmaxFlashV3", site}, \
                           params);                                                                                    \
    }                                                                                                                  \
    template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>                                        \
    void SoftmaxGrad(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,                 \
                     TEMP() const SoftMaxTiling& /*tiling*/, bool isFront = false, const SoftMaxShapeInfo& shape = {}, \
                     ASCSIM_SITE) {                                                                                    \
        ASCSIM_REQUIRE_TYPE(SoftmaxGrad, T, floats);                                                                   \
        ascsim::runSoftmaxGrad({{"SoftmaxGrad", site},                                                                 \
                                ascsim::typeOf<T>,                                                                     \
                                isFront,                                                                               \
                                false,                                                                                 \
                                isDataFormatNZ,                                                                        \
                                &dst.view,                                                                             \
                                &grad.view,                                                                            \
                                &src.view,                                                                             \
                                temp,                                                                                  \
                                shape});                                                                               \
    }                                                                                                                  \
    template <class T, bool isBasicBlock = false, bool isDataFormatNZ = false>                                         \
    void SoftmaxGradFront(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,            \
                          TEMP() ASCSIM_SOFTMAX_TAIL) {                                                                \
        ASCSIM_REQUIRE_TYPE(SoftmaxGradFront, T, floats);                                                              \
        ascsim::runSoftmaxGrad({{"SoftmaxGradFront", site},                                                            \
                                ascsim::typeOf<T>,                                                                     \
                                true,                                                                                  \
                                isBasicBlock,                                                                          \
                                isDataFormatNZ,                                                                        \
                                &dst.view,                                                                             \
                                &grad.view,                                                                            \
                                &src.view,                                                                             \
                                temp,                                                                                  \
                                shape});                                                                               \
    }
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_SOFTMAX)

// The logarithm is to base 10.
template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>
void LogSoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& sum, const LocalTensor<T>& max,
                const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                const LogSoftMaxTiling& /*tiling*/, const SoftMaxShapeInfo& shape = {}, ASCSIM_SITE) {
    constexpr SoftmaxConfig config;
    constexpr bool isBasicBlock = false;
    ASCSIM_RUN_SOFTMAX(LogSoftMax, Log, T, T, false, isDataFormatNZ, &sharedTmpBuffer.view, &dst.view, &sum.view,
                       &max.view, &src.view);
}
#undef ASCSIM_SOFTMAX
#undef ASCSIM_SOFTMAX_WITH_STATISTICS
#undef ASCSIM_RUN_SOFTMAX
#undef ASCSIM_SOFTMAX_TAIL

constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& shape, uint32_t dataTypeSize1,
                                                 uint32_t dataTypeSize2, uint32_t localWorkSpaceSize,
                                                 bool /*isUpdate*/ = false, bool isBasicBlock = false,
                                                 bool /*isDataFormatNZ*/ = false, bool isFlashOutputBrc = false) {
    SoftMaxTiling tiling;
    ascsim::FlashV2Plan{{shape.srcM, shape.srcK, dataTypeSize1, dataTypeSize2}, isBasicBlock, isFlashOutputBrc}
        .describe(localWorkSpaceSize, tiling);
    return tiling;
}

template <class T, class Max, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
bool AdjustSoftMaxRes(const LocalTensor<T>& result, const LocalTensor<Max>& max, uint32_t from, PrimT<T> to,
                      const SoftMaxShapeInfo& shape, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(AdjustSoftMaxRes, T, floats);
    ASCSIM_REQUIRE_TYPE(AdjustSoftMaxRes, Max, floats);
    return ascsim::adjustSoftmax({{"AdjustSoftMaxRes", site},
                                  ascsim::typeOf<T>,
                                  ascsim::typeOf<Max>,
                                  isDataFormatNZ,
                                  stepSizeMode != 0,
                                  &result.view,
                                  &max.view,
                                  from,
                                  ascsim::scalarBits(to),
                                  shape});
}

}  // namespace AscendC
