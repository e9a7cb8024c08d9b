// The high-level reductions: the Reduce family, ReduceXorSum, Sum, Mean and CumSum.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/axis_reduce.h"

namespace AscendC {

namespace Pattern::Reduce {
struct AR {};
struct RA {};
}  // namespace Pattern::Reduce

#define ASCSIM_AXIS_REDUCTION(name, op, supported, TEMP, temp)                                                         \
    template <class T, class Axes, bool isReuseSource = false>                                                         \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, TEMP() const uint32_t shape[], bool srcInnerPad,   \
              ASCSIM_SITE) {                                                                                           \
        ASCSIM_REQUIRE_TYPE(name, T, supported);                                                                       \
        constexpr bool alongRows = std::is_same_v<Axes, Pattern::Reduce::AR>;                                          \
        static_assert(alongRows || std::is_same_v<Axes, Pattern::Reduce::RA>, #name ": the pattern must be AR or RA"); \
        const ascsim::AxisReduction reduction{ascsim::AxisOp::op, ascsim::typeOf<T>, shape[0],                         \
                                              shape[1],           alongRows,         isReuseSource};                   \
        ascsim::runAxisReduce({{#name, site}, reduction, srcInnerPad, &dst.view, &src.view, temp});                    \
    }

struct SumParams {
    uint32_t outter = 1;
    uint32_t inner = 0;
    uint32_t n = 0;
};

struct MeanParams {
    uint32_t outter = 1;
    uint32_t inner = 0;
    uint32_t n = 0;
};

// The two differ only in how the device associates the additions.
enum class CumSumAlgorithm : uint8_t { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };

struct CumSumConfig {
    bool isLastAxis = true;
    bool isReuseSource = false;
    bool outputLastRow = false;
    CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
inline constexpr CumSumConfig defaultCumSumConfig = {};

struct CumSumInfo {
    uint32_t outter = 0;
    uint32_t inner = 0;
};

#define ASCSIM_REDUCTIONS(TEMP, temp)                                                                                \
    ASCSIM_AXIS_REDUCTIONS(ASCSIM_AXIS_REDUCTION, TEMP, temp)                                                        \
    template <class T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>                \
    void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, TEMP() const SumParams& params, ASCSIM_SITE) {    \
        ASCSIM_REQUIRE_TYPE(Sum, T, floats);                                                                         \
        ascsim::runRowSums({ascsim::typeOf<T>, ascsim::typeOf<T>, false, params.outter, params.inner, params.n},     \
                           dst.view, src.view, temp, {"Sum", site});                                                 \
    }                                                                                                                \
    template <class T, class Accumulator = T, bool isReuseSource = false, bool isBasicBlock = false,                 \
              int32_t reduceDim = -1>                                                                                \
    void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, TEMP() const MeanParams& params, ASCSIM_SITE) {  \
        ASCSIM_REQUIRE_TYPE(Mean, T, floats);                                                                        \
        static_assert(std::is_same_v<Accumulator, T> || std::is_same_v<Accumulator, float>,                          \
                      "Mean: accType must be the data's type, or float");                                            \
        ascsim::runRowSums(                                                                                          \
            {ascsim::typeOf<T>, ascsim::typeOf<Accumulator>, true, params.outter, params.inner, params.n}, dst.view, \
            src.view, temp, {"Mean", site});                                                                         \
    }                                                                                                                \
    template <class T, bool isReuseSource = false>                                                                   \
    void ReduceXorSum(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,             \
                      TEMP() uint32_t count, ASCSIM_SITE) {                                                          \
        ASCSIM_REQUIRE_TYPE(ReduceXorSum, T, i16);                                                                   \
        ascsim::runXorSum({{"ReduceXorSum", site}, count, isReuseSource, &dst.view, &src0.view, &src1.view, temp});  \
    }                                                                                                                \
    template <class T, const CumSumConfig& config = defaultCumSumConfig>                                             \
    void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src,                 \
                TEMP() const CumSumInfo& info, ASCSIM_SITE) {                                                        \
        ASCSIM_REQUIRE_TYPE(CumSum, T, floats);                                                                      \
        const ascsim::RunningSums shape{ascsim::typeOf<T>, info.outter, info.inner, config.isLastAxis};              \
        ascsim::runCumSum(                                                                                           \
            {{"CumSum", site}, shape, &dst.view, config.outputLastRow ? &lastRow.view : nullptr, &src.view, temp});  \
    }
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_REDUCTIONS)
#undef ASCSIM_REDUCTIONS
#undef ASCSIM_AXIS_REDUCTION

}  // namespace AscendC
