// Explains a launch in which no core can move.
#pragma once

#include "machine/core.h"

namespace ascsim {

// `resident` cores run at a time; `unstarted` still wait for one of them to finish.
Diagnostic describeDeadlock(const Grid& grid, std::span<const Core* const> stuck, uint32_t unstarted, uint32_t resident,
                            const Soc& soc);

}  // namespace ascsim
