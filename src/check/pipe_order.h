// Happens-before between the pipes of one core.
#pragma once

#include <deque>

#include "check/clock.h"

namespace ascsim {

class PipeOrder {
public:
    // Everything so far has finished, as it has between two blocks.
    void drain() {
        ++last_[indexOf(Pipe::S)];
        known_[indexOf(Pipe::S)].join(lastTicks());
        std::ranges::copy(last_, published_);
    }
    void reset() {
        for (auto& waiting : issuedAt_) waiting.clear();
        replayed_.reset();
        drain();
    }

    // What has finished before the pipe's next operation starts. Nothing is issued until the scalar unit's waits end.
    [[gnu::always_inline]] const Clock& before(Pipe pipe) {
        Clock& known = known_[indexOf(pipe)];
        if (replayed_) [[unlikely]] {
            known.join(*replayed_);
            replayed_.reset();
        } else {
            known.join(known_[indexOf(Pipe::S)]);
        }
        return known;
    }
    const Clock& known(Pipe pipe) const { return known_[indexOf(pipe)]; }
    Tick advance(Pipe pipe) { return ++last_[indexOf(pipe)]; }
    Tick last(Pipe pipe) const { return last_[indexOf(pipe)]; }
    // The last tick, for another pipe or core to learn.
    Tick publish(Pipe pipe) { return published_[indexOf(pipe)] = last(pipe); }
    Clock lastTicks() const {
        Clock ticks;
        for (size_t pipe = 0; pipe < pipeCount; ++pipe) ticks.raise(static_cast<Pipe>(pipe), last_[pipe]);
        return ticks;
    }
    bool nearTickLimit() const { return std::ranges::max(last_) > INT32_MAX / 4; }
    // Scalar accesses are in order, so all those between two of the unit's signals share a tick.
    Tick scalarTick() const { return last(Pipe::S) + 1; }

    // What has finished once the pipe's work so far has.
    [[gnu::always_inline]] Clock after(Pipe pipe) {
        Clock clock = before(pipe);
        clock.raise(pipe, pipe == Pipe::S ? advance(pipe) : publish(pipe));
        return clock;
    }
    void learn(Pipe pipe, const Clock& clock) { known_[indexOf(pipe)].join(clock); }
    // As if a flag from `first` had just been set and waited for on `second`.
    void order(Pipe first, Pipe second) {
        Clock clock = known(first);
        clock.raise(first, first == Pipe::S ? advance(first) : publish(first));
        learn(second, clock);
    }
    void orderWithin(Pipe pipe) { known_[indexOf(pipe)].raise(pipe, last(pipe)); }

    void set(PipePair pair, uint32_t id) { flag(pair, id) = after(pair.from); }
    void wait(PipePair pair, uint32_t id) {
        before(pair.to);
        learn(pair.to, flag(pair, id));
    }
    void barrier(Pipe pipe) {
        if (pipe == Pipe::All) return drain();
        before(pipe);
        orderWithin(pipe);
    }

    // An operation behind a blocked pipe follows only what the scalar unit knew when it was issued.
    void queued(Pipe pipe) { issuedAt_[indexOf(pipe)].push_back(known(Pipe::S)); }
    void dequeued(Pipe pipe) {
        replayed_ = issuedAt_[indexOf(pipe)].front();
        issuedAt_[indexOf(pipe)].pop_front();
    }

    // Whether the scalar unit has waited for all the work of the other pipes.
    bool scalarIsLast() const {
        for (size_t pipe = 1; pipe < pipeCount; ++pipe) {
            if (known(Pipe::S)[static_cast<Pipe>(pipe)] < last_[pipe]) return false;
        }
        return true;
    }
    // What every pipe of a core of this kind knows.
    Clock knownToAll(CoreKind kind, bool withScalar) const {
        Clock least;
        for (size_t of = 0; of < pipeCount; ++of) {
            const auto subject = static_cast<Pipe>(of);
            Tick tick = withScalar ? known(Pipe::S)[subject] : last_[of];
            for (size_t pipe = 1; pipe < pipeCount; ++pipe) {
                if (hasPipe(kind, static_cast<Pipe>(pipe))) tick = std::min(tick, known_[pipe][subject]);
            }
            least.raise(subject, std::max(tick, known(Pipe::S)[subject]));
        }
        return least;
    }
    // Equal for two clocks that no later operation can tell apart: others learn all of a pipe's unpublished ticks at
    // once.
    Clock blurred(const Clock& ticks, const Clock& finished) const {
        Clock result;
        for (size_t index = 1; index < pipeCount; ++index) {
            const auto pipe = static_cast<Pipe>(index);
            const Tick tick = ticks[pipe];
            const Tick own = known(pipe)[pipe];
            if (tick > finished[pipe])
                result.raise(pipe, tick <= published_[index] ? tick : tick <= own ? own : last(pipe));
        }
        return result;
    }

private:
    Clock& flag(PipePair pair, uint32_t id) { return flags_[indexOf(pair.from)][indexOf(pair.to)][id]; }

    Clock known_[pipeCount];
    Tick last_[pipeCount] = {};
    Tick published_[pipeCount] = {};
    std::optional<Clock> replayed_;
    Clock flags_[pipeCount][pipeCount][flagsPerPair];
    std::deque<Clock> issuedAt_[pipeCount];
};

}  // namespace ascsim
