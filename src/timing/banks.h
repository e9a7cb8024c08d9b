// What a vector instruction loses because its operands meet in the banks of UB.
#pragma once

#include "machine/events.h"

namespace ascsim::timing {

// The cycles that the instruction's repeats take, which are at least those of its cost.
uint64_t cyclesWithConflicts(const Event& event);

}  // namespace ascsim::timing
