// The overloads of every row of vector_ops.def.
#pragma once

#include "ascsim/abi/launch.h"
#include "basic_api/kernel_operator_vec_mask_intf.h"

#define ASCSIM_ISSUE(name, supported, Src, ...)                                                             \
    ASCSIM_REQUIRE_TYPE(name, Src, supported);                                                              \
    static_assert(ascsim::typeOf<T> == ascsim::typeOf<Src> ||                                               \
                      (ascsim::typeOf<T> == ascsim::Type::F32 && ascsim::typeOf<Src> == ascsim::Type::F16), \
                  #name ": dst must have the sources' type, or be float for half sources");                 \
    ascsim::runVector(ascsim::VectorOp::name, __VA_ARGS__)

// `parameters` declares the template's type parameters; Src is that of the sources.
#define ASCSIM_ONE_TYPE class T
#define ASCSIM_TWO_TYPES class T, class U

#define ASCSIM_FORM_Unary(name, supported)                                                                      \
    template <class T, bool isSetMask = true>                                                                   \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count, ASCSIM_SITE) {               \
        ASCSIM_ISSUE(name, supported, T,                                                                        \
                     ascsim::vectorCall({#name, site}, ascsim::firstElements(isSetMask, count), dst, src));     \
    }                                                                                                           \
    template <class T, bool isSetMask = true>                                                                   \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, ascsim::Mask mask, uint8_t repeatTime,      \
              const UnaryRepeatParams& strides, ASCSIM_SITE) {                                                  \
        ASCSIM_ISSUE(name, supported, T,                                                                        \
                     ascsim::vectorCall({#name, site}, mask.extent(isSetMask, repeatTime), dst, src, strides)); \
    }

#define ASCSIM_WITH_SCALAR(name, supported, parameters, Src, Scalar)                                                  \
    template <parameters, bool isSetMask = true>                                                                      \
    void name(const LocalTensor<T>& dst, const LocalTensor<Src>& src, const PrimT<Scalar>& scalar, int32_t count,     \
              ASCSIM_SITE) {                                                                                          \
        ASCSIM_ISSUE(name, supported, Src,                                                                            \
                     ascsim::vectorCall({#name, site}, ascsim::firstElements(isSetMask, count), dst, src,             \
                                        ascsim::scalarBits<PrimT<Src>>(scalar)));                                     \
    }                                                                                                                 \
    template <parameters, bool isSetMask = true>                                                                      \
    void name(const LocalTensor<T>& dst, const LocalTensor<Src>& src, const PrimT<Scalar>& scalar, ascsim::Mask mask, \
              uint8_t repeatTime, const UnaryRepeatParams& strides, ASCSIM_SITE) {                                    \
        ASCSIM_ISSUE(name, supported, Src,                                                                            \
                     ascsim::vectorCall({#name, site}, mask.extent(isSetMask, repeatTime), dst, src, strides,         \
                                        ascsim::scalarBits<PrimT<Src>>(scalar)));                                     \
    }

#define ASCSIM_WITH_TWO_SOURCES(name, supported, parameters, Src)                                                   \
    ASCSIM_TWO_STRIDED_SOURCES(name, supported, Src, parameters)                                                    \
    template <parameters, bool isSetMask = true>                                                                    \
    void name(const LocalTensor<T>& dst, const LocalTensor<Src>& src0, const LocalTensor<Src>& src1, int32_t count, \
              ASCSIM_SITE) {                                                                                        \
        ASCSIM_ISSUE(name, supported, Src,                                                                          \
                     ascsim::vectorCall({#name, site}, ascsim::firstElements(isSetMask, count), dst, src0, src1));  \
    }
#define ASCSIM_TWO_STRIDED_SOURCES(name, supported, Src, ...)                                                          \
    template <__VA_ARGS__, bool isSetMask = true>                                                                      \
    void name(const LocalTensor<T>& dst, const LocalTensor<Src>& src0, const LocalTensor<Src>& src1,                   \
              ascsim::Mask mask, uint8_t repeatTime, const BinaryRepeatParams& strides, ASCSIM_SITE) {                 \
        ASCSIM_ISSUE(name, supported, Src,                                                                             \
                     ascsim::vectorCall({#name, site}, mask.extent(isSetMask, repeatTime), dst, src0, src1, strides)); \
    }

// The second spelling names the scalar's type as a template argument.
#define ASCSIM_FORM_Scalar(name, supported)                    \
    ASCSIM_WITH_SCALAR(name, supported, ASCSIM_ONE_TYPE, T, T) \
    ASCSIM_WITH_SCALAR(name, supported, ASCSIM_TWO_TYPES, T, U)
#define ASCSIM_FORM_ScalarUpdate(name, supported) ASCSIM_WITH_SCALAR(name, supported, ASCSIM_TWO_TYPES, U, U)
#define ASCSIM_FORM_Binary(name, supported) ASCSIM_WITH_TWO_SOURCES(name, supported, ASCSIM_ONE_TYPE, T)
#define ASCSIM_FORM_BinaryUpdate(name, supported) ASCSIM_WITH_TWO_SOURCES(name, supported, ASCSIM_TWO_TYPES, U)
#define ASCSIM_FORM_InPlace ASCSIM_FORM_Binary

#define ASCSIM_FORM_Bitwise(name, supported)                                                                           \
    ASCSIM_TWO_STRIDED_SOURCES(name, supported, T, class T)                                                            \
    template <class T, bool isSetMask = true>                                                                          \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int32_t count,        \
              ASCSIM_SITE) {                                                                                           \
        ASCSIM_REQUIRE_TYPE(name, T, supported | i32 | u32);                                                           \
        using Halves = LocalTensor<uint16_t>;                                                                          \
        ascsim::runVector(ascsim::VectorOp::name,                                                                      \
                          ascsim::vectorCall({#name, site}, ascsim::firstElements(isSetMask, count), Halves(dst.view), \
                                             Halves(src0.view), Halves(src1.view)));                                   \
    }

#define ASCSIM_FORM_Fill(name, supported)                                                               \
    template <class T, bool isSetMask = true>                                                           \
    void name(const LocalTensor<T>& dst, const PrimT<T>& scalar, int32_t count, ASCSIM_SITE) {          \
        ASCSIM_ISSUE(name, supported, T,                                                                \
                     {{#name, site},                                                                    \
                      ascsim::firstElements(isSetMask, count),                                          \
                      ascsim::dense<T>(dst),                                                            \
                      {nullptr, ascsim::typeOf<T>, {}},                                                 \
                      {},                                                                               \
                      ascsim::scalarBits(scalar)});                                                     \
    }                                                                                                   \
    template <class T, bool isSetMask = true>                                                           \
    void name(const LocalTensor<T>& dst, const PrimT<T>& scalar, ascsim::Mask mask, uint8_t repeatTime, \
              uint16_t blockStride, uint8_t repeatStride, ASCSIM_SITE) {                                \
        ASCSIM_ISSUE(name, supported, T,                                                                \
                     {{#name, site},                                                                    \
                      mask.extent(isSetMask, repeatTime),                                               \
                      ascsim::operand(dst, {blockStride, repeatStride}),                                \
                      {nullptr, ascsim::typeOf<T>, {}},                                                 \
                      {},                                                                               \
                      ascsim::scalarBits(scalar)});                                                     \
    }

// Kernels pass these functions as template arguments, whose types have no parameter for the line. Only taking the
// address can deduce Result, so no call chooses this.
#define ASCSIM_ADDRESSABLE(name)                                                   \
    template <class T = void, bool... flags, class Result, class... Parameters>    \
    [[gnu::noinline]] Result name(Parameters... arguments) {                       \
        const ascsim::Site site = ascsim::siteOfCall(__builtin_return_address(0)); \
        if constexpr (std::is_void_v<T>) name(arguments..., site);                 \
        else name<T, flags...>(arguments..., site);                                \
    }

namespace AscendC {

#define ASCSIM_VECTOR_OP(name, form, supported, cycles) ASCSIM_FORM_##form(name, supported) ASCSIM_ADDRESSABLE(name)
#include "ascsim/abi/vector_ops.def"
#undef ASCSIM_VECTOR_OP

#define ASCSIM_ROUNDING_SHIFT(parameters, Scalar)                                                                  \
    template <parameters, bool isSetMask = true>                                                                   \
    void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PrimT<Scalar>& scalar,             \
                    ascsim::Mask mask, uint8_t repeatTime, const UnaryRepeatParams& strides, bool roundEn,         \
                    ASCSIM_SITE) {                                                                                 \
        if (!roundEn) return ShiftRight<T, isSetMask>(dst, src, scalar, mask, repeatTime, strides, site);          \
        ascsim::runRoundingShift(ascsim::vectorCall({"ShiftRight", site}, mask.extent(isSetMask, repeatTime), dst, \
                                                    src, strides, ascsim::scalarBits<PrimT<T>>(scalar)));          \
    }
ASCSIM_ROUNDING_SHIFT(ASCSIM_ONE_TYPE, T)
ASCSIM_ROUNDING_SHIFT(ASCSIM_TWO_TYPES, U)
#undef ASCSIM_ROUNDING_SHIFT

}  // namespace AscendC
