#include "isa/simd/blocks.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/simd/blocks.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

using BlockTag = hn::CappedTag<uint8_t, blockBytes>;

HWY_INLINE void copyBlock(uint8_t* dst, const uint8_t* src) {
    const BlockTag d;
    for (size_t i = 0; i < blockBytes; i += hn::Lanes(d)) hn::StoreU(hn::LoadU(d, src + i), d, dst + i);
}

HWY_INLINE void blendBlock(uint8_t* dst, const uint8_t* mask, const uint8_t* active, const uint8_t* inactive) {
    const BlockTag d;
    for (size_t i = 0; i < blockBytes; i += hn::Lanes(d)) {
        hn::StoreU(hn::IfVecThenElse(hn::Load(d, mask + i), hn::LoadU(d, active + i), hn::LoadU(d, inactive + i)), d,
                   dst + i);
    }
}

void moveShortRows(uint8_t* dst, size_t dstPitch, const uint8_t* src, size_t srcPitch, size_t length, size_t rows) {
    for (; rows != 0; --rows, dst += dstPitch, src += srcPitch) {
        for (size_t i = 0; i + blockBytes < length; i += blockBytes) copyBlock(dst + i, src + i);
        copyBlock(dst + length - blockBytes, src + length - blockBytes);
    }
}

template <class T>
HWY_INLINE void expandLanes(const uint8_t* bits, uint8_t* bytes) {
    const hn::ScalableTag<T> d;
    const size_t lanes = hn::Lanes(d);
    for (size_t lane = 0; lane < std::min<size_t>(128, repeatBytes / sizeof(T)); lane += lanes) {
        uint8_t shifted[16] = {};
        std::memcpy(shifted, bits + lane / 8, ceilDiv(lanes, 8));
        shifted[0] >>= lane % 8;
        hn::Store(hn::VecFromMask(d, hn::LoadMaskBits(d, shifted)), d, reinterpret_cast<T*>(bytes) + lane);
    }
}

void expandMask(const uint8_t* bits, uint32_t laneBytes, uint8_t* bytes) {
    if (laneBytes == 1) expandLanes<uint8_t>(bits, bytes);
    else if (laneBytes == 2) expandLanes<uint16_t>(bits, bytes);
    else if (laneBytes == 4) expandLanes<uint32_t>(bits, bytes);
    else expandLanes<uint64_t>(bits, bytes);
}

// Calls visit(strided offset, dense offset, block) for the active blocks.
template <class Visit>
HWY_INLINE void forEachBlock(Strides strides, const BlockMask& mask, size_t repeats, Visit visit) {
    const size_t blockStep = size_t{strides.block} * blockBytes;
    const uint32_t active = mask.active;
    for (size_t repeat = 0; repeat < repeats; ++repeat) {
        const size_t start = repeat * strides.repeat * blockBytes;
        HWY_UNROLL(8)
        for (size_t block = 0; block < blocksPerRepeat; ++block) {
            if ((active >> block & 1U) != 0)
                visit(start + block * blockStep, repeat * repeatBytes + block * blockBytes, block);
        }
    }
}

void gather(uint8_t* dense, const uint8_t* src, Strides strides, const BlockMask& mask, size_t repeats) {
    forEachBlock(strides, mask, repeats,
                 [=](size_t from, size_t to, size_t) HWY_ATTR { copyBlock(dense + to, src + from); });
}

void gatherOr(uint8_t* dense, const uint8_t* src, Strides strides, const BlockMask& mask, size_t repeats,
              uint32_t filler) {
    const hn::ScalableTag<uint32_t> d;
    for (size_t i = 0; i < repeats * repeatBytes; i += hn::Lanes(d) * 4) storeAll(hn::Set(d, filler), dense + i);
    if (mask.whole) return gather(dense, src, strides, mask, repeats);
    forEachBlock(strides, mask, repeats, [=, bytes = mask.bytes](size_t from, size_t to, size_t block) HWY_ATTR {
        blendBlock(dense + to, bytes + block * blockBytes, src + from, dense + to);
    });
}

void scatter(uint8_t* dst, const uint8_t* dense, Strides strides, const BlockMask& mask, size_t repeats) {
    if (mask.whole) {
        forEachBlock(strides, mask, repeats,
                     [=](size_t to, size_t from, size_t) HWY_ATTR { copyBlock(dst + to, dense + from); });
        return;
    }
    forEachBlock(strides, mask, repeats, [=, bytes = mask.bytes](size_t to, size_t from, size_t block) HWY_ATTR {
        blendBlock(dst + to, bytes + block * blockBytes, dense + from, dst + to);
    });
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(moveShortRows);
HWY_EXPORT(expandMask);
HWY_EXPORT(gather);
HWY_EXPORT(gatherOr);
HWY_EXPORT(scatter);

void moveRows(uint8_t* dst, size_t dstPitch, const uint8_t* src, size_t srcPitch, size_t length, size_t rows) {
    if (length >= blockBytes && length <= repeatBytes) {
        return HWY_DYNAMIC_DISPATCH(moveShortRows)(dst, dstPitch, src, srcPitch, length, rows);
    }
    for (size_t row = 0; row < rows; ++row) std::memmove(dst + row * dstPitch, src + row * srcPitch, length);
}

BlockMask::BlockMask(LaneMask lanes, uint32_t laneBytes) {
    const uint32_t lanesPerBlock = blockBytes >> __builtin_ctz(laneBytes);
    const uint64_t all = (1ULL << lanesPerBlock) - 1;
    LaneMask left = lanes;
    for (blocks = 0; left != 0; ++blocks, left >>= lanesPerBlock) {
        const uint64_t own = static_cast<uint64_t>(left) & all;
        active |= (own != 0 ? 1U : 0U) << blocks;
        whole = whole && (own == 0 || own == all);
    }
    if (!whole) HWY_DYNAMIC_DISPATCH(expandMask)(reinterpret_cast<const uint8_t*>(&lanes), laneBytes, bytes);
}

void gatherRepeats(uint8_t* dense, const uint8_t* src, Strides strides, const BlockMask& mask, size_t repeats) {
    HWY_DYNAMIC_DISPATCH(gather)(dense, src, strides, mask, repeats);
}

void gatherRepeatsOr(uint8_t* dense, const uint8_t* src, Strides strides, const BlockMask& mask, size_t repeats,
                     uint32_t filler) {
    HWY_DYNAMIC_DISPATCH(gatherOr)(dense, src, strides, mask, repeats, filler);
}

void scatterRepeats(uint8_t* dst, const uint8_t* dense, Strides strides, const BlockMask& mask, size_t repeats) {
    HWY_DYNAMIC_DISPATCH(scatter)(dst, dense, strides, mask, repeats);
}

}  // namespace ascsim
#endif
