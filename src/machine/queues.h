// TQue: buffers that pass between two pipes, with the flags that each step sets and waits for.
#pragma once

#include <boost/container/small_vector.hpp>
#include <vector>

#include "ascsim/abi/buffers.h"
#include "machine/events.h"

namespace ascsim {

class Queues {
public:
    explicit Queues(Core& core) : core_(core) {}
    void reset();
    // Consumes the flags of freed buffers and forgets every queue, as TPipe does when it is reset or destroyed.
    void close(const Call& call);

    QueueId create(const QueueSpec& spec);
    void addBuffer(QueueId id, const LocalRef& view, const Call& call);
    LocalRef alloc(QueueId id, const Call& call);
    void free(QueueId id, const LocalRef& tensor, const Call& call);
    bool push(QueueId id, const LocalRef& tensor, const PipePair* handOver, const Call& call);
    LocalRef pop(QueueId id, const Call& call);
    void freeEvents(QueueId id, const Call& call);
    size_t count() const { return queues_.size() - 1; }
    QueueStatus status(QueueId id, const Call& call);

    void checkLease(const LocalRef& view, const char* role, const Call& call) {
        if (view.buffer != 0 && view.buffer < slots_.size() && slots_[view.buffer].view.lease != view.lease) {
            reportStaleLease(view, role, call);
        }
    }

    int8_t peekEvent(PipePair pair, const Call& call) {
        if (takenEvents(pair) == UINT8_MAX) failNoEvent(pair, call);
        return static_cast<int8_t>(__builtin_ctz(~takenEvents(pair)));
    }
    int8_t takeEvent(PipePair pair, const Call& call) {
        const int8_t id = peekEvent(pair, call);
        takenEvents(pair) |= 1U << id;
        return id;
    }
    void releaseEvent(PipePair pair, uint32_t id) { takenEvents(pair) &= ~(1U << id); }

private:
    enum class State : uint8_t { Free, Held, Queued };
    struct Slot {
        LocalRef view;
        QueueId queue = 0;
        State state = State::Free;
        int8_t event = -1;  // the flag that the next step waits for
        PipePair eventPair{};
        Call lastStep{};
        Call freedBy{};
    };
    struct Queue {
        QueueSpec spec{};
        uint32_t cursor = 0;
        boost::container::small_vector<uint16_t, 4> slots;
        boost::container::small_vector<uint16_t, 4> waiting;
    };

    uint8_t& takenEvents(PipePair pair) { return takenEvents_[indexOf(pair.from)][indexOf(pair.to)]; }
    Queue& queue(QueueId id, const Call& call);
    Slot* heldSlot(QueueId id, const LocalRef& tensor, const Call& call);
    [[gnu::cold]] Slot* reportNotHeld(const LocalRef& tensor, const Call& call);
    [[noreturn]] void failNoEvent(PipePair pair, const Call& call);
    void signal(Slot& slot, PipePair pair, const Call& call);
    void awaitSignal(Slot& slot, const Call& call);
    void reportStaleLease(const LocalRef& view, const char* role, const Call& call);

    Core& core_;
    // Entry 0 of each is unused, so that 0 can mean none.
    std::vector<Queue> queues_;
    std::vector<Slot> slots_;
    uint8_t takenEvents_[pipeCount][pipeCount] = {};
};

}  // namespace ascsim
