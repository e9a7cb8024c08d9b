// What one line of one core did to an allocation: a loop of like accesses is one record.
#pragma once

#include "check/clock.h"
#include "check/scattered_set.h"

namespace ascsim {

enum class TraceKind : uint8_t {
    Read,
    Write,
    Atomic,
    // What the scalar cache adds to a GetValue or SetValue:
    CachedRead,    // served from a line that was fetched before the core last synchronised
    DelayedWrite,  // still in the cache after the core signalled
    WriteBack,     // of the whole line
};

constexpr bool isRead(TraceKind kind) { return kind == TraceKind::Read || kind == TraceKind::CachedRead; }
constexpr bool isCacheEffect(TraceKind kind) { return kind >= TraceKind::CachedRead; }

struct Trace {
    // Access number i is `piece`, moved by i * step, at tick firstTick + i * tickStep.
    Footprint piece;
    int64_t step = 0;
    uint32_t count = 1;
    Tick firstTick = 0;
    Tick tickStep = 0;
    uint32_t core = 0;
    Call call{};
    Pipe pipe{};
    TraceKind kind{};
    bool mayBePoll = false;
    // Equal, and not 0, for cores that all do the whole job: they touch the same places and store the same values.
    uint32_t job = 0;
    SharedClock clock;
    // Replaces the pieces. All of it counts as having happened at the first tick.
    std::shared_ptr<ScatteredSet> scattered;

    Tick lastTick() const { return firstTick + static_cast<Tick>(count - 1) * tickStep; }
    ByteRange hull() const { return scattered ? scattered->hull() : footprintFrom(0).hull(); }

    bool extend(const Footprint& next, Tick tick) {
        if (next.run != piece.run || next.runs != piece.runs || next.runStride != piece.runStride || next.rows != 1 ||
            piece.rows != 1)
            return false;
        if (count == 1) {
            step = static_cast<int64_t>(next.start - piece.start);
            tickStep = tick - firstTick;
        } else if (next.start != piece.start + count * step || tick != lastTick() + tickStep || count == INT32_MAX) {
            return false;
        }
        ++count;
        return true;
    }

    // The first access that is later than the tick, or `count`.
    uint32_t firstAfter(Tick tick) const {
        if (tick < firstTick) return 0;
        return tick >= lastTick() ? count : (tick - firstTick) / tickStep + 1;
    }
    Footprint footprintFrom(uint32_t first) const;

    // Bytes that accesses `first` onwards share with a footprint, or with those of another trace.
    std::optional<ByteRange> common(uint32_t first, const Footprint& other) const;
    std::optional<ByteRange> common(uint32_t first, const Trace& other, uint32_t otherFirst) const;
};

}  // namespace ascsim
