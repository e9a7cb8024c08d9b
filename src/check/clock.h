// Vector clocks. Each pipe numbers its operations 1, 2, 3 and so on.
#pragma once

#include <memory>
#include <vector>

#include "machine/events.h"

namespace ascsim {

using Tick = int32_t;

// For each pipe of one core, the tick up to which its operations are known to have finished.
class Clock {
public:
    Tick operator[](Pipe pipe) const { return ticks_[indexOf(pipe)]; }
    void set(Pipe pipe, Tick tick) { ticks_[indexOf(pipe)] = tick; }

    void join(const Clock& other) {
        for (size_t half = 0; half < 2; ++half) {
            const Half mine = load(half);
            const Half theirs = other.load(half);
            const Half later = mine > theirs ? mine : theirs;
            __builtin_memcpy(ticks_ + 4 * half, &later, sizeof later);
        }
    }
    bool covers(const Clock& other) const {
        using Words = uint64_t __attribute__((vector_size(16)));
        const auto behind = reinterpret_cast<Words>((other.load(0) > load(0)) | (other.load(1) > load(1)));
        return (behind[0] | behind[1]) == 0;
    }

private:
    using Half = Tick __attribute__((vector_size(16)));
    Half load(size_t half) const {
        Half result;
        __builtin_memcpy(&result, ticks_ + 4 * half, sizeof result);
        return result;
    }

    alignas(16) Tick ticks_[8] = {};
};

// What one core knows about the pipes of others.
class GridClock {
public:
    Tick known(uint32_t core, Pipe pipe) const { return of(core)[pipe]; }
    const Clock& of(uint32_t core) const;
    bool covers(const GridClock& other) const;
    // Each returns whether it learnt anything.
    bool join(uint32_t core, const Clock& clock);
    bool join(const GridClock& other);

private:
    std::vector<std::pair<uint32_t, Clock>> cores_;  // sorted
};

// Null knows nothing.
using SharedClock = std::shared_ptr<const GridClock>;

// What a core passes on with a signal.
struct Release {
    SharedClock learnt;
    uint32_t core = 0;
    Clock own;

    bool addTo(GridClock& clock) const {
        const bool news = learnt && clock.join(*learnt);
        return clock.join(core, own) || news;
    }
};

}  // namespace ascsim
