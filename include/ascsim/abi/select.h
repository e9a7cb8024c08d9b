// Comparing into bit masks, and selecting by them.
#pragma once

#include "ascsim/abi/vector.h"

namespace ascsim {

// Numbered as Ascend C's CMPMODE and SELMODE.
enum class Comparison : uint8_t { Less, Greater, Equal, LessOrEqual, GreaterOrEqual, NotEqual };
enum class SelectMode : uint8_t { SameBits, TensorScalar, TensorTensor };

// Compares whole repeats whatever the mask, and with the scalar if there is no src1. The bits are stored densely.
void compareToMemory(Comparison comparison, const VectorCall& call);
// Compares the active lanes of one repeat. The call has no dst.
void compareToRegister(Comparison comparison, const VectorCall& call);
void loadCompareMask(const LocalRef& src, const Call& call);
void storeCompareMask(const LocalRef& dst, const Call& call);

// Chooses the scalar if there is no src1.
void selectByBits(SelectMode mode, const VectorCall& call, const LocalRef& bits);
// The compare register holds the bits, the scalar, or the address of the bits, by mode. Only TensorScalar has `bits`.
void selectByRegister(SelectMode mode, const VectorCall& call, const LocalRef* bits);

struct GatherMaskCall {
    Call call;
    const LocalRef* dst;
    VectorOperand src;
    const LocalRef* pattern;  // null for a fixed one
    uint32_t fixedPattern;
    uint32_t patternStride;  // in blocks
    uint32_t repeats;
    bool counted;  // a repeat has `count` elements, in place of 256 bytes
    uint32_t count;
};
// Returns the number of elements kept.
uint64_t gatherByMask(const GatherMaskCall& call);

}  // namespace ascsim
