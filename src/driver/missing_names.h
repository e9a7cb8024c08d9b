// Explains a compiler's complaint about a documented name that is not there. Declaring such names just to refuse them
// would get in the way of users' own classes and functions.
#pragma once

#include <string>
#include <string_view>

namespace ascsim {

// A line for each such name that the compiler's messages call undeclared.
std::string explainMissingNames(std::string_view messages);

}  // namespace ascsim
