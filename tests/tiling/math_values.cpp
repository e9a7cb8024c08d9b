// The element-wise maths functions and activations.
#include "adv_api/math/elementwise_tiling.h"
#include "published_values.h"

namespace ascsim::test {
namespace {

#define SIZES(name) ASCSIM_IN_ORDER(Get##name##MaxMinTmpSize),
#define FACTORS(name) ASCSIM_FACTORS(Get##name##TmpBufferFactorSize),
#define ASCSIM_MATH_OP(name, form, supported, host, temp, steps) ASCSIM_MATH_HOST_##host(SIZES, FACTORS, name)

const PublishedFunctions regular{
#include "ascsim/abi/math_ops.def"
};

const PublishedFunctions irregular{
    ASCSIM_IN_ORDER(GetExpMaxMinTmpSize),    ASCSIM_FACTORS(GetExpTmpBufferFactorSize),
    ASCSIM_IN_ORDER(GetPowerMaxMinTmpSize),  ASCSIM_FACTORS(GetPowerTmpBufferFactorSize),
    ASCSIM_IN_ORDER(GetClampMaxMinTmpSize),  ASCSIM_FACTORS(GetClampTmpBufferFactorSize),
    ASCSIM_IN_ORDER(GetSwiGLUMaxMinTmpSize), ASCSIM_FACTORS(GetSwiGLUTmpBufferFactorSize),
    ASCSIM_IN_ORDER(GetSiluTmpSize),         ASCSIM_IN_ORDER(GetSwishTmpSize),
    ASCSIM_IN_ORDER(GetGeluMaxMinTmpSize),   ASCSIM_IN_ORDER(GetReGluMaxMinTmpSize),
};

}  // namespace
}  // namespace ascsim::test
