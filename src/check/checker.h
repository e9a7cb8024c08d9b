// The observer that finds races, stale caches and uninitialised data.
#pragma once

#include "machine/core.h"

namespace ascsim {

std::unique_ptr<LaunchObserver> makeChecker(const LaunchContext& context);

}  // namespace ascsim
