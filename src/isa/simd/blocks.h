// Moving rows and 32-byte blocks between strided and dense layouts.
#pragma once

#include "ascsim/abi/vector.h"
#include "machine/footprint.h"

namespace ascsim {

void moveRows(uint8_t* dst, size_t dstPitch, const uint8_t* src, size_t srcPitch, size_t length, size_t rows);

// The active bytes of one operand's repeat.
struct BlockMask {
    BlockMask(LaneMask lanes, uint32_t laneBytes);

    uint32_t blocks;                         // up to and including the last active one
    uint32_t active = 0;                     // a bit for each block
    bool whole = true;                       // no block is partly active
    alignas(64) uint8_t bytes[repeatBytes];  // set only when not `whole`
};

// Dense repeats are 256 bytes apart.
void gatherRepeats(uint8_t* dense, const uint8_t* src, Strides strides, const BlockMask& mask, size_t repeats);
// The same, with `filler` in every inactive byte of all eight blocks.
void gatherRepeatsOr(uint8_t* dense, const uint8_t* src, Strides strides, const BlockMask& mask, size_t repeats,
                     uint32_t filler);
void scatterRepeats(uint8_t* dst, const uint8_t* dense, Strides strides, const BlockMask& mask, size_t repeats);

}  // namespace ascsim
