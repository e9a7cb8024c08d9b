// The fused body of SoftMax, SoftmaxFlash and SoftmaxFlashV2.
#pragma once

#include "ascsim/abi/softmax.h"

namespace ascsim {

// One value for each row, `copies` times over. `data` is null where the call has no such operand.
struct RowStatistic {
    uint8_t* data = nullptr;
    Type type = Type::F32;
    uint32_t copies = 1;
};

struct SoftmaxWork {
    uint8_t* dst;
    const uint8_t* src;
    Type type;
    uint32_t rows;
    uint32_t pitch;    // elements
    uint32_t columns;  // those that count towards the statistics
    bool normalise;
    RowStatistic sum, max, expMax, inSum, inMax, rowMax;
};

void computeSoftmax(const SoftmaxWork& work);

}  // namespace ascsim
