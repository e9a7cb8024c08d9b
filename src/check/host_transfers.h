// Follows unwritten bytes through the host's copies.
#pragma once

#include "machine/global_memory.h"

namespace ascsim {

// Host memory has no allocation.
struct TransferSide {
    Allocation* allocation = nullptr;
    ByteRange range;
};

// Starts following a fresh allocation.
void trackAllocation(Allocation& allocation);

// Reports unwritten bytes that reach the host.
std::vector<Diagnostic> checkHostCopy(const TransferSide& dst, const TransferSide& src, const Call& call);

}  // namespace ascsim
