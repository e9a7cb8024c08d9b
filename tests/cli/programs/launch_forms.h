// A kernel and its launch in a header.
#pragma once

#include "kernel_operator.h"

template <int value>
__global__ __aicore__ void inHeader() {
    AscendC::printf("%d ", value);
}

inline void launchInHeader() { inHeader<1><<<1, nullptr, nullptr>>>(); }
