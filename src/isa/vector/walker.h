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
    // Runs over the results, in place.
    SpanKernel finish = nullptr;
    // Each of the kernel's rows is one repeat, and it is given `side`, which advances by `sidePitch` a repeat.
    bool byRepeat = false;
    const uint8_t* side = nullptr;
    size_t sidePitch = 0;
};

// Validates and issues an element-wise instruction.
void walk(const VectorCall& call, SpanKernel kernel, const WalkOptions& options);
// The same, for an instruction that has resolved its lanes and named operands of its own.
void walk(Instruction& instruction, const Lanes& lanes, const VectorCall& call, SpanKernel kernel,
          const WalkOptions& options);

}  // namespace ascsim
