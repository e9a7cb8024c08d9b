// The basic reductions. Sums add neighbours as a binary tree, as the manual describes.
#include <bit>
#include <cstring>
#include <numeric>

#include "isa/scalar_values.h"
#include "isa/simd/blocks.h"
#include "isa/simd/work_space.h"
#include "isa/vector/kernels.h"
#include "isa/vector/lanes.h"

namespace ascsim {
namespace {

constexpr uint32_t batchRepeats = 32;
constexpr uint32_t maxStride = UINT16_MAX;

uint32_t identityOf(ReduceOp op, Type type) {
    if (op == ReduceOp::Sum) return 0;
    if (type == Type::F16) return op == ReduceOp::Max ? 0xFC00FC00 : 0x7C007C00;
    return op == ReduceOp::Max ? 0xFF800000 : 0x7F800000;
}

uint32_t elementAt(const uint8_t* data, size_t index, uint32_t size) {
    return size == 2 ? reinterpret_cast<const uint16_t*>(data)[index] : reinterpret_cast<const uint32_t*>(data)[index];
}

struct Source {
    const uint8_t* data;
    Strides strides;
    Lanes lanes;
    Type type;
    ReduceOp op;
    SpanKernel saturation;

    uint32_t size() const { return bytesOf(type); }
    uint32_t levelsOfRepeat() const { return std::countr_zero(lanes.width); }

    // Calls visit(first repeat, repeats, dense elements, results), where each result covers 2^levels lanes.
    template <class Visit>
    void reduce(uint32_t levels, Visit visit) const {
        reducePart(lanes.body(), 0, levels, visit);
        if (lanes.tail != 0) reducePart(lanes.shortRepeat(), lanes.repeats - 1, levels, visit);
    }

    template <class Visit>
    void reducePart(const Lanes& part, uint32_t firstRepeat, uint32_t levels, Visit visit) const {
        alignas(64) uint8_t dense[batchRepeats * repeatBytes];
        alignas(64) uint8_t results[(batchRepeats / 2 + 1) * repeatBytes];
        const bool inPlace = part.prefix == part.width && strides.block == 1 && strides.repeat == blocksPerRepeat;
        const BlockMask mask(inPlace ? 0 : part.mask, size());
        for (uint32_t done = 0; done < part.repeats; done += batchRepeats) {
            const uint32_t count = std::min(batchRepeats, part.repeats - done);
            const uint8_t* elements = data + size_t{firstRepeat + done} * strides.repeat * blockBytes;
            if (!inPlace) gatherRepeatsOr(dense, elements, strides, mask, count, identityOf(op, type));
            if (!inPlace) elements = dense;
            reduceTree(op, type, results, elements, size_t{count} * part.width, levels);
            visit(firstRepeat + done, count, elements, results);
        }
    }

    uint32_t laneOf(const uint8_t* repeat, uint32_t value) const {
        uint32_t lane = 0;
        findExtremes(type, repeat, reinterpret_cast<const uint8_t*>(&value), 1, &lane);
        return lane;
    }
    // An inactive lane holds the identity, and is found only if every active one does too.
    uint32_t firstActive(uint32_t lane) const { return std::max(lane, lowestLane(lanes.mask)); }

