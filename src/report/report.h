// Everything that a run has found and done.
#pragma once

#include <filesystem>

#include "machine/diagnostic.h"

namespace ascsim {

struct LaunchRecord {
    std::string kernel;
    uint32_t blocks;
};

struct Report {
    std::vector<Diagnostic> diagnostics;
    std::vector<LaunchRecord> launches;
    uint64_t suppressed = 0;

    size_t count(Severity severity) const;
};

std::string toJson(const Report& report);
std::string toText(const Diagnostic& diagnostic, bool colour);
// Empty when there is nothing to sum up.
std::string summaryOf(const Report& report);

}  // namespace ascsim
