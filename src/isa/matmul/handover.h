// The flags between two pipes that fill and empty a few buffers in turn.
#pragma once

#include <utility>

#include "machine/core.h"

namespace ascsim {

// The second pipe waits for all that the first has been given so far.
inline void fence(Core& core, PipePair pair, const Call& call) {
    const int8_t id = core.queues.peekEvent(pair, call);
    core.pipes.set(pair, id, call);
    core.pipes.wait(pair, id, call);
}

// It lasts for one call of the Matmul object, and leaves no flag set.
class Handover {
public:
    Handover(Core& core, PipePair forward, uint32_t slots, const Call& call)
        : core_(core), forward_(forward), back_{forward.to, forward.from}, flagged_(slots <= 2), call_(call) {}

    // Before the first pipe fills the slot.
    void acquire(uint32_t slot) {
        if (flagged_) awaitRelease(slot);
        else finish();
    }
    void publish() { fence(core_, forward_, call_); }
    // After the second pipe has been given its last work on the slot.
    void release(uint32_t slot) {
        unfenced_ = !flagged_;
        if (!flagged_) return;
        awaitRelease(slot);
        released_[slot] = core_.queues.takeEvent(back_, call_);
        core_.pipes.set(back_, released_[slot], call_);
    }
    void finish() {
        if (std::exchange(unfenced_, false)) fence(core_, back_, call_);
        awaitRelease(0);
        awaitRelease(1);
    }

private:
    void awaitRelease(uint32_t slot) {
        if (released_[slot] < 0) return;
        core_.pipes.wait(back_, released_[slot], call_);
        core_.queues.releaseEvent(back_, std::exchange(released_[slot], -1));
    }

    Core& core_;
    PipePair forward_;
    PipePair back_;
    // More slots would use up the event IDs. They hold whole operands, so they are seldom refilled.
    bool flagged_;
    bool unfenced_ = false;
    int8_t released_[2] = {-1, -1};
    Call call_;
};

}  // namespace ascsim
