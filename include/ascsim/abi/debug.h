// Printing and assertions inside a kernel.
#pragma once

#include "ascsim/abi/copy.h"

namespace ascsim {

void dumpTensor(const CopyEnd& tensor, Type type, uint32_t label, uint32_t count, const uint32_t* dims, uint32_t rank,
                const Call& call);

// Stops the launch, or the program when no kernel is running.
[[noreturn]] void failAssertion(const char* text, const Call& call);

}  // namespace ascsim
