// What the cube unit keeps between instructions.
#pragma once

#include <vector>

#include "ascsim/abi/cube.h"
#include "machine/local_memory.h"

namespace ascsim {

constexpr uint32_t resultRowBytes = fractalSide * sizeof(float);
constexpr uint32_t resultFractalBytes = fractalSide * resultRowBytes;

// The result of an Mmad in L0C. Both extents are multiples of 16.
struct ResultBlock {
    uint32_t offset;
    uint32_t rows;
    uint32_t columns;

    ByteRange range() const { return {offset, offset + uint64_t{rows} * columns * sizeof(float)}; }
    bool operator==(const ResultBlock&) const = default;
};

struct CubeRegisters {
    FeatureMap maps[2] = {};
    uint64_t padding = 0;
    ImageRepeat repeat;
    uint32_t boundary = 0;
    bool hf32 = false;
    bool hf32TiesAway = false;
    FixpipeRegisters fixpipe;
};

// A GEMM library wants row-major results, so a block stays in that order until something needs its fractals.
class CubeUnit {
public:
    explicit CubeUnit(LocalMemory& results) : results_(results) {}
    void reset();

    // `keep` is false for a block that is about to be overwritten.
    void makeRowMajor(const ResultBlock& block, bool keep);
    const ResultBlock* rowMajorBlock(uint32_t offset) const;
    void makeFractal(ByteRange range);

    // From now on the kernel may look at L0, or change it, without an instruction.
    void expose();
    bool exposed() const { return exposed_; }

    // Changes whenever L0A or L0B may have, and never repeats.
    uint64_t version(Memory memory) { return versions_[memory == Memory::L0B] += exposed_ ? 1 : 0; }
    void noteWrite(Memory memory) { ++versions_[memory == Memory::L0B]; }

    // Two bits for each byte of L0B.
    uint8_t* sparseIndex(uint32_t offset);

    // Mmad may write fractals whose unit flags are clear, and Fixpipe may read those whose flags are set.
    bool unitFlagsAllow(Pipe pipe, LaneMask fractals) const {
        return (unitFlags & fractals) == (pipe == Pipe::Fix ? fractals : 0);
    }

    CubeRegisters registers;
    LaneMask unitFlags = 0;  // a bit for each fractal of L0C
    // A vector core lends its pipes and memories to the work that its cube core does for it.
    bool serving = false;
    const void* lastMatmul = nullptr;  // the object whose tiles are in L1 and L0

private:
    void rearrange(const ResultBlock& block, bool toRowMajor);

    LocalMemory& results_;
    std::vector<ResultBlock> rowMajor_;
    std::vector<uint8_t> sparseIndex_;
    uint64_t versions_[2] = {};
    bool exposed_ = false;
};

}  // namespace ascsim
