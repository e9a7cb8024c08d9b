// softmax(Q K^T / sqrt(128)) V for each head, without ever holding the whole matrix of scores.
// A vector core takes 128 queries at a time and walks along the keys. Its cube core makes both products.
#pragma once

#include <algorithm>

#include "../example.h"
#include "lib/matmul_intf.h"
#include "tiling/tiling_api.h"

namespace attention {

using namespace AscendC;

constexpr uint32_t dimension = 128;
constexpr uint32_t queries = 128;
constexpr uint32_t maxKeys = 512;
constexpr uint32_t softmaxRows = 32;
constexpr uint32_t outputSize = queries * dimension;
constexpr uint32_t scoresSize = queries * maxKeys;
constexpr uint32_t floatsInBlock = 8;
// Each vector core's part of the workspace: the scores, their product with V, the weights and the scaled queries.
constexpr size_t coreWorkspace = (scoresSize + outputSize) * (sizeof(float) + sizeof(half));

struct Tiling {
    uint32_t heads;
    uint32_t sequence;  // a multiple of 128
    uint32_t tempBytes;
    TCubeTiling scores;
    TCubeTiling values;
    SoftMaxTiling softmax;
};

class Kernel {
public:
    using Halves = MatmulType<TPosition::GM, CubeFormat::ND, half>;
    using Floats = MatmulType<TPosition::GM, CubeFormat::ND, float>;
    Matmul<Halves, MatmulType<TPosition::GM, CubeFormat::ND, half, true>, Floats> scoreProduct;
    Matmul<Halves, Halves, Floats> valueProduct;

    __aicore__ inline Kernel(TPipe& pipe, const Tiling& tiling) : pipe_(pipe), tiling_(tiling) {}

    __aicore__ inline void run(GM_ADDR q, GM_ADDR k, GM_ADDR v, GM_ADDR out, GM_ADDR workspace) {
        divideMemory(workspace + GetBlockIdx() * coreWorkspace);
        const uint32_t sequence = tiling_.sequence;
        const uint32_t tasks = tiling_.heads * sequence / queries;
        for (uint32_t task = GetBlockIdx(); task < tasks; task += GetBlockNum() * GetTaskRatio()) {
            const uint64_t head = uint64_t{task} * queries / sequence * sequence * dimension;
            scaleQueries(halvesAt(q)[uint64_t{task} * outputSize]);
            for (uint32_t first = 0; first < sequence; first += maxKeys) {
                const uint32_t keys = sequence - first < maxKeys ? sequence - first : maxKeys;
                findScores(halvesAt(k)[head + first * dimension], keys);
                for (uint32_t row = 0; row < queries; row += softmaxRows) weigh(row, keys, first != 0);
                addValues(halvesAt(v)[head + first * dimension], keys, first != 0);
            }
            writeOutput(halvesAt(out)[uint64_t{task} * outputSize]);
        }
    }

private:
    __aicore__ inline static GlobalTensor<half> halvesAt(GM_ADDR address) {
        GlobalTensor<half> tensor;
        tensor.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(address));
        return tensor;
    }

    __aicore__ inline void divideMemory(GM_ADDR workspace) {
        scores_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(workspace));
        part_ = scores_[scoresSize];
        weights_ = halvesAt(workspace + (scoresSize + outputSize) * sizeof(float));
        scaled_ = weights_[scoresSize];

