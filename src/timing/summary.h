// From a finished replay to a profile.
#pragma once

#include "timing/replay.h"

namespace ascsim::timing {

Profile summarise(Replay& replay, std::span<const std::unique_ptr<Recorder>> recorders, const Soc& soc,
                  const Call& launch);

}  // namespace ascsim::timing
