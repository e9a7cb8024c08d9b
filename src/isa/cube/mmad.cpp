// Mmad: operands are widened to row-major panels, and the GEMM library works straight in L0C.
#include <cstring>

#include "isa/cube/cube_instruction.h"
#include "isa/cube/gemm.h"

namespace ascsim {
namespace {

constexpr uint32_t maxExtent = 4095;

enum class PanelOrder : uint8_t { Rows, Transposed, Sparse };

// An operand in the form that the library takes. It is converted again only when L0 has changed.
class Panel {
public:
    struct Source {
        const uint8_t* data;
        uint64_t version;
        FractalGrid grid;
        Type type;
        PanelOrder order;
        Hf32 hf32;
        bool operator==(const Source&) const = default;
    };

    const void* of(const Source& source, const uint8_t* sparseIndex) {
        if (source == source_) return values_.data();
        source_ = source;
        // Elements grow at most twofold.
        const size_t bytes = size_t{source.grid.lines} * source.grid.depths * fractalBytes * 2;
        if (values_.size() * sizeof(Line) < bytes) values_.resize(bytes / sizeof(Line));
        auto* small = reinterpret_cast<int8_t*>(values_.data());
        if (source.order == PanelOrder::Sparse) {
            expand(small, sparseIndex);
        } else if (accumulatorOf(source.type) == Type::I32) {
            unpackFractals(small, source.data, source.grid, source.type);
        } else {
            widenFractals(values_.data()->values, source.data, source.grid, source.type,
                          source.order == PanelOrder::Transposed, source.hf32);
        }
        return values_.data();
    }

private:
    struct alignas(64) Line {
        float values[16];
    };

    // Each pair of values stands for four, and has two bits for the place of each.
    void expand(int8_t* dense, const uint8_t* index) const {
        const FractalGrid& grid = source_.grid;
        for (uint32_t row = 0; row < grid.lines * fractalSide; ++row) {
            for (uint32_t depth = 0; depth < grid.depths; ++depth) {
                const uint64_t begin = grid.offset(row / fractalSide, depth) + row % fractalSide * blockBytes;
                for (uint64_t at = begin; at < begin + blockBytes; at += 2, dense += 4) {
                    const uint32_t places = index[at / 4] >> at % 4 * 2;
                    int8_t group[5] = {};
                    group[places & 3] = static_cast<int8_t>(source_.data[at]);
                    group[(places >> 2 & 3) + 1] += static_cast<int8_t>(source_.data[at + 1]);
                    std::memcpy(dense, group, 4);
                }
            }
        }
    }

    Source source_{};
    std::vector<Line> values_;
};

struct Product {
    void run(CubeUnit& cube) const {
        const bool accumulate = shape.start == MmadStart::Accumulate;
        const size_t pitch = block.columns * sizeof(float);
        cube.makeRowMajor(block, accumulate);
        for (uint32_t row = 0; shape.start == MmadStart::Bias && row < shape.m; ++row)
            std::memcpy(c + row * pitch, bias, pitch);
        if (!accumulate) std::memset(c + shape.m * pitch, LocalMemory::poison, (block.rows - shape.m) * pitch);
        multiply(cube);
        if (cube.exposed()) cube.makeFractal(block.range());
    }

    GemmShape gemmShape() const {
        const bool whole = accumulatorOf(type) == Type::I32;
        const int64_t perBlock = elementsPerBlock(type);
        const int64_t bPitch = whole ? bGrid.depths * perBlock * (shape.sparse ? 2 : 1) : block.columns;
        const int64_t aPitch = std::max<int64_t>(aGrid.depths * perBlock, shape.k);
        return {shape.m, block.columns, shape.k, aPitch, bPitch, block.columns, shape.start != MmadStart::Zero};
    }

    void multiply(CubeUnit& cube) const {
        static thread_local Panel left;
        static thread_local Panel right;
        const bool whole = accumulatorOf(type) == Type::I32;
        const PanelOrder order = shape.sparse ? PanelOrder::Sparse : whole ? PanelOrder::Rows : PanelOrder::Transposed;
        const void* x = left.of({a, cube.version(Memory::L0A), aGrid, type, PanelOrder::Rows, hf32}, nullptr);
        const void* y = right.of({b, cube.version(Memory::L0B), bGrid, type, order, hf32},
                                 shape.sparse ? cube.sparseIndex(bOffset) : nullptr);
        const GemmShape gemm = gemmShape();
        if (whole)
            multiplyBytes(gemm, static_cast<const int8_t*>(x), static_cast<const int8_t*>(y),
                          reinterpret_cast<int32_t*>(c));
        else
            multiplyFloats(gemm, static_cast<const float*>(x), static_cast<const float*>(y),
                           reinterpret_cast<float*>(c));
    }

