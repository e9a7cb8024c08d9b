// Parameters for functions that users often write for themselves.
#pragma once

#include "ascsim/numbers.h"

namespace ascsim {

// Reaching one of these takes a user-defined conversion, so any function or template of the user's that accepts the
// arguments is a better match, whatever its namespace.
template <class T, template <class, class> class Accepts>
struct LastResort {
    template <class Given, class = std::enable_if_t<Accepts<T, Given>::value>>
    constexpr LastResort(Given given) : value(static_cast<T>(given)) {}
    T value;
};

template <class T>
constexpr bool isWholeNumber = std::is_integral_v<T> || std::is_enum_v<T>;

// The type of a + b, for built-in numbers only.
template <class A, class B, bool = isWholeNumber<B> || std::is_floating_point_v<B> || std::is_same_v<B, half>>
struct SumOf {
    using type = void;
};
template <class A, class B>
struct SumOf<A, B, true> {
    using type = decltype(A{} + B{});
};

template <class T, class Given>
struct IsWhole : std::bool_constant<isWholeNumber<Given>> {};
template <class T, class Given>
struct PromotesTo : std::is_same<T, typename SumOf<int, Given>::type> {};
template <class T, class Given>
struct RanksAtMost : std::is_same<T, typename SumOf<T, Given>::type> {};
template <class T, class Given>
struct RanksBelow : std::bool_constant<RanksAtMost<T, Given>::value && !PromotesTo<T, Given>::value> {};

using AnyInteger = LastResort<int64_t, IsWhole>;

}  // namespace ascsim

// A function of `a` and `b` for each T that they can have in common, since the result's type cannot be deduced.
#define ASCSIM_LAST_RESORT_FOR(T, name, result)                                                    \
    constexpr T name(LastResort<T, PromotesTo> a, LastResort<T, RanksAtMost> b) { return result; } \
    constexpr T name(LastResort<T, RanksBelow> a, LastResort<T, PromotesTo> b) { return result; }
#define ASCSIM_LAST_RESORT_INTEGERS(name, result)       \
    ASCSIM_LAST_RESORT_FOR(int, name, result)           \
    ASCSIM_LAST_RESORT_FOR(unsigned, name, result)      \
    ASCSIM_LAST_RESORT_FOR(long, name, result)          \
    ASCSIM_LAST_RESORT_FOR(unsigned long, name, result) \
    ASCSIM_LAST_RESORT_FOR(long long, name, result)     \
    ASCSIM_LAST_RESORT_FOR(unsigned long long, name, result)
#define ASCSIM_LAST_RESORT_NUMBERS(name, result) \
    ASCSIM_LAST_RESORT_INTEGERS(name, result)    \
    ASCSIM_LAST_RESORT_FOR(half, name, result)   \
    ASCSIM_LAST_RESORT_FOR(float, name, result)  \
    ASCSIM_LAST_RESORT_FOR(double, name, result)