        TBuf<TPosition::VECCALC> state, temp;
        pipe_.InitBuffer(in_, 1, outputSize * sizeof(float));
        pipe_.InitBuffer(out_, 1, outputSize * sizeof(half));
        pipe_.InitBuffer(state, (outputSize + 3 * queries * floatsInBlock) * sizeof(float));
        pipe_.InitBuffer(temp, tiling_.tempBytes);
        output_ = state.Get<float>();
        sum_ = output_[outputSize];
        max_ = sum_[queries * floatsInBlock];
        factor_ = max_[queries * floatsInBlock];
        temp_ = temp.Get<uint8_t>();
    }

    template <class T>
    __aicore__ inline LocalTensor<T> copyIn(const GlobalTensor<T>& source, uint32_t count) {
        const LocalTensor<T> tile = in_.AllocTensor<T>();
        DataCopy(tile, source, count);
        in_.EnQue(tile);
        return in_.DeQue<T>();
    }

    __aicore__ inline void copyOut(const GlobalTensor<half>& target, LocalTensor<half> tile, uint32_t count) {
        out_.EnQue(tile);
        tile = out_.DeQue<half>();
        DataCopy(target, tile, count);
        out_.FreeTensor(tile);
    }

    // What was copied out must have arrived before the cube core is asked to read it.
    __aicore__ inline void awaitCopiesOut() {
        const TEventID event = pipe_.FetchEventID(HardEvent::MTE3_MTE2);
        SetFlag<HardEvent::MTE3_MTE2>(event);
        WaitFlag<HardEvent::MTE3_MTE2>(event);
    }

    __aicore__ inline void scaleQueries(const GlobalTensor<half>& q) {
        LocalTensor<half> tile = copyIn(q, outputSize);
        const LocalTensor<half> scaled = out_.AllocTensor<half>();
        Muls(scaled, tile, static_cast<half>(0.08838835F), outputSize);
        in_.FreeTensor(tile);
        copyOut(scaled_, scaled, outputSize);
        awaitCopiesOut();
    }

    __aicore__ inline void findScores(const GlobalTensor<half>& k, uint32_t keys) {
        scoreProduct.SetOrgShape(queries, keys, dimension);
        scoreProduct.SetSingleShape(queries, keys, dimension);
        scoreProduct.SetTensorA(scaled_);
        scoreProduct.SetTensorB(k, true);
        scoreProduct.IterateAll(scores_);
        scoreProduct.End();
    }

    __aicore__ inline void weigh(uint32_t row, uint32_t keys, bool update) {
        LocalTensor<float> tile = copyIn(scores_[row * keys], softmaxRows * keys);
        const SoftMaxShapeInfo shape{softmaxRows, keys, softmaxRows, keys};
        const uint32_t at = row * floatsInBlock;
        const LocalTensor<float> sum = sum_[at], max = max_[at];
        if (update)
            SoftmaxFlashV2<float, true>(tile, sum, max, tile, factor_[at], sum, max, temp_, tiling_.softmax, shape);
        else SoftmaxFlashV2<float, false>(tile, sum, max, tile, factor_[at], sum, max, temp_, tiling_.softmax, shape);
        PipeBarrier<PIPE_V>();
        const LocalTensor<half> weights = out_.AllocTensor<half>();
        Cast(weights, tile, RoundMode::CAST_RINT, softmaxRows * keys);
        in_.FreeTensor(tile);
        copyOut(weights_[row * keys], weights, softmaxRows * keys);
    }

    // One repeat for each row. A block stride of 0 spreads the row's number over all 64 lanes.
    __aicore__ inline static BinaryRepeatParams byRow() {
        return {1, 1, 0, dimension / floatsInBlock, dimension / floatsInBlock, 1};
    }

    __aicore__ inline void addValues(const GlobalTensor<half>& v, uint32_t keys, bool update) {
        awaitCopiesOut();
        valueProduct.SetOrgShape(queries, dimension, keys);
        valueProduct.SetSingleShape(queries, dimension, keys);
        valueProduct.SetTensorA(weights_);
        valueProduct.SetTensorB(v);
        valueProduct.IterateAll(part_);
        valueProduct.End();

        LocalTensor<float> part = copyIn(part_, outputSize);
        if (update) {
            for (uint32_t column = 0; column < dimension; column += 64)
                Mul(output_[column], output_[column], factor_, 64, queries, byRow());
            PipeBarrier<PIPE_V>();
            Add(output_, output_, part, outputSize);
        } else {
            DataCopy(output_, part, outputSize);
        }
        PipeBarrier<PIPE_V>();
        in_.FreeTensor(part);
    }

    __aicore__ inline void writeOutput(const GlobalTensor<half>& out) {
        for (uint32_t column = 0; column < dimension; column += 64)
            Div(output_[column], output_[column], sum_, 64, queries, byRow());
        PipeBarrier<PIPE_V>();
        const LocalTensor<half> result = out_.AllocTensor<half>();
        Cast(result, output_, RoundMode::CAST_RINT, outputSize);
        copyOut(out, result, outputSize);
    }

    TPipe& pipe_;
    const Tiling& tiling_;
    TQue<TPosition::VECIN, 1> in_;
    TQue<TPosition::VECOUT, 1> out_;
    GlobalTensor<float> scores_, part_;
    GlobalTensor<half> weights_, scaled_;
    // The last three hold a 32-byte block for each query.
    LocalTensor<float> output_, sum_, max_, factor_;
    LocalTensor<uint8_t> temp_;
};

