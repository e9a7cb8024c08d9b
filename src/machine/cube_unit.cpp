#include "machine/cube_unit.h"

#include <cstring>

namespace ascsim {

void CubeUnit::reset() {
    registers = {};
    unitFlags = 0;
    serving = exposed_ = false;
    lastMatmul = nullptr;
    rowMajor_.clear();
    sparseIndex_.clear();
    for (uint64_t& version : versions_) ++version;
}

void CubeUnit::makeRowMajor(const ResultBlock& block, bool keep) {
    if (std::ranges::contains(rowMajor_, block)) return;
    if (!keep) std::erase_if(rowMajor_, [&](const ResultBlock& old) { return block.range().contains(old.range()); });
    makeFractal(block.range());
    if (keep) rearrange(block, true);
    rowMajor_.push_back(block);
}

const ResultBlock* CubeUnit::rowMajorBlock(uint32_t offset) const {
    for (const ResultBlock& block : rowMajor_) {
        if (block.range().contains({offset, offset + 1U})) return &block;
    }
    return nullptr;
}

void CubeUnit::makeFractal(ByteRange range) {
    std::erase_if(rowMajor_, [&](const ResultBlock& block) {
        const bool touched = block.range().overlaps(range);
        if (touched) rearrange(block, false);
        return touched;
    });
}

void CubeUnit::expose() {
    makeFractal({0, capacityOf(Memory::L0C)});
    exposed_ = true;
}

uint8_t* CubeUnit::sparseIndex(uint32_t offset) {
    sparseIndex_.resize(capacityOf(Memory::L0B) / 4);
    return &sparseIndex_[offset / 4];
}

void CubeUnit::rearrange(const ResultBlock& block, bool toRowMajor) {
    uint8_t* data = results_.data() + block.offset;
    const std::vector<uint8_t> old(data, data + block.range().size());
    const size_t strips = block.columns / fractalSide;
    for (size_t strip = 0; strip < strips; ++strip) {
        for (size_t row = 0; row < block.rows; ++row) {
            const size_t fractal = (strip * block.rows + row) * resultRowBytes;
            const size_t plain = (row * strips + strip) * resultRowBytes;
            std::memcpy(data + (toRowMajor ? plain : fractal), &old[toRowMajor ? fractal : plain], resultRowBytes);
        }
    }
}

}  // namespace ascsim
