// What the checker's tests share: a faulty kernel and its mended twin are one function with a switch.
#pragma once

#include <algorithm>
#include <atomic>

#include "support/harness.h"

namespace ascsim::test {

constexpr LaunchOptions manualSync{.autoSync = false};

template <AscendC::HardEvent event>
void sync(ASCSIM_SITE) {
    AscendC::SetFlag<event>(0, site);
    AscendC::WaitFlag<event>(0, site);
}

struct Fault {
    Kind kind;
    Severity severity = Severity::Error;
    LaunchOptions options = {};
};

// The lines that the report must name, in any order. A kernel fills them in with AT.
struct Lines {
    std::atomic<unsigned> first = 0;
    std::atomic<unsigned> second = 0;
};

inline testing::AssertionResult names(const Diagnostic& found, unsigned line) {
    if (line == 0 || std::ranges::contains(found.locations, line, &Location::line)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "line " << line << " is missing from: " << found.message;
}

// `kernel(mended, lines)` draws exactly this fault at the lines it marks, and nothing once it is mended.
inline Diagnostic expectTwins(const Fault& fault, const std::function<void(bool, Lines&)>& kernel, ASCSIM_SITE) {
    const testing::ScopedTrace trace(site.file, static_cast<int>(site.line), "twins");
    Lines lines;
    const Diagnostics found = launch([&] { kernel(false, lines); }, fault.options);
    EXPECT_TRUE(hasOnly(found, fault.kind, 0, fault.severity));
    EXPECT_NE(lines.first, 0U);
    const Diagnostic diagnostic = found.empty() ? Diagnostic{} : found.front();
    EXPECT_TRUE(names(diagnostic, lines.first));
    EXPECT_TRUE(names(diagnostic, lines.second));
    EXPECT_TRUE(isClean(launch([&] { kernel(true, lines); }, fault.options)));
    return diagnostic;
}

template <class T = float>
std::vector<T> ones(size_t count) {
    return std::vector<T>(count, T(1));
}

}  // namespace ascsim::test
