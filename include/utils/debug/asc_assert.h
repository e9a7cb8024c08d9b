// Assertions in a kernel. A failed one stops the launch with a diagnostic.
#pragma once

#include <cassert>

#include "ascsim/abi/debug.h"
#include "utils/debug/asc_printf.h"

namespace ascsim {

inline void printIfAny() {}
template <class... Arguments>
void printIfAny(const char* format, Arguments... arguments) {
    if constexpr (sizeof...(arguments) == 0) std::fputs(format, stdout);
    else printf(format, arguments...);
}

}  // namespace ascsim

#define ascendc_assert(condition, ...)                                                              \
    do {                                                                                            \
        if (!(condition)) {                                                                         \
            ::ascsim::printIfAny(__VA_ARGS__);                                                      \
            ::ascsim::failAssertion(#condition " is false", {"assertion", ::ascsim::Site::here()}); \
        }                                                                                           \
    } while (false)

// As with the vendor's toolchain, this one is checked only in a build for CPU debugging.
#ifndef ASSERT
#ifdef ASCENDC_CPU_DEBUG
#define ASSERT(...) ascendc_assert((__VA_ARGS__), )
#else
#define ASSERT(...)
#endif
#endif

namespace AscendC {
[[noreturn]] inline void Trap(ASCSIM_SITE) { ascsim::failAssertion("the kernel trapped", {"Trap", site}); }
}  // namespace AscendC
