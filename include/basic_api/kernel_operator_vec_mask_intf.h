// The mask registers, and the parameters that every vector call shares.
#pragma once

#include "ascsim/abi/vector.h"
#include "basic_api/kernel_tensor.h"

namespace AscendC {

enum class MaskMode : uint8_t { NORMAL, COUNTER };

constexpr uint64_t MASK_PLACEHOLDER = 0;
constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};

inline void SetMaskCount(ASCSIM_SITE) { ascsim::setMaskMode(true, {"SetMaskCount", site}); }
inline void SetMaskNorm(ASCSIM_SITE) { ascsim::setMaskMode(false, {"SetMaskNorm", site}); }
inline void ResetMask() { ascsim::setMaskValue(~uint64_t{0}, ~uint64_t{0}, false); }

template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(uint64_t high, uint64_t low) {
    ascsim::setMaskValue(high, low, mode == MaskMode::COUNTER);
}

template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(int32_t length, ASCSIM_SITE) {
    if constexpr (mode == MaskMode::COUNTER) ascsim::setMaskValue(0, length, true);
    else ascsim::setMaskLanes(length, {"SetVectorMask", site});
}

struct UnaryRepeatParams {
    UnaryRepeatParams() = default;
    UnaryRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint8_t dstRepeat, uint8_t srcRepeat,
                      bool upperHalf = false)
        : dstBlkStride(dstBlock),
          srcBlkStride(srcBlock),
          dstRepStride(dstRepeat),
          srcRepStride(srcRepeat),
          halfBlock(upperHalf) {}

    uint32_t blockNumber = DEFAULT_BLK_NUM;
    uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
    uint16_t srcBlkStride = DEFAULT_BLK_STRIDE;
    uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
    uint8_t srcRepStride = DEFAULT_REPEAT_STRIDE;
    bool repeatStrideMode = false;
    bool strideSizeMode = false;
    bool halfBlock = false;
};

struct BinaryRepeatParams {
    BinaryRepeatParams() = default;
    BinaryRepeatParams(uint8_t dstBlock, uint8_t src0Block, uint8_t src1Block, uint8_t dstRepeat, uint8_t src0Repeat,
                       uint8_t src1Repeat)
        : dstBlkStride(dstBlock),
          src0BlkStride(src0Block),
          src1BlkStride(src1Block),
          dstRepStride(dstRepeat),
          src0RepStride(src0Repeat),
          src1RepStride(src1Repeat) {}

    uint32_t blockNumber = DEFAULT_BLK_NUM;
    uint8_t dstBlkStride = DEFAULT_BLK_STRIDE;
    uint8_t src0BlkStride = DEFAULT_BLK_STRIDE;
    uint8_t src1BlkStride = DEFAULT_BLK_STRIDE;
    uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
    uint8_t src0RepStride = DEFAULT_REPEAT_STRIDE;
    uint8_t src1RepStride = DEFAULT_REPEAT_STRIDE;
    bool repeatStrideMode = false;
    bool strideSizeMode = false;
};

}  // namespace AscendC

namespace ascsim {

// A mask argument: a number of lanes, or the array {low, high}.
class Mask {
public:
    template <class Number, class = std::enable_if_t<std::is_convertible_v<Number, int64_t>>>
    Mask(Number lanes) : form_(Extent::Form::Continuous), low_(static_cast<int64_t>(lanes)) {}
    Mask(const uint64_t* bits) : form_(Extent::Form::Bits), low_(bits[0]), high_(bits[1]) {}

    Extent extent(bool isSetMask, int64_t repeats) const {
        return {isSetMask ? form_ : Extent::Form::Current, repeats, low_, high_};
    }

private:
    Extent::Form form_;
    uint64_t low_;
    uint64_t high_ = 0;
};

constexpr Extent firstElements(bool isSetMask, int64_t count) {
    return {isSetMask ? Extent::Form::Count : Extent::Form::Current, 1, static_cast<uint64_t>(count), 0};
}

template <class T>
VectorOperand operand(const AscendC::LocalTensor<T>& tensor, Strides strides) {
    return {&tensor.view, typeOf<T>, strides};
}

// Consecutive elements, in a call whose other element type is Other. A repeat fills 8 blocks of the wider one.
template <class Other, class T>
VectorOperand dense(const AscendC::LocalTensor<T>& tensor) {
    constexpr uint32_t own = bitsOf(typeOf<T>);
    constexpr uint32_t other = bitsOf(typeOf<Other>);
    constexpr uint32_t widest = own > other ? own : other;
    return operand(tensor, {1, blocksPerRepeat * own / (widest < 16 ? 16 : widest)});
}

// The operands of a call with one source, and of one with two.
template <class T, class U>
VectorCall vectorCall(const Call& call, Extent extent, const AscendC::LocalTensor<T>& dst,
                      const AscendC::LocalTensor<U>& src, uint64_t scalar = 0) {
    return {call, extent, dense<U>(dst), dense<T>(src), {nullptr, typeOf<U>, {}}, scalar};
}
template <class T, class U>
VectorCall vectorCall(const Call& call, Extent extent, const AscendC::LocalTensor<T>& dst,
                      const AscendC::LocalTensor<U>& src, const AscendC::UnaryRepeatParams& p, uint64_t scalar = 0) {
    return {call,
            extent,
            operand(dst, {p.dstBlkStride, p.dstRepStride}),
            operand(src, {p.srcBlkStride, p.srcRepStride}),
            {nullptr, typeOf<U>, {}},
            scalar};
}
template <class T, class U>
VectorCall vectorCall(const Call& call, Extent extent, const AscendC::LocalTensor<T>& dst,
                      const AscendC::LocalTensor<U>& src0, const AscendC::LocalTensor<U>& src1) {
    return {call, extent, dense<U>(dst), dense<T>(src0), dense<T>(src1), 0};
}
template <class T, class U>
VectorCall vectorCall(const Call& call, Extent extent, const AscendC::LocalTensor<T>& dst,
                      const AscendC::LocalTensor<U>& src0, const AscendC::LocalTensor<U>& src1,
                      const AscendC::BinaryRepeatParams& p) {
    return {call,
            extent,
            operand(dst, {p.dstBlkStride, p.dstRepStride}),
            operand(src0, {p.src0BlkStride, p.src0RepStride}),
            operand(src1, {p.src1BlkStride, p.src1RepStride}),
            0};
}

}  // namespace ascsim
