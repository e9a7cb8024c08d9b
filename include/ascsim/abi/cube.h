// The cube unit: loading its operands, multiplying them and moving the result out.
#pragma once

#include "ascsim/abi/copy.h"
#include "ascsim/abi/data_format.h"

namespace ascsim {

// A fractal is 16 rows of one block. Results have 16 columns of 4 bytes instead.
constexpr uint32_t fractalBytes = fractalSide * blockBytes;
constexpr uint32_t elementsPerBlock(Type type) { return blockBytes * 8 / bitsOf(type); }

namespace types {
constexpr TypeSet i4 = only(Type::I4);
constexpr TypeSet cubeInputs = i4 | i8 | floats | bf16;
constexpr TypeSet cubeLoads = cubeInputs | u8 | i32 | u32;
}  // namespace types

constexpr Type accumulatorOf(Type input) { return input == Type::I4 || input == Type::I8 ? Type::I32 : Type::F32; }

// Repeats of one fractal, or of the square that a transposing load turns over.
struct FractalLoad {
    uint32_t start;
    uint32_t repeats;
    uint32_t srcStride;
    uint32_t dstGap;
    uint32_t dstFractalGap;  // inside a square
    bool transpose;
    bool descending;
};
void loadFractals(const LocalRef& dst, const CopyEnd& src, Type type, const FractalLoad& load, const Call& call);
void loadSquares(const LocalRef& dst, const LocalRef& src, Type type, const FractalLoad& load, const Call& call);
void loadSparse(const LocalRef& dst, const LocalRef& src, const LocalRef& index, uint32_t start, uint32_t repeats,
                const Call& call);
// Lengths and gaps count blocks in L1 and fractals in L0.
void fillCubeBuffer(const LocalRef& dst, Type type, const Bursts& bursts, uint64_t value, const Call& call);
// From L1 to the bias table or the Fixpipe buffer, in the units of that path.
void copyToTable(const LocalRef& dst, const LocalRef& src, Type dstType, Type srcType, const Bursts& bursts,
                 const Call& call);

struct FeatureMap {
    uint16_t height;
    uint16_t width;
    uint8_t left, right, top, bottom;  // padding
};

struct ImageRepeat {
    uint16_t stride = 0;
    uint8_t count = 1;
    bool alongK = false;
};

// Part of the matrix whose rows are a filter's windows on the feature map.
struct ImageLoad {
    struct Axis {
        uint32_t stride, filter, dilation;
    };
    uint32_t channels;
    uint32_t kCount, mCount, kStart, mStart;
    Axis x, y;
    bool transpose;
    bool rightMap;
};
void setFeatureMap(const FeatureMap& map, bool right);
void setImagePadding(uint64_t value);
void setImageRepeat(const ImageRepeat& repeat);
void setImageBoundary(uint32_t bytes, const Call& call);
void loadImage(const LocalRef& dst, const LocalRef& src, Type type, const ImageLoad& load, const Call& call);

enum class MmadStart : uint8_t { Zero, Accumulate, Bias };

struct MmadShape {
    uint32_t m, n, k;
    MmadStart start;
    uint8_t unitFlag = 0;
    bool alignK = false;  // a row of float fractals is padded to 16 elements
    bool sparse = false;
};
// Without a bias tensor, MmadStart::Bias reads the start of the bias table.
void mmad(const LocalRef& dst, const LocalRef& a, const LocalRef& b, const LocalRef* bias, Type type,
          const MmadShape& shape, const Call& call);
void setHf32(bool enabled);
void setHf32Ties(bool awayFromZero);

enum class Quantisation : uint8_t { None, Cast, Scalar, PerColumn };
enum class ResultLayout : uint8_t { RowMajor, Fractal, SplitChannels };

struct ResultMatrices {
    uint32_t count = 1;
    uint32_t srcStride = 0;  // result fractals
    uint32_t dstStride = 0;  // elements
};

struct ResultMove {
    Type dstType;
    Type srcType;
    uint32_t rows;
    uint32_t columns;
    uint32_t srcStride;  // rows of 16 results
    uint64_t dstStride;  // elements between rows, or blocks between columns of fractals
    ResultLayout layout;
    Quantisation quantisation = Quantisation::None;
    bool relu = false;
    uint8_t unitFlag = 0;
    uint64_t scalar = 0;
    LocalRef perColumn{};
    ResultMatrices matrices{};
};
void fixpipe(const CopyEnd& dst, const LocalRef& src, const ResultMove& move, const Call& call);

// What DataCopy out of L0C takes from registers instead of its arguments.
struct FixpipeRegisters {
    uint64_t scalar = 0;
    LocalRef perColumn{};
    ResultMatrices matrices{};
};
FixpipeRegisters& fixpipeRegisters();
void clearUnitFlags(const Call& call);

}  // namespace ascsim
