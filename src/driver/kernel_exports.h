// The code and headers through which callers that never see a kernel's source start it.
#pragma once

#include "driver/build_request.h"
#include "driver/kernel_list.h"

namespace ascsim {

// What goes after a source, as the request asks. Throws std::invalid_argument for an instance of no kernel template.
std::string exportCode(const BuildRequest& request, const std::vector<KernelDefinition>& kernels, bool hasCubeModule);

// Writes aclrtlaunch_<kernel>.h for each launcher in the object.
void writeLauncherHeaders(const std::filesystem::path& object, const std::filesystem::path& folder);

}  // namespace ascsim
