// Compare, Select and GatherMask.
#include <bit>
#include <cstring>

#include "isa/simd/blocks.h"
#include "isa/simd/work_space.h"
#include "isa/vector/operands.h"
#include "isa/vector/select_kernels.h"
#include "isa/vector/walker.h"

namespace ascsim {
namespace {

constexpr uint32_t registerBytes = sizeof(LaneMask);
constexpr uint32_t batchRepeats = 16;

uint32_t widthOf(Type type) { return repeatBytes / bytesOf(type); }

// The sources of a comparison. Without src1, every repeat is compared with a row of the scalar.
struct Comparands {
    Comparands(Instruction& instruction, Comparison comparison, const VectorCall& call, const Lanes& lanes)
        : kernel(compareKernel(comparison, call.src0.type)),
          lanes(lanes),
          size(bytesOf(call.src0.type)),
          scalar(size == 2 ? call.scalar * 0x10001 : call.scalar) {
        if (kernel == nullptr) {
            instruction.core.fail(Kind::Unsupported, call.call, "Atlas A2 compares {} only in mode CMPMODE::EQ",
                                  nameOf(call.src0.type));
        }
        for (const int i : {0, 1}) {
            const VectorOperand& source = i == 0 ? call.src0 : call.src1;
            if (source.view == nullptr) continue;
            strides[i] = source.strides;
            data[i] =
                instruction.read(*source.view, i == 0 ? "src0" : "src1", footprintOf(lanes, size * 8, source.strides));
        }
        instruction.cost.repeatCycles = lanes.repeats;
    }

    void compare(uint8_t* bits) const {
        alignas(64) uint8_t dense[2][batchRepeats * repeatBytes];
        if (data[1] == nullptr) std::fill_n(reinterpret_cast<uint32_t*>(dense[1]), repeatBytes / 4, scalar);
        const size_t bitsPitch = lanes.width / 8;
        for (size_t first = 0; first < lanes.repeats; first += batchRepeats) {
            const size_t count = std::min<size_t>(batchRepeats, lanes.repeats - first);
            const uint8_t* rows[2] = {dense[0], dense[1]};
            size_t pitches[2] = {0, 0};
            for (const int i : {0, 1}) {
                if (data[i] == nullptr) continue;
                const size_t pitch = size_t{strides[i].repeat} * blockBytes;
                const bool inPlace = strides[i].block == 1;
                if (inPlace) rows[i] = data[i] + first * pitch;
                else gatherRepeats(dense[i], data[i] + first * pitch, strides[i], BlockMask(lanes.mask, size), count);
                pitches[i] = inPlace ? pitch : repeatBytes;
            }
            kernel({bits + first * bitsPitch, rows[0], rows[1], lanes.width, count, bitsPitch, pitches[0], pitches[1]});
        }
    }

