// bfloat16_t, int4b_t, the maths of half, and the element type behind each C++ type.
#pragma once

#include <cmath>
#include <cstdlib>
#include <type_traits>

#include "ascsim/abi/base.h"
#include "ascsim/half.h"

// Arithmetic goes through float.
struct bfloat16_t {
    uint16_t val;

    bfloat16_t() = default;
    template <class Number, class = std::enable_if_t<std::is_convertible_v<Number, float>>>
    constexpr bfloat16_t(Number number) : val(round(static_cast<float>(number))) {}
    constexpr operator float() const { return __builtin_bit_cast(float, uint32_t{val} << 16); }

    constexpr bfloat16_t& operator+=(float other) { return *this = *this + other; }
    constexpr bfloat16_t& operator-=(float other) { return *this = *this - other; }
    constexpr bfloat16_t& operator*=(float other) { return *this = *this * other; }
    constexpr bfloat16_t& operator/=(float other) { return *this = *this / other; }

private:
    static constexpr uint16_t round(float value) {
        const auto bits = __builtin_bit_cast(uint32_t, value);
        return __builtin_isnan(value) ? 0x7FC0 : static_cast<uint16_t>((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
    }
};

namespace AscendC {

// Two of these share a byte in a tensor.
struct int4b_t {
    int8_t storage;

    int4b_t() = default;
    constexpr int4b_t(int32_t value) : storage(static_cast<int8_t>(value & 0xF)) {}
    constexpr operator int32_t() const { return (storage ^ 8) - 8; }
};

}  // namespace AscendC
using AscendC::int4b_t;

namespace ascsim {

// The element type of a tensor; TensorTrait specialises it.
template <class T>
struct ElementOf {
    using type = T;
};
template <class T>
using Element = typename ElementOf<T>::type;

template <class T>
constexpr Type findType() {
    if constexpr (std::is_same_v<T, bool>) return Type::Bool;
    else if constexpr (std::is_same_v<T, int4b_t>) return Type::I4;
    else if constexpr (std::is_same_v<T, half>) return Type::F16;
    else if constexpr (std::is_same_v<T, bfloat16_t>) return Type::BF16;
    else if constexpr (std::is_same_v<T, float>) return Type::F32;
    else if constexpr (std::is_same_v<T, double>) return Type::F64;
    else if constexpr (!std::is_integral_v<T>) return Type::Other;
    else
        return static_cast<Type>(static_cast<int>(Type::I8) + 2 * __builtin_ctz(sizeof(T)) +
                                 (std::is_signed_v<T> ? 0 : 1));
}
template <class T>
constexpr Type typeOf = findType<std::remove_cv_t<Element<T>>>();

template <class T>
constexpr uint64_t bytesFor(uint64_t elements) {
    return typeOf<T> == Type::I4 ? elements / 2 : elements * sizeof(Element<T>);
}
template <class T>
constexpr uint64_t elementsIn(uint64_t bytes) {
    return typeOf<T> == Type::I4 ? bytes * 2 : bytes / sizeof(Element<T>);
}

template <class T, class Result>
using IfHalf = std::enable_if_t<std::is_same_v<T, half>, Result>;

}  // namespace ascsim

// The standard library knows nothing of half, and would find every overload equally good.
template <class Stream, class T>
auto operator<<(Stream& stream, T value) -> ascsim::IfHalf<T, decltype(stream.rdbuf(), stream)> {
    stream << static_cast<float>(value);
    return stream;
}

#define ASCSIM_HALF_MATH(name, Result)                               \
    namespace std {                                                  \
    template <class T>                                               \
    ::ascsim::IfHalf<T, Result> name(T value) {                      \
        return static_cast<Result>(name(static_cast<float>(value))); \
    }                                                                \
    }
ASCSIM_HALF_MATH(abs, half)
ASCSIM_HALF_MATH(fabs, half)
ASCSIM_HALF_MATH(sqrt, half)
ASCSIM_HALF_MATH(exp, half)
ASCSIM_HALF_MATH(log, half)
ASCSIM_HALF_MATH(tanh, half)
ASCSIM_HALF_MATH(floor, half)
ASCSIM_HALF_MATH(ceil, half)
ASCSIM_HALF_MATH(round, half)
ASCSIM_HALF_MATH(trunc, half)
ASCSIM_HALF_MATH(rint, half)
ASCSIM_HALF_MATH(nearbyint, half)
ASCSIM_HALF_MATH(exp2, half)
ASCSIM_HALF_MATH(expm1, half)
ASCSIM_HALF_MATH(log2, half)
ASCSIM_HALF_MATH(log10, half)
ASCSIM_HALF_MATH(log1p, half)
ASCSIM_HALF_MATH(sin, half)
ASCSIM_HALF_MATH(cos, half)
ASCSIM_HALF_MATH(tan, half)
ASCSIM_HALF_MATH(erf, half)
ASCSIM_HALF_MATH(signbit, bool)
ASCSIM_HALF_MATH(isnan, bool)
ASCSIM_HALF_MATH(isinf, bool)
ASCSIM_HALF_MATH(isfinite, bool)
#undef ASCSIM_HALF_MATH

// With a second argument of another type, the result is float.
#define ASCSIM_HALF_MATH(name)                                                        \
    namespace std {                                                                   \
    template <class T, class U>                                                       \
    ::ascsim::IfHalf<T, conditional_t<is_same_v<T, U>, half, float>> name(T a, U b) { \
        return name(static_cast<float>(a), static_cast<float>(b));                    \
    }                                                                                 \
    }
ASCSIM_HALF_MATH(pow)
ASCSIM_HALF_MATH(fmax)
ASCSIM_HALF_MATH(fmin)
ASCSIM_HALF_MATH(fmod)
#undef ASCSIM_HALF_MATH

// Kernels call these unqualified, and expect float in, float out.
using std::abs;
using std::sqrt;
