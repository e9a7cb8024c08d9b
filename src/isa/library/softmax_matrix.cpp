#include "isa/library/softmax_matrix.h"

#include "isa/simd/blocks.h"

namespace ascsim {
namespace {

constexpr size_t stripColumns = 16;

std::pair<uint32_t, uint32_t> asMatrix(const uint32_t* dims, uint32_t rank) {
    uint32_t rows = 1;
    for (uint32_t i = 0; i + 1 < rank; ++i) rows *= dims[i];
    return {rows, rank != 0 ? dims[rank - 1] : 0};
}

}  // namespace

SoftmaxMatrix::SoftmaxMatrix(LibraryCall& call, AscendC::SoftMaxShapeInfo shape, const LocalRef& tensor, Type type,
                             bool fractal)
    : size(bytesOf(type)), fractal(fractal) {
    if (shape.srcM == 0 || shape.srcK == 0) {
        const TensorShape& own = shapeOf(tensor.shape);
        call.require(own.rank != 0, "has no shape: pass a SoftMaxShapeInfo, or call SetShapeInfo on the source");
        std::tie(shape.srcM, shape.srcK) = asMatrix(own.dims, own.rank);
        std::tie(shape.oriSrcM, shape.oriSrcK) =
            own.originalRank != 0 ? asMatrix(own.originalDims, own.originalRank) : std::pair(shape.srcM, shape.srcK);
    }
    call.require(shape.srcK * size % blockBytes == 0, "srcK is {}, which is not a multiple of 32 bytes", shape.srcK);
    call.require(!fractal || shape.srcK % stripColumns == 0, "srcK is {}, and the NZ layout needs a multiple of 16",
                 shape.srcK);
    call.requireRange("srcK", shape.srcK, 1, capacityOf(Memory::UB) / size);
    call.requireRange("oriSrcK", shape.oriSrcK, 1, shape.srcK);
    call.requireRange("oriSrcM", shape.oriSrcM, 1, shape.srcM);
    rows = shape.srcM;
    pitch = shape.srcK;
    columns = shape.oriSrcK;
}

const uint8_t* SoftmaxMatrix::addSource(LibraryCall& call, const LocalRef& view, const char* role) const {
    if (fractal || columns == pitch) return call.read(view, role, bytes());
    call.core.checkOperand(view, {view.offset, view.offset + bytes()}, role, call.call);
    return call.read(view, role, Footprint::strided(uint64_t{columns} * size, rows, uint64_t{pitch} * size));
}

void SoftmaxMatrix::toRows(uint8_t* dst, const uint8_t* strips) const {
    const size_t width = stripColumns * size;
    for (size_t strip = 0; strip < pitch / stripColumns; ++strip) {
        moveRows(dst + strip * width, size_t{pitch} * size, strips + strip * rows * width, width, width, rows);
    }
}

void SoftmaxMatrix::toStrips(uint8_t* dst, const uint8_t* src) const {
    const size_t width = stripColumns * size;
    for (size_t strip = 0; strip < pitch / stripColumns; ++strip) {
        moveRows(dst + strip * rows * width, width, src + strip * width, size_t{pitch} * size, width, rows);
    }
}

}  // namespace ascsim
