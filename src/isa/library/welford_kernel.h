// The fused bodies of WelfordUpdate and WelfordFinalize.
#pragma once

#include "ascsim/abi/welford.h"

namespace ascsim {

struct WelfordBuffers {
    uint8_t* outMean;
    uint8_t* outVariance;
    const uint8_t* inMean;
    const uint8_t* inVariance;
    const uint8_t* extra;  // samples, or counts, or null
};

void computeWelfordUpdate(const WelfordBuffers& buffers, Type type, size_t count, float reciprocal);
void computeWelfordFinalize(const WelfordBuffers& buffers, const AscendC::WelfordFinalizePara& parameters);

}  // namespace ascsim
