// The basic instructions that move elements within UB: gathers, fills, copies and transposes.
#pragma once

#include "ascsim/abi/transpose_type.h"
#include "ascsim/abi/vector.h"

namespace ascsim {

// src0 holds the byte offsets, as uint32_t, from `base` bytes into `table`.
void gatherElements(const VectorCall& call, const LocalRef& table, uint32_t base);
// Each repeat writes eight whole blocks: those at eight byte offsets in `table`, or eight elements of src repeated.
void gatherBlocks(const VectorOperand& dst, const LocalRef& table, const LocalRef& offsets, int64_t repeats,
                  const Call& call);
void broadcastToBlocks(const VectorOperand& dst, const LocalRef& src, int64_t repeats, const Call& call);
// Counts up from the scalar.
void fillWithIndices(const VectorCall& call);
// In counter mode, the mask counts the elements of each repeat.
void copyLanes(const VectorCall& call);

struct BilinearCall {
    Call call;
    Extent extent;      // its repeats are the vertical ones
    VectorOperand dst;  // with only a block stride
    uint32_t dstPitch;  // in elements
    const LocalRef* table;
    const LocalRef* offsets;
    const LocalRef* weights;
    uint32_t terms;
    bool weightPerBlock;
    const LocalRef* temp;
};
void interpolateBilinear(const BilinearCall& call);

// Transposes 16 x 16 elements of two bytes.
void transposeSquare(const LocalRef& dst, const LocalRef& src, const Call& call);

struct ImageTranspose {
    Call call;
    Type type;
    const LocalRef* dst;
    const LocalRef* src;
    const LocalRef* temp;
    uint32_t images;
    uint32_t channels;
    uint32_t pixels;
    AscendC::TransposeType change;
};
void transposeImages(const ImageTranspose& call);

constexpr uint32_t blockListLength = 16;

struct BlockList {
    LocalRef blocks[blockListLength];
    uint32_t repeatStride;
    bool highHalf;  // for one-byte elements
};
void transposeBlockLists(const BlockList& dst, const BlockList& src, Type type, int64_t repeats, const Call& call);
// Fill `list.blocks` from host addresses in UB, as GetPhyAddr returns them.
void resolveBlockList(BlockList& list, const uint64_t* addresses, const Call& call);
void resolveBlockList(BlockList& list, const LocalRef& addresses, const Call& call);

}  // namespace ascsim
