#include "check/polls.h"

#include "machine/global_memory.h"

namespace ascsim {

void Polls::confirm(Site site) {
    if (!std::ranges::contains(confirmed_, site)) confirmed_.push_back(site);
}

bool Polls::isConfirmed(Site site) const { return std::ranges::contains(confirmed_, site) || standsInOpenLoop(site); }

void Polls::add(const FlagWrites& writes) { flags_.push_back(writes); }

void Polls::resolve() {
    if (pending_.empty()) return;
    // A core's latest entry for an allocation includes its earlier ones.
    const auto owner = [](const FlagWrites& writes) { return std::pair(writes.allocation, writes.release.core); };
    std::ranges::sort(flags_, std::greater(),
                      [&](const FlagWrites& writes) { return std::pair(owner(writes), writes.release.own[Pipe::S]); });
    flags_.erase(std::ranges::unique(flags_, {}, owner).begin(), flags_.end());

    std::vector<std::pair<GridClock*, const Release*>> edges;
    for (const Poll& poll : pending_) {
        const auto writers = std::ranges::equal_range(flags_, poll.allocation, std::greater(), &FlagWrites::allocation);
        if (writers.empty() || !isConfirmed(poll.site)) continue;
        for (const FlagWrites& writes : writers) {
            if (writes.release.core != poll.core && writes.hull.overlaps(poll.hull))
                edges.emplace_back(poll.after.get(), &writes.release);
        }
    }
    // What one core passes on may itself have come from a poll of this round.
    for (bool news = true; news;) {
        news = false;
        for (const Poll& poll : pending_) news |= poll.before && poll.after->join(*poll.before);
        for (const auto& [clock, release] : edges) news |= release->addTo(*clock);
    }
    pending_.clear();
}

}  // namespace ascsim
