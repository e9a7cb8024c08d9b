// Copies that convert between row-major (ND) and fractal (NZ) matrices on the way.
#include <cstring>

#include "ascsim/abi/data_format.h"
#include "isa/copy/bursts.h"

namespace ascsim {
namespace {

constexpr uint32_t maxMatrices = 4095;
constexpr uint32_t maxNzExtent = 16384;

// Where the cells of a matrix lie, in bytes.
struct Pitches {
    uint64_t row;
    uint64_t column;
};

// A band of rows at a time, so that both sides use whole cache lines whichever way they are laid out.
template <size_t cellBytes>
void moveCells(uint8_t* dst, Pitches to, const uint8_t* src, Pitches from, uint64_t rows, uint64_t columns) {
    constexpr uint64_t band = 8;
    for (uint64_t first = 0; first < rows; first += band) {
        const uint64_t height = std::min(band, rows - first);
        for (uint64_t column = 0; column < columns; ++column) {
            uint8_t* out = dst + first * to.row + column * to.column;
            const uint8_t* in = src + first * from.row + column * from.column;
            for (uint64_t row = 0; row < height; ++row, out += to.row, in += from.row) {
                __builtin_prefetch(in + band * from.row);
                std::memcpy(out, in, cellBytes);
            }
        }
    }
}

// One matrix of an ND-to-NZ copy.
struct NzMatrix {
    NzMatrix(const NdToNz& shape, uint32_t elementBytes)
        : rows(shape.rows),
          rowBytes(uint64_t{shape.columns} * elementBytes),
          srcPitch(uint64_t{shape.srcRowStride} * elementBytes),
          to{uint64_t{shape.dstRowStride} * blockBytes, uint64_t{shape.dstColumnStride} * blockBytes} {}

    Footprint source() const { return Footprint::strided(rowBytes, rows, srcPitch); }
    Footprint destination() const {
        return Footprint::strided(blockBytes, rows, to.row).repeated(ceilDiv(rowBytes, blockBytes), to.column);
    }

    // The last block of each row is completed with zeros.
    void moveRows(uint8_t* dst, const uint8_t* src, uint32_t count) const {
        const uint64_t whole = rowBytes / blockBytes;
        moveCells<blockBytes>(dst, to, src, {srcPitch, blockBytes}, count, whole);
        if (rowBytes % blockBytes == 0) return;
        for (uint32_t row = 0; row < count; ++row) {
            uint8_t* block = dst + row * to.row + whole * to.column;
            std::memset(block, 0, blockBytes);
            std::memcpy(block, src + row * srcPitch + whole * blockBytes, rowBytes % blockBytes);
        }
    }

