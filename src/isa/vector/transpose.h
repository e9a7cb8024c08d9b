// Transposing a matrix, for the basic and the high-level calls.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ascsim {

// `rows` and `columns` are those of src, whose rows are read in whole tiles. Pitches are in bytes.
void transposeMatrix(uint32_t size, uint8_t* dst, size_t dstPitch, const uint8_t* src, size_t srcPitch, size_t rows,
                     size_t columns);

}  // namespace ascsim
