// Everything that a kernel can call.
#pragma once

#include "adv_api/kernel_api.h"
#include "basic_api/kernel_basic_intf.h"
#include "securec.h"

// Without the driver, projects define these macros for themselves.
#if defined(__DAV_C220_CUBE__) || defined(__DAV_C220_VEC__)
#include "ascsim/tiling_loads.h"
#endif

#undef ASCSIM_TENSOR_API
#define ASCSIM_TENSOR_API true
#define ASCSIM_HAS_KERNEL_OPERATOR
