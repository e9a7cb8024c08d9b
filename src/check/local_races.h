// Races between the pipes of one core, on its on-chip memories.
#pragma once

#include "check/regions.h"

namespace ascsim {

class LocalRaces {
public:
    LocalRaces(PipeOrder& order, Regions& regions, RaceReporter& reporter)
        : order_(order), regions_(regions), reporter_(reporter) {}
    // `scalarIsOrdered`: the compiler supplies the scalar unit's flags.
    void start(Core& core, bool scalarIsOrdered);

    [[gnu::always_inline]] void check(const Event& event, const Access& access, Region& region, const Clock& known) {
        const Clock conflicting = conflictingTicks(region, access.writes());
        if (!known.covers(conflicting) || lastScalar_ > known[Pipe::S]) [[unlikely]]
            explain(event, access, region, known);
    }
    void instructionRan() { settled_ = {}; }
    static void record(const Event& event, const Access& access, Region& region, Tick tick) {
        (access.writes() ? region.written : region.read).raise(event.pipe, tick);
        Operand& operand = (access.writes() ? region.writers : region.readers)[indexOf(event.pipe)];
        copyCall(operand.call, event.call);
        operand.role = access.role;
    }

    void scalarAccess(const ScalarEvent& event);
    void finish();

private:
    // The last scalar read or write of each byte of UB.
    struct Mark {
        Tick tick;
        uint32_t site;
    };
    // Bytes that the scalar unit can use without racing, until the next instruction.
    struct Settled {
        uint32_t begin = 0;
        uint32_t end = 0;
        bool forWriting = false;
    };

    // A line whose loads from GM overwrite each other.
    struct Reload {
        Party load;
        Memory memory;
        ByteRange bytes;
        Clock since;
        bool readByScalar = false;
    };

    [[gnu::always_inline]] Clock conflictingTicks(const Region& region, bool writes) const {
        Clock ticks = region.written;
        for (const uint16_t index : region.overlapping) ticks.join(regions_[index].written);
        if (!writes) return ticks;
        ticks.join(region.read);
        for (const uint16_t index : region.overlapping) ticks.join(regions_[index].read);
        return ticks;
    }
    void explain(const Event& event, const Access& access, Region& region, const Clock& before);
    void reportUnordered(const Region& earlier, const Party& later, bool laterReads, const Footprint& footprint,
                         const Clock& known);
    bool deferReload(const Party& earlier, const Party& later, Memory memory, ByteRange bytes);
    std::optional<ByteRange> findMarks(ByteRange run, bool writes, Tick known) const;
    void checkScalarMarks(const Event& event, const Access& access, Tick known);
    void orderScalar(const ScalarEvent& event);
    void markScalar(const ScalarEvent& event);
    Mark* marks(bool writes) const {
        return reinterpret_cast<Mark*>(marks_->data()) + (writes ? capacityOf(Memory::UB) : 0);
    }

    PipeOrder& order_;
    Regions& regions_;
    RaceReporter& reporter_;
    Core* core_ = nullptr;
    bool scalarIsOrdered_ = true;
    std::array<Settled, 2> settled_{};
    Tick lastScalar_ = 0;
    std::optional<Reload> reload_;
    ByteRange marked_;
    std::vector<Site> markSites_;
    std::unique_ptr<GuardedMapping> marks_;
    // The latest mark in each stretch of UB, for reads and for writes, so that long operands skip the settled ones.
    static constexpr uint64_t stretchBytes = 512;
    std::array<std::vector<Tick>, 2> latestMarks_;
};

}  // namespace ascsim
