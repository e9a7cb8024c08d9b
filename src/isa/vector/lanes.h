// The mask rules: which lanes a call works on, and the bytes that this means for each operand.
#pragma once

#include "ascsim/abi/vector.h"
#include "machine/instruction.h"

namespace ascsim {

struct Lanes {
    uint32_t width = 0;    // lanes in a repeat
    uint32_t repeats = 0;  // 0 when the call does nothing
    uint32_t prefix = 0;   // the number of active lanes if they are the first ones, else 0
    uint32_t tail = 0;     // in counter mode, the lanes of a last repeat that is short, else 0
    LaneMask mask = 0;

    static Lanes counted(uint64_t count, uint32_t width);

    uint64_t count() const {
        if (prefix == 0) return uint64_t{laneCount(mask)} * repeats;
        return uint64_t{prefix} * repeats - (tail != 0 ? width - tail : 0);
    }
    // The whole repeats, and the short one after them.
    Lanes body() const { return {width, repeats - (tail != 0 ? 1 : 0), prefix, 0, mask}; }
    Lanes shortRepeat() const { return {width, 1, tail, 0, firstLanes(tail)}; }
};

constexpr uint32_t maxRepeats = 255;

// Applies the call's effect on the mask registers, too. `widestBits` is the size of its widest element.
Lanes resolveLanes(Instruction& instruction, const Extent& extent, uint32_t widestBits,
                   uint32_t repeatLimit = maxRepeats);

// The lanes as whole bytes see them: a 4-bit operand has one for each pair.
LaneMask byteLanes(LaneMask mask, uint32_t bits);

Footprint footprintOf(const Lanes& lanes, uint32_t bits, Strides strides);

}  // namespace ascsim