    SpanKernel kernel;
    Lanes lanes;
    uint32_t size;
    uint32_t scalar;
    const uint8_t* data[2] = {};
    Strides strides[2];
};

// Whole repeats, as the mask has no say.
Lanes comparedLanes(Instruction& instruction, const VectorCall& call) {
    const uint32_t width = widthOf(call.src0.type);
    if (call.extent.form != Extent::Form::Count) {
        instruction.requireRange("repeatTime", call.extent.repeats, 0, maxRepeats);
        return Lanes::counted(call.extent.repeats * width, width);
    }
    const uint64_t count = call.extent.low;
    instruction.requireRange("the count", static_cast<int64_t>(count), 0, INT32_MAX);
    if (count % width != 0) {
        if (Diagnostic* found = instruction.core.warn(
                Kind::BadParameter, call.call,
                "the count is {}, but only whole groups of {} elements are compared: the last {} are skipped", count,
                width, count % width)) {
            found->fix = fmt::format("round the count up to a multiple of {}, and pad the buffers to match", width);
        }
    }
    return Lanes::counted(roundDown(count, width), width);
}

// Names the bits that the active lanes use. `pitch` is 0 if all repeats use the same ones.
const uint8_t* readBits(Instruction& instruction, const LocalRef& bits, const Lanes& lanes, size_t pitch) {
    uint32_t rowBytes = 0;
    for (LaneMask left = lanes.repeats != 0 ? lanes.mask : 0; left != 0; left >>= 8) ++rowBytes;
    if (pitch == 0) return instruction.read(bits, "selMask", rowBytes);
    if (lanes.tail != 0) return instruction.read(bits, "selMask", ceilDiv(lanes.count(), 8));
    return instruction.read(bits, "selMask", Footprint::strided(rowBytes, lanes.repeats, pitch));
}

// Null `bits` stands for the compare register.
void select(Instruction& instruction, SelectMode mode, const VectorCall& call, const LocalRef* bits) {
    const Lanes lanes = resolveLanes(instruction, call.extent, bitsOf(call.dst.type));
    const size_t pitch = mode == SelectMode::SameBits ? 0 : lanes.width / 8;
    const uint8_t* data = bits != nullptr ? readBits(instruction, *bits, lanes, pitch)
                                          : reinterpret_cast<const uint8_t*>(&instruction.core.registers.compareMask);
    walk(instruction, lanes, call, selectKernel(call.dst.type, call.src1.view == nullptr),
         {.cyclesPerRepeat = 2, .byRepeat = true, .side = data, .sidePitch = pitch});
}

// The bits of GatherMask: a row of them for each repeat, or one byte that repeats.
struct Pattern {
    const uint8_t* bits;
    size_t pitch;
    size_t step;

