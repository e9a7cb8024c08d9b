// The state of a core that outlives a call.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "ascsim/abi/copy.h"
#include "ascsim/abi/system.h"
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

struct TaggedBuffer {
    Memory memory;
    uint32_t begin;
    int32_t tag;
};

// An array that the kernel declared in on-chip memory.
struct DeclaredArray {
    const void* declaration;
    LocalRef view;
};

// What SetDeqScale last set: nothing, a factor, packed parameters, or a table of them.
using DeqScale = std::variant<std::monostate, float, uint64_t, LocalRef>;

struct Registers {
    SystemRegisters system;
    std::vector<TaggedBuffer> tags;
    std::vector<DeclaredArray> arrays;
    MaskRegisters mask;
    AtomicOp atomicOp = AtomicOp::None;
    Type atomicType = Type::F32;
    Call atomicSetBy{};
    std::optional<uint64_t> padValue;
    DeqScale deqScale;
    bool saturatesFloats = false;
    bool saturatesIntegers = true;
    uint64_t lastKept = 0;
    uint64_t lastSum = 0;
    uint64_t lastExtreme = 0;
    LaneMask compareMask = 0;
    uint64_t mergedCounts = 0;
};

}  // namespace ascsim
