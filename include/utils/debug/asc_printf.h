// printf in a kernel. While a launch runs, the library keeps each core's output and prints it in core order.
#pragma once

#include <cstdio>

#include "ascsim/abi/debug.h"
#include "ascsim/numbers.h"
#include "ascsim/qualifiers.h"

#if defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0
#define ASCSIM_DUMP false
#else
#define ASCSIM_DUMP true
#endif

namespace ascsim {

template <class T>
constexpr bool isShortFloat = std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>;

template <class T>
auto printable(T value) {
    if constexpr (isShortFloat<T>) return static_cast<double>(value);
    else return value;
}

}  // namespace ascsim

#if ASCSIM_DUMP
// C's promotions leave 16-bit floats alone, which %f would misread.
template <class... Arguments>
std::enable_if_t<(ascsim::isShortFloat<Arguments> || ...), int> printf(const char* format, Arguments... arguments) {
    return std::printf(format, ascsim::printable(arguments)...);
}

namespace AscendC {
using ::printf;
}
#else
namespace AscendC {
// Host code that opens the namespace finds this one too, and must still print.
template <class... Arguments>
int printf(const char* format, Arguments... arguments) {
    return ascsim::insideKernel() ? 0 : std::printf(format, ascsim::printable(arguments)..., 0);
}
}  // namespace AscendC
#endif

#define PRINTF printf
