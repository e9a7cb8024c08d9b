// Loading the cube unit's operands, and Mmad.
#pragma once

#include "ascsim/abi/cube.h"
#include "basic_api/kernel_operator_data_copy_intf.h"

namespace AscendC {

struct LoadData2DParams {
    LoadData2DParams() = default;
    LoadData2DParams(uint16_t start, uint8_t repeats, uint16_t stride, uint8_t stream, uint16_t gap, bool transpose,
                     uint8_t mode)
        : startIndex(start),
          repeatTimes(repeats),
          srcStride(stride),
          sid(stream),
          dstGap(gap),
          ifTranspose(transpose),
          addrMode(mode) {}

    uint16_t startIndex = 0;
    uint8_t repeatTimes = 0;
    uint16_t srcStride = 0;
    uint8_t sid = 0;
    uint16_t dstGap = 0;
    bool ifTranspose = false;
    uint8_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

// For later chips. Sources that serve several name it in code that Atlas A2 never instantiates.
struct LoadData2DParamsV2 {
    uint32_t mStartPosition = 0;
    uint32_t kStartPosition = 0;
    uint16_t mStep = 0;
    uint16_t kStep = 0;
    int32_t srcStride = 0;
    uint16_t dstStride = 0;
    bool ifTranspose = false;
    uint8_t sid = 0;
};

struct LoadData2dTransposeParams {
    LoadData2dTransposeParams() = default;
    LoadData2dTransposeParams(uint16_t start, uint8_t repeats, uint16_t stride, uint16_t gap, uint16_t fractalGap,
                              uint8_t mode = 0)
        : startIndex(start),
          repeatTimes(repeats),
          srcStride(stride),
          dstGap(gap),
          dstFracGap(fractalGap),
          addrMode(mode) {}

    uint16_t startIndex = 0;
    uint8_t repeatTimes = 0;
    uint16_t srcStride = 0;
    uint16_t dstGap = 0;
    uint16_t dstFracGap = 0;
    uint8_t addrMode = 0;
};

template <class T>
struct LoadData3DParamsV2 {
    LoadData3DParamsV2() = default;
    LoadData3DParamsV2(const uint8_t (&pads)[4], uint16_t height, uint16_t width, uint16_t channels, uint16_t kCount,
                       uint16_t mCount, uint16_t kStart, uint16_t mStart, uint8_t stepW, uint8_t stepH, uint8_t sizeW,
                       uint8_t sizeH, uint8_t dilationW, uint8_t dilationH, bool transpose, bool smallK, T padding,
                       bool wideFilter = false, bool tallFilter = false, bool rightMap = false)
        : padList{pads[0], pads[1], pads[2], pads[3]},
          l1H(height),
          l1W(width),
          channelSize(channels),
          kExtension(kCount),
          mExtension(mCount),
          kStartPt(kStart),
          mStartPt(mStart),
          strideW(stepW),
          strideH(stepH),
          filterW(sizeW),
          filterH(sizeH),
          dilationFilterW(dilationW),
          dilationFilterH(dilationH),
          enTranspose(transpose),
          enSmallK(smallK),
          padValue(padding),
          filterSizeW(wideFilter),
          filterSizeH(tallFilter),
          fMatrixCtrl(rightMap) {}

    uint8_t padList[4] = {};
    uint16_t l1H = 0;
    uint16_t l1W = 0;
    uint16_t channelSize = 0;
    uint16_t kExtension = 0;
    uint16_t mExtension = 0;
    uint16_t kStartPt = 0;
    uint16_t mStartPt = 0;
    uint8_t strideW = 1;
    uint8_t strideH = 1;
    uint8_t filterW = 1;
    uint8_t filterH = 1;
    uint8_t dilationFilterW = 1;
    uint8_t dilationFilterH = 1;
    bool enTranspose = false;
    bool enSmallK = false;
    T padValue = T(0);
    bool filterSizeW = false;
    bool filterSizeH = false;
    bool fMatrixCtrl = false;
};

struct LoadData3DParamsV2Pro {
    LoadData3DParamsV2Pro() = default;
    LoadData3DParamsV2Pro(uint16_t channels, bool transpose, bool smallK, bool wideFilter, bool tallFilter,
                          bool rightMap, uint64_t extents, uint64_t filter)
        : channelSize(channels),
          enTranspose(transpose),
          enSmallK(smallK),
          filterSizeW(wideFilter),
          filterSizeH(tallFilter),
          fMatrixCtrl(rightMap),
          extConfig(extents),
          filterConfig(filter) {}

