// The SIMD kernels that make and use bit masks.
#pragma once

#include "ascsim/abi/select.h"
#include "isa/simd/span.h"

namespace ascsim {

// Rows are whole repeats, and dst gets a bit for each element. Null for a comparison that the chip lacks.
SpanKernel compareKernel(Comparison comparison, Type type);
// The bits are the span's side input.
SpanKernel selectKernel(Type type, bool withScalar);
// Packs the elements whose bit is set, and returns their number. With `bitsStep` 0, the first bytes of `bits` repeat.
// May write a vector past the results.
size_t compressElements(Type type, uint8_t* dst, const uint8_t* src, size_t count, const uint8_t* bits,
                        size_t bitsStep);

}  // namespace ascsim
