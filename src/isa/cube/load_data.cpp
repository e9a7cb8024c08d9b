// Bringing operands to L1, L0A, L0B, the bias table and the Fixpipe buffer.
#include <cstring>

#include "isa/copy/bursts.h"
#include "isa/cube/cube_instruction.h"
#include "isa/simd/blocks.h"

namespace ascsim {
namespace {

constexpr uint32_t sparseIndexBytes = fractalBytes / 4;

// The units that a load reads, in ascending order whichever way it takes them.
Footprint sourceOf(Instruction& load, const FractalLoad& shape, uint64_t unit) {
    const uint64_t span = uint64_t{shape.srcStride} * (shape.repeats - 1);
    load.require(!shape.descending || span <= shape.start, "counting down from startIndex {} passes the start of src",
                 shape.start);
    Footprint source = Footprint::strided(unit, shape.srcStride == 0 ? 1 : shape.repeats, shape.srcStride * unit);
    source.start = (shape.start - (shape.descending ? span : 0)) * unit;
    return source;
}

uint64_t unitAt(const FractalLoad& shape, uint64_t repeat) {
    return shape.descending ? shape.start - repeat * shape.srcStride : shape.start + repeat * shape.srcStride;
}

}  // namespace

void loadFractals(const LocalRef& dst, const CopyEnd& src, Type type, const FractalLoad& shape, const Call& call) {
    if (!CubeInstruction::available() || shape.repeats == 0) return;
    CubeInstruction load(call, src.isGlobal ? Pipe::MTE2 : Pipe::MTE1);
    if (src.isGlobal) {
        load.requireIn(dst, "dst", {Memory::L1, Memory::L0A, Memory::L0B});
    } else {
        load.requireIn(src.local, "src", {Memory::L1});
        load.requireIn(dst, "dst", {Memory::L0A, Memory::L0B});
    }
    const bool transpose = shape.transpose && dst.memory != Memory::L1;
    load.require(!transpose || (!src.isGlobal && bitsOf(type) == 16),
                 "ifTranspose works only on 16-bit elements from L1; LoadDataWithTranspose takes the other types");
    const uint64_t dstPitch = (shape.dstGap + 1ULL) * fractalBytes;
    const uint8_t* from = copySource(load, src, Type::U8, sourceOf(load, shape, fractalBytes));
    uint8_t* to = load.write(dst, "dst", Footprint::strided(fractalBytes, shape.repeats, dstPitch));
    if (!transpose && !shape.descending && shape.srcStride != 0) load.groups = uint64_t{shape.repeats} * fractalBytes;
    load.run([=, &cube = load.core.cube, memory = dst.memory] {
        if (memory != Memory::L1) cube.noteWrite(memory);
        for (uint32_t repeat = 0; repeat < shape.repeats; ++repeat) {
            const uint8_t* in = from + unitAt(shape, repeat) * fractalBytes;
            if (transpose) transposeFractals(to + repeat * dstPitch, {1, 1, 0, 0}, in, 0, type);
            else moveRows(to + repeat * dstPitch, 0, in, 0, fractalBytes, 1);
        }
    });
}

void loadSquares(const LocalRef& dst, const LocalRef& src, Type type, const FractalLoad& shape, const Call& call) {
    if (!CubeInstruction::available() || shape.repeats == 0) return;
    CubeInstruction load(call, Pipe::MTE1);
    load.requireIn(src, "src", {Memory::L1});
    if (type == Type::I4) load.requireIn(dst, "dst", {Memory::L0B});
    else load.requireIn(dst, "dst", {Memory::L0A, Memory::L0B});
    const uint32_t side = std::max(elementsPerBlock(type), fractalSide);
    const uint64_t innerPitch = (shape.dstFractalGap + 1ULL) * fractalBytes;
    const uint64_t dstPitch = (shape.dstGap + 1ULL) * fractalBytes;
    const FractalGrid square{side / fractalSide, side / elementsPerBlock(type), innerPitch, innerPitch};
    const uint32_t fractals = square.lines * square.depths;
    const uint8_t* from = load.read(src, "src", sourceOf(load, shape, fractals * fractalBytes));
    uint8_t* to = load.write(dst, "dst",
                             Footprint::strided(fractalBytes, fractals, innerPitch).repeated(shape.repeats, dstPitch));
    load.run([=, &cube = load.core.cube, memory = dst.memory] {
        cube.noteWrite(memory);
        for (uint32_t repeat = 0; repeat < shape.repeats; ++repeat) {
            transposeFractals(to + repeat * dstPitch, square, from + unitAt(shape, repeat) * fractals * fractalBytes,
                              fractalBytes, type);
        }
    });
}

void loadSparse(const LocalRef& dst, const LocalRef& src, const LocalRef& index, uint32_t start, uint32_t repeats,
                const Call& call) {
    if (!CubeInstruction::available() || repeats == 0) return;
    CubeInstruction load(call, Pipe::MTE1);
    load.requireIn(src, "src", {Memory::L1});
    load.requireIn(index, "idx", {Memory::L1});
    load.requireIn(dst, "dst", {Memory::L0B});
    const uint8_t* values = load.read(src, "src", Footprint::contiguous(repeats * fractalBytes, start * fractalBytes));
    const uint8_t* places =
        load.read(index, "idx", Footprint::contiguous(repeats * sparseIndexBytes, start * sparseIndexBytes));
    uint8_t* to = load.write(dst, "dst", repeats * fractalBytes);
    load.run([=, &cube = load.core.cube, offset = dst.offset] {
        cube.noteWrite(Memory::L0B);
        std::memcpy(to, values + start * fractalBytes, repeats * fractalBytes);
        std::memcpy(cube.sparseIndex(offset), places + start * sparseIndexBytes, repeats * sparseIndexBytes);
    });
}

Footprint MatrixLoad::source() const {
    if (!transpose) return Footprint::strided(lines * fractalBytes, depths, srcPitch);
    const uint32_t perBlock = elementsPerBlock(type);
    return Footprint::strided(depths * perBlock * blockBytes, ceilDiv(lines * fractalSide, perBlock), srcPitch);
}

void MatrixLoad::move(uint8_t* dst, Memory memory, const uint8_t* src) const {
    const FractalGrid grid = (memory == Memory::L0A ? FractalGrid::inL0A : FractalGrid::inL0B)(lines, depths);
    if (transpose) return transposeFractals(dst, grid, src, srcPitch, type);
    for (uint32_t depth = 0; depth < depths; ++depth)
        moveRows(dst + grid.offset(0, depth), grid.lineStride, src + depth * srcPitch, fractalBytes, fractalBytes,
                 lines);
}

void loadMatrix(const LocalRef& dst, const LocalRef& src, const MatrixLoad& shape, const Call& call) {
    CubeInstruction load(call, Pipe::MTE1);
    const uint8_t* from = load.read(src, "src", shape.source());
    uint8_t* to = load.write(dst, "dst", shape.bytes());
    load.run([=, &cube = load.core.cube, memory = dst.memory] {
        cube.noteWrite(memory);
        shape.move(to, memory, from);
    });
}

void fillCubeBuffer(const LocalRef& dst, Type type, const Bursts& bursts, uint64_t value, const Call& call) {
    if (!CubeInstruction::available()) return;
    const bool inL1 = dst.memory == Memory::L1;
    CubeInstruction fill(call, inL1 ? Pipe::MTE2 : Pipe::MTE1);
    fill.requireIn(dst, "dst", {Memory::L1, Memory::L0A, Memory::L0B});
    fill.requireRange("repeatTimes", bursts.count, 0, INT16_MAX);
    fill.requireRange("blockNum", bursts.length, 0, INT16_MAX);
    fill.requireRange("dstGap", bursts.dstGap, 0, INT16_MAX);
    if (bursts.count == 0 || bursts.length == 0) return;
    const uint64_t unit = inL1 ? blockBytes : fractalBytes;
    const Footprint filled =
        Footprint::strided(bursts.length * unit, bursts.count, (bursts.length + bursts.dstGap) * unit);
    uint8_t* to = fill.write(dst, "dst", filled);
    fill.run([=, &cube = fill.core.cube, memory = dst.memory, pattern = repeatedBits(value, type)] {
        if (!inL1) cube.noteWrite(memory);
        filled.forEachRun([&](ByteRange run) {
            std::fill_n(reinterpret_cast<uint64_t*>(to + run.begin), run.size() / sizeof pattern, pattern);
        });
    });
}

void copyTableBursts(const LocalRef& dst, const LocalRef& src, Type dstType, Type srcType, const BurstLayout& layout,
                     const Call& call) {
    if (!CubeInstruction::available()) return;
    CubeInstruction copy(call, dst.memory == Memory::Bias ? Pipe::MTE1 : Pipe::Fix);
    copy.requireIn(src, "src", {Memory::L1});
    copy.requireIn(dst, "dst", {Memory::Bias, Memory::FixBuffer});
    const bool widen = dstType != srcType;
    copy.require(!widen || (dstType == Type::F32 && srcType == Type::F16 && dst.memory == Memory::Bias),
                 "converts only half to float, and only on the way to the bias table");
    copy.groups = layout.length * layout.count;
    if (copy.groups == 0) return;
    const uint8_t* from = copy.read(src, "src", Footprint::strided(layout.length, layout.count, layout.srcPitch));
    uint8_t* to =
        copy.write(dst, "dst", Footprint::strided(layout.length * (widen ? 2 : 1), layout.count, layout.dstPitch));
    copy.run([=] {
        if (!widen) return moveRows(to, layout.dstPitch, from, layout.srcPitch, layout.length, layout.count);
        convertResults({to, from, layout.dstPitch, layout.srcPitch, layout.count, layout.length / 2, dstType, srcType});
    });
    // The vendor's samples use the parameters straight away, with no barrier.
    if (copy.pipe == Pipe::Fix) copy.core.pipes.order({Pipe::Fix, Pipe::Fix});
}

void copyToTable(const LocalRef& dst, const LocalRef& src, Type dstType, Type srcType, const Bursts& bursts,
                 const Call& call) {
    const uint64_t unit = dst.memory == Memory::Bias ? 64 : 128;
    const uint64_t length = bursts.length * unit;
    copyTableBursts(dst, src, dstType, srcType,
                    {length, bursts.count, length * (dstType != srcType ? 2 : 1) + bursts.dstGap * unit,
                     length + uint64_t{bursts.srcGap} * blockBytes},
                    call);
}

}  // namespace ascsim
