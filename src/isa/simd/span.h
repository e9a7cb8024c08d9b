// The unit of SIMD work: rows of consecutive elements.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ascsim {

// A kernel may load one whole vector past the end of a row, and stores only inside it.
struct Span {
    uint8_t* dst = nullptr;
    const uint8_t* src0 = nullptr;
    const uint8_t* src1 = nullptr;
    size_t count = 0;  // elements in a row
    size_t rows = 1;
    size_t dstPitch = 0;  // bytes
    size_t src0Pitch = 0;
    size_t src1Pitch = 0;
    uint64_t scalar = 0;
    // For the kernels whose rows are repeats: the number of the first, and an input that is not element-wise.
    size_t firstRepeat = 0;
    const uint8_t* side = nullptr;
    size_t sidePitch = 0;
};

using SpanKernel = void (*)(const Span&);

}  // namespace ascsim
