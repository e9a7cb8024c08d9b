// Following #include lines through a project without preprocessing it.
#pragma once

#include <map>
#include <set>

#include "driver/process.h"

namespace ascsim {

struct Reached {
    std::set<std::filesystem::path> files;
    std::set<std::string> missing;  // the quoted names that lead nowhere
};

// Searches the folders of the -I options among the flags. Conditions are ignored.
Reached followIncludes(const std::vector<std::filesystem::path>& sources, const Command& flags);

// By the operator's folder name. An operator nearer the top of the tree hides its namesakes.
std::map<std::string, std::filesystem::path> kernelFoldersUnder(const std::filesystem::path& root);

// A library installs its operators' kernel folders side by side, and kernels include one another's files as they lie
// there. Returns the -I options that let the kernel find them in the source tree.
Command siblingKernelFlags(const std::filesystem::path& kernel, const Command& flags,
                           const std::filesystem::path& root);

}  // namespace ascsim