__global__ __mix__(1, 2) void flash_attention(GM_ADDR q, GM_ADDR k, GM_ADDR v, GM_ADDR out,
                                              __kfc_workspace__ GM_ADDR workspace, Tiling tiling) {
    TPipe pipe;
    Kernel kernel(pipe, tiling);
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), kernel.scoreProduct, &tiling.scores, kernel.valueProduct,
                      &tiling.values);
    kernel.run(q, k, v, out, GetUserWorkspace(workspace));
}

// The host's side: the tiling, the workspace and the launch.
class FlashAttention {
public:
    FlashAttention(uint32_t heads, uint32_t sequence)
        : blocks_(std::min(platform().GetCoreNumAic(), (heads * sequence / queries + 1) / 2)),
          workspace_(platform().GetLibApiWorkSpaceSize() + 2 * blocks_ * coreWorkspace) {
        const ge::Shape rows({softmaxRows, maxKeys});
        tiling_.heads = heads;
        tiling_.sequence = sequence;
        tiling_.tempBytes = std::max(GetSoftMaxFlashV2MinTmpSize(rows, sizeof(float), sizeof(float), false),
                                     GetSoftMaxFlashV2MinTmpSize(rows, sizeof(float), sizeof(float), true));
        SoftMaxFlashV2TilingFunc(rows, sizeof(float), sizeof(float), tiling_.tempBytes, tiling_.softmax, true);
        tileProduct(maxKeys, dimension, true, tiling_.scores);
        tileProduct(dimension, maxKeys, false, tiling_.values);
    }

    // Each array is heads by sequence by 128 halves.
    void launch(aclrtStream stream, GM_ADDR q, GM_ADDR k, GM_ADDR v, GM_ADDR out) const {
        flash_attention<<<blocks_, nullptr, stream>>>(q, k, v, out, workspace_.address(), tiling_);
    }

private:
    static const platform_ascendc::PlatformAscendC& platform() {
        return *platform_ascendc::PlatformAscendCManager::GetInstance();
    }

    static void tileProduct(int32_t n, int32_t k, bool transposeB, TCubeTiling& tiling) {
        namespace host = matmul_tiling;
        host::MatmulApiTiling tiler(platform());
        tiler.SetAType(host::TPosition::GM, host::CubeFormat::ND, host::DataType::DT_FLOAT16);
        tiler.SetBType(host::TPosition::GM, host::CubeFormat::ND, host::DataType::DT_FLOAT16, transposeB);
        tiler.SetCType(host::TPosition::GM, host::CubeFormat::ND, host::DataType::DT_FLOAT);
        tiler.SetOrgShape(queries, n, k);
        tiler.SetShape(queries, n, k);
        if (tiler.GetTiling(tiling) == -1) std::exit(1);
    }

    uint32_t blocks_;
    DeviceArray<uint8_t> workspace_;
    Tiling tiling_{};
};

}  // namespace attention
