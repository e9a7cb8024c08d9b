// What the calls that rearrange a tensor share.
#pragma once

#include "ascsim/abi/transform.h"
#include "isa/library/library_call.h"

namespace ascsim {

// The product of the extents. Stops the launch long before arithmetic on it could overflow.
inline uint64_t volumeOf(Instruction& call, std::initializer_list<uint64_t> extents) {
    uint64_t volume = 1;
    for (const uint64_t extent : extents) {
        if (__builtin_mul_overflow(volume, extent, &volume) || volume > UINT32_MAX) [[unlikely]]
            call.core.fail(Kind::OutOfBounds, call.call, "the shape describes far more data than UB holds");
    }
    return volume;
}

struct DenseOperands {
    uint8_t* dst;
    const uint8_t* src;
};

// For a call that reads all of src and writes all of dst, which must lie apart.
inline DenseOperands addDenseOperands(LibraryCall& call, const TransformOperands& operands, uint64_t dstCount,
                                      uint64_t srcCount, uint64_t tempBytes, bool allowIdentical = false) {
    const uint8_t* src = call.read(*operands.src, "src", srcCount * bytesOf(operands.type));
    uint8_t* dst = call.write(*operands.dst, "dst", dstCount * bytesOf(operands.type));
    call.forbidOverlap(allowIdentical);
    call.temp(operands.temp, tempBytes);
    return {dst, src};
}

}  // namespace ascsim
