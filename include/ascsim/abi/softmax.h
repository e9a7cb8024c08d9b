// Calls of the softmax family.
#pragma once

#include "ascsim/abi/softmax_tiling.h"

namespace AscendC {

struct SoftMaxShapeInfo {
    uint32_t srcM = 0;
    uint32_t srcK = 0;
    uint32_t oriSrcM = 0;
    uint32_t oriSrcK = 0;
};

struct SoftMaxParams {
    uint32_t srcM = 0;
    uint32_t srcK = 0;
    uint32_t oriSrcM = 0;
    uint32_t oriSrcK = 0;
    uint32_t loopCnt = 1;
    uint32_t splitMeanCnt = 8;
    float alpha = 0.9375F;
};

}  // namespace AscendC

namespace ascsim {

enum class SoftmaxKind : uint8_t { Plain, Simple, Log, Flash, FlashV2, FlashV3 };

// Operands that a form lacks are null. SimpleSoftMax has inSum and inMax instead of sum and max.
struct SoftmaxOperands {
    const LocalRef* dst;
    const LocalRef* sum;
    const LocalRef* max;
    const LocalRef* src;
    const LocalRef* expMax = nullptr;
    const LocalRef* inSum = nullptr;
    const LocalRef* inMax = nullptr;
    const LocalRef* rowMax = nullptr;
    const LocalRef* mean = nullptr;
    const LocalRef* inMean = nullptr;
};

struct SoftmaxOptions {
    SoftmaxKind kind;
    Type type;
    Type statisticType;
    bool update;
    bool basicBlock;
    bool fractal;  // the NZ layout
    bool compactStatistics;
    bool fixedShape;  // by the configuration, and then the device decides on basic blocks itself
};

void runSoftmax(const SoftmaxOptions& options, const SoftmaxOperands& operands, const LocalRef* temp,
                const AscendC::SoftMaxShapeInfo& shape, const Call& call, const AscendC::SoftMaxParams& flashV3 = {});

struct SoftmaxGradCall {
    Call call;
    Type type;
    bool front;  // only the sum of grad * src, a block for each row
    bool basicBlock;
    bool fractal;
    const LocalRef* dst;
    const LocalRef* grad;
    const LocalRef* src;
    const LocalRef* temp;
    AscendC::SoftMaxShapeInfo shape;
};
void runSoftmaxGrad(const SoftmaxGradCall& call);

struct AdjustSoftmaxCall {
    Call call;
    Type type;
    Type maxType;
    bool fractal;
    bool compactMax;
    const LocalRef* result;
    const LocalRef* max;
    uint32_t from;
    uint64_t to;
    AscendC::SoftMaxShapeInfo shape;
};
bool adjustSoftmax(const AdjustSoftmaxCall& call);

}  // namespace ascsim
