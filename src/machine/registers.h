// The state of a core that outlives a call.
#pragma once

#include <optional>

#include "ascsim/abi/copy.h"
#include "machine/footprint.h"

namespace ascsim {

struct MaskRegisters {
    bool counter = false;
    bool valueIsCount = false;
    bool valueIsSet = false;  // by this kernel
    LaneMask value = ~LaneMask{0};
    Call modeSetBy{};

    void reset() {
        counter = valueIsCount = false;
        valueIsSet = true;
        value = ~LaneMask{0};
    }
};

struct Registers {
    MaskRegisters mask;
    AtomicOp atomicOp = AtomicOp::None;
    Type atomicType = Type::F32;
    Call atomicSetBy{};
    std::optional<uint64_t> padValue;
    std::optional<float> deqScale;
    uint64_t lastSum = 0;
    uint64_t lastExtreme = 0;
    LaneMask compareMask = 0;
};

}  // namespace ascsim
