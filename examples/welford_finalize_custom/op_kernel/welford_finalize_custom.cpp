// The blocks take rows in turn.
#include "kernel_operator.h"
#include "welford_finalize_custom_tiling.h"

using namespace AscendC;

template <class T>
__aicore__ inline GlobalTensor<T> globalTensor(GM_ADDR address) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
    return tensor;
}

// The first columns have seen one sample more than the others, unless all have seen the same number.
__aicore__ inline WelfordFinalizePara dealtInTurn(uint32_t samples, uint32_t columns) {
    const uint32_t each = samples / columns, rest = samples % columns;
    const float perColumn = 1.0F / static_cast<int32_t>(columns), perSample = 1.0F / static_cast<int32_t>(samples);
    if (rest == 0) return {each, columns, each, columns, 0, 0, perColumn, perSample};
    return {each + 1, columns, each + 1, rest, each, columns - rest, perColumn, perSample};
}

template <bool counted>
__aicore__ inline void finalize(GM_ADDR means, GM_ADDR deviations, GM_ADDR counts, GM_ADDR mean, GM_ADDR variance,
                                const WelfordFinalizeCustomTilingData& tiling) {
    constexpr uint32_t floatsPerBlock = 8;
    const uint32_t columns = tiling.columns;
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue, countQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    TBuf<TPosition::VECCALC> temp;
    pipe.InitBuffer(inQueue, 2, 2 * columns * sizeof(float));
    pipe.InitBuffer(outQueue, 2, 2 * floatsPerBlock * sizeof(float));
    pipe.InitBuffer(temp, tiling.tempBytes);

    LocalTensor<int32_t> weights;
    if constexpr (counted) {
        pipe.InitBuffer(countQueue, 1, columns * sizeof(int32_t));
        weights = countQueue.AllocTensor<int32_t>();
        DataCopy(weights, globalTensor<int32_t>(counts), columns);
        countQueue.EnQue(weights);
        weights = countQueue.DeQue<int32_t>();
    }

    WelfordFinalizePara parameters = dealtInTurn(tiling.samples, columns);
    for (uint64_t row = GetBlockIdx(); row < tiling.rows; row += GetBlockNum()) {
        LocalTensor<float> state = inQueue.AllocTensor<float>();
        DataCopy(state, globalTensor<float>(means)[row * columns], columns);
        DataCopy(state[columns], globalTensor<float>(deviations)[row * columns], columns);
        inQueue.EnQue(state);

        state = inQueue.DeQue<float>();
        LocalTensor<float> results = outQueue.AllocTensor<float>();
        PipeBarrier<PIPE_V>();
        if constexpr (counted)
            WelfordFinalize(results, results[floatsPerBlock], state, state[columns], weights, temp.Get<uint8_t>(),
                            parameters);
        else WelfordFinalize(results, results[floatsPerBlock], state, state[columns], temp.Get<uint8_t>(), parameters);
        outQueue.EnQue(results);
        inQueue.FreeTensor(state);

        results = outQueue.DeQue<float>();
        const DataCopyExtParams oneFloat{1, sizeof(float), 0, 0, 0};
        DataCopyPad(globalTensor<float>(mean)[row], results, oneFloat);
        DataCopyPad(globalTensor<float>(variance)[row], results[floatsPerBlock], oneFloat);
        outQueue.FreeTensor(results);
    }
    if constexpr (counted) countQueue.FreeTensor(weights);
}

extern "C" __global__ __aicore__ void welford_finalize_custom(GM_ADDR means, GM_ADDR deviations, GM_ADDR counts,
                                                              GM_ADDR mean, GM_ADDR variance, GM_ADDR workspace,
                                                              GM_ADDR tiling) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    REGISTER_TILING_DEFAULT(WelfordFinalizeCustomTilingData);
    GET_TILING_DATA(tilingData, tiling);
    if (TILING_KEY_IS(1)) {
        finalize<false>(means, deviations, counts, mean, variance, tilingData);
    } else if (TILING_KEY_IS(2)) {
        finalize<true>(means, deviations, counts, mean, variance, tilingData);
    }
}