    void saturate(uint8_t* results, size_t count) const {
        if (saturation != nullptr) saturation({.dst = results, .count = count});
    }
};

// What a repeat costs, unless it is only summed in pairs or, as float, within blocks.
constexpr uint64_t treeCycles = 7;

Source addSource(Instruction& instruction, const ReduceCall& call, uint32_t repeatLimit) {
    instruction.requireRange("srcBlkStride", static_cast<int32_t>(call.src.strides.block), 0, maxStride);
    instruction.requireRange("srcRepStride", static_cast<int32_t>(call.src.strides.repeat), 0, maxStride);
    const Lanes lanes = resolveLanes(instruction, call.extent, bitsOf(call.src.type), repeatLimit);
    instruction.cost.repeatCycles = lanes.repeats * treeCycles;
    const uint8_t* data =
        instruction.read(*call.src.view, "src", footprintOf(lanes, bitsOf(call.src.type), call.src.strides));
    return {data, call.src.strides, lanes, call.src.type, call.op, saturationKernel(call.src.type)};
}

uint32_t resultBytes(ReduceOutput output, uint32_t size) {
    if (output == ReduceOutput::Value) return size;
    return output == ReduceOutput::Index ? 4 : 2 * size;
}

uint64_t packResult(ReduceOutput output, uint32_t size, uint64_t value, uint64_t index) {
    if (output == ReduceOutput::Value) return value;
    if (output == ReduceOutput::Index) return index;
    return output == ReduceOutput::ValueIndex ? value | index << size * 8 : index | value << size * 8;
}

// A result is written if any of its lanes is active.
Footprint groupResults(const Lanes& lanes, uint32_t levels, uint32_t size, uint64_t pitch) {
    const uint32_t group = 1U << levels;
    Footprint row = Footprint::contiguous(ceilDiv(lanes.prefix, group) * size);
    if (lanes.repeats == 0) return {};
    if (lanes.prefix == 0) {
        row = {.run = uint64_t{lanes.width / group} * size, .laneBytes = size};
        const LaneMask own = firstLanes(group);
        LaneMask bit = 1;
        for (LaneMask left = lanes.mask; left != 0; left >>= group, bit <<= 1) row.lanes |= (left & own) != 0 ? bit : 0;
    }
    if (lanes.tail == 0) return row.repeated(lanes.repeats, pitch);
    if (pitch == row.run) return Footprint::contiguous(ceilDiv(lanes.count(), group) * size);
    return {.run = row.run,
            .rows = lanes.repeats,
            .rowStride = pitch,
            .lastRow = static_cast<uint32_t>(ceilDiv(lanes.tail, group) * size)};
}

void reduceWithinRepeats(const Source& source, uint32_t levels, uint8_t* dst, size_t pitch) {
    const size_t rowBytes = repeatBytes >> levels;
    source.reduce(levels, [&](uint32_t first, uint32_t count, const uint8_t* /*elements*/, uint8_t* results) {
        source.saturate(results, count * rowBytes / source.size());
        const bool last = source.lanes.tail != 0 && first + 1 == source.lanes.repeats;
        Lanes part = last ? source.lanes.shortRepeat() : source.lanes.body();
        part.repeats = 1;
        groupResults(part, levels, source.size(), pitch).forEachRun([&](ByteRange run) {
            moveRows(dst + first * pitch + run.begin, pitch, results + run.begin, rowBytes, run.size(), count);
        });
    });
}

struct WholeResult {
    uint32_t value;
    uint32_t index;
};

uint32_t sumInSequence(Type type, const uint8_t* terms, size_t count) {
    WorkSpace<float> widened(count);
    if (type == Type::F16)
        castKernel(type, Type::F32, Rounding::None)({.dst = widened.bytes(), .src0 = terms, .count = count});
    const float* floats = type == Type::F16 ? widened.data() : reinterpret_cast<const float*>(terms);
    return floatBits(type, std::accumulate(floats, floats + count, 0.0F));
}

// `visit` sees the repeats' own results, as in Source::reduce.
template <class Visit>
WholeResult reduceWhole(const Source& source, bool inSequence, bool withIndex, Visit visit) {
    const uint32_t size = source.size();
    const Lanes& lanes = source.lanes;
    const size_t padded = std::bit_ceil(std::max(lanes.repeats, 2U));
    WorkSpace<uint8_t> partials(2 * padded * size + repeatBytes);
    uint8_t* work = partials.data() + padded * size;
    std::fill_n(reinterpret_cast<uint32_t*>(partials.data()), padded * size / 4, identityOf(source.op, source.type));
    source.reduce(source.levelsOfRepeat(),
                  [&](uint32_t first, uint32_t count, const uint8_t* elements, const uint8_t* results) {
                      std::memcpy(partials.data() + size_t{first} * size, results, size_t{count} * size);
                      visit(first, count, elements, results);
                  });
    if (inSequence) return {sumInSequence(source.type, partials.data(), lanes.repeats), 0};
    reduceTree(source.op, source.type, work, partials.data(), padded, std::countr_zero(padded));
    WholeResult result{elementAt(work, 0, size), 0};
    if (!withIndex) return result;

    uint32_t repeat = 0;
    for (uint32_t lane = lanes.width; lane == lanes.width; repeat += lane)
        lane = source.laneOf(partials.data() + size_t{repeat} * size, result.value);
    Lanes winner = repeat + 1 == lanes.repeats && lanes.tail != 0 ? lanes.shortRepeat() : lanes.body();
    winner.repeats = 1;
    source.reducePart(winner, repeat, 1, [&](uint32_t, uint32_t, const uint8_t* elements, const uint8_t*) {
        result.index = repeat * lanes.width + source.firstActive(source.laneOf(elements, result.value));
    });
    return result;
}

// Saturates the result, too.
void keepInRegister(const Source& source, WholeResult& whole, Registers& registers) {
    alignas(64) uint32_t value[repeatBytes / 4];
    value[0] = whole.value;
    source.saturate(reinterpret_cast<uint8_t*>(value), 1);
    whole.value = value[0];
    if (source.op == ReduceOp::Sum) registers.lastSum = whole.value;
    else registers.lastExtreme = whole.value | uint64_t{whole.index} << 32;
}

// Also leaves the sum or the extreme of all the repeats in a register.
void reduceRepeats(const Source& source, ReduceOutput output, uint8_t* dst, size_t pitch, Registers& registers) {
    const uint32_t size = source.size();
    const size_t bytes = resultBytes(output, size);
    const size_t repeats = source.lanes.repeats;
    const bool sums = source.op == ReduceOp::Sum;
    WorkSpace<uint8_t> packed(repeats * bytes);
    WholeResult whole = reduceWhole(
        source, sums, !sums, [&](size_t first, size_t count, const uint8_t* elements, const uint8_t* results) {
            uint8_t* out = packed.data() + first * bytes;
            if (output == ReduceOutput::Value) {
                std::memcpy(out, results, count * size);
                return;
            }
            uint32_t found[batchRepeats];
            findExtremes(source.type, elements, results, count, found);
            for (size_t i = 0; i < count; ++i) {
                const uint64_t result =
                    packResult(output, size, elementAt(results, i, size), source.firstActive(found[i]));
                std::memcpy(out + i * bytes, &result, sizeof(result));
            }
        });
    keepInRegister(source, whole, registers);
    // Seen as a half, a lane's number is finite, and so is left alone.
    source.saturate(packed.data(), repeats * bytes / size);
    if (pitch == bytes) std::memcpy(dst, packed.data(), repeats * bytes);
    else moveRows(dst, pitch, packed.data(), bytes, bytes, repeats);
}

// The manual's formula. A counted sum does not use its scratch.
uint64_t scratchBytes(const Source& source, bool counted, bool withIndex) {
    const uint64_t size = source.size();
    const uint64_t repeats = std::max(source.lanes.body().repeats, 1U);
    if (source.op == ReduceOp::Sum) return counted ? 0 : roundUp(repeats * size, blockBytes);
    uint64_t bytes = roundUp(2 * repeats * size, blockBytes);
    if (!withIndex || repeats == 1) return bytes;
    for (uint64_t results = 2 * repeats; results > 2;) {
        results = 2 * ceilDiv(results, source.lanes.width);
        bytes += roundUp(results * size, blockBytes);
    }
    return bytes;
}

}  // namespace

void reduceGroups(ReduceScope scope, const ReduceCall& call, int64_t dstStride) {
    Instruction instruction(call.call, Pipe::V);
    instruction.requireRange("dstRepStride", dstStride, 0, maxStride);
    const Source source = addSource(instruction, call, maxRepeats);
    const Lanes& lanes = source.lanes;
    if (scope == ReduceScope::Repeat) {
        const uint32_t bytes = resultBytes(call.output, source.size());
        const size_t pitch = dstStride * bytes;
        uint8_t* dst = instruction.write(*call.dst, "dst", Footprint::strided(bytes, lanes.repeats, pitch), bytes);
        instruction.groups = lanes.tail == 0 ? lanes.repeats : 0;
        if (lanes.repeats == 0) return;
        instruction.run([=, output = call.output, registers = &instruction.core.registers] {
            reduceRepeats(source, output, dst, pitch, *registers);
        });
        return;
    }
    const uint32_t levels = scope == ReduceScope::Pair ? 1 : source.levelsOfRepeat() - 3;
    if (scope == ReduceScope::Pair || source.size() == 4) instruction.cost.repeatCycles = lanes.repeats;
    const uint32_t rowBytes = repeatBytes >> levels;
    const size_t pitch = dstStride * rowBytes;
    uint8_t* dst = instruction.write(*call.dst, "dst", groupResults(lanes, levels, source.size(), pitch),
                                     std::min(rowBytes, blockBytes));
    if (lanes.prefix != 0 && (lanes.prefix | lanes.tail) % (1U << levels) == 0)
        instruction.groups = lanes.count() >> levels;
    if (lanes.repeats != 0) instruction.run([=] { reduceWithinRepeats(source, levels, dst, pitch); });
}

void reduceAll(const ReduceCall& call, const LocalRef& scratch) {
    Instruction instruction(call.call, Pipe::V);
    constexpr uint32_t repeatLimit = 1 << 20;
    const Source source = addSource(instruction, call, repeatLimit);
    const bool counted = call.extent.form == Extent::Form::Count || instruction.core.registers.mask.counter;
    const bool withIndex = call.output != ReduceOutput::Value;
    const uint32_t bytes = resultBytes(call.output, source.size());
    if (source.lanes.repeats == 0) return;

    // The scratch may be src or dst, and the device only needs the room to be there.
    LocalRef room = scratch;
    room.bytes = scratch.end - std::min(scratch.offset, scratch.end);
    uint64_t needed = scratchBytes(source, counted, withIndex);
    if (!instruction.tempFits(&room, needed)) needed = 0;
    uint8_t* garbage = needed != 0
                           ? instruction.local(room, "sharedTmpBuffer", Mode::Scratch, Footprint::contiguous(needed))
                           : nullptr;
    uint8_t* dst = instruction.write(*call.dst, "dst", Footprint::contiguous(bytes), source.size());
    instruction.groups = 1;
    instruction.cost.instructions = 2;
    instruction.run([=, output = call.output, registers = &instruction.core.registers] {
        WholeResult whole = reduceWhole(source, counted && source.op == ReduceOp::Sum, withIndex, [](auto...) {});
        keepInRegister(source, whole, *registers);
        const uint64_t result = packResult(output, source.size(), whole.value, whole.index);
        std::fill_n(garbage, needed, LocalMemory::poison);
        std::memcpy(dst, &result, bytes);
    });
}

uint64_t lastSum(const Call& call) {
    Core& core = Core::current();
    core.pipes.await(Pipe::V, call);
    return core.registers.lastSum;
}

uint64_t lastExtreme(const Call& call) {
    Core& core = Core::current();
    core.pipes.await(Pipe::V, call);
    return core.registers.lastExtreme;
}

}  // namespace ascsim
