// A straight-line program for one vector core, which both the checker and the oracle can judge.
#pragma once

#include <set>
#include <vector>

#include "machine/events.h"

namespace ascsim::test {

struct Touch {
    int allocation;  // -1 for UB
    Footprint footprint;
    bool writes;
};

struct Step {
    enum class Kind : uint8_t { Work, Set, Wait, Barrier };

    Kind kind;
    Pipe pipe;        // the one that runs the step
    PipePair pair{};  // of a flag
    uint32_t id = 0;
    std::vector<Touch> touches{};
};

struct Program {
    std::vector<Step> steps;
    std::vector<uint64_t> allocationBytes;

    // The wait that consumes a set.
    size_t partnerOf(size_t set) const;
};

// Pairs of step numbers, the lower first.
using Pairs = std::set<std::pair<size_t, size_t>>;

// Compares every byte of every pair of steps.
Pairs conflictingPairs(const Program& program);
// Those that no path of an explicit happens-before graph orders.
Pairs racingPairs(const Program& program, const Pairs& conflicts);

// Runs the program on the machine, with automatic synchronisation off. Empty if it deadlocks.
std::optional<Pairs> reportedPairs(const Program& program);

}  // namespace ascsim::test
