// The fused bodies of the softmax family.
#pragma once

#include "ascsim/abi/softmax.h"
#include "isa/simd/row_statistic.h"

namespace ascsim {

struct SoftmaxRows {
    Type type;
    uint32_t rows;
    uint32_t pitch;    // elements
    uint32_t columns;  // those that count towards the statistics
};

struct SoftmaxWork {
    SoftmaxKind kind;
    SoftmaxRows shape;
    uint8_t* dst;
    const uint8_t* src;
    RowStatistic sum, max, expMax, inSum, inMax, rowMax;
    // SoftmaxFlashV3 only.
    RowStatistic mean, inMean;
    float meanGain;
    float tilesSeen;
};
void computeSoftmax(const SoftmaxWork& work);

// The result is either `dst` or `dot`.
struct SoftmaxGradWork {
    SoftmaxRows shape;
    uint8_t* dst;
    const uint8_t* grad;
    const uint8_t* src;
    RowStatistic dot;
};
void computeSoftmaxGrad(const SoftmaxGradWork& work);

}  // namespace ascsim
