// The host compiler, and where ascsim's own headers and library are.
#pragma once

#include "driver/process.h"

namespace ascsim {

// The folder above bin/ and lib/, found from the running code, so that an installation can be moved.
std::filesystem::path installRoot();

struct Toolchain {
    // ASCSIM_CXX, else the newest clang, else g++. Throws std::runtime_error saying what to install.
    static Toolchain find();

    // What makes the compiler accept Ascend C and round as the device does. The user's flags come after these.
    Command languageFlags() const;
    // These make the preprocessor inline includes but keep macros, and the compiler read what it wrote.
    // Deciding the conditionals loses `#pragma pop_macro`, so clang does it only when asked. g++ always does.
    Command inlineIncludesFlags(bool decideConditionals) const;
    Command readInlinedFlags() const;
    static Command linkFlags();

    std::filesystem::path compiler;
    bool isClang = false;
};

}  // namespace ascsim