    uint64_t countSet(uint64_t count, uint32_t repeats) const {
        uint64_t total = 0;
        for (uint32_t repeat = 0; repeat < (pitch != 0 ? repeats : std::min(repeats, 1U)); ++repeat) {
            const uint8_t* row = bits + repeat * pitch;
            const auto wordAt = [&](uint64_t index) { return reinterpret_cast<const uint64_t*>(row)[index * step]; };
            for (uint64_t word = 0; word < count / 64; ++word) total += std::popcount(wordAt(word));
            total += std::popcount(wordAt(count / 64) & ((1ULL << count % 64) - 1));
        }
        return pitch != 0 ? total : total * repeats;
    }
};

Pattern readPattern(Instruction& instruction, const GatherMaskCall& call, uint64_t count) {
    if (call.pattern == nullptr) {
        constexpr uint64_t everyByte = ~0ULL / 0xFF;
        static constexpr uint64_t fixed[] = {0x55 * everyByte, 0xAA * everyByte, 0x11 * everyByte, 0x22 * everyByte,
                                             0x44 * everyByte, 0x88 * everyByte, 0xFF * everyByte};
        instruction.requireRange("src1Pattern", call.fixedPattern, 1, std::size(fixed));
        return {reinterpret_cast<const uint8_t*>(&fixed[call.fixedPattern - 1]), 0, 0};
    }
    drainVectorPipe(instruction);
    const size_t pitch = size_t{call.patternStride} * blockBytes;
    return {instruction.read(*call.pattern, "src1Pattern", Footprint::strided(ceilDiv(count, 8), call.repeats, pitch)),
            pitch, 1};
}

}  // namespace

void compareToMemory(Comparison comparison, const VectorCall& call) {
    Instruction instruction(call.call, Pipe::V);
    const Lanes lanes = comparedLanes(instruction, call);
    const Comparands sources(instruction, comparison, call, lanes);
    uint8_t* bits = instruction.write(*call.dst.view, "dst", lanes.count() / 8);
    if (lanes.repeats != 0) instruction.run([=] { sources.compare(bits); });
}

void compareToRegister(Comparison comparison, const VectorCall& call) {
    Instruction instruction(call.call, Pipe::V);
    Lanes lanes = resolveLanes(instruction, call.extent, bitsOf(call.src0.type));
    lanes.repeats = std::min(lanes.repeats, 1U);
    lanes.tail = 0;
    const Comparands sources(instruction, comparison, call, lanes);
    instruction.run([sources, result = &instruction.core.registers.compareMask] {
        sources.compare(reinterpret_cast<uint8_t*>(result));
        *result &= sources.lanes.mask;
    });
}

void loadCompareMask(const LocalRef& src, const Call& call) {
    Instruction instruction(call, Pipe::V);
    const uint8_t* data = instruction.read(src, "src", Footprint::contiguous(registerBytes), registerBytes);
    instruction.run([data, mask = &instruction.core.registers.compareMask] { std::memcpy(mask, data, registerBytes); });
}

void storeCompareMask(const LocalRef& dst, const Call& call) {
    Instruction instruction(call, Pipe::V);
    uint8_t* data = instruction.write(dst, "dst", Footprint::contiguous(registerBytes), registerBytes);
    instruction.run([data, mask = &instruction.core.registers.compareMask] { std::memcpy(data, mask, registerBytes); });
}

void selectByBits(SelectMode mode, const VectorCall& call, const LocalRef& bits) {
    Instruction instruction(call.call, Pipe::V);
    const bool withScalar = call.src1.view == nullptr;
    if (withScalar != (mode == SelectMode::TensorScalar)) {
        instruction.core.warn(Kind::BadParameter, call.call,
                              "src1 is a {}, but VSEL_TENSOR_SCALAR_MODE is the mode for a scalar and only for that",
                              withScalar ? "scalar" : "tensor");
    }
    if (mode != SelectMode::SameBits) instruction.useHiddenScratch();
    select(instruction, mode, call, &bits);
}

void selectByRegister(SelectMode mode, const VectorCall& call, const LocalRef* bits) {
    Instruction instruction(call.call, Pipe::V);
    if (mode == SelectMode::SameBits) return select(instruction, mode, call, nullptr);
    drainVectorPipe(instruction);
    VectorCall resolved = call;
    resolved.scalar = static_cast<uint64_t>(instruction.core.registers.compareMask);
    if (mode == SelectMode::TensorScalar) return select(instruction, mode, resolved, bits);
    const LocalRef addressed =
        ubAtAddress(instruction.core, resolved.scalar, "the value given to SetCmpMask", call.call);
    select(instruction, mode, call, &addressed);
}

uint64_t gatherByMask(const GatherMaskCall& call) {
    Instruction instruction(call.call, Pipe::V);
    Core& core = instruction.core;
    const Type type = call.src.type;
    const Strides strides = call.src.strides;
    const uint32_t size = bytesOf(type);
    const uint64_t count = call.counted ? call.count : widthOf(type);
    instruction.require(count * size <= capacityOf(Memory::UB), "the mask is {}, more elements than UB holds", count);
    core.registers.mask.counter = false;
    if (call.counted) core.registers.mask.reset();

    const Pattern pattern = readPattern(instruction, call, count);
    const uint8_t* src = instruction.read(*call.src.view, "src0", longRepeats(count * size, strides, call.repeats));
    const uint64_t kept = pattern.countSet(count, call.repeats);
    uint8_t* dst = instruction.write(*call.dst, "dst", kept * size);
    instruction.cost.repeatCycles = 2 * call.repeats * ceilDiv(count * size, repeatBytes);
    instruction.run([=, repeats = call.repeats] {
        // The results go through a copy, because dst is often src.
        WorkSpace<uint8_t> results(kept * size);
        WorkSpace<uint8_t> dense(strides.block == 1 ? 0 : count * size);
        uint8_t* next = results.data();
        for (size_t repeat = 0; repeat < repeats; ++repeat) {
            const uint8_t* row = src + repeat * strides.repeat * blockBytes;
            if (strides.block != 1) {
                moveRows(dense.data(), blockBytes, row, size_t{strides.block} * blockBytes, blockBytes,
                         ceilDiv(count * size, blockBytes));
                row = dense.data();
            }
            next +=
                size * compressElements(type, next, row, count, pattern.bits + repeat * pattern.pitch, pattern.step);
        }
        std::memcpy(dst, results.data(), kept * size);
    });
    core.pipes.await(Pipe::V, call.call);
    return core.registers.lastKept = kept;
}

}  // namespace ascsim
