// How the runtime recognises, in a program's symbols, what the driver and the headers put there.
#pragma once

#include <string_view>

namespace ascsim {

// Ends every symbol of the copy of a file that was compiled for cube cores.
constexpr std::string_view cubeModuleSuffix = ".cube";
// The ABI tag of __BLOCK_LOCAL__.
constexpr std::string_view blockLocalTag = "ascsim_block_local";

}  // namespace ascsim