    MmadShape shape;
    Type type;
    Hf32 hf32;
    ResultBlock block;
    FractalGrid aGrid{};
    FractalGrid bGrid{};
    const uint8_t* a = nullptr;
    const uint8_t* b = nullptr;
    const uint8_t* bias = nullptr;
    uint8_t* c = nullptr;
    uint32_t bOffset = 0;
};

void nameOperands(CubeInstruction& mmad, Product& product, const LocalRef& a, const LocalRef& b) {
    const MmadShape& shape = product.shape;
    const uint32_t perBlock = elementsPerBlock(product.type);
    const auto depths = static_cast<uint32_t>(ceilDiv(shape.k, perBlock));
    if (shape.m == 1 && !shape.sparse) {
        // A vector lies in order, so its fractals unfold into one long row.
        product.aGrid = FractalGrid::inL0B(ceilDiv(depths, fractalSide), 1);
        product.a = mmad.read(a, "fm", depths * blockBytes);
    } else {
        const uint32_t stored = shape.alignK && product.type == Type::F32 ? roundUp(depths, 2) : depths;
        product.aGrid = {product.block.rows / fractalSide, depths, stored * fractalBytes, fractalBytes};
        product.a =
            mmad.read(a, "fm", Footprint::strided(depths * fractalBytes, product.aGrid.lines, stored * fractalBytes));
    }
    product.bGrid = FractalGrid::inL0B(product.block.columns / fractalSide, shape.sparse ? ceilDiv(depths, 2) : depths);
    product.b = mmad.read(b, "filter", product.bGrid.depths * product.bGrid.depthStride);
    product.bOffset = b.offset;
}

uint64_t cyclesOf(const Product& product) {
    const uint32_t depthPerCycle =
        product.type == Type::F32 && product.hf32 == Hf32::Off ? 4 : elementsPerBlock(product.type);
    return product.block.range().size() / resultFractalBytes *
           ceilDiv(product.shape.k, depthPerCycle * (product.shape.sparse ? 2 : 1));
}

}  // namespace

void mmad(const LocalRef& dst, const LocalRef& a, const LocalRef& b, const LocalRef* bias, Type type,
          const MmadShape& shape, const Call& call) {
    if (!CubeInstruction::available() || shape.m == 0 || shape.n == 0 || shape.k == 0) return;
    CubeInstruction mmad(call, Pipe::M);
    Core& core = mmad.core;
    mmad.requireIn(dst, "dst", {Memory::L0C});
    mmad.requireIn(a, "fm", {Memory::L0A});
    mmad.requireIn(b, "filter", {Memory::L0B});
    mmad.requireRange("m", shape.m, 0, maxExtent);
    mmad.requireRange("n", shape.n, 0, maxExtent);
    mmad.requireRange("k", shape.k, 0, maxExtent);

    const CubeRegisters& registers = core.cube.registers;
    const Hf32 hf32 = !registers.hf32 ? Hf32::Off : registers.hf32TiesAway ? Hf32::TiesAway : Hf32::TiesToEven;
    const auto padded = [](uint32_t extent) { return static_cast<uint32_t>(roundUp(extent, fractalSide)); };
    Product product{shape, type, hf32, {dst.offset, padded(shape.m), padded(shape.n)}};
    nameOperands(mmad, product, a, b);
    if (const std::string_view problem = gemmProblem(product.gemmShape()); !problem.empty())
        core.fail(Kind::Unsupported, call, "needs the oneDNN library: {}", problem);
    const Footprint result = Footprint::contiguous(product.block.range().size());
    if (shape.start == MmadStart::Bias) {
        const LocalRef table = bias != nullptr ? *bias : wholeMemory(Memory::Bias);
        mmad.requireIn(table, "bias", {Memory::Bias});
        product.bias = mmad.read(table, "bias", shape.n * sizeof(float));
    } else if (shape.start == MmadStart::Accumulate) {
        mmad.read(dst, "dst", result);
    }
    product.c = mmad.write(dst, "dst", result, resultFractalBytes);
    mmad.cost.repeatCycles = cyclesOf(product);

    const LaneMask handedOver = mmad.awaitUnitFlags(shape.unitFlag, result, dst.offset);
    const bool ordered = ordersItself(shape.m, shape.n);
    if (ordered) core.pipes.order({Pipe::M, Pipe::M});
    mmad.run([product, handedOver, &cube = core.cube] {
        product.run(cube);
        cube.unitFlags |= handedOver;
    });
    if (ordered) core.pipes.order({Pipe::M, Pipe::M});
    core.pipes.resume();
}

}  // namespace ascsim
