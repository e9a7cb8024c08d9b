// Keeps the launches of a run, and as many of their profiles as a bounded report can hold.
#include <algorithm>
#include <utility>

#include "report/report.h"

namespace ascsim {
namespace {

// Past these, only the slowest launch of each kernel keeps its profile.
constexpr size_t launchesInFull = 64;

}  // namespace

void Report::add(LaunchRecord launch) {
    const size_t index = launches.size();
    LaunchRecord& added = launches.emplace_back(std::move(launch));
    if (!added.profile) return;
    const double us = *(added.estimatedUs = added.profile->estimatedUs);
    auto same = std::ranges::find_if(series, [&](const LaunchSeries& one) {
        return launches[one.slowest].kernel == added.kernel && launches[one.slowest].blocks == added.blocks;
    });
    slices += added.profile->timeline.slices.size();
    if (same == series.end()) return series.push_back({index, 1, us});
    ++same->count;
    same->totalUs += us;
    const size_t lesser = us > launches[same->slowest].estimatedUs ? std::exchange(same->slowest, index) : index;
    if (lesser < launchesInFull) return;
    slices -= launches[lesser].profile->timeline.slices.size();
    launches[lesser].profile.reset();
}

size_t Report::sliceAllowance() const {
    constexpr size_t perLaunch = 100'000;
    constexpr size_t perRun = 200'000;
    // A launch always shows its start, so that a kernel that comes late is not left without a picture.
    constexpr size_t least = 1000;
    return std::clamp((perRun - std::min(slices, perRun)) / 2, least, perLaunch);
}

}  // namespace ascsim
