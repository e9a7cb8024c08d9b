// DataCopy and DataCopyPad.
#pragma once

#include "basic_api/kernel_tensor.h"

namespace AscendC {

// Lengths and gaps count 32-byte blocks, except where DataCopyPad counts bytes.
struct DataCopyParams {
    DataCopyParams() = default;
    DataCopyParams(uint16_t count, uint16_t length, uint16_t sourceGap, uint16_t targetGap)
        : blockCount(count), blockLen(length), srcStride(sourceGap), dstStride(targetGap) {}

    uint16_t blockCount = 1;
    uint16_t blockLen = 0;
    union {
        uint16_t srcStride = 0;
        uint16_t srcGap;
    };
    union {
        uint16_t dstStride = 0;
        uint16_t dstGap;
    };
};

struct DataCopyExtParams {
    DataCopyExtParams() = default;
    DataCopyExtParams(uint16_t count, uint32_t length, uint32_t sourceGap, uint32_t targetGap, uint32_t reserved)
        : blockCount(count), blockLen(length), srcStride(sourceGap), dstStride(targetGap), rsv(reserved) {}

    uint16_t blockCount = 1;
    uint32_t blockLen = 0;
    uint32_t srcStride = 0;
    uint32_t dstStride = 0;
    uint32_t rsv = 0;
};

template <class T>
struct DataCopyPadExtParams {
    DataCopyPadExtParams() = default;
    DataCopyPadExtParams(bool pad, uint8_t left, uint8_t right, T value)
        : isPad(pad), leftPadding(left), rightPadding(right), paddingValue(value) {}

    bool isPad = false;
    uint8_t leftPadding = 0;
    uint8_t rightPadding = 0;
    T paddingValue = T(0);
};

// Its value is a bit pattern.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
    using DataCopyPadExtParams::DataCopyPadExtParams;
};

enum class BlockMode : uint8_t {
    BLOCK_MODE_NORMAL,
    BLOCK_MODE_MATRIX,
    BLOCK_MODE_VECTOR,
    BLOCK_MODE_SMALL_CHANNEL,
    BLOCK_MODE_DEPTHWISE
};
enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

// These act between L0C and UB, a path that Atlas A2 lacks.
struct DataCopyEnhancedParams {
    BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
    DeqScale deqScale = DeqScale::DEQ_NONE;
    uint64_t deqValue = 0;
    uint8_t sidStoreMode = 0;
    bool isRelu = false;
    int32_t padMode = 0;
    uint64_t padValue = 0;
    uint64_t deqTensorAddr = 0;
};

struct Nd2NzParams {
    Nd2NzParams() = default;
    Nd2NzParams(uint16_t matrices, uint16_t rows, uint16_t columns, uint16_t sourceMatrixStride,
                uint16_t sourceRowStride, uint16_t targetColumnStride, uint16_t targetRowStride,
                uint16_t targetMatrixStride)
        : ndNum(matrices),
          nValue(rows),
          dValue(columns),
          srcNdMatrixStride(sourceMatrixStride),
          srcDValue(sourceRowStride),
          dstNzC0Stride(targetColumnStride),
          dstNzNStride(targetRowStride),
          dstNzMatrixStride(targetMatrixStride) {}

    uint16_t ndNum = 0;
    uint16_t nValue = 0;
    uint16_t dValue = 0;
    uint16_t srcNdMatrixStride = 0;
    uint16_t srcDValue = 0;
    uint16_t dstNzC0Stride = 0;
    uint16_t dstNzNStride = 0;
    uint16_t dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
    Nz2NdParamsFull() = default;
    Nz2NdParamsFull(uint16_t matrices, uint16_t rows, uint16_t columns, uint16_t sourceMatrixStride,
                    uint16_t sourceColumnStride, uint16_t targetRowStride, uint16_t targetMatrixStride)
        : ndNum(matrices),
          nValue(rows),
          dValue(columns),
          srcNdMatrixStride(sourceMatrixStride),
          srcNStride(sourceColumnStride),
          dstDStride(targetRowStride),
          dstNdMatrixStride(targetMatrixStride) {}

    uint16_t ndNum = 1;
    uint16_t nValue = 0;
    uint16_t dValue = 0;
    uint16_t srcNdMatrixStride = 1;
    uint16_t srcNStride = 0;
    uint16_t dstDStride = 0;
    uint16_t dstNdMatrixStride = 1;
};

}  // namespace AscendC

namespace ascsim {

inline NdToNz ndToNzOf(const AscendC::Nd2NzParams& p) {
    return {p.ndNum,     p.nValue,        p.dValue,       p.srcNdMatrixStride,
            p.srcDValue, p.dstNzC0Stride, p.dstNzNStride, p.dstNzMatrixStride};
}

template <class Parameters>
Bursts burstsOf(const Parameters& parameters) {
    return {parameters.blockCount, parameters.blockLen, parameters.srcStride, parameters.dstStride};
}

template <class T, class Value>
Padding paddingOf(const AscendC::DataCopyPadExtParams<Value>& parameters) {
    const uint64_t bits = scalarBits(parameters.paddingValue) & ~uint64_t{0} >> (64 - 8 * sizeof(Element<T>));
    return {parameters.isPad, parameters.leftPadding, parameters.rightPadding, bits};
}

}  // namespace ascsim

