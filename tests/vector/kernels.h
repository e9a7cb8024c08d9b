// What the tests of single vector instructions share.
#pragma once

#include <numeric>

#include "support/harness.h"

namespace ascsim::test {

using Kernel = std::function<void(Ub&)>;

inline void onEveryTarget(const Kernel& kernel, Site site = Site::here()) {
    forEachTarget([&] {
        runClean(
            [&] {
                Ub ub;
                kernel(ub);
            },
            {}, site);
    });
}

inline testing::AssertionResult draws(Kind kind, const Kernel& kernel, Severity severity = Severity::Error) {
    return hasOnly(launch([&] {
                       Ub ub;
                       kernel(ub);
                   }),
                   kind, 0, severity);
}

template <class T>
std::vector<T> counting(size_t count, int first = 0) {
    std::vector<T> values(count);
    for (size_t i = 0; i < count; ++i) values[i] = static_cast<T>(first + static_cast<int64_t>(i));
    return values;
}

// Where a lane of a strided operand lies, in elements.
template <class T>
size_t placeOf(size_t repeat, size_t lane, size_t blockStride, size_t repeatStride) {
    constexpr size_t perBlock = blockBytes / sizeof(T);
    return (repeat * repeatStride + lane / perBlock * blockStride) * perBlock + lane % perBlock;
}

inline bool bitAt(const std::vector<uint8_t>& bits, size_t index) { return (bits[index / 8] >> index % 8 & 1) != 0; }

}  // namespace ascsim::test
