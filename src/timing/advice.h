// What to change in a kernel, judged from its profile.
#pragma once

#include "machine/profile.h"
#include "timing/tape.h"

namespace ascsim::timing {

// `lines` are summed over the cores. The most promising advice comes first.
std::vector<Advice> advise(const Profile& profile, std::span<const Line> lines, const Soc& soc, const Call& launch);

}  // namespace ascsim::timing
