// The blocks take tiles of whole rows in turn.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void softmax_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    GET_TILING_DATA(t, tiling);
    using T = DTYPE_X;
    GlobalTensor<T> xGm, yGm;
    xGm.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(x));
    yGm.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(y));

    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    TBuf<TPosition::VECCALC> temp;
    pipe.InitBuffer(inQueue, t.buffers, t.rowsPerTile * t.paddedColumns * sizeof(T));
    pipe.InitBuffer(outQueue, t.buffers, t.rowsPerTile * t.paddedColumns * sizeof(T));
    pipe.InitBuffer(temp, t.tempBytes);

    const uint32_t rowBytes = t.columns * sizeof(T);
    for (uint64_t row = GetBlockIdx() * t.rowsPerTile; row < t.rows; row += GetBlockNum() * t.rowsPerTile) {
        const uint16_t rows = t.rows - row < t.rowsPerTile ? t.rows - row : t.rowsPerTile;
        LocalTensor<T> in = inQueue.AllocTensor<T>();
        DataCopyPad(in, xGm[row * t.columns], {rows, rowBytes, 0, 0, 0}, DataCopyPadExtParams<T>{});
        inQueue.EnQue(in);
        in = inQueue.DeQue<T>();

        LocalTensor<T> out = outQueue.AllocTensor<T>();
        SoftMax<T>(out, in, temp.Get<uint8_t>(), t.softmax, {rows, t.paddedColumns, rows, t.columns});
        inQueue.FreeTensor(in);
        outQueue.EnQue(out);
        out = outQueue.DeQue<T>();

        DataCopyPad(yGm[row * t.columns], out, {rows, rowBytes, 0, 0, 0});
        outQueue.FreeTensor(out);
    }
}
