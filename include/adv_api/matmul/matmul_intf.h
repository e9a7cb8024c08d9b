// Matmul, which vector cores call unless ASCENDC_CUBE_ONLY is defined before this header.
#pragma once

#include "adv_api/matmul/matmul.h"
#include "kernel_operator.h"

namespace AscendC {
#ifdef ASCENDC_CUBE_ONLY
ASCSIM_MATMUL_TEMPLATE(Matmul, false);
#else
ASCSIM_MATMUL_TEMPLATE(Matmul, true);
#endif
}  // namespace AscendC

#ifdef ASCENDC_CUBE_ONLY
#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                               \
    static_cast<void>((static_cast<void>(pipe), static_cast<void>(workspace), \
                       ::ascsim::enrolMatmuls(::ascsim::Site::here(), __VA_ARGS__)))
#else
#define REGIST_MATMUL_OBJ(pipe, workspace, ...)                      \
    if (static_cast<void>(pipe), static_cast<void>(workspace),       \
        ::ascsim::enrolMatmuls(::ascsim::Site::here(), __VA_ARGS__)) \
    return
#endif
