// printf in a kernel. While a launch runs, the library keeps each core's output and prints it in core order.
#pragma once

#include <cstdio>

#include "ascsim/numbers.h"
#include "ascsim/qualifiers.h"

namespace ascsim {

template <class T>
constexpr bool isShortFloat = std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>;

template <class T>
auto printable(T value) {
    if constexpr (isShortFloat<T>) return static_cast<double>(value);
    else return value;
}

}  // namespace ascsim

// C's promotions leave 16-bit floats alone, which %f would misread.
template <class... Arguments>
std::enable_if_t<(ascsim::isShortFloat<Arguments> || ...), int> printf(const char* format, Arguments... arguments) {
    return std::printf(format, ascsim::printable(arguments)...);
}

namespace AscendC {
using ::printf;
}

#define PRINTF printf
