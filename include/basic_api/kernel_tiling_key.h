// Tiling keys, and the registration of a tiling struct.
#pragma once

#include "ascsim/abi/system.h"

// A build for one key defines this as a macro. Any other follows ICPU_SET_TILING_KEY.
#ifndef TILING_KEY_VAR
[[maybe_unused]] static const uint64_t& TILING_KEY_VAR = ascsim::tilingKey;
#endif

#ifndef TILING_KEY_IS
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#endif
#ifndef TILING_KEY_LIST
#define TILING_KEY_LIST(first, second) (TILING_KEY_IS(first) || TILING_KEY_IS(second))
#endif

#ifndef REGISTER_TILING_DEFAULT
#define REGISTER_TILING_DEFAULT(Struct) using AscsimRegisteredTiling [[maybe_unused]] = Struct;
#endif
// These two tell the host how much room to leave for tiling data, and change nothing in the kernel.
#ifndef REGISTER_TILING_FOR_TILINGKEY
#define REGISTER_TILING_FOR_TILINGKEY(condition, Struct) static_assert(sizeof(Struct) != 0);
#endif
#ifndef REGISTER_NONE_TILING
#define REGISTER_NONE_TILING
#endif
