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
// Keeps the low bits of an integer that is out of range. Its span's scalar is the Rounding. Null if none can be.
SpanKernel wrappingCastKernel(Type from, Type to);
SpanKernel fusedCastKernel(FusedCast op, Type from, Type to);
// From int16_t to bytes, with deqTableLength packed parameters as the side input.
SpanKernel quantiseKernel();
// Makes the half or bfloat16_t elements of dst finite. Null unless the running core saturates this type.
SpanKernel saturationKernel(Type type);

// Combines neighbours, `levels` times over, in `count` dense elements. Results are rounded to the type at each level.
// `work` needs room for half of the elements and one more repeat, and receives the results.
void reduceTree(ReduceOp op, Type type, uint8_t* work, const uint8_t* src, size_t count, uint32_t levels);
// For each dense repeat, the first lane that holds its extreme. A repeat that lacks it gets its number of lanes.
void findExtremes(Type type, const uint8_t* repeats, const uint8_t* extremes, size_t count, uint32_t* lanes);

}  // namespace ascsim
