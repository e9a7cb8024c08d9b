// The SIMD kernels of the basic vector instructions, for the best target that the CPU has.
#pragma once

#include "ascsim/abi/cast.h"
#include "ascsim/abi/copy.h"
#include "ascsim/abi/reduce.h"
#include "isa/simd/span.h"

namespace ascsim {

// Each is null for a combination that the chip lacks.
SpanKernel elementwiseKernel(VectorOp op, Type dst, Type src);
SpanKernel atomicKernel(AtomicOp op, Type type);
SpanKernel castKernel(Type from, Type to, Rounding mode);

// Combines neighbours, `levels` times over, in `count` dense elements. Results are rounded to the type at each level.
// `work` needs room for half of the elements and one more repeat, and receives the results.
void reduceTree(ReduceOp op, Type type, uint8_t* work, const uint8_t* src, size_t count, uint32_t levels);
// The first element that equals `value`, the extreme of them all.
size_t findFirst(Type type, const uint8_t* data, size_t count, uint64_t value);

}  // namespace ascsim
