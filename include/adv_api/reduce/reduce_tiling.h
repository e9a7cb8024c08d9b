// The high-level reductions on the host.
#pragma once

#include "ascsim/abi/axis_reduce.h"
#include "graph/tensor.h"

namespace AscendC {

// GetReduceSumMaxMinTmpSize, and likewise for Mean, Prod, Max, Min, Any and All.
#define ASCSIM_DECLARE_SIZES(name, ...)                                                                    \
    void Get##name##MaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern, \
                                  bool isSrcInnerPad, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
ASCSIM_AXIS_REDUCTIONS(ASCSIM_DECLARE_SIZES, )
#undef ASCSIM_DECLARE_SIZES

void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool isReuseSource, uint32_t& maxSize, uint32_t& minSize);
void GetMeanMaxMinTmpSize(uint32_t n, uint32_t srcTypeSize, uint32_t accTypeSize, bool isReuseSource, uint32_t& maxSize,
                          uint32_t& minSize);
void GetMeanTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuffer);
void GetReduceXorSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                                  uint32_t& minValue);
void GetCumSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isLastAxis, bool isReuseSource,
                            uint32_t& maxValue, uint32_t& minValue);

}  // namespace AscendC
