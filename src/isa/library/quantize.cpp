// AscendQuant, AscendDequant and AscendAntiQuant.
#include "ascsim/abi/quantize.h"

#include <cstring>

#include "ascsim/abi/buffers.h"
#include "isa/copy/rows.h"
#include "isa/library/quantize_kernel.h"
#include "isa/library/reshape.h"
#include "isa/simd/work_space.h"
#include "isa/vector/kernels.h"

namespace ascsim {
namespace {

// Scales or offsets, as a body holds them.
class Factors {
public:
    Factors(LibraryCall& call, const Coefficients& given, const char* role, uint64_t count)
        : data_(given.tensor == nullptr ? nullptr : call.read(*given.tensor, role, count * bytesOf(given.type))),
          type_(given.type),
          value_(given.value) {}

    void widen(WorkSpace<float>& values, uint32_t count, bool roundsToHalf) const {
        if (data_ == nullptr) {
            std::fill_n(values.data(), count,
                        roundsToHalf ? static_cast<float>(static_cast<_Float16>(value_)) : value_);
        } else if (type_ == Type::U64) {
            // The low word is a float.
            moveBursts(values.bytes(), data_, {sizeof(float), count, sizeof(float), sizeof(uint64_t)});
        } else if (type_ != Type::F32) {
            castKernel(type_, Type::F32, Rounding::None)({.dst = values.bytes(), .src0 = data_, .count = count});
        } else if (roundsToHalf) {
            WorkSpace<uint16_t> halves(count);
            castKernel(Type::F32, Type::F16, Rounding::None)({.dst = halves.bytes(), .src0 = data_, .count = count});
            castKernel(Type::F16, Type::F32,
                       Rounding::None)({.dst = values.bytes(), .src0 = halves.bytes(), .count = count});
        } else {
            std::memcpy(values.data(), data_, count * sizeof(float));
        }
    }

private:
    const uint8_t* data_;
    Type type_;
    float value_;
};

// How coefficients are spread over a matrix.
struct Spread {
    uint32_t rows;
    uint32_t columns;
    uint32_t sets;      // of `columns` coefficients, each for an equal band of rows; 0 for one coefficient a row
    uint64_t dstPitch;  // elements
    uint64_t srcPitch;
};

Spread denseSpread(uint32_t rows, uint32_t columns, uint32_t sets) { return {rows, columns, sets, columns, columns}; }

void runRescaling(LibraryCall& call, const QuantOperands& operands, const Spread& spread, uint64_t tempBytes) {
    const uint64_t count = volumeOf(call, {spread.rows, spread.columns});
    if (count == 0) return;
    const Type from = operands.srcType;
    const Type to = operands.dstType;
    const uint32_t factors = spread.sets == 0 ? spread.rows : spread.sets * spread.columns;
    const Factors scale(call, operands.scale, "the scale", factors);
    const Factors offset(call, operands.offset, "the offset", factors);
    Span span{.count = spread.columns,
              .rows = spread.rows / std::max(spread.sets, 1U),
              .dstPitch = spread.dstPitch * bytesOf(to),
              .src0Pitch = spread.srcPitch * bitsOf(from) / 8};
    span.src0 = call.read(*operands.src, "src",
                          Footprint::strided(ceilDiv(span.count * bitsOf(from), 8), spread.rows, span.src0Pitch));
    span.dst =
        call.write(*operands.dst, "dst", Footprint::strided(span.count * bytesOf(to), spread.rows, span.dstPitch));
    call.forbidOverlap(bitsOf(to) <= bitsOf(from));
    // One pass needs room for a converted copy of the source.
    call.temp(operands.temp, tempBytes, count * (to == Type::I8 || to == Type::I4 ? 2 : 4));
    if (operands.scale.tensor == nullptr && from != Type::I4) call.groups = count;
    call.recipe(from == Type::I32 ? 2 : 3, count);
    call.run([=, sets = spread.sets] {
        WorkSpace<float> scales(factors);
        WorkSpace<float> offsets(factors);
        scale.widen(scales, factors, to == Type::I8);
        offset.widen(offsets, factors, to == Type::I8);
        Span band = span;
        for (size_t set = 0; set < std::max(sets, 1U); ++set) {
            rescale(band, {from, to, &scales[set * span.count], &offsets[set * span.count], sets != 0});
            band.dst += span.rows * span.dstPitch;
            band.src0 += span.rows * span.src0Pitch;
        }
    });
}

// From the call, from the tensor's ShapeInfo, or else from the sizes of the tensors.
std::pair<uint32_t, uint32_t> scaleShapeOf(const LocalRef& scale, uint32_t height, uint32_t width, uint32_t channels,
                                           bool transposed) {
    if (height != 0 && width != 0) return {height, width};
    if (const TensorShape& shape = shapeOf(scale.shape); shape.rank == 2) return {shape.dims[0], shape.dims[1]};
    const uint32_t groups = scale.bytes / sizeof(uint16_t) / std::max(channels, 1U);
    return transposed ? std::pair{channels, groups} : std::pair{groups, channels};
}

}  // namespace

void runQuant(const QuantOperands& operands, uint32_t count, uint32_t scales, uint32_t offsets, const Call& site) {
    LibraryCall call(site);
    if (operands.scale.tensor == nullptr || count == 0)
        return runRescaling(call, operands, denseSpread(1, count, 0), quantMinTemp);
    call.require(scales != 0 && scales % blockBytes == 0, "scaleCount is {}, which is not a positive multiple of 32",
                 scales);
    call.require(operands.offset.tensor == nullptr || offsets == scales, "offsetCount is {}, but scaleCount is {}",
                 offsets, scales);
    call.require(count % scales == 0, "calCount is {}, which is not a multiple of scaleCount ({})", count, scales);
    runRescaling(call, operands, denseSpread(count / scales, scales, 1), quantMinTemp);
}

void runDequant(const QuantOperands& operands, AscendC::DequantParams shape, bool foldsSingleRow, const Call& site) {
    LibraryCall call(site);
    call.require(shape.n % (blockBytes / sizeof(int32_t)) == 0, "n is {}, which is not a multiple of 32 bytes",
                 shape.n);
    call.requireRange("calCount", shape.calCount, 1, shape.n);
    const uint32_t perBlock = blockBytes / bytesOf(operands.dstType);
    if (foldsSingleRow && shape.m == 1 && shape.calCount % perBlock == 0 && shape.n % shape.calCount == 0)
        shape = {shape.n / shape.calCount, shape.calCount, shape.calCount};
    volumeOf(call, {shape.m, shape.n});
    runRescaling(call, operands, {shape.m, shape.calCount, 1, roundUp(shape.n, perBlock), shape.n},
                 dequantMinTemp(shape.n));
}

void runAntiQuant(const QuantOperands& operands, uint32_t k, uint32_t scaleHeight, uint32_t scaleWidth, bool transposed,
                  const Call& site) {
    LibraryCall call(site);
    const uint32_t bits = bitsOf(operands.srcType);
    const auto count = static_cast<uint32_t>(std::min<uint64_t>(uint64_t{operands.src->bytes} * 8 / bits, UINT32_MAX));
    const auto tempFor = [&](uint32_t scales) -> uint64_t {
        if (operands.dstType == Type::F16) return 0;
        return std::min(antiQuantTemp(count, k, scales, transposed, false),
                        antiQuantTemp(count, k, scales, transposed, true));
    };
    if (operands.scale.tensor == nullptr) return runRescaling(call, operands, denseSpread(1, count, 0), tempFor(1));

    call.requireRange("k", k, 1, UINT32_MAX);
    const auto [height, width] = scaleShapeOf(*operands.scale.tensor, scaleHeight, scaleWidth, count / k, transposed);
    const uint32_t channels = transposed ? height : width;
    const uint32_t groups = transposed ? width : height;
    call.require(groups != 0 && k % groups == 0, "k is {}, which the scale's {} groups do not divide", k, groups);
    const uint32_t row = transposed ? k : channels;
    call.require(uint64_t{row} * bits / 8 % blockBytes == 0 && row % 2 == 0,
                 "a source row has {} elements, which is not a multiple of 32 bytes", row);
    call.require(!transposed || k / groups % (8 / bits) == 0, "a group of {} int4b_t elements is not whole bytes",
                 k / groups);
    volumeOf(call, {channels, k});
    // The host function counts the scales of every group. Only one group's are known to be needed.
    runRescaling(call, operands,
                 transposed ? denseSpread(channels * groups, k / groups, 0) : denseSpread(k, channels, groups),
                 tempFor(channels));
}

}  // namespace ascsim
