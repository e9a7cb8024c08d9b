// Everything that a run has found and done.
#pragma once

#include <filesystem>

#include "machine/profile.h"

namespace ascsim {

struct LaunchRecord {
    std::string kernel;
    uint32_t blocks;
    std::shared_ptr<const Profile> profile{};
    std::optional<double> estimatedUs{};  // outlasts the profile
};

// The profiled launches of one kernel on one number of blocks.
struct LaunchSeries {
    size_t slowest;  // an index into Report::launches
    uint64_t count;
    double totalUs;
};

struct Report {
    std::vector<Diagnostic> diagnostics;
    std::vector<LaunchRecord> launches;
    std::vector<LaunchSeries> series;
    uint64_t suppressed = 0;
    size_t slices = 0;  // in all the timelines

    void add(LaunchRecord launch);
    // How many slices the next launch's timeline may keep.
    size_t sliceAllowance() const;
    size_t count(Severity severity) const;
};

// The form for the page is compact, has the timelines, and has only the launches that kept their profiles.
std::string toJson(const Report& report, bool forPage = false);
std::string toTrace(const Report& report);
// For a launch that has its profile.
std::string toText(const LaunchRecord& launch);
std::string estimatesOf(const Report& report);
std::string toText(const Diagnostic& diagnostic, bool colour);
// Empty when there is nothing to sum up.
std::string summaryOf(const Report& report);

}  // namespace ascsim
