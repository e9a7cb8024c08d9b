// Synchronisation through flags in GM: one core makes a small write, and another reads until it sees it.
#pragma once

#include "check/clock.h"

namespace ascsim {

constexpr uint64_t longestFlag = 64;
// One read may cover the flags of every core.
constexpr uint64_t longestPoll = 4096;

// A core's small writes to an allocation, with what it had done before the last of them.
struct FlagWrites {
    const Allocation* allocation = nullptr;
    ByteRange hull;
    Release release;
};

// Small reads of an allocation, from one line in one round, whose values the scalar unit saw.
struct Poll {
    const Allocation* allocation = nullptr;
    ByteRange hull;
    Site site{};
    uint32_t core = 0;
    SharedClock before;
    // The core's later accesses refer to this clock, which is filled in when the round ends.
    std::shared_ptr<GridClock> after;
};

// A read that succeeds at once looks like any other, so it counts as a poll only if its line was seen to repeat, or
// stands in a loop that has no counter.
bool standsInOpenLoop(Site site);

class Polls {
public:
    void confirm(Site site);
    bool isConfirmed(Site site) const;
    void add(const FlagWrites& writes);
    void add(Poll poll) { pending_.push_back(std::move(poll)); }

    // Gives each poll of the round what the writers of its flags had done.
    void resolve();

private:
    std::vector<Site> confirmed_;
    std::vector<FlagWrites> flags_;
    std::vector<Poll> pending_;
};

}  // namespace ascsim
