// A high-level call: one vector instruction with a fused body.
#pragma once

#include "machine/instruction.h"

namespace ascsim {

class LibraryCall : public Instruction {
public:
    // The device's library works in counter mode where it likes, and restores the default afterwards.
    explicit LibraryCall(const Call& call) : Instruction(call, Pipe::V) { core.registers.mask.reset(); }

    // Its cost: `steps` basic instructions, each over `elements` floats.
    void recipe(uint32_t steps, uint64_t elements) {
        cost = {steps, steps * ceilDiv(elements * sizeof(float), repeatBytes)};
    }
};

}  // namespace ascsim
