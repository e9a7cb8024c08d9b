// A compiler's command line, sorted into what each step of a build needs.
#pragma once

#include "driver/process.h"

namespace ascsim {

struct BuildRequest {
    // Throws std::invalid_argument for a missing file, an unknown option or another chip.
    static BuildRequest parse(const Command& arguments);

    std::vector<std::filesystem::path> sources;
    std::vector<std::filesystem::path> includeFolders;
    std::filesystem::path output;
    Command preprocessorFlags;  // those that name headers, which only the first pass may see
    Command dependencyFlags;
    Command compilerFlags;
    Command linkerInputs;
    bool compileOnly = false;
    bool staticLibrary = false;
};

}  // namespace ascsim
