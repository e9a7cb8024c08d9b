#include "adv_api/reduce/reduce_tiling.h"
#include "tiling/arguments.h"

namespace AscendC {
namespace {

using namespace ascsim::types;
using ascsim::checkArgument;
using ascsim::dimOf;
using ascsim::Type;

Type reducibleType(ge::DataType type) {
    switch (type) {
        case ge::DT_FLOAT: return Type::F32;
        case ge::DT_FLOAT16: return Type::F16;
        case ge::DT_UINT8: return Type::U8;
        default: return Type::Other;
    }
}

bool checkAxisArguments(const char* function, const ge::Shape& shape, bool typeSupported, ReducePattern pattern,
                        bool padded) {
    if (!checkArgument(typeSupported, function, "Atlas A2 does not support this data type") ||
        !ascsim::checkRank(shape, 2, function))
        return false;
    checkArgument(padded, function, "isSrcInnerPad must be true on Atlas A2");
    checkArgument(pattern == ReducePattern::AR || pattern == ReducePattern::RA, function,
                  "the pattern must be AR or RA");
    return true;
}

}  // namespace

#define ASCSIM_DEFINE_SIZES(name, op, supported, ...)                                                               \
    void Get##name##MaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern,          \
                                  bool isSrcInnerPad, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue) { \
        const Type type = reducibleType(dataType);                                                                  \
        if (!checkAxisArguments(__func__, srcShape, (supported).has(type), pattern, isSrcInnerPad)) return;         \
        maxValue = minValue =                                                                                       \
            ascsim::axisReduceTempBytes({ascsim::AxisOp::op, type, dimOf(srcShape, 0), dimOf(srcShape, 1),          \
                                         pattern == ReducePattern::AR, isReuseSource});                             \
    }
ASCSIM_AXIS_REDUCTIONS(ASCSIM_DEFINE_SIZES, )

void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool /*isReuseSource*/, uint32_t& maxSize, uint32_t& minSize) {
    if (ascsim::checkFloatSize(typeSize, __func__))
        maxSize = minSize = ascsim::rowSumTempBytes(n, typeSize, typeSize, false);
}

void GetMeanMaxMinTmpSize(uint32_t n, uint32_t srcTypeSize, uint32_t accTypeSize, bool /*isReuseSource*/,
                          uint32_t& maxSize, uint32_t& minSize) {
    if (ascsim::checkFloatSize(srcTypeSize, __func__) && ascsim::checkFloatSize(accTypeSize, __func__))
        maxSize = minSize = ascsim::rowSumTempBytes(n, srcTypeSize, accTypeSize, true);
}

void GetMeanTmpBufferFactorSize(uint32_t /*typeSize*/, uint32_t& maxLiveNodeCount, uint32_t& extraBuffer) {
    maxLiveNodeCount = 1;
    extraBuffer = 0;
}

void GetReduceXorSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                                  uint32_t& minValue) {
    const uint32_t count = ascsim::elementCount(srcShape);
    if (checkArgument(typeSize == 2 && count != 0, __func__, "the type size must be 2, and the shape not empty"))
        maxValue = minValue = ascsim::xorSumTempBytes(count, isReuseSource);
}

void GetCumSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isLastAxis, bool /*isReuseSource*/,
                            uint32_t& maxValue, uint32_t& minValue) {
    const ascsim::RunningSums shape{typeSize == 2 ? Type::F16 : Type::F32, dimOf(srcShape, 0), dimOf(srcShape, 1),
                                    isLastAxis};
    if (!ascsim::checkFloatSize(typeSize, __func__) || !ascsim::checkRank(srcShape, 2, __func__) ||
        !checkArgument(ascsim::elementCount(srcShape) != 0 && shape.columns * typeSize % ascsim::blockBytes == 0,
                       __func__, "rows must be a positive multiple of 32 bytes"))
        return;
    minValue = shape.tempBytes();
    maxValue = shape.tempBytes(shape.rows);
}

}  // namespace AscendC