    uint16_t channelSize = 0;
    bool enTranspose = false;
    bool enSmallK = false;
    bool filterSizeW = false;
    bool filterSizeH = false;
    bool fMatrixCtrl = false;
    uint64_t extConfig = 0;
    uint64_t filterConfig = 0x010101010101;
};

struct IsResetLoad3dConfig {
    bool isSetFMatrix = true;
    bool isSetPadding = true;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG{};

enum class FmatrixMode : uint8_t { FMATRIX_LEFT, FMATRIX_RIGHT };

struct LoadDataRepeatParam {
    LoadDataRepeatParam() = default;
    LoadDataRepeatParam(uint16_t stride, uint8_t repeats, uint8_t mode)
        : repeatStride(stride), repeatTime(repeats), repeatMode(mode) {}

    uint16_t repeatStride = 0;
    uint8_t repeatTime = 1;
    uint8_t repeatMode = 0;
};

template <class T>
struct InitConstValueParams {
    InitConstValueParams() = default;
    InitConstValueParams(uint16_t repeats, uint16_t blocks, uint16_t gap, T value)
        : repeatTimes(repeats), blockNum(blocks), dstGap(gap), initValue(value) {}

    uint16_t repeatTimes = 0;
    uint16_t blockNum = 0;
    uint16_t dstGap = 0;
    T initValue = T(0);
};

struct MmadParams {
    MmadParams() = default;
    MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t flag, bool fromBias, bool fromZero)
        : m(rows), n(columns), k(depth), unitFlag(flag), cmatrixSource(fromBias), cmatrixInitVal(fromZero) {}
    MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, bool accumulate, int32_t offset, bool sparse,
               bool winogradA, bool winogradB)
        : m(rows),
          n(columns),
          k(depth),
          isBias(accumulate),
          fmOffset(offset),
          enSsparse(sparse),
          enWinogradA(winogradA),
          enWinogradB(winogradB) {}

    uint16_t m = 0;
    uint16_t n = 0;
    uint16_t k = 0;
    bool isBias = false;
    // Atlas A2 ignores these five.
    int32_t fmOffset = 0;
    bool enSsparse = false;
    bool enWinogradA = false;
    bool enWinogradB = false;
    bool disableGemv = false;
    uint8_t unitFlag = 0;
    bool kDirectionAlign = false;
    bool cmatrixSource = false;
    bool cmatrixInitVal = true;
};

enum class HF32Mode : uint8_t { DISABLE, ENABLE };
enum class HF32TransMode : uint8_t { NEAREST_EVEN, NEAREST_ZERO };

}  // namespace AscendC

namespace ascsim {

inline FractalLoad fractalLoadOf(const AscendC::LoadData2DParams& p) {
    return {p.startIndex, p.repeatTimes, p.srcStride, p.dstGap, 0, p.ifTranspose, p.addrMode != 0};
}

template <class Result, class A, class B>
MmadShape mmadShapeOf(const AscendC::MmadParams& p, bool fromBias, bool sparse = false) {
    ASCSIM_REQUIRE_TYPE(Mmad, A, i4 | i8 | floats | bf16);
    static_assert(typeOf<A> == typeOf<B>, "Mmad: both operands must have the same element type");
    static_assert(typeOf<Result> == accumulatorOf(typeOf<A>),
                  "Mmad: the result is int32_t for integer operands and float for the others");
    const MmadStart start = p.cmatrixInitVal && !p.isBias ? MmadStart::Zero
                            : fromBias                    ? MmadStart::Bias
                                                          : MmadStart::Accumulate;
    return {p.m, p.n, p.k, start, p.unitFlag, p.kDirectionAlign, sparse};
}

}  // namespace ascsim

