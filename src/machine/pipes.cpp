#include "machine/pipes.h"

#include <bit>

#include "machine/core.h"

namespace ascsim {

std::string flagName(PipePair pair) { return fmt::format("{}_{}", nameOf(pair.from), nameOf(pair.to)); }

void Pipes::reset() {
    if (!clean_) {
        for (auto& queue : queues_) queue.clear();
        for (auto& targets : flags_) {
            for (auto& ids : targets) std::ranges::fill(ids, Flag{});
        }
    }
    present_ = blocked_ = unconsumed_ = 0;
    for (size_t pipe = 0; pipe < pipeCount; ++pipe)
        present_ |= hasPipe(core_.kind(), static_cast<Pipe>(pipe)) ? 1U << pipe : 0;
    clean_ = false;
}

void Pipes::enqueue(Pipe pipe, Queued operation) {
    observers_.notify(&CoreObserver::queued, pipe);
    queues_[indexOf(pipe)].push_back(std::move(operation));
    blocked_ |= 1U << indexOf(pipe);
}

void Pipes::defer(Pipe pipe, std::function<void()> work) { enqueue(pipe, {std::move(work), pipe, 0, {}}); }

bool Pipes::borrowsPipes() const { return core_.cube.serving; }

void Pipes::setWhileBlocked(PipePair pair, uint32_t id) {
    if (blocked(pair.from)) return defer(pair.from, [this, pair, id] { raise(pair, id); });
    raise(pair, id);
    drain();
}

void Pipes::block(PipePair pair, uint32_t id, const Call& call) {
    const Queued waiting{{}, pair.from, id, call};
    // Only the scalar unit issues work, so nothing can set the flag that it stalls on.
    if (pair.to == Pipe::S) deadlock(nullptr, &waiting);
    enqueue(pair.to, waiting);
}

void Pipes::order(PipePair pair) {
    const auto notify = [this, pair] { observers_.notify(&CoreObserver::ordered, pair); };
    if (blocked(pair.to)) defer(pair.to, notify);
    else notify();
}

void Pipes::awaitUnitFlags(Pipe pipe, LaneMask fractals, const Call& call) {
    const Queued waiting{{}, pipe == Pipe::M ? Pipe::Fix : Pipe::M, 0, call, fractals};
    if (!blocked(pipe) && satisfied(waiting, pipe)) order({waiting.from, pipe});
    else enqueue(pipe, waiting);
}

bool Pipes::satisfied(const Queued& wait, Pipe pipe) {
    if (wait.fractals != 0) return core_.cube.unitFlagsAllow(pipe, wait.fractals);
    return flag({wait.from, pipe}, wait.id).raised != 0;
}

void Pipes::drain() {
    for (bool moved = true; moved;) {
        moved = false;
        for (size_t index = 0; index < pipeCount; ++index) {
            const auto pipe = static_cast<Pipe>(index);
            auto& queue = queues_[index];
            for (; !queue.empty(); queue.pop_front(), moved = true) {
                const Queued& next = queue.front();
                if (!next.work && !satisfied(next, pipe)) break;
                observers_.notify(&CoreObserver::dequeued, pipe);
                if (next.work) next.work();
                else if (next.fractals != 0) observers_.notify(&CoreObserver::ordered, PipePair{next.from, pipe});
                else consume({next.from, pipe}, next.id);
            }
            if (queue.empty()) blocked_ &= ~(1U << index);
        }
    }
}

void Pipes::barrier(Pipe pipe, const Call& call) {
    if (!core_.has(pipe)) return;
    scalars_.settle();
    if (pipe == Pipe::All && blocked_ != 0) deadlock(&call);
    if (pipe == Pipe::All) copyCall(core_.waitingAt, call);
    if (blocked(pipe)) defer(pipe, [this, pipe] { observers_.notify(&CoreObserver::barrier, pipe); });
    else observers_.notify(&CoreObserver::barrier, pipe);
}

void Pipes::await(Pipe pipe, const Call& call) {
    scalars_.settle();
    if (blocked(pipe)) deadlock(&call);
    observers_.notify(&CoreObserver::scalarAwaited, pipe);
}

void Pipes::reportDoubleSet(PipePair pair, uint32_t id, const Call& call) {
    if (Diagnostic* found = core_.error(Kind::FlagMisuse, call, "flag {} {} is set again before any wait cleared it",
                                        flagName(pair), id)) {
        found->locations.emplace_back(flag(pair, id).setBy.site, "it was first set here");
        found->fix = fmt::format(
            "a flag is one bit: put WaitFlag<HardEvent::{}>({}) between the two, or take another ID "
            "from AllocEventID",
            flagName(pair), id);
    }
}

void Pipes::finish() {
    if (blocked_ != 0) deadlock(nullptr);
    clean_ = unconsumed_ == 0;
    if (clean_) return;
    for (size_t index = 0; index < pipeCount * pipeCount * flagsPerPair; ++index) {
        const PipePair pair{static_cast<Pipe>(index / flagsPerPair / pipeCount),
                            static_cast<Pipe>(index / flagsPerPair % pipeCount)};
        const uint32_t id = index % flagsPerPair;
        const Flag& state = flag(pair, id);
        if (state.balance <= 0) continue;
        if (Diagnostic* found = core_.error(Kind::FlagMisuse, state.setBy,
                                            "flag {} {} is still set when the kernel ends, and would release a wait of "
                                            "the next kernel",
                                            flagName(pair), id)) {
            found->fix = fmt::format("add WaitFlag<HardEvent::{}>({}) before the kernel ends", flagName(pair), id);
        }
    }
}

void Pipes::deadlock(const Call* stalled, const Queued* scalarWait) {
    const Site first =
        scalarWait != nullptr ? scalarWait->call.site : queues_[std::countr_zero(blocked_)].front().call.site;
    core_.report({Kind::Deadlock, Severity::Error, first}, [&] {
        Diagnostic found;
        const auto describe = [&](const Queued& wait, Pipe pipe) {
            const std::string name = flagName({wait.from, pipe});
            const std::string text = fmt::format(
                "pipe {} waits for {}", nameOf(pipe),
                wait.fractals != 0 ? "the unit flags of its part of L0C" : fmt::format("flag {} {}", name, wait.id));
            found.locations.emplace_back(wait.call.site, fmt::format("{}: {}", wait.call.name, text));
            if (!found.message.empty()) return;
            found.message = text + ", which nothing can set";
            found.fix = fmt::format(
                "issue SetFlag<HardEvent::{}>({}) before this wait; the pipe pair and the ID must both match", name,
                wait.id);
            if (wait.fractals != 0)
                found.fix = "give unitFlag 3 to the last Mmad into a block, and to the Fixpipe that reads all of it";
        };
        if (scalarWait != nullptr) describe(*scalarWait, Pipe::S);
        for (size_t index = 0; index < pipeCount; ++index) {
            if (!queues_[index].empty()) describe(queues_[index].front(), static_cast<Pipe>(index));
        }
        if (stalled != nullptr)
            found.locations.emplace_back(stalled->site,
                                         fmt::format("{}: pipe S waits for the blocked pipe", stalled->name));
        return found;
    });
    core_.stop();
}

}  // namespace ascsim
