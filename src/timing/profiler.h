// The observer that estimates how long a launch would take on the device.
#pragma once

#include "machine/core.h"
#include "machine/profile.h"

namespace ascsim {

// Fills `result` when a launch completes. Its timeline keeps the first `sliceLimit` instructions.
std::unique_ptr<LaunchObserver> makeProfiler(const LaunchContext& context, const Soc& soc, size_t sliceLimit,
                                             std::shared_ptr<Profile>& result);

}  // namespace ascsim