namespace AscendC {

template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData2DParams& parameters, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(LoadData, T, i4 | i8 | u8 | i16 | u16 | i32 | u32 | floats | bf16);
    ascsim::loadFractals(dst.view, ascsim::endOf(src), ascsim::typeOf<T>, ascsim::fractalLoadOf(parameters),
                         {"LoadData", site});
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const LoadData2DParams& parameters, ASCSIM_SITE) {
    ascsim::loadFractals(dst.view, ascsim::endOf(src), ascsim::typeOf<T>, ascsim::fractalLoadOf(parameters),
                         {"LoadData", site});
}

// Deduced, so that a list in braces never means this.
template <class T, class Source, class Params, std::enable_if_t<std::is_same_v<Params, LoadData2DParamsV2>, int> = 0>
void LoadData(const LocalTensor<T>& /*dst*/, const Source& /*src*/, const Params& /*parameters*/) {
    static_assert(sizeof(T) == 0, "LoadData: Atlas A2 does not take LoadData2DParamsV2");
}

template <class T>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData2dTransposeParams& p,
                           ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(LoadDataWithTranspose, T, i4 | i8 | u8 | i32 | u32 | floats | bf16);
    ascsim::loadSquares(dst.view, src.view, ascsim::typeOf<T>,
                        {p.startIndex, p.repeatTimes, p.srcStride, p.dstGap, p.dstFracGap, true, p.addrMode != 0},
                        {"LoadDataWithTranspose", site});
}

template <class T = int8_t, class U = uint8_t>
void LoadDataWithSparse(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& index,
                        const LoadData2DParams& parameters, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(LoadDataWithSparse, T, i8);
    static_assert(ascsim::typeOf<U> == ascsim::Type::U8, "LoadDataWithSparse: the index holds uint8_t");
    ascsim::loadSparse(dst.view, src.view, index.view, parameters.startIndex, parameters.repeatTimes,
                       {"LoadDataWithSparse", site});
}

inline void SetFmatrix(uint16_t l1H, uint16_t l1W, const uint8_t padList[4], const FmatrixMode& mode) {
    ascsim::setFeatureMap({l1H, l1W, padList[0], padList[1], padList[2], padList[3]},
                          mode == FmatrixMode::FMATRIX_RIGHT);
}
template <class T>
void SetLoadDataPaddingValue(T value) {
    ascsim::setImagePadding(ascsim::scalarBits(value));
}
inline void SetLoadDataRepeat(const LoadDataRepeatParam& repeat) {
    ascsim::setImageRepeat({repeat.repeatStride, repeat.repeatTime, repeat.repeatMode != 0});
}
inline void SetLoadDataBoundary(uint32_t bytes, ASCSIM_SITE) {
    ascsim::setImageBoundary(bytes, {"SetLoadDataBoundary", site});
}

