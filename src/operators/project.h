// The files and options of an operator directory, from its layout and its CMake files.
#pragma once

#include <map>

#include "driver/process.h"

namespace ascsim {

struct Project {
    using Path = std::filesystem::path;

    // Throws OperatorError.
    static Project read(const Path& directory);

    // `hint` is the file's name without its extension, if the definition gives one.
    Path kernelFile(const std::string& operatorName, const std::string& hint) const;
    Command kernelFlags(const std::string& operatorName, const Path& kernel) const;

    Path directory;
    Path kernelFolder;
    Path root;  // of the tree that the operator is part of
    std::vector<Path> hostSources;
    // aclnn functions that the project writes itself, and the headers that declare them.
    std::vector<Path> apiSources;
    std::vector<Path> apiHeaders;
    Command hostFlags;
    // By operator name, or under "ALL".
    std::map<std::string, Command> kernelOptions;
    std::map<std::string, Path> kernelFiles;
    Command sharedIncludes;
};

// Lower case and without underscores: AddV2 and add_v2 are the same.
std::string foldName(std::string_view name);

}  // namespace ascsim
