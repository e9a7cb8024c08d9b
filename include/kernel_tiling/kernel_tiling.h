// The tiling structs of the high-level API.
#pragma once

#include "ascsim/abi/matmul_tiling.h"
#include "ascsim/abi/normalisation_tiling.h"
#include "ascsim/abi/softmax_tiling.h"
#include "ascsim/abi/topk.h"
#include "ascsim/abi/transform.h"
