// Integer helpers of operator libraries. Dividing by zero gives the dividend, and aligning to zero gives zero.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace Ops::Base {

template <class T>
constexpr T FloorDiv(T value, T divisor) {
    return divisor == 0 ? value : value / divisor;
}
template <class T>
constexpr T CeilDiv(T value, T divisor) {
    if (divisor == 0) return value;
    return value / divisor + (value % divisor != 0 && (value > 0) == (divisor > 0) ? 1 : 0);
}
template <class T>
constexpr T FloorAlign(T value, T unit) {
    return FloorDiv(value, unit) * unit;
}
template <class T>
constexpr T CeilAlign(T value, T unit) {
    return CeilDiv(value, unit) * unit;
}

template <class T>
bool IsFloatEqual(T a, T b) {
    return std::fabs(a - b) <= std::numeric_limits<T>::epsilon();
}

}  // namespace Ops::Base
