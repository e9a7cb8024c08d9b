#include "check/clock.h"

namespace ascsim {
namespace {
using Entry = std::pair<uint32_t, Clock>;
}

const Clock& GridClock::of(uint32_t core) const {
    static const Clock nothing;
    if (core < cores_.size() && cores_[core].first == core) return cores_[core].second;
    const auto entry = std::ranges::lower_bound(cores_, core, {}, &Entry::first);
    return entry != cores_.end() && entry->first == core ? entry->second : nothing;
}

bool GridClock::covers(const GridClock& other) const {
    return std::ranges::all_of(other.cores_, [&](const Entry& entry) { return of(entry.first).covers(entry.second); });
}

bool GridClock::join(uint32_t core, const Clock& clock) {
    if (of(core).covers(clock)) return false;
    auto entry = std::ranges::lower_bound(cores_, core, {}, &Entry::first);
    if (entry == cores_.end() || entry->first != core) entry = cores_.insert(entry, {core, {}});
    entry->second.join(clock);
    return true;
}

bool GridClock::join(const GridClock& other) {
    bool news = false;
    for (const auto& [core, clock] : other.cores_) news |= &other != this && join(core, clock);
    return news;
}

}  // namespace ascsim
