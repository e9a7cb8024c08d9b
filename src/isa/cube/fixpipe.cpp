// Fixpipe: results leave L0C, converted and rearranged on the way.
#include <cstring>

#include "basic_api/kernel_operator_fixpipe_intf.h"
#include "isa/copy/bursts.h"
#include "isa/cube/cube_instruction.h"
#include "isa/simd/work_space.h"

namespace ascsim {
namespace {

// The destination is a series of strips: the whole matrix if it is row-major, else its columns of fractals.
struct Strips {
    explicit Strips(const ResultMove& move) : size(bytesOf(move.dstType)), rows(move.rows) {
        if (move.layout == ResultLayout::RowMajor) {
            columns = width = move.columns;
            rowPitch = move.dstStride * size;
            return;
        }
        width = move.layout == ResultLayout::SplitChannels ? 8 : size == 1 ? 32 : fractalSide;
        columns = roundUp(move.columns, std::min(width, fractalSide));
        pitch = move.dstStride * blockBytes;
    }

    uint32_t widthAt(uint32_t column) const { return std::min(width, columns - column); }
    uint64_t rowPitchAt(uint32_t column) const { return rowPitch != 0 ? rowPitch : widthAt(column) * size; }
    uint64_t offsetOf(uint32_t column) const { return column / width * pitch; }

    Footprint whole() const {
        if (rowPitch != 0) return Footprint::strided(width * size, rows, rowPitch);
        return Footprint::strided(uint64_t{rows} * width * size, columns / width, pitch);
    }
    // Bytes are merged into strips of 32 columns, and 16 may be left over.
    Footprint rest() const { return Footprint::contiguous(rows * (columns % width), offsetOf(columns)); }

    uint32_t size;
    uint32_t rows;
    uint32_t columns;
    uint32_t width;
    uint64_t rowPitch = 0;
    uint64_t pitch = 0;
};

struct Transfer {
    // Where the source's rows and groups of 16 columns are, in whichever order L0C holds it.
    struct Source {
        const uint8_t* data;
        uint64_t rowPitch;
        uint64_t groupPitch;
    };

    Source locate(CubeUnit& cube) const {
        if (const ResultBlock* block = cube.rowMajorBlock(offset)) {
            const uint32_t position = (offset - block->offset) / resultRowBytes;
            const uint32_t row = position % block->rows;
            const uint32_t column = position / block->rows * fractalSide;
            if ((move.srcStride == block->rows || strips.columns <= fractalSide) && row + move.rows <= block->rows &&
                column + strips.columns <= block->columns) {
                return {l0c + block->offset + (row * block->columns + column) * sizeof(float),
                        block->columns * sizeof(float), resultRowBytes};
            }
        }
        cube.makeFractal({offset, offset + span});
        return {l0c + offset, resultRowBytes, uint64_t{move.srcStride} * resultRowBytes};
    }

    void convert(uint8_t* out, uint64_t outPitch, const Source& source, uint32_t first,
                 const uint64_t* parameters) const {
        const uint32_t end = first + strips.widthAt(first);
        const uint32_t step = source.groupPitch == resultRowBytes ? end - first : fractalSide;
        for (uint32_t column = first; column < end; column += step) {
            convertResults(
                {out + (column - first) * strips.size,
                 source.data + column / fractalSide * source.groupPitch + column % fractalSide * sizeof(float),
                 outPitch, source.rowPitch, move.rows, std::min(step, end - column), move.dstType, move.srcType,
                 move.relu, parameters != nullptr ? parameters + column : nullptr});
        }
    }

    void run(CubeUnit& cube, const BurstMover& mover) const {
        const Source source = locate(cube);
        const bool quantised = move.quantisation >= Quantisation::Scalar;
        WorkSpace<uint64_t> parameters(strips.columns);
        if (quantised) std::fill_n(parameters.data(), strips.columns, move.scalar);
        if (perColumn != nullptr) std::memcpy(parameters.data(), perColumn, move.columns * sizeof(uint64_t));
        for (uint32_t column = 0; column < strips.columns; column += strips.width) {
            uint8_t* out = dst + strips.offsetOf(column);
            const uint64_t length = strips.widthAt(column) * strips.size;
            const bool atomic = mover.isAtomic();
            WorkSpace<uint8_t> staged(atomic ? length * move.rows : 0);
            convert(atomic ? staged.data() : out, atomic ? length : strips.rowPitchAt(column), source, column,
                    quantised ? parameters.data() : nullptr);
            if (atomic) mover(out, staged.data(), {length, move.rows, strips.rowPitchAt(column), length});
        }
    }

