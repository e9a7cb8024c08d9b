// What the tests of copies and tensor transforms share.
#pragma once

#include "support/harness.h"
#include "tiling/tiling_api.h"

namespace ascsim::test {

// 1, 2, 3 and so on, so that a misplaced element shows and 0 can stand for padding.
template <class T>
std::vector<T> counting(size_t count) {
    std::vector<T> values(count);
    for (size_t i = 0; i < count; ++i) values[i] = static_cast<T>(static_cast<int32_t>(i % 2039 + 1));
    return values;
}

// Orders everything before it with everything after it, raw pointers included.
inline void drain() { AscendC::PipeBarrier<PIPE_ALL>(); }

template <class T>
std::vector<T> filled(size_t count, double value) {
    return std::vector<T>(count, static_cast<T>(value));
}

using Temp = AscendC::LocalTensor<uint8_t>;

// Runs a kernel on every target with exactly `minimum` bytes of temporary space, then once with a block less.
inline void withLeastTemp(uint32_t minimum, const std::function<void(Ub&, const Temp&)>& kernel) {
    const auto with = [&](uint32_t bytes) {
        return launch([&] {
            Ub ub;
            Temp temp = ub.tensor<uint8_t>(bytes + blockBytes);
            temp.SetSize(bytes);
            kernel(ub, temp);
        });
    };
    forEachTarget([&] { EXPECT_TRUE(isClean(with(minimum))); });
    if (minimum != 0) EXPECT_TRUE(hasOnly(with(minimum - blockBytes), Kind::TempTooSmall));
}

inline testing::AssertionResult reports(Kind kind, const std::function<void(Ub&)>& kernel) {
    return hasOnly(launch([&] {
                       Ub ub;
                       kernel(ub);
                   }),
                   kind);
}

// The values of a tensor, once the calls before have finished.
template <class T>
std::vector<double> valuesOf(const AscendC::LocalTensor<T>& tensor) {
    drain();
    return asDoubles(Ub::read(tensor));
}

// For a host function whose last two parameters are maxValue and minValue.
template <class Function, class... Arguments>
uint32_t leastTemp(Function function, const Arguments&... arguments) {
    uint32_t most = 0;
    uint32_t least = 0;
    function(arguments..., most, least);
    return least;
}

inline const platform_ascendc::PlatformAscendC platform(nullptr);

}  // namespace ascsim::test
