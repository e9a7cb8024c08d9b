// The SIMD kernels that move elements about.
#pragma once

#include "ascsim/abi/rearrange.h"
#include "isa/simd/span.h"

namespace ascsim {

struct OffsetRange {
    uint32_t least = UINT32_MAX;
    uint32_t greatest = 0;
    uint32_t bits = 0;  // those that any offset has
};
void widenRange(OffsetRange& range, const uint8_t* offsets, size_t count);

// src0 holds byte offsets into the span's side input. Any above the scalar count as the scalar.
SpanKernel gatherKernel(Type type);
SpanKernel indexKernel(Type type);
// Fills a block with each of the first eight elements of every row of src0. The scalar is the blocks' pitch.
SpanKernel broadcastKernel(Type type);
// sums += a * b over one repeat of half, with the product rounded.
void accumulateProducts(uint8_t* sums, const uint8_t* a, const uint8_t* b);

// Splits sorted pairs, a multiple of 32 of them, whose scores have `size` bytes.
void deinterleavePairs(uint32_t size, uint8_t* scores, uint8_t* indices, const uint8_t* pairs, size_t count);

constexpr uint32_t tileRows = blockListLength;
constexpr uint32_t tileColumns(uint32_t size) { return size == 4 ? 8 : 16; }
// Reads tileColumns elements at `offset` in each row, and stores the columns one after another.
void transposeTile(uint32_t size, uint8_t* columns, const uint8_t* const* rows, size_t offset);

}  // namespace ascsim
