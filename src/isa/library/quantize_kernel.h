// The SIMD body of the quantisation calls. The source type says which of them it is.
#pragma once

#include "ascsim/abi/base.h"
#include "isa/simd/span.h"

namespace ascsim {

struct Rescaling {
    Type from;
    Type to;
    const float* scales;  // with room for a whole vector past the last
    const float* offsets;
    bool byColumn;  // else there is one of each for a row
};

// From half or float: x * scale + offset, every step in half. From int32_t: x * scale, in float.
// From int8_t or int4b_t: (x + offset) * scale, in half for a half result and else in float.
void rescale(const Span& span, const Rescaling& rescaling);

}  // namespace ascsim
