// Property tests. RapidCheck is slow to compile, so only property.cpp includes it.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>

namespace ascsim::test {

// Tries `cases` random cases on each SIMD target, and shrinks the first that fails.
void forAll(int cases, const std::function<testing::AssertionResult()>& property);

// Only inside a property, and not inside its kernel. Both ends are included; a failure shrinks towards `low`.
uint32_t draw(uint32_t low, uint32_t high);
inline bool drawFlag() { return draw(0, 1) != 0; }
inline uint32_t drawSeed() { return draw(0, UINT32_MAX); }
inline uint64_t drawWord() {
    const uint64_t high = drawSeed();
    return high << 32 | drawSeed();
}
// Mostly up to `usual`, and now and then up to `high`.
inline uint32_t drawMostly(uint32_t low, uint32_t usual, uint32_t high) {
    return draw(low, draw(0, 7) == 7 ? high : usual);
}
template <class T>
T drawFrom(std::initializer_list<T> choices) {
    return choices.begin()[draw(0, choices.size() - 1)];
}

// Leaves a property with the failure of one of its steps.
#define REQUIRE(...) \
    if (testing::AssertionResult step = (__VA_ARGS__); !step) return step << "\nin " #__VA_ARGS__

}  // namespace ascsim::test
