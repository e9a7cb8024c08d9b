// Checking the arguments of host tiling functions. As with the vendor's, a bad one is logged and never fatal.
#pragma once

#include "graph/tensor.h"
#include "machine/format.h"

namespace ascsim {

// Returns `holds`.
template <class... Args>
bool checkArgument(bool holds, const char* function, fmt::format_string<Args...> problem, const Args&... args) {
    if (!holds)
        fmt::print(stderr, "ascsim: {}: {}\n", function,
                   fmt::vformat(patternOf(problem), fmt::make_format_args(args...)));
    return holds;
}

inline bool checkFloatSize(uint32_t bytes, const char* function) {
    return checkArgument(bytes == 2 || bytes == 4, function, "the type size is {}, and must be 2 or 4", bytes);
}

inline bool checkRank(const ge::Shape& shape, size_t rank, const char* function) {
    return checkArgument(shape.GetDimNum() == rank, function, "the shape has {} dimensions, and must have {}",
                         shape.GetDimNum(), rank);
}

inline bool checkNotEmpty(const ge::Shape& shape, const char* function) {
    return checkArgument(shape.GetShapeSize() > 0, function, "the shape is empty or not known");
}

// 0 for a shape that is empty or not known.
inline uint32_t elementCount(const ge::Shape& shape) {
    return static_cast<uint32_t>(std::max<int64_t>(shape.GetShapeSize(), 0));
}
inline uint32_t dimOf(const ge::Shape& shape, size_t index) { return static_cast<uint32_t>(shape.GetDim(index)); }
inline uint32_t lastDim(const ge::Shape& shape) { return dimOf(shape, shape.GetDimNum() - 1); }

}  // namespace ascsim
