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
    bool plainCpp = false;  // host code, which sees none of Ascend C's keywords and macros
    // What relative file names count from. A build that has none is the same from every folder.
    std::filesystem::path sourceRoot = std::filesystem::current_path();
    // The folder for aclrtlaunch_<kernel>.h. Each kernel gets a launcher if there is one.
    std::filesystem::path launcherHeaders;
    // Whether the module lists its kernels as ExportedKernel, and which instances of kernel templates it adds.
    bool exportKernels = false;
    std::vector<std::string> exportedInstances;
};

}  // namespace ascsim
