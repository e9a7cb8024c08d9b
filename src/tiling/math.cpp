// The temporary sizes of the element-wise maths functions and activations.
#include "adv_api/math/elementwise_tiling.h"
#include "ascsim/abi/math_temp.h"
#include "tiling/arguments.h"

namespace AscendC {
namespace {

using ascsim::MathOp;
using ascsim::MathTemp;
using ascsim::MathTempQuery;

void getSizes(const char* function, MathOp op, const ge::Shape& shape, const MathTempQuery& query, uint32_t& maxValue,
              uint32_t& minValue) {
    const uint32_t elements = ascsim::elementCount(shape);
    if (!ascsim::checkArgument(elements != 0, function, "the shape has no elements")) return;
    ascsim::checkFloatSize(query.elementBytes, function);
    const MathTemp temp = query.of(op);
    maxValue = temp.maxBytes(elements);
    minValue = temp.minBytes;
}

void getFactors(const char* function, MathOp op, const MathTempQuery& query, uint32_t& liveNodes, uint32_t& extra) {
    ascsim::checkFloatSize(query.elementBytes, function);
    const MathTemp temp = query.of(op);
    liveNodes = temp.liveNodes;
    extra = temp.extraBytes;
}

bool isScalar(const ge::Shape& shape) { return shape.GetDimNum() == 1 && shape.GetDim(0) == 1; }

}  // namespace

#define GET_SIZES(op) getSizes(__func__, MathOp::op, srcShape, {typeSize, isReuseSource}, maxValue, minValue)
#define GET_FACTORS(op) getFactors(__func__, MathOp::op, {typeSize}, maxLiveNodeCount, extraBuf)

#define DEFINE_SIZES(name) \
    void Get##name##MaxMinTmpSize(ASCSIM_MATH_SIZES) { GET_SIZES(name); }
#define DEFINE_FACTORS(name) \
    void Get##name##TmpBufferFactorSize(ASCSIM_MATH_FACTORS) { GET_FACTORS(name); }
#define ASCSIM_MATH_OP(name, form, supported, host, temp, steps) \
    ASCSIM_MATH_HOST_##host(DEFINE_SIZES, DEFINE_FACTORS, name)
#include "ascsim/abi/math_ops.def"
#undef ASCSIM_MATH_OP

bool GetExpMaxMinTmpSize(ASCSIM_MATH_SIZES) {
    GET_SIZES(Exp);
    return true;
}
void GetExpTmpBufferFactorSize(ASCSIM_MATH_FACTORS) { GET_FACTORS(Exp); }

void GetPowerMaxMinTmpSize(const ge::Shape& srcShape1, const ge::Shape& srcShape2, bool typeIsInt, uint32_t typeSize,
                           bool isReuseSource, uint32_t& maxValue, uint32_t& minValue) {
    getSizes(__func__, MathOp::Power, isScalar(srcShape1) ? srcShape2 : srcShape1,
             {typeSize, isReuseSource, typeIsInt, isScalar(srcShape1) || isScalar(srcShape2)}, maxValue, minValue);
}
void GetPowerTmpBufferFactorSize(bool baseIsTensor, bool expIsTensor, bool typeIsInt, ASCSIM_MATH_FACTORS) {
    getFactors(__func__, MathOp::Power, {typeSize, false, typeIsInt, !baseIsTensor || !expIsTensor}, maxLiveNodeCount,
               extraBuf);
}

void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, ASCSIM_MATH_SIZES) {
    GET_SIZES(Round);
}
void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& /*platform*/, ASCSIM_MATH_FACTORS) {
    GET_FACTORS(Round);
}

void GetClampMaxMinTmpSize(ASCSIM_MATH_SIZES) { GET_SIZES(ClampMax); }
void GetClampTmpBufferFactorSize(ASCSIM_MATH_FACTORS) { GET_FACTORS(ClampMax); }

void GetSiluTmpSize(ASCSIM_MATH_SIZES) { GET_SIZES(Silu); }
void GetSwishTmpSize(ASCSIM_MATH_SIZES) { GET_SIZES(Swish); }

void GetGeluMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue) {
    getSizes(__func__, MathOp::Gelu, srcShape, {typeSize}, maxValue, minValue);
}
uint32_t GetGeluMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize) {
    return MathTempQuery{typeSize}.of(MathOp::Gelu).maxBytes(ascsim::elementCount(srcShape));
}
uint32_t GetGeluMinTmpSize(const ge::Shape& /*srcShape*/, uint32_t typeSize) {
    return MathTempQuery{typeSize}.of(MathOp::Gelu).minBytes;
}

void GetSwiGLUMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                            bool isReuseSource) {
    GET_SIZES(SwiGLU);
}
void GetSwiGLUTmpBufferFactorSize(ASCSIM_MATH_FACTORS) { GET_FACTORS(SwiGLU); }

void GetReGluMaxMinTmpSize(ASCSIM_MATH_SIZES) {
    if (ascsim::checkArgument(!isReuseSource, __func__, "isReuseSource must be false")) GET_SIZES(ReGlu);
}

}  // namespace AscendC
