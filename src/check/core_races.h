// Finds conflicting GM accesses of two cores that nothing orders.
#pragma once

#include <deque>
#include <map>

#include "check/polls.h"
#include "check/trace.h"
#include "machine/global_memory.h"
#include "machine/rendezvous.h"

namespace ascsim {

class CoreRaces {
public:
    CoreRaces(const Grid& grid, const Polls& polls) : grid_(grid), polls_(polls) {}

    void add(Allocation& allocation, Trace trace);

    size_t kept() const { return kept_; }

    // Compares the traces added since the last time with each other and with the earlier ones.
    void analyse(DiagnosticSet& diagnostics);
    // Drops each trace that a later one repeats: whatever races with it from now on races with that one too.
    void forgetRepeats();

    template <class Visit>
    void forEachAllocation(Visit visit) const {
        for (const auto& [number, history] : histories_) visit(*history.allocation, history.traces);
    }

private:
    struct History {
        Allocation* allocation = nullptr;
        std::deque<Trace> traces;  // growing never holds two copies
        size_t analysed = 0;
    };
    class Search;

    const Grid& grid_;
    const Polls& polls_;
    std::map<uint32_t, History> histories_;

    size_t kept_ = 0;
    std::vector<std::pair<Site, Site>> racingLines_;
};

}  // namespace ascsim
