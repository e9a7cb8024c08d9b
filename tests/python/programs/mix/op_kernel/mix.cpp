#include "kernel_operator.h"
#include "kernel_operator_list_tensor_intf.h"

#ifndef SHIFT
#define SHIFT 0
#endif

extern "C" __global__ __aicore__ void mix(GM_ADDR terms, GM_ADDR bias, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
    GET_TILING_DATA(plan, tiling);
    AscendC::ListTensorDesc list(terms);
    AscendC::GlobalTensor<DTYPE_Y> out;
    out.SetGlobalBuffer(reinterpret_cast<__gm__ DTYPE_Y*>(y));
    if (TILING_KEY_IS(1)) {
        for (uint32_t i = 0; i < plan.count; ++i) {
            float sum = 0;
            for (uint32_t term = 0; term < plan.terms; ++term) sum += float(list.GetDataPtr<DTYPE_Y>(term)[i]);
            const float added = bias != nullptr ? reinterpret_cast<__gm__ float*>(bias)[i] : 0;
            out.SetValue(i + SHIFT, DTYPE_Y(sum * plan.scale + added));
        }
    }
}
