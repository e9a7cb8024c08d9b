// Moving the cube unit's results out of L0C.
#pragma once

#include "ascsim/abi/cube.h"
#include "basic_api/kernel_tensor.h"

enum QuantMode_t : uint8_t { NoQuant, F322F16, F322BF16, DEQF16, VDEQF16, QF322B8_PRE, VQF322B8_PRE, REQ8, VREQ8 };

namespace AscendC {

using ::QuantMode_t;

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR };

struct FixpipeConfig {
    CO2Layout format;
    bool isToUB = false;
};
inline constexpr FixpipeConfig CFG_NZ{CO2Layout::NZ};
inline constexpr FixpipeConfig CFG_ROW_MAJOR{CO2Layout::ROW_MAJOR};

struct FixpipeParamsV220 {
    FixpipeParamsV220() = default;
    FixpipeParamsV220(uint16_t columns, uint16_t rows, uint16_t srcPitch, uint32_t dstPitch, bool relu,
                      QuantMode_t mode = NoQuant, uint64_t scalar = 0, uint16_t matrices = 1,
                      uint16_t srcMatrixPitch = 0, uint16_t dstMatrixPitch = 0, uint8_t flag = 0, bool split = false)
        : nSize(columns),
          mSize(rows),
          srcStride(srcPitch),
          dstStride(dstPitch),
          quantPre(mode),
          deqScalar(scalar),
          ndNum(matrices),
          srcNdStride(srcMatrixPitch),
          dstNdStride(dstMatrixPitch),
          reluEn(relu),
          unitFlag(flag),
          isChannelSplit(split) {}

    uint16_t nSize = 0;
    uint16_t mSize = 0;
    uint16_t srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    uint16_t ndNum = 1;
    uint16_t srcNdStride = 0;
    uint16_t dstNdStride = 0;
    bool reluEn = false;
    uint8_t unitFlag = 0;
    bool isChannelSplit = false;
};

struct DataCopyCO12DstParams {
    DataCopyCO12DstParams() = default;
    DataCopyCO12DstParams(uint16_t columns, uint16_t rows, uint32_t dstPitch, uint16_t srcPitch, QuantMode_t mode,
                          uint8_t relu, bool split, bool toRowMajor)
        : nSize(columns),
          mSize(rows),
          dstStride(dstPitch),
          srcStride(srcPitch),
          quantPre(mode),
          reluPre(relu),
          channelSplit(split),
          nz2ndEn(toRowMajor) {}

    uint8_t sid = 0;
    uint16_t nSize = 0;
    uint16_t mSize = 0;
    uint32_t dstStride = 0;
    uint16_t srcStride = 0;
    uint8_t unitFlag = 0;
    QuantMode_t quantPre = NoQuant;
    uint8_t reluPre = 0;
    bool channelSplit = false;
    bool nz2ndEn = false;
};

}  // namespace AscendC

namespace ascsim {

// Stops the launch if the mode does not convert between the two types.
Quantisation quantisationOf(QuantMode_t mode, Type dst, Type src, const Call& call);

template <class T, class U, class Parameters>
ResultMove resultMoveOf(const Parameters& p, bool rowMajor, bool split, bool relu, const Call& call) {
    ASCSIM_REQUIRE_TYPE(Fixpipe, U, f32 | i32);
    const ResultLayout layout = rowMajor ? ResultLayout::RowMajor
                                : split  ? ResultLayout::SplitChannels
                                         : ResultLayout::Fractal;
    return {typeOf<T>,   typeOf<U>,   p.mSize, p.nSize,
            p.srcStride, p.dstStride, layout,  quantisationOf(p.quantPre, typeOf<T>, typeOf<U>, call),
            relu,        p.unitFlag};
}

template <class T, class U>
void moveResult(const CopyEnd& dst, const LocalRef& src, const LocalRef& perColumn, AscendC::CO2Layout layout,
                const AscendC::FixpipeParamsV220& p, const Call& call) {
    ResultMove move = resultMoveOf<T, U>(p, layout == AscendC::CO2Layout::ROW_MAJOR, p.isChannelSplit, p.reluEn, call);
    move.scalar = p.deqScalar;
    move.perColumn = perColumn;
    move.matrices = {p.ndNum, p.srcNdStride, p.dstNdStride};
    fixpipe(dst, src, move, call);
}

template <class T, class U>
void moveResult(const CopyEnd& dst, const LocalRef& src, const AscendC::DataCopyCO12DstParams& p, const Call& call) {
    ResultMove move = resultMoveOf<T, U>(p, p.nz2ndEn, p.channelSplit, p.reluPre != 0, call);
    const FixpipeRegisters& registers = fixpipeRegisters();
    move.scalar = registers.scalar;
    move.perColumn = registers.perColumn;
    move.matrices = registers.matrices;
    fixpipe(dst, src, move, call);
}

}  // namespace ascsim

namespace AscendC {

#define ASCSIM_FIXPIPE(Target)                                                                                        \
    template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR>                                          \
    void Fixpipe(const Target<T>& dst, const LocalTensor<U>& src, const FixpipeParamsV220& parameters, ASCSIM_SITE) { \
        ascsim::moveResult<T, U>(ascsim::endOf(dst), src.view, {}, config.format, parameters, {"Fixpipe", site});     \
    }                                                                                                                 \
    template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR, class S = uint64_t>                      \
    void Fixpipe(const Target<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& cbufWorkspace,                \
                 const FixpipeParamsV220& parameters, ASCSIM_SITE) {                                                  \
        static_assert(ascsim::typeOf<S> == ascsim::Type::U64, "Fixpipe: cbufWorkspace holds uint64_t");               \
        ascsim::moveResult<T, U>(ascsim::endOf(dst), src.view, cbufWorkspace.view, config.format, parameters,         \
                                 {"Fixpipe", site});                                                                  \
    }                                                                                                                 \
    template <class T, class U>                                                                                       \
    void DataCopy(const Target<T>& dst, const LocalTensor<U>& src, const DataCopyCO12DstParams& parameters,           \
                  ASCSIM_SITE) {                                                                                      \
        ascsim::moveResult<T, U>(ascsim::endOf(dst), src.view, parameters, {"DataCopy", site});                       \
    }
ASCSIM_FIXPIPE(GlobalTensor)
ASCSIM_FIXPIPE(LocalTensor)
#undef ASCSIM_FIXPIPE

inline void SetFixpipePreQuantFlag(uint64_t parameter) { ascsim::fixpipeRegisters().scalar = parameter; }

inline void SetFixpipeNz2ndFlag(uint16_t ndNum, uint16_t srcNdStride, uint16_t dstNdStride) {
    ascsim::fixpipeRegisters().matrices = {ndNum, srcNdStride, dstNdStride};
}

template <class T, bool setRelu = false>
void SetFixPipeConfig(const LocalTensor<T>& quantPre, bool isUnitFlag = false, ASCSIM_SITE) {
    static_assert(!setRelu, "SetFixPipeConfig: Atlas A2 takes no ReLU tensor");
    ascsim::fixpipeRegisters().perColumn = quantPre.view;
    if (isUnitFlag) ascsim::clearUnitFlags({"SetFixPipeConfig", site});
}

template <class T>
void SetFixPipeConfig(const LocalTensor<T>& /*reserved*/, const LocalTensor<T>& quantPre, bool isUnitFlag = false,
                      ASCSIM_SITE) {
    SetFixPipeConfig(quantPre, isUnitFlag, site);
}

}  // namespace AscendC