    uint32_t rows;
    uint64_t rowBytes;
    uint64_t srcPitch;
    Pitches to;
};

// The copy treats a pair of int4b_t as one element.
uint32_t elementBytesOf(Type type, const Call& call) {
    Core::current().require(type != Type::Other, call, "cannot convert the layout of this element type");
    return std::max(bytesOf(type), 1U);
}

// A stride is checked only where there is something to step to.
void checkShape(Instruction& copy, const NdToNz& shape, const NzMatrix& matrix, bool fromUb) {
    copy.requireRange("ndNum", shape.matrices, 1, fromUb ? 1 : maxMatrices);
    copy.requireRange("nValue", shape.rows, 1, maxNzExtent);
    copy.requireRange("dValue", shape.columns, 1, UINT16_MAX);
    if (matrix.rowBytes > blockBytes) copy.requireRange("dstNzC0Stride", shape.dstColumnStride, 1, maxNzExtent);
    if (shape.rows == 1) return;
    copy.requireRange("srcDValue", shape.srcRowStride, 1, UINT16_MAX);
    copy.requireRange("dstNzNStride", shape.dstRowStride, 1, maxNzExtent);
}

// Bytes [begin, begin + row.size()) of what the bursts would leave in GM. Those that no burst writes are poison.
void stageRow(std::span<uint8_t> row, uint64_t begin, const uint8_t* src, const BurstLayout& layout) {
    std::ranges::fill(row, 0xFF);
    const ByteRange wanted{begin, begin + row.size()};
    for (uint64_t burst = begin / layout.dstPitch; burst < layout.count; ++burst) {
        const uint64_t start = burst * layout.dstPitch;
        if (start >= wanted.end) break;
        const ByteRange part = wanted & ByteRange{start, start + layout.length};
        if (!part.empty())
            std::memcpy(&row[part.begin - begin], src + burst * layout.srcPitch + (part.begin - start), part.size());
    }
}

}  // namespace

void copyNdToNz(const CopyEnd& dst, const CopyEnd& src, Type type, const NdToNz& shape, const Call& call) {
    const Pipe pipe = pipeBetween(dst, src, call);
    Core::current().require(src.isGlobal || (!dst.isGlobal && dst.local.memory == Memory::L1), call,
                            "converts ND to NZ only on the way from GM, or from UB to L1");
    if (src.isGlobal && (shape.matrices == 0 || shape.rows == 0 || shape.columns == 0)) return;
    const uint64_t size = elementBytesOf(type, call);
    const NzMatrix matrix(shape, size);
    for (uint32_t index = 0; index == 0 || index < shape.matrices; ++index) {
        Instruction copy(call, pipe);
        checkShape(copy, shape, matrix, !src.isGlobal);
        const uint8_t* from =
            copySource(copy, advanced(src, index * size * shape.srcMatrixStride), type, matrix.source());
        uint8_t* to =
            copyDestination(copy, advanced(dst, index * size * shape.dstMatrixStride), type, matrix.destination());
        // From UB, the device rearranges the whole blocks in the unallocated UB first.
        if (const uint64_t whole = matrix.rowBytes / blockBytes; !src.isGlobal && whole != 0)
            copy.tempFits(nullptr, (whole - 1) * matrix.to.column + (matrix.rows - 1) * matrix.to.row + blockBytes);
        copy.run([=] { matrix.moveRows(to, from, matrix.rows); });
    }
}

void copyBurstsToNz(const LocalRef& dst, const LocalRef& src, Type type, const Bursts& bursts, const NdToNz& shape,
                    const Call& call) {
    Instruction copy(call, pipeBetween({nullptr, dst, false}, {nullptr, src, false}, call));
    copy.require(dst.memory == Memory::L1, "converts ND to NZ only on the way from UB to L1");
    checkPaddedBursts(copy.core, bursts, type, call);
    copy.require(bursts.count != 0 && bursts.length != 0, "blockCount and blockLen must not be 0");
    const NzMatrix matrix(shape, elementBytesOf(type, call));
    checkShape(copy, shape, matrix, true);
    const BurstLayout layout = outboundLayout(bursts);
    const uint8_t* from = copy.read(src, "src", Footprint::strided(layout.length, layout.count, layout.srcPitch));
    uint8_t* to = copy.write(dst, "dst", matrix.destination());
    copy.run([=] {
        std::vector<uint8_t> staged(matrix.rowBytes);
        for (uint32_t row = 0; row < matrix.rows; ++row) {
            stageRow(staged, row * matrix.srcPitch, from, layout);
            matrix.moveRows(to + row * matrix.to.row, staged.data(), 1);
        }
    });
}

void copyNzToNd(const CopyEnd& dst, const CopyEnd& src, Type type, const NzToNd& shape, const Call& call) {
    const Pipe pipe = pipeBetween(dst, src, call);
    const uint64_t size = bytesOf(type);
    Core::current().require(size == 2 || size == 4, call, "converts NZ to ND only for 16-bit and 32-bit elements");
    const uint64_t cell = fractalSide * size;
    const uint32_t rows = shape.rows;
    const uint32_t strips = shape.columns / fractalSide;
    const Pitches nz{cell, shape.srcColumnStride * cell};
    const Pitches nd{shape.dstRowStride * size, cell};
    for (uint32_t index = 0; index < shape.matrices; ++index) {
        Instruction copy(call, pipe);
        copy.requireRange("ndNum", shape.matrices, 0, maxMatrices);
        copy.requireRange("nValue", rows, 1, 8192);
        copy.requireRange("dValue", shape.columns, 1, 8192);
        copy.require(shape.columns % fractalSide == 0, "dValue is {}, which is not a multiple of 16", shape.columns);
        copy.requireRange("srcNStride", shape.srcColumnStride, 0, 4096);
        if (rows > 1) copy.requireRange("dstDStride", shape.dstRowStride, 1, UINT16_MAX);
        if (shape.matrices > 1) copy.requireRange("srcNdMatrixStride", shape.srcMatrixStride, 1, 512);
        const uint8_t* from = copySource(copy, advanced(src, index * cell * fractalSide * shape.srcMatrixStride), type,
                                         Footprint::strided(rows * cell, strips, nz.column));
        uint8_t* to = copyDestination(copy, advanced(dst, index * size * shape.dstMatrixStride), type,
                                      Footprint::strided(strips * cell, rows, nd.row));
        copy.run([=, move = BurstMover(copy)] {
            if (!move.isAtomic()) return (size == 2 ? moveCells<32> : moveCells<64>)(to, nd, from, nz, rows, strips);
            for (uint32_t strip = 0; strip < strips; ++strip)
                move(to + strip * cell, from + strip * nz.column, {cell, rows, nd.row, cell});
        });
    }
}

}  // namespace ascsim
