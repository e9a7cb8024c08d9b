// The basic Transpose and TransDataTo5HD.
#include "isa/vector/transpose.h"

#include <cstring>

#include "isa/simd/blocks.h"
#include "isa/vector/lanes.h"
#include "isa/vector/operands.h"
#include "isa/vector/rearrange_kernels.h"

namespace ascsim {
namespace {

constexpr uint32_t tileBytes = tileRows * blockBytes;

// One side of TransDataTo5HD: where each of its 16 pieces starts in UB, in the first repeat.
struct Pieces {
    Pieces(Instruction& instruction, const BlockList& list, const char* role, uint32_t size, uint32_t repeats)
        : bytes(size == 1 ? blockBytes / 2 : blockBytes), pitch(list.repeatStride * blockBytes) {
        // With one repeat, the device applies the stride before it.
        const uint32_t skipped = (repeats == 1 ? pitch : 0) + (size == 1 && list.highHalf ? bytes : 0);
        for (uint32_t i = 0; i < blockListLength; ++i) {
            const LocalRef& view = list.blocks[i];
            const ByteRange reach{uint64_t{view.offset} + skipped,
                                  uint64_t{view.offset} + skipped + uint64_t{repeats - 1} * pitch + bytes};
            instruction.core.checkOperand(view, reach, role, instruction.call);
            if (view.offset % blockBytes != 0 || view.memory != Memory::UB) peek(instruction, view, role, {});
            starts[i] = reach.begin;
        }
    }

    // An event has room for few operands, so evenly spaced pieces are named together.
    void name(Instruction& instruction, const char* role, Mode mode, uint32_t repeats) const {
        auto sorted = starts;
        std::ranges::sort(sorted);
        const size_t count = std::unique(sorted.begin(), sorted.end()) - sorted.begin();
        const auto evenlySpaced = [&](size_t first, size_t step) {
            size_t length = 1;
            while (first + length * step < count &&
                   sorted[first + length * step] == sorted[first] + length * (sorted[first + step] - sorted[first]))
                ++length;
            return length;
        };
        const auto add = [&](size_t first, size_t step, size_t length) {
            if (instruction.accessCount == Event::maxAccesses) {
                instruction.run([] {});
                instruction.accessCount = 0;
            }
            const size_t gap = length > 1 ? sorted[first + step] - sorted[first] : 0;
            // Where the repeats fill in rows, the rows are the longer runs.
            const Footprint footprint = pitch == bytes
                                            ? Footprint::strided(uint64_t{bytes} * repeats, length, gap)
                                            : Footprint::strided(bytes, length, gap).repeated(repeats, pitch);
            instruction.local(ubFrom(sorted[first]), role, mode, footprint, bytes);
        };
        // Four-byte elements are written to pairs of blocks.
        if (evenlySpaced(0, 1) < count && count > 2 && evenlySpaced(0, 2) + evenlySpaced(1, 2) == count) {
            for (const size_t first : {0, 1}) add(first, 2, evenlySpaced(first, 2));
            return;
        }
        for (size_t first = 0; first < count; first += evenlySpaced(first, 1)) add(first, 1, evenlySpaced(first, 1));
    }

