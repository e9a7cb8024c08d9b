// The basic Transpose and TransDataTo5HD.
#pragma once

#include "ascsim/abi/rearrange.h"
#include "basic_api/kernel_tensor.h"

namespace AscendC {

constexpr uint8_t NCHW_CONV_ADDR_LIST_SIZE = ascsim::blockListLength;

struct TransposeParamsExt {
    TransposeParamsExt() = default;
    TransposeParamsExt(uint16_t n, uint16_t c, uint16_t h, uint16_t w, TransposeType type)
        : nSize(n), cSize(c), hSize(h), wSize(w), transposeType(type) {}

    uint16_t nSize = 0;
    uint16_t cSize = 0;
    uint16_t hSize = 0;
    uint16_t wSize = 0;
    TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

struct TransDataTo5HDParams {
    TransDataTo5HDParams() = default;
    TransDataTo5HDParams(bool dstHigh, bool srcHigh, uint8_t repeats, uint16_t dstRepeat, uint16_t srcRepeat)
        : dstHighHalf(dstHigh),
          srcHighHalf(srcHigh),
          repeatTimes(repeats),
          dstRepStride(dstRepeat),
          srcRepStride(srcRepeat) {}

    bool dstHighHalf = false;
    bool srcHighHalf = false;
    uint8_t repeatTimes = 1;
    uint16_t dstRepStride = 0;
    uint16_t srcRepStride = 0;
};

}  // namespace AscendC

namespace ascsim {

template <class T>
void resolveBlockList(BlockList& list, const AscendC::LocalTensor<T>* tensors, const Call& /*call*/) {
    for (uint32_t i = 0; i < blockListLength; ++i) list.blocks[i] = tensors[i].view;
}

template <class T>
void resolveBlockList(BlockList& list, T* const* pointers, const Call& call) {
    uint64_t addresses[blockListLength];
    for (uint32_t i = 0; i < blockListLength; ++i) addresses[i] = reinterpret_cast<uint64_t>(pointers[i]);
    resolveBlockList(list, addresses, call);
}

template <class T, class List>
void transposeLists(const List& dstList, const List& srcList, const AscendC::TransDataTo5HDParams& params, Site site) {
    ASCSIM_REQUIRE_TYPE(TransDataTo5HD, T, floats | i8 | u8 | i16 | u16 | i32 | u32);
    const Call call{"TransDataTo5HD", site};
    BlockList dst{{}, params.dstRepStride, params.dstHighHalf};
    BlockList src{{}, params.srcRepStride, params.srcHighHalf};
    resolveBlockList(dst, dstList, call);
    resolveBlockList(src, srcList, call);
    transposeBlockLists(dst, src, typeOf<T>, params.repeatTimes, call);
}

}  // namespace ascsim

namespace AscendC {

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Transpose, T, f16 | i16 | u16);
    ascsim::transposeSquare(dst.view, src.view, {"Transpose", site});
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
               const TransposeParamsExt& params, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Transpose, T, floats | i8 | u8 | i16 | u16 | i32 | u32);
    ascsim::transposeImages({{"Transpose", site},
                             ascsim::typeOf<T>,
                             &dst.view,
                             &src.view,
                             &sharedTmpBuffer.view,
                             params.nSize,
                             params.cSize,
                             uint32_t{params.hSize} * params.wSize,
                             params.transposeType});
}

#define ASCSIM_TRANS_DATA(name, List, member)                                        \
    template <class T>                                                               \
    void name(List dst, List src, const TransDataTo5HDParams& params, ASCSIM_SITE) { \
        ascsim::transposeLists<T>(dst member, src member, params, site);             \
    }
ASCSIM_TRANS_DATA(TransDataTo5HD, const LocalTensor<T>*, )
ASCSIM_TRANS_DATA(TransDataTo5HD, const uint64_t*, )
ASCSIM_TRANS_DATA(TransDataTo5HD, const LocalTensor<uint64_t>&, .view)
// Undocumented, but kernels call it.
ASCSIM_TRANS_DATA(TransDataTo5HDImpl, T* const*, )
ASCSIM_TRANS_DATA(TransDataTo5HDImpl, const uint64_t*, )
#undef ASCSIM_TRANS_DATA

}  // namespace AscendC
