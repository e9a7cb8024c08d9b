// The blocks take rows in turn.
#include "kernel_operator.h"

using namespace AscendC;

static __aicore__ GlobalTensor<float> floatsAt(GM_ADDR address) {
    GlobalTensor<float> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(address));
    return tensor;
}

extern "C" __global__ __aicore__ void welford_finalize_custom(GM_ADDR means, GM_ADDR squares, GM_ADDR mean,
                                                              GM_ADDR variance, GM_ADDR workspace, GM_ADDR tiling) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    GET_TILING_DATA(t, tiling);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    TBuf<TPosition::VECCALC> temp;
    pipe.InitBuffer(inQueue, 2, 2 * t.columns * sizeof(float));
    // Each result takes a 32-byte block.
    pipe.InitBuffer(outQueue, 2, 2 * 32);
    pipe.InitBuffer(temp, t.tempBytes);

    const WelfordFinalizePara counts{t.count, t.columns, t.count, t.columns, 0, 0, t.perColumn, t.perSample};
    for (uint64_t row = GetBlockIdx(); row < t.rows; row += GetBlockNum()) {
        LocalTensor<float> in = inQueue.AllocTensor<float>();
        DataCopy(in, floatsAt(means)[row * t.columns], t.columns);
        DataCopy(in[t.columns], floatsAt(squares)[row * t.columns], t.columns);
        inQueue.EnQue(in);
        in = inQueue.DeQue<float>();

        LocalTensor<float> out = outQueue.AllocTensor<float>();
        WelfordFinalize(out, out[8], in, in[t.columns], temp.Get<uint8_t>(), counts);
        PipeBarrier<PIPE_V>();
        inQueue.FreeTensor(in);
        outQueue.EnQue(out);
        out = outQueue.DeQue<float>();

        const DataCopyExtParams oneFloat{1, sizeof(float), 0, 0, 0};
        DataCopyPad(floatsAt(mean)[row], out, oneFloat);
        DataCopyPad(floatsAt(variance)[row], out[8], oneFloat);
        outQueue.FreeTensor(out);
    }
}
