// Element-wise maths and activations: the overloads of every row of math_ops.def.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/math_call.h"
#include "basic_api/kernel_operator_vec_elementwise_intf.h"

// The body of every overload. Src is the type of the sources.
#define ASCSIM_MATH_BODY(name, supported, Src, src0, src1, scalar, temp, reuse) \
    ASCSIM_REQUIRE_TYPE(name, Src, supported);                                  \
    ascsim::runMath(ascsim::MathOp::name, {{#name, site},                       \
                                           &dst.view,                           \
                                           src0,                                \
                                           src1,                                \
                                           temp,                                \
                                           count,                               \
                                           static_cast<double>(scalar),         \
                                           ascsim::typeOf<T>,                   \
                                           ascsim::typeOf<Src>,                 \
                                           reuse})

// Most overloads differ only in the parameters between dst and the count, which come last here.
#define ASCSIM_MATH_OVERLOAD(name, supported, src0, src1, scalar, temp, ...)                             \
    template <class T, bool isReuseSource = false>                                                       \
    void name(const LocalTensor<T>& dst, __VA_ARGS__ int64_t count = ascsim::wholeTensor, ASCSIM_SITE) { \
        ASCSIM_MATH_BODY(name, supported, T, src0, src1, scalar, temp, isReuseSource);                   \
    }

#define ASCSIM_MATH_UNARY(name, supported, TEMP, temp) \
    ASCSIM_MATH_OVERLOAD(name, supported, &src.view, nullptr, 0, temp, const LocalTensor<T>& src, TEMP())
#define ASCSIM_MATH_BINARY(name, supported, TEMP, temp)                                                \
    ASCSIM_MATH_OVERLOAD(name, supported, &src0.view, &src1.view, 0, temp, const LocalTensor<T>& src0, \
                         const LocalTensor<T>& src1, TEMP())
#define ASCSIM_MATH_BINARY_WITH_SCALAR(name, supported, TEMP, temp)                                         \
    ASCSIM_MATH_OVERLOAD(name, supported, &src0.view, &src1.view, scalar, temp, const LocalTensor<T>& src0, \
                         const LocalTensor<T>& src1, float scalar, TEMP())
#define ASCSIM_MATH_LIMIT(name, supported, TEMP, temp)                                                 \
    ASCSIM_MATH_OVERLOAD(name, supported, &src.view, nullptr, scalar, temp, const LocalTensor<T>& src, \
                         TEMP() PrimT<T> scalar, )
#define ASCSIM_MATH_TENSORS_OR_SCALAR(name, supported, TEMP, temp)                                       \
    ASCSIM_MATH_BINARY(name, supported, TEMP, temp)                                                      \
    ASCSIM_MATH_OVERLOAD(name, supported, &src0.view, nullptr, scalar, temp, const LocalTensor<T>& src0, \
                         PrimT<T> scalar, TEMP())                                                        \
    ASCSIM_MATH_OVERLOAD(name, supported, nullptr, &src1.view, scalar, temp, PrimT<T> scalar,            \
                         const LocalTensor<T>& src1, TEMP())

// On the device the two modes trade accuracy for time. Here every mode computes in float.
#define ASCSIM_MATH_UNARY_WITH_MODES(name, supported, TEMP, temp)                                               \
    template <class T, bool highPrecision = false, bool highPerformance = false>                                \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, TEMP() int64_t count = ascsim::wholeTensor, \
              ASCSIM_SITE) {                                                                                    \
        ASCSIM_MATH_BODY(name, supported, T, &src.view, nullptr, 0, temp, false);                               \
    }

// The count's type decides between this and the basic instruction of the same name, as it does for the device.
#define ASCSIM_MATH_SERIES(name, supported, TEMP, temp)                                                   \
    template <class T, uint8_t taylorExpandLevel, bool isReuseSource = false>                             \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, TEMP() uint32_t count, ASCSIM_SITE) { \
        ASCSIM_MATH_BODY(name, supported, T, &src.view, nullptr, taylorExpandLevel, temp, isReuseSource); \
    }

#define ASCSIM_MATH_PAIR(define, name, supported)                         \
    define(name, supported, ASCSIM_TEMP_PARAMETER, &sharedTmpBuffer.view) \
        define(name, supported, ASCSIM_NO_TEMP_PARAMETER, nullptr)

#define ASCSIM_MATH_FORM_Unary(name, supported) \
    ASCSIM_MATH_PAIR(ASCSIM_MATH_UNARY, name, supported) ASCSIM_ADDRESSABLE(name)
#define ASCSIM_MATH_FORM_UnaryWithModes(...) ASCSIM_MATH_PAIR(ASCSIM_MATH_UNARY_WITH_MODES, __VA_ARGS__)
#define ASCSIM_MATH_FORM_UnaryWithoutTemp(...) ASCSIM_MATH_UNARY(__VA_ARGS__, ASCSIM_NO_TEMP_PARAMETER, nullptr)
#define ASCSIM_MATH_FORM_Series(...) ASCSIM_MATH_PAIR(ASCSIM_MATH_SERIES, __VA_ARGS__)
#define ASCSIM_MATH_FORM_Limit(...) ASCSIM_MATH_PAIR(ASCSIM_MATH_LIMIT, __VA_ARGS__)
#define ASCSIM_MATH_FORM_Binary(...) ASCSIM_MATH_PAIR(ASCSIM_MATH_BINARY, __VA_ARGS__)
#define ASCSIM_MATH_FORM_BinaryWithScalar(...) ASCSIM_MATH_PAIR(ASCSIM_MATH_BINARY_WITH_SCALAR, __VA_ARGS__)
#define ASCSIM_MATH_FORM_TensorsOrScalar(...) ASCSIM_MATH_PAIR(ASCSIM_MATH_TENSORS_OR_SCALAR, __VA_ARGS__)

#define ASCSIM_MATH_FORM_CountThenScalar(name, supported)                                                          \
    template <class T, bool isReuseSource = false>                                                                 \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, PrimT<T> scalar, ASCSIM_SITE) { \
        ASCSIM_MATH_BODY(name, supported, T, &src.view, nullptr, scalar, nullptr, isReuseSource);                  \
    }

// dst is the second source. Without the temporary tensor, the call is the basic instruction.
#define ASCSIM_MATH_FORM_ScalarUpdate(name, supported)                                                            \
    template <class T, class U, bool isReuseSource = false>                                                       \
    void name(const LocalTensor<T>& dst, const LocalTensor<U>& src, PrimT<U> scalar,                              \
              const LocalTensor<uint8_t>& sharedTmpBuffer, int64_t count, ASCSIM_SITE) {                          \
        static_assert(ascsim::typeOf<T> == ascsim::typeOf<U> || ascsim::typeOf<T> == ascsim::Type::F32,           \
                      #name ": dst must have the source's type, or be float for a half source");                  \
        ASCSIM_MATH_BODY(name, supported, U, &src.view, &dst.view, scalar, &sharedTmpBuffer.view, isReuseSource); \
    }

namespace AscendC {

#define ASCSIM_MATH_OP(name, form, supported, host, temp, steps) ASCSIM_MATH_FORM_##form(name, supported)
#include "ascsim/abi/math_ops.def"
#undef ASCSIM_MATH_OP

}  // namespace AscendC
