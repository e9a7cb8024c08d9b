// The host's tiling and temporary-size functions for the high-level API.
#pragma once

// Programs count on getting this from here.
#include <iostream>

#include "adv_api/activation/softmax_tiling.h"
#include "adv_api/filter/filter_tiling.h"
#include "adv_api/math/elementwise_tiling.h"
#include "adv_api/matmul/matmul_tiling.h"
#include "adv_api/normalization/normalization_tiling.h"
#include "adv_api/normalization/welford_tiling.h"
#include "adv_api/pad/pad_tiling.h"
#include "adv_api/quantization/quantization_tiling.h"
#include "adv_api/reduce/reduce_tiling.h"
#include "adv_api/sort/sort_tiling.h"
#include "adv_api/sort/topk_tiling.h"
#include "adv_api/transpose/transpose_tiling.h"
#include "register/tilingdata_base.h"
#include "securec.h"
