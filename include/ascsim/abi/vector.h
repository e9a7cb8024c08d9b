// Vector instructions that follow the mask, repeat and stride rules.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

// Which lanes a call works on, as its arguments give them.
struct Extent {
    enum class Form : uint8_t {
        Count,       // the first `low` elements
        Continuous,  // the first `low` lanes of each repeat
        Bits,        // the lanes named by `low` and `high`
        Current,     // whatever the mask registers say
    };
    Form form;
    int64_t repeats;
    uint64_t low;
    uint64_t high;
};

// In 32-byte blocks.
struct Strides {
    uint32_t block = 1;
    uint32_t repeat = blocksPerRepeat;
};

struct VectorOperand {
    const LocalRef* view;  // null for an operand that the instruction lacks
    Type type;
    Strides strides;
};

enum class VectorOp : uint8_t {
#define ASCSIM_VECTOR_OP(name, form, supported, cycles) name,
#include "ascsim/abi/vector_ops.def"
#undef ASCSIM_VECTOR_OP
};

struct VectorCall {
    Call call;
    Extent extent;
    VectorOperand dst;
    VectorOperand src0;
    VectorOperand src1;
    uint64_t scalar;
};

void runVector(VectorOp op, const VectorCall& call);
// ShiftRight that adds the last bit shifted out, for the signed types.
void runRoundingShift(const VectorCall& call);

void setMaskMode(bool counter, const Call& call);
// `isCount` records whether the caller meant the value as a number of elements.
void setMaskValue(uint64_t high, uint64_t low, bool isCount);
void setMaskLanes(int64_t lanes, const Call& call);

}  // namespace ascsim
