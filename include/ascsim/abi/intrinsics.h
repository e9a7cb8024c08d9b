// What only the pointer-level calls need.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

// How many elements the last GatherMask kept.
int64_t lastKeptCount();
// The mask as a number of elements, or -1 outside counter mode.
int64_t maskCount();
[[noreturn]] void failUnsupported(const char* what, const Call& call);

}  // namespace ascsim
