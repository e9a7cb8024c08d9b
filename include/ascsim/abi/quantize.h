// AscendQuant, AscendDequant and AscendAntiQuant: shapes, temporary sizes and calls.
#pragma once

#include "ascsim/abi/base.h"

namespace AscendC {

struct DequantParams {
    uint32_t m;
    uint32_t n;
    uint32_t calCount;
};

}  // namespace AscendC

namespace ascsim {

constexpr uint32_t quantMinTemp = 512;
constexpr uint64_t dequantMinTemp(uint64_t columns) { return 8 * columns + 288; }

// For a bfloat16_t result; half needs none. With one scale the "minimum" can exceed the "maximum".
constexpr uint64_t antiQuantTemp(uint64_t count, uint64_t rows, uint64_t scales, bool transposed, bool most) {
    if (scales == 1) return most ? 4 * count : 1024;
    return transposed ? 320 * scales : 8 * scales + 256 * rows;
}

// A scale or an offset: a tensor, or one value for all elements.
struct Coefficients {
    const LocalRef* tensor;
    Type type;
    float value;
};

struct QuantOperands {
    const LocalRef* dst;
    Type dstType;
    const LocalRef* src;
    Type srcType;
    Coefficients scale;
    Coefficients offset;
    const LocalRef* temp;  // null to use the unallocated UB
};

// The counts of scales and offsets matter only for tensors.
void runQuant(const QuantOperands& operands, uint32_t count, uint32_t scales, uint32_t offsets, const Call& call);
void runDequant(const QuantOperands& operands, AscendC::DequantParams shape, bool foldsSingleRow, const Call& call);
// A scale shape of zeros is taken from the tensor.
void runAntiQuant(const QuantOperands& operands, uint32_t k, uint32_t scaleHeight, uint32_t scaleWidth, bool transposed,
                  const Call& call);

}  // namespace ascsim
