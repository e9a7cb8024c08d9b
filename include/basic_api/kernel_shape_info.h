// The shape that a tensor may carry.
#pragma once

#include "ascsim/abi/data_format.h"
#include "basic_api/kernel_common.h"

namespace AscendC {

constexpr uint32_t K_MAX_DIM = ascsim::TensorShape::maxRank;

struct ShapeInfo {
    ShapeInfo() = default;
    ShapeInfo(uint8_t rank, const uint32_t dims[], uint8_t originalRank, const uint32_t originalDims[],
              DataFormat format)
        : shapeDim(rank), originalShapeDim(originalRank), dataFormat(format) {
        for (uint32_t i = 0; i < rank && i < K_MAX_DIM; ++i) shape[i] = dims[i];
        for (uint32_t i = 0; i < originalRank && i < K_MAX_DIM; ++i) originalShape[i] = originalDims[i];
    }
    ShapeInfo(uint8_t rank, const uint32_t dims[], DataFormat format = DataFormat::ND)
        : ShapeInfo(rank, dims, rank, dims, format) {}

    uint8_t shapeDim = 0;
    uint8_t originalShapeDim = 0;
    uint32_t shape[K_MAX_DIM] = {};
    uint32_t originalShape[K_MAX_DIM] = {};
    DataFormat dataFormat = DataFormat::ND;
};

inline int GetShapeSize(const ShapeInfo& info) {
    int size = 1;
    for (uint32_t i = 0; i < info.shapeDim && i < K_MAX_DIM; ++i) size *= static_cast<int>(info.shape[i]);
    return size;
}

}  // namespace AscendC

namespace ascsim {

inline uint16_t storeShape(const AscendC::ShapeInfo& info, Site site) {
    TensorShape shape{{}, {}, info.shapeDim, info.originalShapeDim, static_cast<uint16_t>(info.dataFormat)};
    __builtin_memcpy(shape.dims, info.shape, sizeof shape.dims);
    __builtin_memcpy(shape.originalDims, info.originalShape, sizeof shape.originalDims);
    return internShape(shape, {"SetShapeInfo", site});
}

inline AscendC::ShapeInfo loadShape(uint16_t id) {
    const TensorShape& shape = shapeOf(id);
    return {shape.rank, shape.dims, shape.originalRank, shape.originalDims,
            static_cast<AscendC::DataFormat>(shape.format)};
}

}  // namespace ascsim
