// Turns Ascend C into C++. No line moves, so diagnostics still point at the user's source.
#pragma once

#include <string>
#include <string_view>

namespace ascsim {

struct Rewritten {
    std::string text;
    // The source has kernels and tests for the kind of core, so it must be compiled once for each kind.
    bool needsCubeModule = false;
    // What the source names. Only its object can show whether it really uses the cube unit.
    bool namesCubeCall = false;
    bool namesUb = false;
    // A kernel's declaration depends on an #if that is still in the source.
    bool hasUndecidedKernel = false;
};

// `source` has its includes inlined and its macros unexpanded. `workspaceFromEnd` is 1 if every kernel's last parameter
// is a workspace that begins with the system's part, 2 if the one before it is, and 0 if none is.
// `written` is the user's files with every branch of their conditionals, if `source` may have lost some.
Rewritten rewriteSource(std::string_view source, size_t workspaceFromEnd = 0, std::string_view written = {});

}  // namespace ascsim
