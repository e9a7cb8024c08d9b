// Everything that a kernel can call.
#pragma once

#include "adv_api/kernel_api.h"
#include "basic_api/kernel_basic_intf.h"
#include "securec.h"
