// Element-wise maths and activations on the host: the temporary sizes of every row of math_ops.def.
#pragma once

#include "graph/tensor.h"

namespace platform_ascendc {
class PlatformAscendC;
}

// The usual parameters.
#define ASCSIM_MATH_SIZES \
    const ge::Shape &srcShape, uint32_t typeSize, bool isReuseSource, uint32_t &maxValue, uint32_t &minValue
#define ASCSIM_MATH_FACTORS uint32_t typeSize, uint32_t &maxLiveNodeCount, uint32_t &extraBuf

// The host column of a row selects from `sizes(name)` and `factors(name)`.
#define ASCSIM_MATH_HOST_Factors(sizes, factors, name) sizes(name) factors(name)
#define ASCSIM_MATH_HOST_Sizes(sizes, factors, name) sizes(name)
#define ASCSIM_MATH_HOST_Irregular(sizes, factors, name)

namespace AscendC {

#define ASCSIM_DECLARE_SIZES(name) void Get##name##MaxMinTmpSize(ASCSIM_MATH_SIZES);
#define ASCSIM_DECLARE_FACTORS(name) void Get##name##TmpBufferFactorSize(ASCSIM_MATH_FACTORS);
#define ASCSIM_MATH_OP(name, form, supported, host, temp, steps) \
    ASCSIM_MATH_HOST_##host(ASCSIM_DECLARE_SIZES, ASCSIM_DECLARE_FACTORS, name)
#include "ascsim/abi/math_ops.def"
#undef ASCSIM_MATH_OP
#undef ASCSIM_DECLARE_FACTORS
#undef ASCSIM_DECLARE_SIZES

bool GetExpMaxMinTmpSize(ASCSIM_MATH_SIZES);
void GetExpTmpBufferFactorSize(ASCSIM_MATH_FACTORS);

// An operand of shape {1} is a scalar.
void GetPowerMaxMinTmpSize(const ge::Shape& srcShape1, const ge::Shape& srcShape2, bool typeIsInt, uint32_t typeSize,
                           bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
void GetPowerTmpBufferFactorSize(bool baseIsTensor, bool expIsTensor, bool typeIsInt, ASCSIM_MATH_FACTORS);

void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, ASCSIM_MATH_SIZES);
void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, ASCSIM_MATH_FACTORS);

// For ClampMax and ClampMin.
void GetClampMaxMinTmpSize(ASCSIM_MATH_SIZES);
void GetClampTmpBufferFactorSize(ASCSIM_MATH_FACTORS);

void GetSiluTmpSize(ASCSIM_MATH_SIZES);
void GetSwishTmpSize(ASCSIM_MATH_SIZES);

// For Gelu, FasterGelu and FasterGeluV2.
void GetGeluMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue);
uint32_t GetGeluMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize);
uint32_t GetGeluMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize);

void GetSwiGLUMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                            bool isReuseSource);
void GetSwiGLUTmpBufferFactorSize(ASCSIM_MATH_FACTORS);

void GetReGluMaxMinTmpSize(ASCSIM_MATH_SIZES);

}  // namespace AscendC
