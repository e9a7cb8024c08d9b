// WelfordUpdate and WelfordFinalize: parameters, temporary sizes and calls.
#pragma once

#include "ascsim/abi/base.h"

namespace AscendC {

struct WelfordUpdateParam {
    uint32_t rnLength;
    uint32_t abLength;
    uint32_t abComputeLength;
    float nRec;
};

struct WelfordFinalizePara {
    uint32_t rnLength;
    uint32_t abLength;
    uint32_t headCount;
    uint32_t headCountLength;
    uint32_t tailCount;
    uint32_t tailCountLength;
    float abRec;
    float rRec;
};

}  // namespace AscendC

namespace ascsim {

constexpr uint32_t welfordUpdateMinTemp(uint32_t elementBytes, bool reuseSource) {
    if (elementBytes == 2) return 3 * repeatBytes;
    return reuseSource ? repeatBytes : 2 * repeatBytes;
}
constexpr uint32_t welfordUpdateMaxTemp(uint32_t elementBytes, bool reuseSource, uint32_t count) {
    return welfordUpdateMinTemp(elementBytes, reuseSource) * ceilDiv(count, 64);
}

constexpr uint32_t welfordFinalizeMinTemp = 1024;
constexpr uint32_t welfordFinalizeMaxTemp(uint32_t length) { return 512 + 8 * (length > 64 ? length : 64); }

struct WelfordOperands {
    const LocalRef* outMean;
    const LocalRef* outVariance;
    const LocalRef* inMean;
    const LocalRef* inVariance;
    const LocalRef* extra;  // the samples of an update; the counts of a finalize, or null
    const LocalRef* temp;   // null to use the unallocated UB
};

struct WelfordUpdateOptions {
    Type type;
    bool reuseSource;
    bool copyRest;
};

void runWelfordUpdate(const WelfordOperands& operands, const WelfordUpdateOptions& options,
                      const AscendC::WelfordUpdateParam& parameters, const Call& call);
void runWelfordFinalize(const WelfordOperands& operands, const AscendC::WelfordFinalizePara& parameters,
                        const Call& call);

}  // namespace ascsim
