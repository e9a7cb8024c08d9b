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
    else std::printf(format, printable(arguments)...);
}

}  // namespace ascsim

#define ASCSIM_FAIL_ASSERTION(text) ::ascsim::failAssertion(text " is false", {"assertion", ::ascsim::Site::here()})
#define ASCSIM_ASSERT(condition, ...) \
    ((condition) ? void() : (::ascsim::printIfAny(__VA_ARGS__), ASCSIM_FAIL_ASSERTION(#condition)))

#define ascendc_assert(...) (ASCSIM_DUMP ? ASCSIM_ASSERT(__VA_ARGS__) : void())

// A kernel's assert takes a message too.
#ifndef NDEBUG
#undef assert
#define assert(...) (ASCSIM_DUMP || !::ascsim::insideKernel() ? ASCSIM_ASSERT(__VA_ARGS__) : void())
#endif

// As with the vendor's toolchain, these count only in a build for CPU debugging. Their arguments need not even
// compile in any other.
#ifdef ASCENDC_CPU_DEBUG
#define ASCSIM_IF_CPU_DEBUG(...) __VA_ARGS__
#else
#define ASCSIM_IF_CPU_DEBUG(...)
#endif

#ifndef ASSERT
#define ASSERT(...) ASCSIM_IF_CPU_DEBUG(ASCSIM_ASSERT((__VA_ARGS__), ))
#endif
#ifndef ASSERT_MSG
#define ASSERT_MSG(...) ASCSIM_IF_CPU_DEBUG(ASCSIM_ASSERT(__VA_ARGS__))
#endif
#ifndef ASCENDC_ASSERT
#define ASCENDC_ASSERT(condition, ...)         \
    ASCSIM_IF_CPU_DEBUG(do {                   \
        if (!(condition)) {                    \
            __VA_ARGS__;                       \
            ASCSIM_FAIL_ASSERTION(#condition); \
        }                                      \
    } while (false))
#endif
// The level is one of KERNEL_DEBUG, KERNEL_INFO, KERNEL_WARN and KERNEL_ERROR.
#ifndef KERNEL_LOG
#define KERNEL_LOG(level, ...) \
    ASCSIM_IF_CPU_DEBUG((std::fputs("[" #level "] ", stdout), ::ascsim::printIfAny(__VA_ARGS__), std::puts("")))
#endif

namespace AscendC {
[[noreturn]] inline void Trap(ASCSIM_SITE) { ascsim::failAssertion("the kernel trapped", {"Trap", site}); }
}  // namespace AscendC
