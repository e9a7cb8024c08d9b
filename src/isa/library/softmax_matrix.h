// The shape and layout of a softmax call's matrix.
#pragma once

#include "ascsim/abi/softmax.h"
#include "isa/library/library_call.h"

namespace ascsim {

struct SoftmaxMatrix {
    // Validates the shape, or takes the tensor's own where the call gives none.
    SoftmaxMatrix(LibraryCall& call, AscendC::SoftMaxShapeInfo shape, const LocalRef& tensor, Type type, bool fractal);

    uint64_t bytes() const { return uint64_t{rows} * pitch * size; }
    // Names a source. The padding of ND rows is left out, as it reaches no statistic, but must lie in the buffer.
    const uint8_t* addSource(LibraryCall& call, const LocalRef& view, const char* role) const;
    // Between the NZ layout, which is strips of 16 columns, and rows.
    void toRows(uint8_t* dst, const uint8_t* strips) const;
    void toStrips(uint8_t* dst, const uint8_t* src) const;

    uint32_t rows;  // with those that are padding, which the device computes too
    uint32_t pitch;
    uint32_t columns;
    uint32_t size;
    bool fractal;
};

}  // namespace ascsim
