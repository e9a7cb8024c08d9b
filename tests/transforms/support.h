// What the tests of copies and tensor transforms share.
#pragma once

#include <numeric>

#include "support/harness.h"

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

}  // namespace ascsim::test
