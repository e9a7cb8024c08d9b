// What the cube unit's instructions share, and the forms of them that the Matmul object uses.
#pragma once

#include "isa/cube/fractal_kernels.h"
#include "machine/instruction.h"

namespace ascsim {

class CubeInstruction : public Instruction {
public:
    using Instruction::Instruction;

    // Both halves of a mixed kernel make these calls, and a vector core passes over them.
    static bool available() { return Core::current().has(Pipe::M); }

    void requireIn(const LocalRef& view, const char* role, std::initializer_list<Memory> memories);
    // Makes the pipe wait for the unit flags of the fractals, and returns those that the instruction flips.
    LaneMask awaitUnitFlags(uint8_t unitFlag, const Footprint& inL0C, uint32_t offset);
};

// Whether an Mmad is large enough to need no barrier before the next one into its block.
constexpr bool ordersItself(uint32_t m, uint32_t n) { return ceilDiv(m, fractalSide) * ceilDiv(n, fractalSide) >= 10; }

inline LocalRef wholeMemory(Memory memory) {
    return {.bytes = capacityOf(memory), .end = capacityOf(memory), .memory = memory};
}

// An NZ matrix in L1 to a dense grid in L0, whose lines are its rows or, if `transpose`, its columns.
struct MatrixLoad {
    Type type;
    uint32_t lines;
    uint32_t depths;
    uint64_t srcPitch;
    bool transpose;

    Footprint source() const;
    uint64_t bytes() const { return uint64_t{lines} * depths * fractalBytes; }
    void move(uint8_t* dst, Memory memory, const uint8_t* src) const;
};
void loadMatrix(const LocalRef& dst, const LocalRef& src, const MatrixLoad& load, const Call& call);

// As `fixpipe`, and to UB as well.
void moveResultAnywhere(const CopyEnd& dst, const LocalRef& src, const ResultMove& move, const Call& call);

// The element's bits, repeated to fill eight bytes.
uint64_t repeatedBits(uint64_t value, Type type);

}  // namespace ascsim