    ResultMove move;
    Strips strips;
    uint32_t offset;
    uint64_t span;
    const uint8_t* l0c;
    const uint8_t* perColumn = nullptr;
    uint8_t* dst = nullptr;
};

void moveMatrix(const CopyEnd& dst, const LocalRef& src, const ResultMove& move, const Call& call) {
    CubeInstruction copy(call, Pipe::Fix);
    copy.requireIn(src, "src", {Memory::L0C});
    copy.require(move.dstStride != 0, "dstStride must not be 0");
    copy.require(move.layout != ResultLayout::SplitChannels || move.dstType == Type::F32,
                 "channels can be split only in a float result");
    const Footprint source = Footprint::strided(move.rows * resultRowBytes, ceilDiv(move.columns, fractalSide),
                                                uint64_t{move.srcStride} * resultRowBytes);
    Transfer transfer{move, Strips(move), src.offset, source.hull().end, copy.read(src, "src", source) - src.offset};
    if (move.quantisation == Quantisation::PerColumn) {
        copy.requireIn(move.perColumn, "the quantisation tensor", {Memory::L1, Memory::FixBuffer});
        transfer.perColumn = copy.read(move.perColumn, "the quantisation tensor", move.columns * sizeof(uint64_t));
    }
    for (const Footprint& part : {transfer.strips.rest(), transfer.strips.whole()}) {
        if (part.hull().empty()) continue;
        // The Matmul object starts a block of UB at any element.
        transfer.dst = !dst.isGlobal && dst.local.memory == Memory::UB ? copy.write(dst.local, "dst", part, 1)
                                                                       : copyDestination(copy, dst, move.dstType, part);
    }
    const LaneMask handedBack = copy.awaitUnitFlags(move.unitFlag, source, src.offset);
    copy.run([transfer, handedBack, mover = BurstMover(copy), &cube = copy.core.cube] {
        transfer.run(cube, mover);
        cube.unitFlags &= ~handedBack;
    });
    copy.core.pipes.resume();
}

}  // namespace

Quantisation quantisationOf(QuantMode_t mode, Type dst, Type src, const Call& call) {
    using namespace types;
    struct Row {
        const char* name;
        TypeSet from;
        TypeSet to;
        Quantisation kind;
    };
    const Row rows[] = {{"NoQuant", f32 | i32, only(src), Quantisation::None},
                        {"F322F16", f32, f16, Quantisation::Cast},
                        {"F322BF16", f32, bf16, Quantisation::Cast},
                        {"DEQF16", i32, f16, Quantisation::Scalar},
                        {"VDEQF16", i32, f16, Quantisation::PerColumn},
                        {"QF322B8_PRE", f32, i8 | u8, Quantisation::Scalar},
                        {"VQF322B8_PRE", f32, i8 | u8, Quantisation::PerColumn},
                        {"REQ8", i32, i8 | u8, Quantisation::Scalar},
                        {"VREQ8", i32, i8 | u8, Quantisation::PerColumn}};
    Core& core = Core::current();
    core.require(mode < std::size(rows), call, "quantPre is {}, which is no mode of Atlas A2", static_cast<int>(mode));
    core.require(rows[mode].from.has(src) && rows[mode].to.has(dst), call, "quantPre {} does not turn {} into {}",
                 rows[mode].name, nameOf(src), nameOf(dst));
    return rows[mode].kind;
}

void moveResultAnywhere(const CopyEnd& dst, const LocalRef& src, const ResultMove& move, const Call& call) {
    if (move.rows == 0 || move.columns == 0) return;
    const uint32_t count = move.layout == ResultLayout::RowMajor ? move.matrices.count : 1;
    for (uint64_t index = 0; index < count; ++index) {
        moveMatrix(advanced(dst, index * move.matrices.dstStride * bytesOf(move.dstType)),
                   src.advanced(index * move.matrices.srcStride * resultFractalBytes), move, call);
    }
}

void fixpipe(const CopyEnd& dst, const LocalRef& src, const ResultMove& move, const Call& call) {
    if (!CubeInstruction::available()) return;
    CubeInstruction check(call, Pipe::Fix);
    if (!dst.isGlobal) check.requireIn(dst.local, "dst", {Memory::L1});
    check.requireRange("nSize", move.columns, 0, 4095);
    if (move.layout == ResultLayout::RowMajor) {
        check.requireRange("mSize", move.rows, 0, 8192);
        if (move.matrices.count > 1) check.requireRange("srcNdStride", move.matrices.srcStride, 0, 512);
    }
    moveResultAnywhere(dst, src, move, call);
}

}  // namespace ascsim
