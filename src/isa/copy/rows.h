// Moving short rows, with or without padding.
#pragma once

#include "machine/instruction.h"

namespace ascsim {

// In bytes, from the start of one burst to the start of the next.
struct BurstLayout {
    uint64_t length;
    uint32_t count;
    uint64_t dstPitch;
    uint64_t srcPitch;
};

// Touches no byte outside the bursts.
void moveBursts(uint8_t* dst, const uint8_t* src, BurstLayout layout);

// An element of 1, 2, 4 or 8 bytes, repeated to fill a word.
inline uint64_t repeatedElement(uint64_t bits, uint32_t elementBytes) {
    static constexpr uint64_t ones[] = {0x0101010101010101, 0x0001000100010001, 0x0000000100000001, 1};
    return (bits & ~0ULL >> (64 - 8 * elementBytes)) * ones[__builtin_ctz(elementBytes)];
}

// Bursts that each land `left` bytes into a row of whole blocks, with filler around them.
struct PaddedRows {
    BurstLayout layout;
    uint64_t left;
    uint64_t row;
    uint32_t elementBytes;

    // Adds the payload and the filler as operands, and returns the first row.
    uint8_t* addDestination(Instruction& instruction, const LocalRef& dst, Mode fillerMode) const;
    // Without a filler, each row is padded with its own first element.
    void move(uint8_t* dst, const uint8_t* src, std::optional<uint64_t> filler) const;
};

}  // namespace ascsim
