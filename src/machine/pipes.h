// The pipes of a core and the flags between them. Work runs at once unless its pipe is behind a wait.
#pragma once

#include <deque>
#include <functional>

#include "machine/events.h"
#include "machine/scalar_unit.h"

namespace ascsim {

class Pipes {
public:
    Pipes(Core& core, const Observers& observers, ScalarUnit& scalars)
        : core_(core), observers_(observers), scalars_(scalars) {}
    void reset();

    bool blocked(Pipe pipe) const { return (blocked_ >> indexOf(pipe) & 1U) != 0; }
    void defer(Pipe pipe, std::function<void()> work);

    // A flag with a pipe that this kind of core lacks is compiled out on the device.
    [[gnu::always_inline]] void set(PipePair pair, uint32_t id, const Call& call) {
        if (!exists(pair)) return;
        scalars_.settle();
        Flag& state = flag(pair, id);
        if (state.balance > 0) [[unlikely]]
            reportDoubleSet(pair, id, call);
        ++state.balance;
        copyCall(state.setBy, call);
        ++unconsumed_;
        if (blocked_ == 0) [[likely]]
            raise(pair, id);
        else setWhileBlocked(pair, id);
    }
    [[gnu::always_inline]] void wait(PipePair pair, uint32_t id, const Call& call) {
        if (!exists(pair)) return;
        scalars_.settle();
        Flag& state = flag(pair, id);
        --state.balance;
        if (state.raised != 0 && !blocked(pair.to)) [[likely]]
            consume(pair, id);
        else block(pair, id, call);
    }
    void barrier(Pipe pipe, const Call& call);
    // Stalls the scalar unit until the pipe has run everything submitted to it.
    void await(Pipe pipe, const Call& call);
    // An order that the hardware keeps by itself.
    void order(PipePair pair);
    // Stalls M or FIX until the other has handed over these fractals of L0C. Call `resume` when it may have.
    void awaitUnitFlags(Pipe pipe, LaneMask fractals, const Call& call);
    void resume() {
        if (blocked_ != 0) drain();
    }
    // Reports waits that nothing satisfied and flags that nothing consumed.
    void finish();
    const Call& lastSetter(PipePair pair, uint32_t id) { return flag(pair, id).setBy; }

private:
    struct Flag {
        int32_t balance = 0;  // sets less waits, in program order
        uint32_t raised = 0;  // sets that have run and that no wait has consumed
        Call setBy{};
    };
    struct Queued {
        std::function<void()> work;  // empty for a wait
        Pipe from;
        uint32_t id;
        Call call;
        LaneMask fractals = 0;  // of a wait for unit flags
    };

    Flag& flag(PipePair pair, uint32_t id) { return flags_[indexOf(pair.from)][indexOf(pair.to)][id]; }
    void enqueue(Pipe pipe, Queued operation);
    bool exists(PipePair pair) const {
        return (present_ >> indexOf(pair.from) & present_ >> indexOf(pair.to) & 1U) != 0 || borrowsPipes();
    }
    void raise(PipePair pair, uint32_t id) {
        ++flag(pair, id).raised;
        observers_.notify(&CoreObserver::flagSet, pair, id);
    }
    void consume(PipePair pair, uint32_t id) {
        --flag(pair, id).raised;
        --unconsumed_;
        observers_.notify(&CoreObserver::flagWaited, pair, id);
    }
    void setWhileBlocked(PipePair pair, uint32_t id);
    void block(PipePair pair, uint32_t id, const Call& call);
    bool borrowsPipes() const;
    bool satisfied(const Queued& wait, Pipe pipe);
    void drain();
    void reportDoubleSet(PipePair pair, uint32_t id, const Call& call);
    [[noreturn]] void deadlock(const Call* stalled, const Queued* scalarWait = nullptr);

    Core& core_;
    const Observers& observers_;
    ScalarUnit& scalars_;
    uint32_t present_ = 0;  // a bit for each pipe
    uint32_t blocked_ = 0;
    uint32_t unconsumed_ = 0;  // sets that no wait has taken
    bool clean_ = true;
    Flag flags_[pipeCount][pipeCount][flagsPerPair];
    std::deque<Queued> queues_[pipeCount];
};

std::string flagName(PipePair pair);

}  // namespace ascsim
