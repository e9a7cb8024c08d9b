// The SIMD bodies of Broadcast, Arange, Select and DropOut.
#pragma once

#include "ascsim/abi/base.h"
#include "isa/simd/span.h"

namespace ascsim {

// Writes `copies` of each of the `count` elements, one run after the other.
void spreadElements(uint8_t* dst, const uint8_t* src, uint32_t elementBytes, size_t count, size_t copies);
void writeProgression(uint8_t* dst, Type type, uint64_t first, uint64_t step, size_t count);

// Each result is src0 times `factor`, or else `scalar`. The mask is src1.
struct Filter {
    Type type;
    uint32_t maskBits;  // for each element: 1, 8, 16 or 32
    bool scalarWhereSet;
    float scalar;
    float factor;
};
void applyFilter(const Span& span, const Filter& filter);

}  // namespace ascsim
