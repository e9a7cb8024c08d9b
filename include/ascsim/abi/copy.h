// Copies between GM and on-chip memory.
#pragma once

#include "ascsim/abi/base.h"

namespace AscendC {

// One dimension of a sliced copy, the innermost first. `stride` is the gap between two pieces.
struct SliceInfo {
    SliceInfo() = default;
    SliceInfo(uint32_t start, uint32_t end, uint32_t gap, uint32_t blocks, uint32_t extent = 0)
        : startIndex(start), endIndex(end), stride(gap), burstLen(blocks), shapeValue(extent) {}

    uint32_t startIndex = 0;
    uint32_t endIndex = 0;
    uint32_t stride = 0;
    uint32_t burstLen = 1;
    uint32_t shapeValue = 0;
};

}  // namespace AscendC

namespace ascsim {

// One end of a copy.
struct CopyEnd {
    uint8_t* global;
    LocalRef local;
    bool isGlobal;
};

// Bursts with gaps from the end of one to the start of the next. Units depend on the call.
struct Bursts {
    uint32_t count;
    uint32_t length;
    uint32_t srcGap;
    uint32_t dstGap;
};

struct Padding {
    bool enabled;
    uint32_t left;  // elements
    uint32_t right;
    uint64_t value;
};

// Row-major (ND) matrices to columns of 32-byte blocks (NZ).
struct NdToNz {
    uint32_t matrices;
    uint32_t rows;
    uint32_t columns;
    uint32_t srcMatrixStride;  // elements
    uint32_t srcRowStride;     // elements
    uint32_t dstColumnStride;  // blocks
    uint32_t dstRowStride;     // blocks
    uint32_t dstMatrixStride;  // elements
};

// Columns of 16 elements (NZ) to row-major (ND) matrices.
struct NzToNd {
    uint32_t matrices;
    uint32_t rows;
    uint32_t columns;
    uint32_t srcMatrixStride;  // units of 256 elements
    uint32_t srcColumnStride;  // units of 16 elements
    uint32_t dstRowStride;     // elements
    uint32_t dstMatrixStride;  // elements
};

void copyCounted(const CopyEnd& dst, const CopyEnd& src, Type type, uint64_t bytes, const Call& call);
// Lengths and gaps are in 32-byte blocks.
void copyStrided(const CopyEnd& dst, const CopyEnd& src, Type type, const Bursts& bursts, const Call& call);
// The same, unless the call asks for a conversion on the way, which Atlas A2 cannot do.
void copyEnhanced(const CopyEnd& dst, const CopyEnd& src, Type type, const Bursts& bursts, bool converts,
                  const Call& call);
void copySlices(const CopyEnd& dst, const CopyEnd& src, Type type, const AscendC::SliceInfo* dstSlices,
                const AscendC::SliceInfo* srcSlices, uint32_t rank, const Call& call);
// Lengths and GM gaps are in bytes, on-chip gaps in blocks.
void copyInPadded(const LocalRef& dst, uint8_t* src, Type type, const Bursts& bursts, const Padding& padding,
                  const Call& call);
void copyOutExact(uint8_t* dst, const LocalRef& src, Type type, const Bursts& bursts, const Call& call);
void copyNdToNz(const CopyEnd& dst, const CopyEnd& src, Type type, const NdToNz& shape, const Call& call);
void copyNzToNd(const CopyEnd& dst, const CopyEnd& src, Type type, const NzToNd& shape, const Call& call);
// From UB to L1: `shape` describes what `copyOutExact` would have left in GM.
void copyBurstsToNz(const LocalRef& dst, const LocalRef& src, Type type, const Bursts& bursts, const NdToNz& shape,
                    const Call& call);
void fillGlobal(uint8_t* dst, Type type, uint64_t count, uint64_t value, const Call& call);
void setPadValue(uint64_t bits);

enum class AtomicOp : uint8_t { None, Add, Max, Min };
namespace types {
constexpr TypeSet atomics = floats | bf16 | i8 | i16 | i32;
}
void setAtomicOp(AtomicOp op, const Call& call);
void setAtomicType(Type type);

}  // namespace ascsim
