// half: the compiler's own type under clang, as on the device, and a class of the same layout under g++.
#pragma once

#include <type_traits>

#ifdef __clang__
using half = _Float16;
#else
// g++ will not turn a float into a _Float16 while it chooses among overloads, which kernels rely on everywhere.
struct half {
    _Float16 value;

    half() = default;
    template <class Number, class = std::enable_if_t<std::is_convertible_v<Number, float> > >
    constexpr half(Number number)
        : value(
              static_cast<_Float16>(static_cast<std::conditional_t<std::is_class_v<Number>, float, Number> >(number))) {
    }
    constexpr operator float() const { return value; }

    constexpr half operator+() const { return *this; }
    constexpr half operator-() const { return -value; }
    constexpr half& operator++() { return *this = value + 1; }
    constexpr half& operator--() { return *this = value - 1; }
    constexpr half operator++(int) {
        const half before = *this;
        return ++*this, before;
    }
    constexpr half operator--(int) {
        const half before = *this;
        return --*this, before;
    }
};

namespace ascsim {

// As in the usual arithmetic conversions. With a float or a double, the built-in operators apply.
template <class A, class B>
constexpr bool staysHalf = std::is_same_v<A, half> && (std::is_same_v<B, half> || std::is_integral_v<B>);

}  // namespace ascsim

#define ASCSIM_HALF_OPERATOR(op)                                                                                 \
    template <class A, class B>                                                                                  \
    constexpr std::enable_if_t<ascsim::staysHalf<A, B> || ascsim::staysHalf<B, A>, half> operator op(A a, B b) { \
        return static_cast<float>(half(a)) op static_cast<float>(half(b));                                       \
    }                                                                                                            \
    template <class B>                                                                                           \
    constexpr half& operator op## = (half & a, B b) {                                                            \
        return a = a op b;                                                                                       \
    }
ASCSIM_HALF_OPERATOR(+)
ASCSIM_HALF_OPERATOR(-)
ASCSIM_HALF_OPERATOR(*)
ASCSIM_HALF_OPERATOR(/)
#undef ASCSIM_HALF_OPERATOR
#endif