    uint32_t bytes;
    uint32_t pitch;
    std::array<uint32_t, blockListLength> starts;
};

}  // namespace

void transposeMatrix(uint32_t size, uint8_t* dst, size_t dstPitch, const uint8_t* src, size_t srcPitch, size_t rows,
                     size_t columns) {
    for (size_t top = 0; top < rows; top += tileRows) {
        const size_t height = std::min<size_t>(tileRows, rows - top);
        const uint8_t* starts[tileRows];
        for (size_t i = 0; i < tileRows; ++i) starts[i] = src + (top + std::min(i, height - 1)) * srcPitch;
        for (size_t left = 0; left < columns; left += tileColumns(size)) {
            alignas(64) uint8_t tile[tileBytes];
            transposeTile(size, tile, starts, left * size);
            moveRows(dst + left * dstPitch + top * size, dstPitch, tile, size_t{tileRows} * size, height * size,
                     std::min<size_t>(tileColumns(size), columns - left));
        }
    }
}

void transposeSquare(const LocalRef& dst, const LocalRef& src, const Call& call) {
    Instruction instruction(call, Pipe::V);
    const uint8_t* from = instruction.read(src, "src", tileBytes);
    uint8_t* to = instruction.write(dst, "dst", tileBytes);
    instruction.forbidOverlap(true);
    instruction.cost.repeatCycles = 2;
    instruction.run([=] { transposeMatrix(2, to, blockBytes, from, blockBytes, tileRows, tileRows); });
}

void transposeImages(const ImageTranspose& call) {
    using enum AscendC::TransposeType;
    constexpr uint32_t maxSize = 4095;
    Instruction instruction(call.call, Pipe::V);
    const uint32_t size = bytesOf(call.type);
    if (call.change == TRANSPOSE_TYPE_NONE) return;
    if (call.change == TRANSPOSE_ND2ND_B16) {
        instruction.require(size == 2, "TRANSPOSE_ND2ND_B16 takes two-byte elements, not {}", nameOf(call.type));
        return transposeSquare(*call.dst, *call.src, call.call);
    }
    const bool toChannelsLast = call.change == TRANSPOSE_NCHW2NHWC;
    if (!toChannelsLast && call.change != TRANSPOSE_NHWC2NCHW) {
        instruction.core.fail(
            Kind::Unsupported, call.call,
            "with TransposeParamsExt, Atlas A2 has only TRANSPOSE_ND2ND_B16, _NCHW2NHWC and _NHWC2NCHW");
    }
    instruction.requireRange("cSize", call.channels, 0, maxSize);
    instruction.requireRange("hSize * wSize", call.pixels, 0, maxSize);
    instruction.require(call.pixels * size % blockBytes == 0,
                        "hSize * wSize elements take {} bytes, which is not a multiple of 32", call.pixels * size);
    const uint64_t imageBytes = uint64_t{call.channels} * call.pixels * size;
    const uint64_t bytes = imageBytes * call.images;
    if (bytes == 0) return;
    const uint8_t* src = instruction.read(*call.src, "src", bytes);
    uint8_t* dst = instruction.write(*call.dst, "dst", bytes);
    instruction.forbidOverlap();
    instruction.temp(call.temp, uint64_t{toChannelsLast ? call.channels + 2 : 2 * call.channels + 1} *
                                    (size == 1 ? 2 : 1) * tileBytes);
    instruction.cost = {3 * call.images, 3 * ceilDiv(bytes, repeatBytes)};
    const size_t rows = toChannelsLast ? call.channels : call.pixels;
    const size_t columns = toChannelsLast ? call.pixels : call.channels;
    instruction.run([=] {
        for (size_t start = 0; start < bytes; start += imageBytes)
            transposeMatrix(size, dst + start, rows * size, src + start, columns * size, rows, columns);
    });
}

void transposeBlockLists(const BlockList& dst, const BlockList& src, Type type, int64_t repeats, const Call& call) {
    Instruction instruction(call, Pipe::V);
    instruction.requireRange("repeatTimes", repeats, 0, maxRepeats);
    if (repeats == 0) return;
    const uint32_t size = bytesOf(type);
    const Pieces from(instruction, src, "an entry of srcList", size, repeats);
    const Pieces to(instruction, dst, "an entry of dstList", size, repeats);
    from.name(instruction, "srcList", Mode::Read, repeats);
    to.name(instruction, "dstList", Mode::Write, repeats);
    instruction.cost.repeatCycles = 2 * repeats;
    instruction.run([=, ub = instruction.core.memory(Memory::UB).data()] {
        const uint8_t* rows[tileRows];
        for (size_t i = 0; i < tileRows; ++i) rows[i] = ub + from.starts[i];
        for (int64_t repeat = 0; repeat < repeats; ++repeat) {
            alignas(64) uint8_t tile[tileBytes];
            transposeTile(size, tile, rows, repeat * from.pitch);
            uint8_t* base = ub + repeat * to.pitch;
            for (size_t i = 0; i < blockListLength; ++i) {
                if (size == 1) std::memcpy(base + to.starts[i], tile + i * blockBytes / 2, blockBytes / 2);
                else std::memcpy(base + to.starts[i], tile + i * blockBytes, blockBytes);
            }
        }
    });
}

void resolveBlockList(BlockList& list, const uint64_t* addresses, const Call& call) {
    Core& core = Core::current();
    for (uint32_t i = 0; i < blockListLength; ++i)
        list.blocks[i] = ubAtAddress(core, addresses[i], "an entry of the list", call);
}

void resolveBlockList(BlockList& list, const LocalRef& addresses, const Call& call) {
    Instruction instruction(call, Pipe::V);
    drainVectorPipe(instruction);
    const uint8_t* data =
        peek(instruction, addresses, "the address list", Footprint::contiguous(blockListLength * sizeof(uint64_t)));
    resolveBlockList(list, reinterpret_cast<const uint64_t*>(data), call);
}

}  // namespace ascsim
