// Gather, Gatherb, Brcb, CreateVecIndex, Copy and BilinearInterpolation.
#pragma once

#include "ascsim/abi/rearrange.h"
#include "basic_api/kernel_operator_vec_mask_intf.h"

namespace ascsim {

// The reserved fields have no effect.
struct BlockRepeatParams {
    BlockRepeatParams() = default;
    BlockRepeatParams(uint16_t dstBlock, uint16_t dstRepeat) : dstBlkStride(dstBlock), dstRepStride(dstRepeat) {}

    uint32_t blockNumber = blocksPerRepeat;
    uint16_t dstBlkStride = 1;
    uint16_t dstRepStride = blocksPerRepeat;
    uint8_t src0BlkStride = 1;
    uint8_t src1BlkStride = 1;
    uint8_t src0RepStride = blocksPerRepeat;
    uint8_t src1RepStride = blocksPerRepeat;
    bool repeatStrideMode = false;
    bool strideSizeMode = false;
};

template <class T>
void gather(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
            const AscendC::LocalTensor<uint32_t>& offsets, uint32_t base, Extent extent, uint32_t dstStride,
            Site site) {
    ASCSIM_REQUIRE_TYPE(Gather, T, floats | bf16 | i16 | u16 | i32 | u32);
    gatherElements({{"Gather", site},
                    extent,
                    operand(dst, {1, dstStride}),
                    operand(offsets, {1, blocksPerRepeat * 32 / bitsOf(typeOf<T>)}),
                    {},
                    0},
                   src.view, base);
}

template <class T>
void createIndices(const AscendC::LocalTensor<T>& dst, Element<T> first, Extent extent, Strides strides, Site site) {
    ASCSIM_REQUIRE_TYPE(CreateVecIndex, T, floats | i16 | i32);
    fillWithIndices(
        {{"CreateVecIndex", site}, extent, operand(dst, strides), {nullptr, typeOf<T>, {}}, {}, scalarBits(first)});
}

}  // namespace ascsim

namespace AscendC {

template <class T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& srcOffset,
            uint32_t srcBaseAddr, uint32_t count, ASCSIM_SITE) {
    ascsim::gather(dst, src, srcOffset, srcBaseAddr, ascsim::firstElements(true, count), DEFAULT_REPEAT_STRIDE, site);
}

template <class T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& srcOffset,
            uint32_t srcBaseAddr, ascsim::Mask mask, uint8_t repeatTime, uint16_t dstRepStride, ASCSIM_SITE) {
    ascsim::gather(dst, src, srcOffset, srcBaseAddr, mask.extent(true, repeatTime), dstRepStride, site);
}

struct GatherRepeatParams : ascsim::BlockRepeatParams {
    using BlockRepeatParams::BlockRepeatParams;
};

template <class T>
void Gatherb(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offset,
             uint8_t repeatTime, const GatherRepeatParams& strides, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Gatherb, T, u16 | u32);
    ascsim::gatherBlocks(ascsim::operand(dst, {strides.dstBlkStride, strides.dstRepStride}), src.view, offset.view,
                         repeatTime, {"Gatherb", site});
}

struct BrcbRepeatParams : ascsim::BlockRepeatParams {
    using BlockRepeatParams::BlockRepeatParams;
};

template <class T>
void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t repeatTime, const BrcbRepeatParams& strides,
          ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Brcb, T, floats | bf16 | i16 | u16 | i32 | u32);
    ascsim::broadcastToBlocks(ascsim::operand(dst, {strides.dstBlkStride, strides.dstRepStride}), src.view, repeatTime,
                              {"Brcb", site});
}

template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, PrimT<T> firstValue, uint32_t count, ASCSIM_SITE) {
    ascsim::createIndices(dst, firstValue, ascsim::firstElements(true, count), {}, site);
}

template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, PrimT<T> firstValue, ascsim::Mask mask, uint8_t repeatTime,
                    uint16_t dstBlkStride, uint8_t dstRepStride, ASCSIM_SITE) {
    ascsim::createIndices(dst, firstValue, mask.extent(true, repeatTime), {dstBlkStride, dstRepStride}, site);
}

struct CopyRepeatParams {
    CopyRepeatParams() = default;
    CopyRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat, uint16_t srcRepeat)
        : dstStride(dstBlock), srcStride(srcBlock), dstRepeatSize(dstRepeat), srcRepeatSize(srcRepeat) {}

    uint16_t dstStride = DEFAULT_BLK_STRIDE;
    uint16_t srcStride = DEFAULT_BLK_STRIDE;
    uint16_t dstRepeatSize = DEFAULT_REPEAT_STRIDE;
    uint16_t srcRepeatSize = DEFAULT_REPEAT_STRIDE;
};

template <class T, bool isSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, ascsim::Mask mask, uint8_t repeatTime,
          const CopyRepeatParams& strides, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Copy, T, floats | bf16 | i16 | u16 | i32 | u32);
    ascsim::copyLanes({{"Copy", site},
                       mask.extent(isSetMask, repeatTime),
                       ascsim::operand(dst, {strides.dstStride, strides.dstRepeatSize}),
                       ascsim::operand(src, {strides.srcStride, strides.srcRepeatSize}),
                       {},
                       0});
}

template <class T>
void BilinearInterpolation(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                           const LocalTensor<uint32_t>& src0Offset, const LocalTensor<T>& src1, ascsim::Mask mask,
                           uint8_t hRepeat, bool repeatMode, uint16_t dstBlkStride, uint16_t vROffset, uint8_t vRepeat,
                           const LocalTensor<uint8_t>& sharedTmpBuffer, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(BilinearInterpolation, T, f16);
    ascsim::interpolateBilinear({{"BilinearInterpolation", site},
                                 mask.extent(true, vRepeat),
                                 ascsim::operand(dst, {dstBlkStride, 0}),
                                 vROffset,
                                 &src0.view,
                                 &src0Offset.view,
                                 &src1.view,
                                 hRepeat,
                                 repeatMode,
                                 &sharedTmpBuffer.view});
}

}  // namespace AscendC
