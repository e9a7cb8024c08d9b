// The softmax family, the normalisations, the high-level reductions and TopK, on one row of 64 or 16 rows of 512.
#include <algorithm>
#include <utility>

#include "family.h"
#include "tiling/tiling_api.h"

namespace ascsim::bench {
namespace {

using namespace AscendC;
using Pattern::Reduce::AR;
using Pattern::Reduce::RA;

template <class T>
struct Operands {
    explicit Operands(const Workload& w, uint32_t leastRows = 1, uint32_t leastColumns = 64)
        : rows(std::max(w.count / 512, leastRows)),
          columns(std::max(w.count / rows, leastColumns)),
          count(w.count),
          dst(w.tensor<T>(0)),
          dst2(dst[8192]),
          src(w.tensor<T>(1)),
          src2(src[8192]),
          temp(w.buffers[2][16384]),
          small_(w.buffers[2]) {}

    // Up to 8 operands of 2 KiB each: weights and statistics.
    template <class S = T>
    LocalTensor<S> small(uint32_t index) const {
        return small_[2048 * index].template ReinterpretCast<S>();
    }
    SoftMaxShapeInfo shape() const { return {rows, columns, rows, columns}; }
    template <class Tiling>
    Tiling tiling() const {
        Tiling result;
        result.bLength = 1;
        result.sLength = rows;
        result.hLength = result.originalHLength = columns;
        if constexpr (requires { result.reciprocalOfHLength; }) result.reciprocalOfHLength = 1.0F / columns;
        if constexpr (requires { result.meanVarSize; }) result.lastDimValueBack = 1.0F / columns;
        return result;
    }

