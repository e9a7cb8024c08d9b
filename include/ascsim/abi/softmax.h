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

}  // namespace AscendC

namespace ascsim {

enum class SoftmaxKind : uint8_t { Plain, Flash, FlashV2 };

// Operands that a form lacks are null.
struct SoftmaxOperands {
    const LocalRef* dst;
    const LocalRef* sum;
    const LocalRef* max;
    const LocalRef* src;
    const LocalRef* expMax = nullptr;
    const LocalRef* inSum = nullptr;
    const LocalRef* inMax = nullptr;
    const LocalRef* rowMax = nullptr;
};

struct SoftmaxOptions {
    SoftmaxKind kind;
    Type type;
    Type statisticType;
    bool update;
    bool basicBlock;
    bool fractal;  // the NZ layout
    bool compactStatistics;
};

void runSoftmax(const SoftmaxOptions& options, const SoftmaxOperands& operands, const LocalRef* temp,
                const AscendC::SoftMaxShapeInfo& shape, const Call& call);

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
