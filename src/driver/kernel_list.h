// The kernels that a source defines, whichever macros and conditions went into them.
#pragma once

#include <string>
#include <vector>

namespace ascsim {

struct KernelDefinition {
    std::string scope;  // such as "outer::inner::"
    std::string name;
    std::vector<std::string> parameters;  // their names
    bool isTemplate = false;
    std::string lineMarker;  // makes the text after it count as the kernel's first line
};

// Turns the rewriter's output into text that, fully preprocessed, is what listKernels reads.
std::string markKernelsForListing(std::string_view rewritten);
std::vector<KernelDefinition> listKernels(std::string_view preprocessed);

}  // namespace ascsim
