// The blocks take tiles of whole rows in turn.
#include "kernel_operator.h"

using namespace AscendC;

template <class T, bool largest>
class KernelTopk {
public:
    __aicore__ KernelTopk(GM_ADDR x, GM_ADDR values, GM_ADDR indices, const TopkCustomTilingData& tiling)
        : tiling_(tiling) {
        x_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(x));
        values_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(values));
        indices_.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(indices));
        pipe_.InitBuffer(inQueue_, 1, tiling.rowsPerTile * tiling.paddedColumns * sizeof(T));
        pipe_.InitBuffer(valueQueue_, 1, tiling.rowsPerTile * blocksOf<T>(tiling.k) * blockBytes);
        pipe_.InitBuffer(indexQueue_, 1, tiling.rowsPerTile * blocksOf<int32_t>(tiling.k) * blockBytes);
        pipe_.InitBuffer(temp_, tiling.tempBytes);
    }

    __aicore__ void process() {
        const uint64_t step = GetBlockNum() * tiling_.rowsPerTile;
        for (uint64_t row = GetBlockIdx() * tiling_.rowsPerTile; row < tiling_.rows; row += step) {
            const uint16_t rows = tiling_.rows - row < tiling_.rowsPerTile ? tiling_.rows - row : tiling_.rowsPerTile;
            copyIn(row, rows);
            compute();
            copyOut(row, rows);
        }
    }

private:
    static constexpr uint32_t blockBytes = 32;

    template <class Element>
    __aicore__ static uint32_t blocksOf(uint32_t count) {
        return (count * sizeof(Element) + blockBytes - 1) / blockBytes;
    }

    // TopK sorts whole padded rows, so the padding holds the value that comes last.
    __aicore__ void copyIn(uint64_t row, uint16_t rows) {
        const T last = static_cast<T>(largest ? -__builtin_inff() : __builtin_inff());
        const LocalTensor<T> tile = inQueue_.AllocTensor<T>();
        if (tiling_.columns != tiling_.paddedColumns || rows != tiling_.rowsPerTile) {
            PipeBarrier<PIPE_V>();
            Duplicate(tile, last, tiling_.rowsPerTile * tiling_.paddedColumns);
            const TEventID filled = pipe_.FetchEventID(HardEvent::V_MTE2);
            SetFlag<HardEvent::V_MTE2>(filled);
            WaitFlag<HardEvent::V_MTE2>(filled);
        }
        const uint32_t rowBlocks = blocksOf<T>(tiling_.columns);
        const uint32_t rowBytes = tiling_.columns * sizeof(T);
        const uint8_t toBlockEnd = (rowBlocks * blockBytes - rowBytes) / sizeof(T);
        DataCopyPad(tile, x_[row * tiling_.columns],
                    {rows, rowBytes, 0, blocksOf<T>(tiling_.paddedColumns) - rowBlocks, 0},
                    DataCopyPadExtParams<T>{true, 0, toBlockEnd, last});
        inQueue_.EnQue(tile);
    }

    __aicore__ void compute() {
        LocalTensor<T> tile = inQueue_.DeQue<T>();
        const LocalTensor<T> values = valueQueue_.AllocTensor<T>();
        const LocalTensor<int32_t> indices = indexQueue_.AllocTensor<int32_t>();
        const LocalTensor<int32_t> noGivenIndices;
        const LocalTensor<bool> noFinishedRows;
        const TopKInfo info{static_cast<int32_t>(tiling_.rowsPerTile), static_cast<int32_t>(tiling_.paddedColumns),
                            static_cast<int32_t>(tiling_.columns)};
        TopK<T>(values, indices, tile, noGivenIndices, noFinishedRows, temp_.Get<uint8_t>(), tiling_.k, tiling_.topk,
                info, largest);
        valueQueue_.EnQue(values);
        indexQueue_.EnQue(indices);
        inQueue_.FreeTensor(tile);
    }

    __aicore__ void copyOut(uint64_t row, uint16_t rows) {
        LocalTensor<T> values = valueQueue_.DeQue<T>();
        LocalTensor<int32_t> indices = indexQueue_.DeQue<int32_t>();
        DataCopyPad(values_[row * tiling_.k], values, {rows, static_cast<uint32_t>(tiling_.k * sizeof(T)), 0, 0, 0});
        DataCopyPad(indices_[row * tiling_.k], indices,
                    {rows, static_cast<uint32_t>(tiling_.k * sizeof(int32_t)), 0, 0, 0});
        valueQueue_.FreeTensor(values);
        indexQueue_.FreeTensor(indices);
    }

    const TopkCustomTilingData& tiling_;
    TPipe pipe_;
    TQue<TPosition::VECIN, 1> inQueue_;
    TQue<TPosition::VECOUT, 1> valueQueue_, indexQueue_;
    TBuf<TPosition::VECCALC> temp_;
    GlobalTensor<T> x_, values_;
    GlobalTensor<int32_t> indices_;
};

extern "C" __global__ __aicore__ void topk_custom(GM_ADDR x, GM_ADDR values, GM_ADDR indices, GM_ADDR workspace,
                                                  GM_ADDR tiling) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    GET_TILING_DATA(tilingData, tiling);
    if (TILING_KEY_IS(0)) {
        KernelTopk<DTYPE_X, false>(x, values, indices, tilingData).process();
    } else if (TILING_KEY_IS(1)) {
        KernelTopk<DTYPE_X, true>(x, values, indices, tilingData).process();
    }
}
