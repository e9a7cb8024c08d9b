// Operands whose place or extent depends on data, and operands that the lane rules do not describe.
#pragma once

#include "ascsim/abi/vector.h"
#include "machine/instruction.h"

namespace ascsim {

// Validates an operand without naming it, for a look at its contents as the instruction is issued. They are final
// only if the vector pipe is not blocked.
inline const uint8_t* peek(Instruction& instruction, const LocalRef& view, const char* role,
                           const Footprint& footprint) {
    const uint8_t named = instruction.accessCount;
    const uint8_t* data = instruction.read(view, role, footprint);
    instruction.accessCount = named;
    return data;
}

// For the calls that cannot be described until earlier vector instructions have run.
inline void drainVectorPipe(Instruction& instruction) {
    if (instruction.core.pipes.blocked(Pipe::V)) instruction.core.pipes.await(Pipe::V, instruction.call);
}

// A view with no buffer of its own to stay in.
inline LocalRef ubFrom(uint32_t offset) {
    const uint32_t capacity = capacityOf(Memory::UB);
    return {.offset = offset, .bytes = capacity - std::min(offset, capacity), .end = capacity, .memory = Memory::UB};
}

// Kernels written for the device keep only the low 32 bits of a UB address.
inline LocalRef ubAtAddress(Core& core, uint64_t address, const char* role, const Call& call) {
    const auto offset = static_cast<uint32_t>(address - reinterpret_cast<uintptr_t>(core.memory(Memory::UB).data()));
    if (offset >= capacityOf(Memory::UB))
        core.fail(Kind::OutOfBounds, call, "{} is not an address in UB; take it from GetPhyAddr", role);
    return ubFrom(offset);
}

// Repeats of any number of bytes. Where a footprint cannot end each row early, it has the row's whole last block.
inline Footprint longRepeats(uint64_t bytes, Strides strides, uint32_t repeats) {
    const uint64_t pitch = uint64_t{strides.repeat} * blockBytes;
    if (strides.block == 1 || bytes <= blockBytes) return Footprint::strided(bytes, repeats, pitch);
    Footprint row = Footprint::strided(blockBytes, ceilDiv(bytes, blockBytes), uint64_t{strides.block} * blockBytes);
    if (repeats == 1 && bytes % blockBytes != 0) row.lastRow = bytes;
    return row.repeated(repeats, pitch);
}

}  // namespace ascsim
