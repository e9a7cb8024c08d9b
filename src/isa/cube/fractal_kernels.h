// The SIMD work around a product: turning fractals over, widening operands and converting results.
#pragma once

#include "ascsim/abi/cube.h"

namespace ascsim {

// A matrix of fractals: `lines` of them along M or N, by `depths` along K. Strides are in bytes.
struct FractalGrid {
    uint32_t lines;
    uint32_t depths;
    uint64_t lineStride;
    uint64_t depthStride;

    static FractalGrid inL0A(uint32_t lines, uint32_t depths) {
        return {lines, depths, uint64_t{depths} * fractalBytes, fractalBytes};
    }
    static FractalGrid inL0B(uint32_t lines, uint32_t depths) {
        return {lines, depths, fractalBytes, uint64_t{lines} * fractalBytes};
    }
    uint64_t offset(uint32_t line, uint32_t depth) const { return line * lineStride + depth * depthStride; }
    bool operator==(const FractalGrid& other) const = default;
};

// `src` is an NZ matrix whose columns of blocks are `srcPitch` apart. Its columns become the grid's lines.
void transposeFractals(uint8_t* dst, const FractalGrid& grid, const uint8_t* src, uint64_t srcPitch, Type type);

enum class Hf32 : uint8_t { Off, TiesToEven, TiesAway };

// To row-major floats, with a row for each element along the lines, or along the depths if `transpose`.
void widenFractals(float* dst, const uint8_t* src, const FractalGrid& grid, Type type, bool transpose, Hf32 hf32);
// To row-major bytes, with a row for each element along the lines.
void unpackFractals(int8_t* dst, const uint8_t* src, const FractalGrid& grid, Type type);

// Both counts are multiples of 16.
void widenBytes(float* dst, const int8_t* src, size_t count);
void addWholeNumbers(int32_t* sums, const float* values, size_t count);

// Rows of 32-bit results, or of the bias table's half source.
struct ResultRows {
    uint8_t* dst;
    const uint8_t* src;
    size_t dstPitch;
    size_t srcPitch;
    size_t rows;
    size_t columns;
    Type dstType;
    Type srcType;
    bool relu = false;
    const uint64_t* parameters = nullptr;  // one for each column; null for a plain conversion
};
void convertResults(const ResultRows& rows);

}  // namespace ascsim
