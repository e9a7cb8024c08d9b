// Runs a kernel for consecutive elements under any mask, repeats and strides.
#pragma once

#include "isa/simd/span.h"
#include "isa/vector/lanes.h"

namespace ascsim {

struct WalkOptions {
    bool readsDst = false;
    // The device lets a few instructions sum into their second source, with a repeat stride of 0.
    bool mayAccumulate = false;
    uint32_t cyclesPerRepeat = 1;
};

// Validates and issues an element-wise instruction.
void walk(const VectorCall& call, SpanKernel kernel, const WalkOptions& options);

}  // namespace ascsim
