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
};

// `source` has its includes inlined and its macros unexpanded.
Rewritten rewriteSource(std::string_view source);

}  // namespace ascsim
