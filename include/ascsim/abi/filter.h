// Select with a mask of whole elements, and DropOut: shapes, temporary sizes and calls.
#pragma once

#include "ascsim/abi/transform.h"

namespace ascsim {

struct FilterShape {
    uint32_t firstAxis = 0;
    uint32_t srcLastAxis = 0;
    uint32_t maskLastAxis = 0;
};

constexpr uint32_t dropOutMinTemp = 512;

constexpr uint64_t selectTemp(const FilterShape& shape, uint32_t maskBytes, bool reuseMask, bool most) {
    const uint64_t count = uint64_t{shape.firstAxis} * shape.srcLastAxis;
    const bool compactsMask = !reuseMask && shape.maskLastAxis != shape.srcLastAxis && shape.maskLastAxis > 1;
    const uint64_t halves = 2 * roundUp(most || count < 4096 ? count : 4096, 32);
    return (compactsMask ? roundUp(count * maskBytes, blockBytes) : 0) + 512 + (halves > 512 ? halves : 512);
}

struct SelectOptions {
    Type maskType;
    bool reuseMask;
    bool scalarWhereSet;
    float scalar;
};

void runSelectByElements(const TransformOperands& operands, const LocalRef& mask, const FilterShape& shape,
                         const SelectOptions& options, const Call& call);
// `mode` is DropOut's dropOutMode.
void runDropOut(const TransformOperands& operands, const LocalRef& mask, const FilterShape& shape, uint32_t mode,
                float keepProbability, const Call& call);

}  // namespace ascsim
