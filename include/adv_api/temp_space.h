// High-level calls come in pairs: one takes a tensor for temporary space, the other uses the unallocated UB.
#pragma once

#include "basic_api/kernel_tensor.h"

// Expands `define(declaration, space)` for both. `declaration()` is the parameter with its comma, if there is one.
#define ASCSIM_WITH_AND_WITHOUT_TEMP(define) \
    define(ASCSIM_TEMP_PARAMETER, &sharedTmpBuffer.view) define(ASCSIM_NO_TEMP_PARAMETER, nullptr)
#define ASCSIM_TEMP_PARAMETER() const LocalTensor<uint8_t>&sharedTmpBuffer,
#define ASCSIM_NO_TEMP_PARAMETER()
