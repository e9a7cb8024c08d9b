// Gather, Gatherb, Brcb, CreateVecIndex, Copy and BilinearInterpolation.
#include <cstring>

#include "isa/simd/blocks.h"
#include "isa/vector/operands.h"
#include "isa/vector/rearrange_kernels.h"
#include "isa/vector/walker.h"

namespace ascsim {
namespace {

// Memory that is read at offsets which are data. Bodies hold offsets to `limit`, so none can leave UB.
struct Table {
    const uint8_t* data;
    uint32_t limit;

    void copyBlocks(uint8_t* dense, const uint8_t* offsets) const {
        for (size_t block = 0; block < blocksPerRepeat; ++block) {
            const uint32_t offset = std::min(reinterpret_cast<const uint32_t*>(offsets)[block], limit);
            std::memcpy(dense + block * blockBytes, data + offset, blockBytes);
        }
    }
};

// Names the table from the least offset to the greatest, or all of its tensor while the offsets are yet to be written.
Table readTable(Instruction& instruction, const LocalRef& table, uint32_t base, uint32_t unit, const uint8_t* offsets,
                const Footprint& used) {
    OffsetRange range;
    if (instruction.core.pipes.blocked(Pipe::V)) {
        range = {0, std::max(table.advanced(base).bytes, unit) - unit, 0};
    } else {
        used.forEachRun([&](ByteRange run) { widenRange(range, offsets + run.begin, run.size() / 4); });
    }
    if (range.least > range.greatest) return {nullptr, 0};
    if ((range.bits | base) % unit != 0) {
        if (Diagnostic* found = instruction.core.error(Kind::Misaligned, instruction.call,
                                                       "an offset into the source is not a multiple of {}", unit)) {
            found->fix = "offsets count bytes, not elements";
        }
    }
    const Footprint reached =
        Footprint::contiguous(uint64_t{range.greatest} - range.least + unit, uint64_t{base} + range.least);
    return {instruction.read(table, "src", reached) + base, range.greatest};
}

// The device reads a repeat's elements before it writes any, so only later repeats see the damage.
void forbidOverwritingSource(Instruction& instruction, const Access& src, Footprint dst, uint32_t dstOffset,
                             uint32_t repeats) {
    dst.start += dstOffset;
    if (repeats <= 1 || !commonBytes(src.footprint, dst)) return;
    if (Diagnostic* found = instruction.core.error(Kind::Overlap, instruction.call,
                                                   "dst overlaps src, which this call does not allow")) {
        instruction.core.noteBuffer(*found, Memory::UB, src.hull);
        found->fix = "give dst a buffer of its own";
    }
}

Footprint wholeRepeats(Strides strides, uint32_t repeats) { return longRepeats(repeatBytes, strides, repeats); }

// The span's scalar is the size of an element.
void copyRows(const Span& span) {
    moveRows(span.dst, span.dstPitch, span.src0, span.src0Pitch, span.count * span.scalar, span.rows);
}

void copyLongRepeats(Instruction& instruction, const VectorCall& call, uint64_t bytes) {
    instruction.requireRange("repeatTime", call.extent.repeats, 0, maxRepeats);
    const uint32_t repeats = call.extent.repeats;
    const Strides from = call.src0.strides;
    const Strides to = call.dst.strides;
    const uint8_t* src = instruction.read(*call.src0.view, "src", longRepeats(bytes, from, repeats));
    uint8_t* dst = instruction.write(*call.dst.view, "dst", longRepeats(bytes, to, repeats));
    if (bytes == 0 || repeats == 0) return;
    instruction.forbidOverlap(true);
    instruction.cost.repeatCycles = repeats * ceilDiv(bytes, repeatBytes);
    if (from.block == 1 && to.block == 1) instruction.groups = repeats * bytes / bytesOf(call.dst.type);
    instruction.run([=] {
        const size_t srcPitch = size_t{from.repeat} * blockBytes;
        const size_t dstPitch = size_t{to.repeat} * blockBytes;
        if (from.block == 1 && to.block == 1) return moveRows(dst, dstPitch, src, srcPitch, bytes, repeats);
        for (size_t block = 0; block * blockBytes < bytes; ++block) {
            moveRows(dst + block * to.block * blockBytes, dstPitch, src + block * from.block * blockBytes, srcPitch,
                     std::min<size_t>(blockBytes, bytes - block * blockBytes), repeats);
        }
    });
}

}  // namespace

void gatherElements(const VectorCall& call, const LocalRef& table, uint32_t base) {
    Instruction instruction(call.call, Pipe::V);
    const uint32_t size = bytesOf(call.dst.type);
    const Lanes lanes = resolveLanes(instruction, call.extent, size * 8);
    const Footprint used = footprintOf(lanes, 32, call.src0.strides);
    const Table source =
        readTable(instruction, table, base, size, peek(instruction, *call.src0.view, "srcOffset", used), used);
    if (lanes.repeats == 0) return;
    const Footprint written = footprintOf(lanes, size * 8, call.dst.strides);
    const Access& read = instruction.accesses().back();
    forbidOverwritingSource(instruction, read, written, call.dst.view->offset, lanes.repeats);

    VectorCall bounded = call;
    bounded.scalar = source.limit;
    walk(instruction, lanes, bounded, gatherKernel(call.dst.type),
         {.cyclesPerRepeat = 48 / size, .byRepeat = true, .side = source.data});
}

void gatherBlocks(const VectorOperand& dst, const LocalRef& table, const LocalRef& offsets, int64_t repeats,
                  const Call& call) {
    Instruction instruction(call, Pipe::V);
    instruction.requireRange("repeatTime", repeats, 0, maxRepeats);
    if (repeats == 0) return;
    const Strides strides{std::max(dst.strides.block, 1U), dst.strides.repeat};
    const Footprint used = Footprint::contiguous(repeats * blockBytes);
    const uint8_t* list = instruction.read(offsets, "offset", used);
    const Table source = readTable(instruction, table, 0, blockBytes, list, used);
    const Footprint written = wholeRepeats(strides, repeats);
    forbidOverwritingSource(instruction, instruction.accesses().back(), written, dst.view->offset, repeats);
    uint8_t* out = instruction.write(*dst.view, "dst", written);
    instruction.cost.repeatCycles = 2 * repeats;
    instruction.run([=] {
        for (int64_t repeat = 0; repeat < repeats; ++repeat) {
            uint8_t dense[repeatBytes];
            source.copyBlocks(dense, list + repeat * blockBytes);
            for (size_t block = 0; block < blocksPerRepeat; ++block)
                std::memcpy(out + (repeat * strides.repeat + block * strides.block) * blockBytes,
                            dense + block * blockBytes, blockBytes);
        }
    });
}

void broadcastToBlocks(const VectorOperand& dst, const LocalRef& src, int64_t repeats, const Call& call) {
    Instruction instruction(call, Pipe::V);
    instruction.requireRange("repeatTime", repeats, 0, maxRepeats);
    if (repeats == 0) return;
    if (dst.strides.block == 0)
        instruction.core.error(Kind::BadParameter, call,
                               "the block stride of dst is 0, for which the result is undefined");
    const size_t srcPitch = size_t{blocksPerRepeat} * bytesOf(dst.type);
    const uint8_t* values = instruction.read(src, "src", repeats * srcPitch);
    const Footprint written = wholeRepeats(dst.strides, repeats);
    forbidOverwritingSource(instruction, instruction.accesses().back(), written, dst.view->offset, repeats);
    uint8_t* out = instruction.write(*dst.view, "dst", written);
    instruction.groups = repeats * blocksPerRepeat;
    instruction.cost.repeatCycles = repeats;
    instruction.run([kernel = broadcastKernel(dst.type),
                     span = Span{.dst = out,
                                 .src0 = values,
                                 .rows = static_cast<size_t>(repeats),
                                 .dstPitch = size_t{dst.strides.repeat} * blockBytes,
                                 .src0Pitch = srcPitch,
                                 .scalar = uint64_t{dst.strides.block} * blockBytes}] { kernel(span); });
}

void fillWithIndices(const VectorCall& call) { walk(call, indexKernel(call.dst.type), {.byRepeat = true}); }

void copyLanes(const VectorCall& call) {
    constexpr uint32_t maxRepeatStride = 4095;
    Instruction instruction(call.call, Pipe::V);
    instruction.requireRange("dstRepeatSize", call.dst.strides.repeat, 0, maxRepeatStride);
    instruction.requireRange("srcRepeatSize", call.src0.strides.repeat, 0, maxRepeatStride);
    const Lanes lanes = resolveLanes(instruction, call.extent, bitsOf(call.dst.type));
    VectorCall sized = call;
    sized.scalar = bytesOf(call.dst.type);
    if (instruction.core.registers.mask.counter) copyLongRepeats(instruction, call, lanes.count() * sized.scalar);
    else walk(instruction, lanes, sized, copyRows, {});
}

void interpolateBilinear(const BilinearCall& call) {
    constexpr uint32_t size = 2;
    Instruction instruction(call.call, Pipe::V);
    instruction.requireRange("hRepeat", call.terms, 1, maxRepeats);
    instruction.requireRange("vRepeat", call.extent.repeats, 1, maxRepeats);
    instruction.requireRange("vROffset", call.dstPitch, repeatBytes / size, UINT16_MAX - 1);
    instruction.require(call.dstPitch * size % blockBytes == 0, "vROffset is {}, which is not a multiple of 16",
                        call.dstPitch);
    instruction.core.registers.mask.reset();
    const Lanes lanes = resolveLanes(instruction, call.extent, size * 8);
    if (lanes.repeats == 0) return;
    const Strides strides{call.dst.strides.block, call.dstPitch * size / blockBytes};
    const size_t products = size_t{lanes.repeats} * call.terms;
    const size_t weightPitch = (call.weightPerBlock ? blocksPerRepeat : 1) * size;

    const Footprint used = Footprint::contiguous(products * blockBytes);
    const uint8_t* offsets = instruction.read(*call.offsets, "src0Offset", used);
    const Table source = readTable(instruction, *call.table, 0, blockBytes, offsets, used);
    const uint8_t* weights = instruction.read(*call.weights, "src1", products * weightPitch);
    uint8_t* dst = instruction.write(*call.dst.view, "dst", footprintOf(lanes, size * 8, strides));
    // The gathered blocks, and a block for each weight.
    instruction.temp(call.temp, products * (repeatBytes + weightPitch / size * blockBytes));
    instruction.cost = {3 + call.terms, 5 * products};
    instruction.run([=, terms = call.terms] {
        const BlockMask mask(lanes.mask, size);
        for (size_t row = 0; row < lanes.repeats; ++row) {
            uint8_t sums[repeatBytes] = {};
            for (size_t term = row * terms; term < (row + 1) * terms; ++term) {
                uint8_t blocks[repeatBytes];
                uint16_t factors[blocksPerRepeat][blockBytes / size];
                source.copyBlocks(blocks, offsets + term * blockBytes);
                const auto* own = reinterpret_cast<const uint16_t*>(weights + term * weightPitch);
                for (size_t block = 0; block < blocksPerRepeat; ++block)
                    std::ranges::fill(factors[block], own[weightPitch == size ? 0 : block]);
                accumulateProducts(sums, blocks, reinterpret_cast<const uint8_t*>(factors));
            }
            scatterRepeats(dst + row * strides.repeat * blockBytes, sums, strides, mask, 1);
        }
    });
}

}  // namespace ascsim
