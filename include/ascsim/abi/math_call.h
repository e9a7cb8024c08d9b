// A call to a row of math_ops.def.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

enum class MathOp : uint8_t {
#define ASCSIM_MATH_OP(name, form, supported, host, temp, steps) name,
#include "ascsim/abi/math_ops.def"
#undef ASCSIM_MATH_OP
};

// The count of a call that gives none.
constexpr int64_t wholeTensor = INT64_MIN;

struct MathCall {
    Call call;
    const LocalRef* dst;
    const LocalRef* src0;  // the scalar stands in for a null source
    const LocalRef* src1;
    const LocalRef* temp;  // null to use the unallocated UB
    int64_t count;
    double scalar;  // holds every half, float and int32_t exactly
    Type dstType;
    Type srcType;
    bool reuseSource;
};

void runMath(MathOp op, const MathCall& call);

}  // namespace ascsim
