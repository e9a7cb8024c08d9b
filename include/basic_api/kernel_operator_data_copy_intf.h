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

}  // namespace AscendC

namespace ascsim {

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

#define ASCSIM_DATA_COPY(Target, Source)                                                                             \
    template <class T>                                                                                               \
    void DataCopy(const Target<T>& dst, const Source<T>& src, uint32_t count, ASCSIM_SITE) {                         \
        ascsim::copyCounted(ascsim::endOf(dst), ascsim::endOf(src), ascsim::typeOf<T>, ascsim::bytesFor<T>(count),   \
                            {"DataCopy", site});                                                                     \
    }                                                                                                                \
    template <class T>                                                                                               \
    void DataCopy(const Target<T>& dst, const Source<T>& src, const DataCopyParams& parameters, ASCSIM_SITE) {       \
        ascsim::copyStrided(ascsim::endOf(dst), ascsim::endOf(src), ascsim::typeOf<T>, ascsim::burstsOf(parameters), \
                            {"DataCopy", site});                                                                     \
    }
ASCSIM_DATA_COPY(LocalTensor, GlobalTensor)
ASCSIM_DATA_COPY(GlobalTensor, LocalTensor)
ASCSIM_DATA_COPY(LocalTensor, LocalTensor)
#undef ASCSIM_DATA_COPY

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

template <class T, TPosition position = TPosition::MAX>
void SetPadValue(T value) {
    ascsim::setPadValue(ascsim::scalarBits(value));
}

}  // namespace AscendC
