#include "machine/queues.h"

#include <cstring>

#include "machine/core.h"

namespace ascsim {

void Queues::reset() {
    queues_.resize(1);
    slots_.resize(1);
    std::memset(takenEvents_, 0, sizeof takenEvents_);
}

void Queues::close(const Call& call) {
    for (Slot& slot : slots_) {
        if (slot.state == State::Queued) {
            if (Diagnostic* found =
                    core_.error(Kind::QueueMisuse, slot.lastStep,
                                "this tensor is never dequeued, so its flag stays set for the next kernel")) {
                found->fix = "match every EnQue with a DeQue";
            }
        }
        awaitSignal(slot, call);
    }
    reset();
}

QueueId Queues::create(const QueueSpec& spec) {
    queues_.emplace_back().spec = spec;
    return queues_.size() - 1;
}

void Queues::addBuffer(QueueId id, const LocalRef& view, const Call& call) {
    core_.require(slots_.size() < UINT16_MAX, call, "too many queue buffers since the last TPipe::Reset");
    queue(id, call).slots.push_back(slots_.size());
    Slot& slot = slots_.emplace_back(Slot{.view = view, .queue = id});
    slot.view.buffer = slots_.size() - 1;
}

inline Queues::Queue& Queues::queue(QueueId id, const Call& call) {
    if (id == 0 || id >= queues_.size())
        core_.fail(Kind::QueueMisuse, call, "the queue has no buffers: call InitBuffer for it first");
    return queues_[id];
}

[[gnu::always_inline]] inline void Queues::signal(Slot& slot, PipePair pair, const Call& call) {
    copyCall(slot.lastStep, call);
    slot.eventPair = pair;
    // Where the manual names no pair, assume the most that the queue might order.
    if (pair.from == Pipe::All) return core_.pipes.barrier(Pipe::All, call);
    slot.event = takeEvent(pair, call);
    core_.pipes.set(pair, slot.event, call);
}

[[gnu::always_inline]] inline void Queues::awaitSignal(Slot& slot, const Call& call) {
    copyCall(slot.lastStep, call);
    if (slot.event < 0) return;
    core_.pipes.wait(slot.eventPair, slot.event, call);
    releaseEvent(slot.eventPair, slot.event);
    slot.event = -1;
}

LocalRef Queues::alloc(QueueId id, const Call& call) {
    Queue& owner = queue(id, call);
    for (size_t tried = 0; tried < owner.slots.size(); ++tried) {
        Slot& slot = slots_[owner.slots[owner.cursor]];
        if (++owner.cursor == owner.slots.size()) owner.cursor = 0;
        if (slot.state != State::Free) continue;
        slot.state = State::Held;
        awaitSignal(slot, call);
        return slot.view;
    }
    if (Diagnostic* found =
            core_.error(Kind::Deadlock, call, "all {} buffers of the queue are in use, so it would wait for ever",
                        owner.slots.size())) {
        for (const uint16_t number : owner.slots) {
            const Call& step = slots_[number].lastStep;
            found->locations.emplace_back(step.site, fmt::format("a buffer has been in use since this {}", step.name));
        }
        found->fix = "call FreeTensor on an earlier tensor first, or give the queue more buffers";
    }
    core_.stop();
}

inline Queues::Slot* Queues::heldSlot(QueueId id, const LocalRef& tensor, const Call& call) {
    Slot& slot = slots_[tensor.buffer < slots_.size() ? tensor.buffer : 0];
    return slot.state == State::Held && slot.queue == id ? &slot : reportNotHeld(tensor, call);
}

Queues::Slot* Queues::reportNotHeld(const LocalRef& tensor, const Call& call) {
    if (tensor.buffer == 0 || tensor.buffer >= slots_.size()) {
        core_.error(Kind::QueueMisuse, call, "the tensor did not come from a queue's AllocTensor");
        return nullptr;
    }
    Slot& slot = slots_[tensor.buffer];
    const char* problem = slot.state == State::Free     ? "the tensor has been freed already"
                          : slot.state == State::Queued ? "the tensor is still in a queue: DeQue it first"
                                                        : "the tensor belongs to another queue";
    if (Diagnostic* found = core_.error(Kind::QueueMisuse, call, "{}", problem)) {
        found->locations.emplace_back(slot.lastStep.site, fmt::format("its last step was this {}", slot.lastStep.name));
    }
    // Carrying on would leave the queue's flags in a state that only yields more reports.
    if (slot.state == State::Queued) core_.stop();
    return slot.state == State::Held ? &slot : nullptr;
}

void Queues::free(QueueId id, const LocalRef& tensor, const Call& call) {
    const PipePair forward = queue(id, call).spec.handOver;
    Slot* slot = heldSlot(id, tensor, call);
    if (slot == nullptr) return;
    signal(*slot, {forward.to, forward.from}, call);
    slot->state = State::Free;
    copyCall(slot->freedBy, call);
    ++slot->view.lease;
}

bool Queues::push(QueueId id, const LocalRef& tensor, const PipePair* handOver, const Call& call) {
    Queue& owner = queue(id, call);
    Slot* slot = heldSlot(id, tensor, call);
    if (slot == nullptr) return false;
    if (owner.spec.depth != 0 && owner.waiting.size() >= static_cast<size_t>(owner.spec.depth)) [[unlikely]] {
        if (Diagnostic* found =
                core_.warn(Kind::QueueMisuse, call,
                           "the queue already holds its depth of {}, so the call returns false", owner.spec.depth)) {
            found->fix = "raise the depth (the second template argument of TQue), or DeQue first";
        }
        return false;
    }
    signal(*slot, handOver != nullptr ? *handOver : owner.spec.handOver, call);
    slot->state = State::Queued;
    owner.waiting.push_back(tensor.buffer);
    return true;
}

LocalRef Queues::pop(QueueId id, const Call& call) {
    Queue& owner = queue(id, call);
    if (owner.waiting.empty()) core_.fail(Kind::QueueMisuse, call, "the queue is empty: EnQue a tensor first");
    Slot& slot = slots_[owner.waiting.front()];
    if (owner.waiting.size() == 1) owner.waiting.clear();
    else owner.waiting.erase(owner.waiting.begin());
    slot.state = State::Held;
    awaitSignal(slot, call);
    return slot.view;
}

void Queues::freeEvents(QueueId id, const Call& call) {
    for (const uint16_t number : queue(id, call).slots) {
        if (slots_[number].state == State::Free) awaitSignal(slots_[number], call);
    }
}

QueueStatus Queues::status(QueueId id, const Call& call) {
    const Queue& owner = queue(id, call);
    const auto queued = static_cast<int32_t>(owner.waiting.size());
    return {static_cast<uint32_t>(queued), queued < owner.spec.depth,
            std::ranges::any_of(owner.slots, [&](uint16_t number) { return slots_[number].state == State::Free; })};
}

void Queues::failNoEvent(PipePair pair, const Call& call) {
    if (Diagnostic* found =
            core_.error(Kind::QueueMisuse, call, "all {} event IDs of {} are in use", flagsPerPair, flagName(pair))) {
        found->fix =
            "keep to 8 queue buffers per position, call FreeAllEvent on queues that are done, and match AllocEventID "
            "with ReleaseEventID";
    }
    core_.stop();
}

void Queues::reportStaleLease(const LocalRef& view, const char* role, const Call& call) {
    if (Diagnostic* found = core_.error(Kind::UseAfterFree, call, "{} was given back to its queue", role)) {
        found->locations.emplace_back(slots_[view.buffer].freedBy.site, "FreeTensor gave it back here");
        found->fix = "move FreeTensor after the last use";
        core_.noteBuffer(*found, view.memory, {view.begin, view.end});
    }
}

}  // namespace ascsim
