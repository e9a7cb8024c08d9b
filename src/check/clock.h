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
    Tick operator[](Pipe pipe) const { return reinterpret_cast<const Tick*>(halves_)[indexOf(pipe)]; }
    // By whole vectors, since loading one just after storing a lane stalls the CPU.
    void raise(Pipe pipe, Tick tick) {
        for (size_t half = 0; half < 2; ++half) keepLater(half, laneMasks[indexOf(pipe)][half] & tick);
    }

    void join(const Clock& other) {
        for (size_t half = 0; half < 2; ++half) keepLater(half, other.halves_[half]);
    }
    bool covers(const Clock& other) const {
        using Words = uint64_t __attribute__((vector_size(16)));
        const auto behind = reinterpret_cast<Words>((other.halves_[0] > halves_[0]) | (other.halves_[1] > halves_[1]));
        return (behind[0] | behind[1]) == 0;
    }
    bool operator==(const Clock& other) const { return covers(other) && other.covers(*this); }

private:
    using Half = Tick __attribute__((vector_size(16)));
    static constexpr Half laneMasks[8][2] = {{{-1, 0, 0, 0}, {}}, {{0, -1, 0, 0}, {}}, {{0, 0, -1, 0}, {}},
                                             {{0, 0, 0, -1}, {}}, {{}, {-1, 0, 0, 0}}, {{}, {0, -1, 0, 0}},
                                             {{}, {0, 0, -1, 0}}, {{}, {0, 0, 0, -1}}};

    void keepLater(size_t half, Half other) { halves_[half] = halves_[half] > other ? halves_[half] : other; }

    Half halves_[2] = {};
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
