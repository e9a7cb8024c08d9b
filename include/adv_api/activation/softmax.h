// SoftMax, SoftmaxFlash, SoftmaxFlashV2 and AdjustSoftMaxRes.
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

template <class T, class Statistic>
constexpr SoftmaxOptions softmaxOptions(SoftmaxKind kind, bool update, bool basicBlock, bool fractal,
                                        const AscendC::SoftmaxConfig& config) {
    ASCSIM_REQUIRE_TYPE(softmax, T, floats);
    static_assert(typeOf<Statistic> == typeOf<T> || typeOf<Statistic> == Type::F32,
                  "softmax: max and sum must have the data's type, or float");
    const bool compact =
        kind == SoftmaxKind::FlashV2 && config.mode == AscendC::SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;
    return {kind, typeOf<T>, typeOf<Statistic>, update, basicBlock, fractal, compact};
}

// A configuration may fix the unpadded shape at compile time.
constexpr AscendC::SoftMaxShapeInfo configured(AscendC::SoftMaxShapeInfo shape, const AscendC::SoftmaxConfig& config,
                                               uint32_t size) {
    if (config.oriSrcM == 0 || config.oriSrcK == 0) return shape;
    return {config.oriSrcM, static_cast<uint32_t>(roundUp(config.oriSrcK, blockBytes / size)), config.oriSrcM,
            config.oriSrcK};
}

}  // namespace ascsim

namespace AscendC {

// The tiling only says how the device splits the work, so these calls do not read it. S is the type of max and sum.
#define ASCSIM_SOFTMAX_TAIL const SoftMaxTiling & /*tiling*/, const SoftMaxShapeInfo &shape = {}, ASCSIM_SITE
#define ASCSIM_RUN_SOFTMAX(name, kind, S, update, fractal, temp, ...)                                                  \
    ascsim::runSoftmax(ascsim::softmaxOptions<T, S>(ascsim::SoftmaxKind::kind, update, isBasicBlock, fractal, config), \
                       {__VA_ARGS__}, temp, ascsim::configured(shape, config, sizeof(T)), {#name, site})

#define ASCSIM_SOFTMAX(TEMP, temp)                                                                                    \
    template <class T, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,            \
              const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class S>                                             \
    void SoftMax(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,                     \
                 const LocalTensor<T>& src, TEMP() ASCSIM_SOFTMAX_TAIL) {                                             \
        ASCSIM_RUN_SOFTMAX(SoftMax, Plain, S, false, isDataFormatNZ, temp, &dst.view, &sum.view, &max.view,           \
                           &src.view);                                                                                \
    }                                                                                                                 \
    template <class T, bool isReuseSource = false, bool isBasicBlock = false,                                         \
              const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>                                                      \
    void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, TEMP() ASCSIM_SOFTMAX_TAIL) {                  \
        ASCSIM_RUN_SOFTMAX(SoftMax, Plain, float, false, false, temp, &dst.view, nullptr, nullptr, &src.view);        \
    }                                                                                                                 \
    template <class T, bool isReuseSource = false, bool isBasicBlock = false, class S>                                \
    void SoftmaxFlash(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,                \
                      const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<S>& inSum,           \
                      const LocalTensor<S>& inMax, TEMP() const SoftMaxTiling& /*tiling*/, bool isUpdate = false,     \
                      const SoftMaxShapeInfo& shape = {}, ASCSIM_SITE) {                                              \
        constexpr SoftmaxConfig config;                                                                               \
        ASCSIM_RUN_SOFTMAX(SoftmaxFlash, Flash, S, isUpdate, false, temp, &dst.view, &sum.view, &max.view, &src.view, \
                           &expMax.view, &inSum.view, &inMax.view);                                                   \
    }                                                                                                                 \
    template <class T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,                  \
              bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class S>                \
    void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,              \
                        const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<S>& inSum,         \
                        const LocalTensor<S>& inMax, TEMP() ASCSIM_SOFTMAX_TAIL) {                                    \
        ASCSIM_RUN_SOFTMAX(SoftmaxFlashV2, FlashV2, S, isUpdate, isDataFormatNZ, temp, &dst.view, &sum.view,          \
                           &max.view, &src.view, &expMax.view, &inSum.view, &inMax.view);                             \
    }                                                                                                                 \
    template <class T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,                  \
              bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>                         \
    void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& rowMax, const LocalTensor<T>& sum,           \
                        const LocalTensor<T>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,           \
                        const LocalTensor<T>& inSum, const LocalTensor<T>& inMax, TEMP() ASCSIM_SOFTMAX_TAIL) {       \
        ASCSIM_RUN_SOFTMAX(SoftmaxFlashV2, FlashV2, T, isUpdate, false, temp, &dst.view, &sum.view, &max.view,        \
                           &src.view, &expMax.view, &inSum.view, &inMax.view, &rowMax.view);                          \
    }
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_SOFTMAX)
#undef ASCSIM_SOFTMAX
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
