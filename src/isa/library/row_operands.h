// What the calls that work row by row share: the softmax family and the normalisations.
#pragma once

#include "isa/library/library_call.h"
#include "isa/simd/row_statistic.h"

namespace ascsim {

// Names an operand of `count` values, unless the view is null.
inline RowStatistic addStatistic(LibraryCall& call, const LocalRef* view, const char* role, Mode mode, Type type,
                                 uint64_t count, uint32_t copies = 1) {
    if (view == nullptr) return {};
    return {call.local(*view, role, mode, Footprint::contiguous(count * copies * bytesOf(type))), type, copies};
}

inline void warnOfBasicBlock(LibraryCall& call, uint64_t rows, uint32_t columns, uint32_t leastColumns = 64) {
    if (Diagnostic* found =
            call.core.warn(Kind::BadParameter, call.call, "isBasicBlock is set for {} rows of {}", rows, columns)) {
        found->fix = fmt::format(
            "set it only for a multiple of 8 rows, whose length is a multiple of 64, at least {} and below 2048",
            leastColumns);
    }
}

}  // namespace ascsim