namespace AscendC {

#define ASCSIM_DATA_COPY(Target, Source)                                                                              \
    template <class T>                                                                                                \
    void DataCopy(const Target<T>& dst, const Source<T>& src, uint32_t count, ASCSIM_SITE) {                          \
        ascsim::copyCounted(ascsim::endOf(dst), ascsim::endOf(src), ascsim::typeOf<T>, ascsim::bytesFor<T>(count),    \
                            {"DataCopy", site});                                                                      \
    }                                                                                                                 \
    template <class T>                                                                                                \
    void DataCopy(const Target<T>& dst, const Source<T>& src, const DataCopyParams& parameters, ASCSIM_SITE) {        \
        ascsim::copyStrided(ascsim::endOf(dst), ascsim::endOf(src), ascsim::typeOf<T>, ascsim::burstsOf(parameters),  \
                            {"DataCopy", site});                                                                      \
    }                                                                                                                 \
    template <class T, class U>                                                                                       \
    void DataCopy(const Target<T>& dst, const Source<U>& src, const DataCopyParams& parameters,                       \
                  const DataCopyEnhancedParams& enhanced, ASCSIM_SITE) {                                              \
        const bool converts =                                                                                         \
            ascsim::typeOf<T> != ascsim::typeOf<U> || enhanced.deqScale != DeqScale::DEQ_NONE || enhanced.isRelu;     \
        ascsim::copyEnhanced(ascsim::endOf(dst), ascsim::endOf(src), ascsim::typeOf<T>, ascsim::burstsOf(parameters), \
                             converts, {"DataCopy", site});                                                           \
    }
ASCSIM_DATA_COPY(LocalTensor, GlobalTensor)
ASCSIM_DATA_COPY(GlobalTensor, LocalTensor)
ASCSIM_DATA_COPY(LocalTensor, LocalTensor)
#undef ASCSIM_DATA_COPY

#define ASCSIM_SLICED_COPY(Target, Source)                                                                        \
    template <class T>                                                                                            \
    void DataCopy(const Target<T>& dst, const Source<T>& src, const SliceInfo dstSlices[],                        \
                  const SliceInfo srcSlices[], uint32_t rank = 1, ASCSIM_SITE) {                                  \
        ascsim::copySlices(ascsim::endOf(dst), ascsim::endOf(src), ascsim::typeOf<T>, dstSlices, srcSlices, rank, \
                           {"DataCopy", site});                                                                   \
    }
ASCSIM_SLICED_COPY(LocalTensor, GlobalTensor)
ASCSIM_SLICED_COPY(GlobalTensor, LocalTensor)
#undef ASCSIM_SLICED_COPY

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Nd2NzParams& parameters, ASCSIM_SITE) {
    ascsim::copyNdToNz(ascsim::endOf(dst), ascsim::endOf(src), ascsim::typeOf<T>, ascsim::ndToNzOf(parameters),
                       {"DataCopy", site});
}

template <class T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Nd2NzParams& parameters, ASCSIM_SITE) {
    ascsim::copyNdToNz(ascsim::endOf(dst), ascsim::endOf(src), ascsim::typeOf<T>, ascsim::ndToNzOf(parameters),
                       {"DataCopy", site});
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const Nz2NdParamsFull& p, ASCSIM_SITE) {
    ascsim::copyNzToNd(
        ascsim::endOf(dst), ascsim::endOf(src), ascsim::typeOf<T>,
        {p.ndNum, p.nValue, p.dValue, p.srcNdMatrixStride, p.srcNStride, p.dstDStride, p.dstNdMatrixStride},
        {"DataCopy", site});
}

#define ASCSIM_DATA_COPY_PAD(Parameters, PadParameters)                                                   \
    template <class T>                                                                                    \
    void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Parameters& parameters, \
                     const PadParameters& padding, ASCSIM_SITE) {                                         \
        ascsim::copyInPadded(dst.view, src.bytesAt(), ascsim::typeOf<T>, ascsim::burstsOf(parameters),    \
                             ascsim::paddingOf<T>(padding), {"DataCopyPad", site});                       \
    }                                                                                                     \
    template <class T>                                                                                    \
    void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const Parameters& parameters, \
                     ASCSIM_SITE) {                                                                       \
        ascsim::copyOutExact(dst.bytesAt(), src.view, ascsim::typeOf<T>, ascsim::burstsOf(parameters),    \
                             {"DataCopyPad", site});                                                      \
    }
ASCSIM_DATA_COPY_PAD(DataCopyExtParams, DataCopyPadExtParams<PrimT<T>>)
ASCSIM_DATA_COPY_PAD(DataCopyParams, DataCopyPadParams)
#undef ASCSIM_DATA_COPY_PAD

template <class T>
void DataCopyPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyExtParams& parameters,
                 const Nd2NzParams& conversion, ASCSIM_SITE) {
    ascsim::copyBurstsToNz(dst.view, src.view, ascsim::typeOf<T>, ascsim::burstsOf(parameters),
                           ascsim::ndToNzOf(conversion), {"DataCopyPad", site});
}

template <class T, TPosition position = TPosition::MAX>
void SetPadValue(T value) {
    ascsim::setPadValue(ascsim::scalarBits(value));
}

}  // namespace AscendC
