// oneDNN's matrix products, on the calling thread alone. The library is loaded by the first large one.
#pragma once

#include <cstdint>
#include <string_view>

namespace ascsim {

// Row-major, with `c` written or added to.
struct GemmShape {
    int64_t m, n, k;
    int64_t aPitch, bPitch, cPitch;  // elements
    bool accumulate;
};

// Why the library cannot be used for this shape. Empty if it can, or is not needed.
std::string_view gemmProblem(const GemmShape& shape);

void multiplyFloats(const GemmShape& shape, const float* a, const float* b, float* c);
// `b` holds a row for each column of the result.
void multiplyBytes(const GemmShape& shape, const int8_t* a, const int8_t* b, int32_t* c);
// The same through floats, for CPUs whose 8-bit products are not exact.
void multiplyBytesAsFloats(const GemmShape& shape, const int8_t* a, const int8_t* b, int32_t* c);

}  // namespace ascsim
