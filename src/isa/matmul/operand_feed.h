// Brings the tiles of A or B through L1 to L0.
#pragma once

#include "ascsim/abi/matmul.h"
#include "isa/cube/cube_instruction.h"
#include "isa/matmul/handover.h"

namespace ascsim {

// A part of a matrix along one axis.
struct Extent {
    uint32_t index;
    uint32_t begin;
    uint32_t size;

    static Extent of(uint32_t index, uint32_t base, uint32_t whole) {
        return {index, index * base, std::min(base, whole - index * base)};
    }
};

// The pipe that brings this end to L1.
inline Pipe inboundPipe(const CopyEnd& end) {
    return end.isGlobal || end.local.memory != Memory::UB ? Pipe::MTE2 : Pipe::MTE3;
}

// L1 holds panels: one base block of M or N, by several of K.
class OperandFeed {
public:
    OperandFeed(Core& core, MatmulState& state, Memory target, const Call& call);

    uint64_t l0Bytes() const {
        return uint64_t{base_} * roundUp(baseK_, depthUnit_) * bitsOf(kind_.type) / 8 / packing_;
    }
    uint64_t l1Bytes() const { return uint64_t{slots_} * panelBytes(); }
    // False if it is as small as it gets.
    bool shrink();
    void place(uint32_t l1Offset);

    // Selects another matrix of a batch, by its offset and row pitch in elements.
    void moveTo(uint64_t offset, uint64_t pitch);
    uint64_t matrixElements() const;

    // Queues the copy to L1, if the tile is not there.
    void prefetch(Extent lines, Extent depth);
    void load(const LocalRef& dst, uint32_t l0Slot, Extent lines, Extent depth);
    void finish() { handover_->finish(); }

private:
    // Rows and columns as the matrix is stored.
    struct Area {
        uint64_t row, column;
        uint32_t rows, columns;
    };

    bool passesThroughL1() const;
    Area areaOf(Extent lines, uint32_t kBegin, uint32_t kSize) const;
    Area panelArea(Extent lines, Extent depth) const;
    uint32_t columnBytes(uint64_t rows) const { return roundUp(rows, rowUnit_) * blockBytes; }
    uint64_t valueBytes() const;
    uint64_t panelBytes() const { return valueBytes() + (packing_ == 2 ? valueBytes() / 4 : 0); }
    LocalRef panelAt(uint32_t slot) const { return wholeMemory(Memory::L1).advanced(l1Offset_ + slot * panelBytes()); }
    void copyPanel(const LocalRef& dst, const Area& area);
    void copyIndex(const LocalRef& dst, const Area& area);

    Core& core_;
    const MatmulState& state_;
    const MatmulOperand& operand_;
    MatmulProgress::Panels& panels_;
    MatrixKind kind_;
    TileCallback callback_;
    Memory target_;
    Call call_;
    bool rowsAreK_;
    uint32_t packing_;  // 2 for the half of K that a sparse matrix stores
    uint32_t perBlock_;
    uint32_t rowUnit_;
    uint32_t depthUnit_;
    uint32_t lines_, base_, k_, baseK_;
    uint32_t tilesPerPanel_, slots_;
    uint64_t pitch_;  // elements between rows, or the rows of an NZ matrix
    CopyEnd matrix_;
    uint32_t l1Offset_ = 0;
    uint32_t slot_ = 0;
    bool unpublished_ = false;
    uint64_t inL0_[2] = {};
    std::optional<Handover> handover_;
};

}  // namespace ascsim