template <class T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG, class U = PrimT<T>>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData3DParamsV2<U>& p, ASCSIM_SITE) {
    static_assert(std::is_same_v<PrimT<T>, U>, "LoadData: padValue must have the tensors' element type");
    if constexpr (config.isSetFMatrix) SetFmatrix(p.l1H, p.l1W, p.padList, static_cast<FmatrixMode>(p.fMatrixCtrl));
    if constexpr (config.isSetPadding) SetLoadDataPaddingValue(p.padValue);
    ascsim::loadImage(dst.view, src.view, ascsim::typeOf<T>,
                      {p.channelSize,
                       p.kExtension,
                       p.mExtension,
                       p.kStartPt,
                       p.mStartPt,
                       {p.strideW, p.filterW + 256U * p.filterSizeW, p.dilationFilterW},
                       {p.strideH, p.filterH + 256U * p.filterSizeH, p.dilationFilterH},
                       p.enTranspose,
                       p.fMatrixCtrl},
                      {"LoadData", site});
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData3DParamsV2Pro& p, ASCSIM_SITE) {
    const auto extent = [&](int field) -> uint32_t { return p.extConfig >> 16 * field & 0xFFFF; };
    const auto filter = [&](int field) -> uint32_t { return p.filterConfig >> 8 * field & 0xFF; };
    ascsim::loadImage(dst.view, src.view, ascsim::typeOf<T>,
                      {p.channelSize,
                       extent(0),
                       extent(1),
                       extent(2),
                       extent(3),
                       {filter(0), filter(2) + 256U * p.filterSizeW, filter(4)},
                       {filter(1), filter(3) + 256U * p.filterSizeH, filter(5)},
                       p.enTranspose,
                       p.fMatrixCtrl},
                      {"LoadData", site});
}

template <class T, class U = PrimT<T>>
void Fill(const LocalTensor<T>& dst, const InitConstValueParams<U>& p, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(Fill, T, i16 | u16 | i32 | u32 | floats | bf16);
    static_assert(std::is_same_v<PrimT<T>, U>, "Fill: initValue must have the tensor's element type");
    ascsim::fillCubeBuffer(dst.view, ascsim::typeOf<T>, {p.repeatTimes, p.blockNum, 0, p.dstGap},
                           ascsim::scalarBits(p.initValue), {"Fill", site});
}
template <class T, class U = PrimT<T>>
void InitConstValue(const LocalTensor<T>& dst, const InitConstValueParams<U>& parameters, ASCSIM_SITE) {
    Fill(dst, parameters, site);
}

// A half bias becomes float on its way to the bias table.
template <class T, class U, std::enable_if_t<!std::is_same_v<T, U>, bool> = true>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyParams& parameters, ASCSIM_SITE) {
    ascsim::copyToTable(dst.view, src.view, ascsim::typeOf<T>, ascsim::typeOf<U>, ascsim::burstsOf(parameters),
                        {"DataCopy", site});
}

template <class T, class U, class S>
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<S>& b, const MmadParams& parameters,
          ASCSIM_SITE) {
    ascsim::mmad(dst.view, a.view, b.view, nullptr, ascsim::typeOf<U>,
                 ascsim::mmadShapeOf<T, U, S>(parameters, parameters.cmatrixSource), {"Mmad", site});
}

template <class T, class U, class S, class V>
void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<S>& b, const LocalTensor<V>& bias,
          const MmadParams& parameters, ASCSIM_SITE) {
    ascsim::mmad(dst.view, a.view, b.view, &bias.view, ascsim::typeOf<U>,
                 ascsim::mmadShapeOf<T, U, S>(parameters, bias.view.memory != ascsim::Memory::L0C), {"Mmad", site});
}

template <class T = int32_t, class U = int8_t>
void MmadWithSparse(const LocalTensor<T>& dst, const LocalTensor<U>& a, const LocalTensor<U>& b,
                    const MmadParams& parameters, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(MmadWithSparse, U, i8);
    ascsim::mmad(dst.view, a.view, b.view, nullptr, ascsim::typeOf<U>,
                 ascsim::mmadShapeOf<T, U, U>(parameters, parameters.cmatrixSource, true), {"MmadWithSparse", site});
}

inline void SetHF32Mode(bool enabled) { ascsim::setHf32(enabled); }
inline void SetHF32Mode(HF32Mode mode) { SetHF32Mode(mode == HF32Mode::ENABLE); }
inline void SetHF32TransMode(bool awayFromZero) { ascsim::setHf32Ties(awayFromZero); }
inline void SetHF32TransMode(HF32TransMode mode) { SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO); }

// The order in which Mmad produces its fractals changes only how long it takes.
inline void SetMMLayoutTransform(bool /*rowMajor*/) {}
inline void SetMMRowMajor() {}
inline void SetMMColumnMajor() {}

}  // namespace AscendC
