// One core's accesses to GM: checked against each other at once, and kept for comparing with other cores.
#pragma once

#include <utility>

#include "check/polls.h"
#include "check/race_report.h"
#include "check/trace.h"

namespace ascsim {

// What a core hands over for the checks between cores.
struct CoreHistory {
    std::vector<std::pair<Allocation*, Trace>> traces;
    std::vector<FlagWrites> flags;
    std::vector<Poll> polls;
    std::vector<Site> repeatedReads;
};

class GlobalLog {
public:
    GlobalLog(PipeOrder& order, RaceReporter& reporter) : order_(order), reporter_(reporter) {}
    void start(Core& core, bool scalarIsOrdered);

    void access(const Event& event, const Access& access, const Clock& known, Tick tick);
    void scalarAccess(const ScalarEvent& event) {
        const Shortcut& shortcut = shortcuts_[event.site.line % shortcuts_.size()];
        if (shortcut.allocation == event.allocation && shortcut.site == event.site && shortcut.write == event.write &&
            shortcut.tick == order_.scalarTick() && event.range.size() <= sizeof(uint64_t) &&
            shortcut.set->fits(event.range)) {
            shortcut.set->add(event.range);
        } else {
            logScalar(event);
        }
    }
    // `epoch` names the clock under which the line was fetched.
    void cacheEffect(Allocation& allocation, TraceKind kind, ByteRange range, Site site, uint32_t epoch);
    void flagWritten(Allocation& allocation, ByteRange range, Pipe pipe);
    // The scalar unit read on-chip memory, perhaps to see what a small copy has just fetched.
    void scalarLooked() {
        if (smallLoad_.allocation != nullptr) [[unlikely]]
            pollByCopy();
    }
    void repeatsRead(Site site);

    Release release(Pipe after);
    void acquire(const SharedClock& clock);
    // Changes whenever the core may have learnt something from another.
    uint32_t epoch() const { return epochs_.size() - 1; }
    // The latest epoch in which it certainly did.
    uint32_t lastSynchronised() const { return lastSynchronised_; }
    bool mayHaveSeenWrites(Allocation& allocation);

    size_t newTraces() const { return newTraces_; }
    // Whether the core has signalled through GM since it was last asked.
    bool takeSignalled() { return std::exchange(signalled_, false); }
    void handOverSignals(CoreHistory& history);
    void handOverTraces(CoreHistory& history, bool last);

private:
    struct Entry {
        Trace trace;
        const char* role;
        // Over this entry and all before it, once it can no longer grow.
        Tick latestSoFar = 0;
    };
    // The traces of one pipe in one direction, in the order in which they began.
    struct alignas(64) Lane {
        std::vector<Entry> entries;
        uint32_t closed = 0;  // those before this index cannot grow
        uint32_t handed = 0;
        ByteRange hull;
        Tick latest = 0;
    };
    // The scalar accesses of one line.
    struct ScalarLine {
        Site site;
        TraceKind kind;
        uint32_t epoch = 0;
        uint32_t shortTraces = 0;
        ScatteredSet* scattered = nullptr;
    };
    struct Log {
        Allocation* allocation = nullptr;
        uint16_t usedLanes[2] = {};
        bool written = false;
        bool flagsChanged = false;
        // Of the first bytes that the core copied out, if they went to the start of the allocation.
        size_t outputHash = 0;
        std::vector<ScalarLine> scalarLines;
        std::vector<std::pair<Site, size_t>> polls;  // indices into `polls_`
        FlagWrites flags;
        Lane lanes[pipeCount][2];
    };
    // A line whose accesses go to a scattered set and need nothing else, until the core does something other than them.
    struct Shortcut {
        const Allocation* allocation = nullptr;
        Site site{};
        ScatteredSet* set = nullptr;
        Tick tick = 0;
        bool write = false;
    };
    struct SmallLoad {
        Allocation* allocation = nullptr;
        ByteRange range;
        Site site{};
    };

    Log& logOf(Allocation& allocation) {
        for (size_t i = 0; i < allocations_.size(); ++i) {
            if (allocations_[i] == &allocation) return *logs_[i];
        }
        return addLog(allocation);
    }
    void logScalar(const ScalarEvent& event);
    void dropShortcuts() {
        if (std::exchange(hasShortcuts_, false)) shortcuts_ = {};
    }
    Log& addLog(Allocation& allocation);
    size_t hashOfSource(const Event& copy) const;
    uint32_t hashOfJob() const;
    void checkAgainst(Log& log, const Party& later, TraceKind kind, const Footprint& footprint, ByteRange hull,
                      const Clock& known);
    void reportUnordered(const Log& log, const Lane& lane, const Party& later, TraceKind kind,
                         const Footprint& footprint, ByteRange hull, Tick known);
    // Returns the new trace, or null if an earlier one grew.
    Trace* append(Log& log, const Operand& operand, Pipe pipe, TraceKind kind, const Footprint& footprint,
                  ByteRange hull, Tick tick, uint32_t epoch);
    Lane& touchLane(Log& log, Pipe pipe, TraceKind kind, ByteRange hull, Tick tick);
    Trace& addTrace(Lane& lane, const Operand& operand, Pipe pipe, TraceKind kind, const Footprint& footprint,
                    Tick tick, uint32_t epoch);
    // Returns the scattered set that took the access, if one did.
    ScatteredSet* appendScalar(Log& log, const Call& call, TraceKind kind, ByteRange range, uint32_t elementBytes,
                               uint32_t epoch);
    static void close(Lane& lane, size_t upTo);
    void endScatteredSets();
    void poll(Log& log, ByteRange range, Site site);
    [[gnu::noinline]] void startPoll(Log& log, ByteRange range, Site site);
    void pollByCopy();

    PipeOrder& order_;
    RaceReporter& reporter_;
    Core* core_ = nullptr;
    bool scalarIsOrdered_ = true;
    std::vector<std::unique_ptr<Log>> logs_;
    std::vector<const Allocation*> allocations_;  // of the logs in use, which come first
    size_t newTraces_ = 0;
    std::vector<SharedClock> epochs_;
    uint32_t lastSynchronised_ = 0;
    bool signalled_ = false;
    bool hasShortcuts_ = false;
    SmallLoad smallLoad_;
    std::array<Shortcut, 8> shortcuts_;
    std::vector<Poll> polls_;
    std::vector<Site> pollSites_;
    std::vector<Site> repeatedReads_;
};

}  // namespace ascsim