    uint32_t rows, columns, count;
    LocalTensor<T> dst, dst2, src, src2;
    LocalTensor<uint8_t> temp;

private:
    LocalTensor<uint8_t> small_;
};

// `streams` is the number of whole matrices that the call reads and writes.
#define FAMILY(name, Element, streams, ...)                                                          \
    {name " " #Element, (streams) * sizeof(Element), typeOf<Element>, false, [](const Workload& w) { \
         using T = Element;                                                                          \
         const Operands<T> o(w);                                                                     \
         __VA_ARGS__;                                                                                \
     }}
#define BOTH(name, ...) FAMILY(name, float, __VA_ARGS__), FAMILY(name, half, __VA_ARGS__)
#define REDUCE(name, Element, Axes)                                                   \
    FAMILY(#name " " #Axes, Element, 1, const uint32_t shape[] = {o.rows, o.columns}; \
           name<T, Axes>(o.dst, o.src, o.temp, shape, true))

constexpr CumSumConfig downColumns{false};

// Rows of 4096, as in a transformer.
void longRows(const Workload& w, bool centred) {
    Operands<float> o(w);
    o.columns = std::min(w.count, 4096U);
    o.rows = w.count / o.columns;
    const LocalTensor<float> mean = o.dst2, variance = o.dst2[8], gamma = o.src2, beta = o.src2[4096];
    if (centred) LayerNorm(o.dst, mean, variance, o.src, gamma, beta, w.buffers[2], 0.01F, o.tiling<LayerNormTiling>());
    else RmsNorm(o.dst, o.src, gamma, w.buffers[2], 0.01F, o.tiling<RmsNormTiling>());
}

void groupNorm(const Operands<float>& o) {
    GroupNormTiling tiling{1, 2 * o.rows, o.columns / 2, o.rows, 2, o.columns / 2, o.columns};
    tiling.factor = 1.0F / o.columns;
    GroupNorm(o.dst, o.small(0), o.small(1), o.src, o.small(2), o.small(3), o.temp, 0.01F, tiling);
}

void batchNorm(const Operands<float>& o) {
    BatchNormTiling tiling{o.rows, o.columns};
    tiling.firstDimValueBack = 1.0F / o.rows;
    BatchNorm(o.dst, o.small(0), o.small(1), o.src, o.small(2), o.small(3), o.temp, 0.01F, tiling);
}

// Its temporary space is six times the matrix, so the rows come two at a time.
void layerNormGrad(Operands<float> o) {
    const uint32_t rows = std::exchange(o.rows, std::min(o.rows, 2U));
    for (uint32_t at = 0; at < rows * o.columns; at += o.rows * o.columns) {
        LayerNormGrad(o.dst[at], o.dst2[at], o.src[at], o.src2[at], o.small(0), o.small(1), o.small(2), o.temp, 0.01F,
                      o.tiling<LayerNormGradTiling>());
    }
}

// Its smallest shape is 8 x 512.
void flashV3(const Workload& w) {
    const Operands<half> o(w, 8, 512);
    const auto statistic = [&](uint32_t index) { return o.small<float>(index); };
    SoftmaxFlashV3<half, float, true>(o.dst, statistic(0), statistic(1), statistic(2), o.src, o.small(3), statistic(4),
                                      statistic(5), statistic(6), o.temp, {},
                                      {o.rows, o.columns, o.rows, o.columns, 2});
}

template <int k>
void topK(const Operands<float>& o) {
    const auto rows = static_cast<int32_t>(o.rows);
    const auto columns = static_cast<int32_t>(o.columns);
    static TopkTiling tiling;
    if (tiling.allDataSize != rows * columns)
        TopKTilingFunc(platform_ascendc::PlatformAscendC(nullptr), columns, rows, k, 4, false, TopKMode::TOPK_NORMAL,
                       true, tiling);
    TopK<float>(o.dst, o.dst2.ReinterpretCast<int32_t>(), o.src, {}, {}, o.temp, k, tiling, {rows, columns, columns});
}

const bool added = addFamilies({
    BOTH("SoftMax", 2, SoftMax<T>(o.dst, o.small(0), o.small(1), o.src, o.temp, {}, o.shape())),
    FAMILY("SimpleSoftMax", float, 2, SimpleSoftMax<T>(o.dst, o.small(0), o.small(1), o.src, o.temp, {}, o.shape())),
    FAMILY("LogSoftMax", float, 2, LogSoftMax<T>(o.dst, o.small(0), o.small(1), o.src, o.temp, {}, o.shape())),
    FAMILY("SoftmaxFlash", float, 2,
           SoftmaxFlash<T>(o.dst, o.small(0), o.small(1), o.src, o.small(2), o.small(3), o.small(4), o.temp, {}, true,
                           o.shape())),
    FAMILY("SoftmaxFlashV2", float, 2,
           SoftmaxFlashV2<T, true>(o.dst, o.small(0), o.small(1), o.src, o.small(2), o.small(3), o.small(4), o.temp, {},
                                   o.shape())),
    {"SoftmaxFlashV3 half", 4, Type::F16, false, flashV3},
    FAMILY("SoftmaxGrad", float, 3, SoftmaxGrad(o.dst, o.src, o.src2, o.temp, {}, false, o.shape())),
    FAMILY("SoftmaxGradFront", float, 2, SoftmaxGradFront(o.dst, o.src, o.src2, o.temp, {}, o.shape())),
    BOTH("LayerNorm", 2,
         LayerNorm(o.dst, o.small(0), o.small(1), o.src, o.small(2), o.small(3), o.temp, T(0.01F),
                   o.tiling<LayerNormTiling>())),
    BOTH("RmsNorm", 2, RmsNorm(o.dst, o.src, o.small(0), o.temp, T(0.01F), o.tiling<RmsNormTiling>())),
    {"LayerNorm float, long rows", 8, Type::F32, false, [](const Workload& w) { longRows(w, true); }},
    {"RmsNorm float, long rows", 8, Type::F32, false, [](const Workload& w) { longRows(w, false); }},
    FAMILY("Normalize", float, 2,
           Normalize(o.dst, o.small(0), o.small(1), o.small(2), o.src, o.small(3), o.small(4), o.temp, 0.01F,
                     {o.rows, o.columns, o.columns})),
    FAMILY("DeepNorm", float, 3,
           DeepNorm(o.dst, o.small(0), o.small(1), o.src, o.src2, o.small(2), o.small(3), o.temp, 2, 0.01F,
                    o.tiling<DeepNormTiling>())),
    FAMILY("GroupNorm", float, 2, groupNorm(o)),
    FAMILY("BatchNorm", float, 2, batchNorm(o)),
    FAMILY("LayerNormGrad", float, 4, layerNormGrad(o)),
    FAMILY("LayerNormGradBeta", float, 2,
           LayerNormGradBeta(o.small(0), o.small(1), o.src, o.src2, o.temp, o.tiling<LayerNormGradBetaTiling>())),
    FAMILY("WelfordUpdate", float, 5,
           WelfordUpdate(o.dst, o.dst2, o.dst, o.dst2, o.src, o.temp, {1, o.count, o.count, 0.001F})),
    FAMILY("WelfordFinalize", float, 2,
           WelfordFinalize(o.dst, o.dst2, o.src, o.src2, o.temp, {4, o.count, 4, o.count, 0, 0, 0.5F, 0.5F})),
    REDUCE(ReduceSum, float, AR),
    REDUCE(ReduceSum, float, RA),
    REDUCE(ReduceMean, float, AR),
    REDUCE(ReduceProd, float, RA),
    REDUCE(ReduceMax, float, AR),
    REDUCE(ReduceMin, half, RA),
    REDUCE(ReduceAny, uint8_t, AR),
    REDUCE(ReduceAll, uint8_t, RA),
    FAMILY("ReduceXorSum", int16_t, 2, ReduceXorSum(o.small(0), o.src, o.src2, w.buffers[0], o.count)),
    BOTH("Sum", 1, Sum(o.dst, o.src, o.temp, {o.rows, o.columns, o.columns})),
    FAMILY("Mean", half, 1, Mean<T, float>(o.dst, o.src, o.temp, {o.rows, o.columns, o.columns})),
    FAMILY("CumSum, last axis", float, 2, CumSum(o.dst, o.dst2, o.src, o.temp, {o.count / 64, 64})),
    FAMILY("CumSum, first axis", float, 2, CumSum<T, downColumns>(o.dst, o.dst2, o.src, o.temp, {o.rows, o.columns})),
    FAMILY("TopK 8", float, 1, topK<8>(o)),
    FAMILY("TopK 64", float, 1, topK<64>(o)),
});

}  // namespace
}  // namespace ascsim::bench
