// Reading the user's source at run time.
#pragma once

#include <fstream>
#include <string>

namespace ascsim {

// A relative name counts from the folder in which it was compiled, where that is known.
std::ifstream openSource(const std::string& name);

}  // namespace ascsim
