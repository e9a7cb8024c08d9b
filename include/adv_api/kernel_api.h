// The whole high-level API.
#pragma once

#include "adv_api/activation/softmax.h"
#include "adv_api/filter/filter.h"
#include "adv_api/index/arithprogression.h"
#include "adv_api/math/elementwise.h"
#include "adv_api/normalization/normalization.h"
#include "adv_api/normalization/welford.h"
#include "adv_api/pad/broadcast.h"
#include "adv_api/pad/pad.h"
#include "adv_api/quantization/quantization.h"
#include "adv_api/reduce/reduce.h"
#include "adv_api/sort/sort.h"
#include "adv_api/sort/topk.h"
#include "adv_api/transpose/transpose.h"
#include "adv_api/utils/init_global_memory.h"
