#include "kernel_operator.h"

extern "C" __global__ __aicore__ void bump(GM_ADDR x, GM_ADDR y, GM_ADDR nibbles, GM_ADDR workspace, GM_ADDR tiling) {
    GET_TILING_DATA(plan, tiling);
    for (uint32_t i = 0; i < plan.count; ++i)
        reinterpret_cast<__gm__ int32_t*>(y)[i] = reinterpret_cast<__gm__ int32_t*>(x)[i] + 1;
    nibbles[0] = 0xF1;
    nibbles[1] = 0x07;
}
