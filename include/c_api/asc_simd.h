// The C API.
#pragma once

#include "c_api/asc_system.h"
#include "c_api/asc_vector.h"
#include "utils/debug/asc_assert.h"
#include "utils/debug/asc_dump.h"
#include "utils/debug/asc_time.h"

#ifndef ASCSIM_HAS_KERNEL_OPERATOR
#undef ASCSIM_TENSOR_API
#define ASCSIM_TENSOR_API false
#endif
