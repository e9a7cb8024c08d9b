// Building the headers and the library through which programs call operators.
#pragma once

#include "operators/operator.h"

namespace ascsim {

// Replaces op_api under `vendorFolder`. The library loads the operators from their directories when they are called.
void buildPackage(const std::vector<std::filesystem::path>& directories, const LoadOptions& options,
                  const std::filesystem::path& vendorFolder);

}  // namespace ascsim
