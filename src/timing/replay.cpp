#include "timing/replay.h"

#include <cmath>
#include <queue>

namespace ascsim::timing {
namespace {

constexpr size_t leastBacklog = 1 << 20;
// Beyond this, cores stop waiting for one whose records lag behind, and so see less of its traffic.
constexpr size_t mostBacklog = 128 << 20;
// How far a core's reads may be booked ahead of the other cores'. Taking turns less often is faster.
constexpr double readLead = 256;
// A write is often recorded before the reads that overlap it, and must not hold them back.
constexpr double writeLead = 8192;

template <class T>
T take(const char*& next) {
    T value;
    std::memcpy(&value, next, sizeof value);
    next += sizeof value;
    return value;
}

}  // namespace

Replay::Replay(const Soc& soc, std::span<const std::unique_ptr<Recorder>> recorders, size_t sliceLimit)
    : soc_(soc), recorders_(recorders), clocks_(recorders.size()), memory_(soc), sliceLimit_(sliceLimit) {
    std::optional<uint16_t> cube;
    for (size_t index = 0; index < recorders.size(); ++index) {
        Recorder& recorder = *recorders[index];
        const auto core = static_cast<uint16_t>(index);
        players_.push_back({&recorder.own, &recorder, core, core});
        if (recorder.kind == CoreKind::Cube) cube = core;
        else if (cube) players_.push_back({&recorder.served, &recorder, core, *cube});
    }
}

void Replay::catchUp() {
    size_t backlog = 0;
    for (const Player& player : players_) backlog += player.tape->heldBytes();
    if (backlog > leastBacklog) play(backlog < mostBacklog);
}

void Replay::finish() { play(false); }

void Replay::play(bool waitForRecords) {
    using Turn = std::pair<double, size_t>;
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
    std::vector<size_t> blocked;
    for (size_t index = 0; index < players_.size(); ++index) turns.emplace(players_[index].time, index);
    while (!turns.empty()) {
        const size_t index = turns.top().second;
        turns.pop();
        Player& player = players_[index];
        const Stop stop = playUntil(player, turns.empty() ? HUGE_VAL : turns.top().first);
        if (stop == Stop::Empty && waitForRecords && player.owner == player.core && player.recorder->blocksLeft != 0)
            return;
        if (std::exchange(released_, false)) {
            for (const size_t waiting : blocked) turns.emplace(players_[waiting].time, waiting);
            blocked.clear();
        }
        if (stop == Stop::Later) turns.emplace(player.time, index);
        if (stop == Stop::Blocked) blocked.push_back(index);
    }
}

[[gnu::always_inline]] inline void Replay::occupy(Player& player, Pipe pipe, LineNumber line, double start, double free,
                                                  double done) {
    PipeClock& clock = clocks_[player.core][pipe];
    // Work that overlaps the work before it counts from the end of that.
    const double begin = std::max(start, clock.done);
    const double end = std::max(done, begin);
    clock.free = free;
    clock.done = end;
    clock.busy += end - begin;
    player.recorder->lines[line].cycles += end - begin;
    if (sliceLimit_ != 0) [[unlikely]]
        keepSlice(player, pipe, line, begin, end);
}

void Replay::keepSlice(Player& player, Pipe pipe, LineNumber line, double begin, double end) {
    if (timeline_.slices.size() == sliceLimit_) {
        ++timeline_.slicesLeftOut;
        return;
    }
    const Timeline::Point point{player.core, pipe, begin};
    timeline_.slices.push_back({point, end - begin, uint32_t{player.owner} << 16 | line});
    if (const auto from = std::exchange(player.heldBy[indexOf(pipe)], std::nullopt))
        timeline_.arrows.push_back({*from, point});
}

[[gnu::always_inline]] inline void Replay::work(Player& player, Op op, Work work) {
    CoreClock& clock = clocks_[player.core];
    const Pipe pipe = op.pipe();
    if (pipe == Pipe::S) {
        const double end = clock.scalar() + work.cycles;
        return occupy(player, pipe, work.line, clock.scalar(), end, end);
    }
    double start = clock.admit(pipe, op.issue());
    if (op.issue() == Issue::Counted) start += model::countedMask;
    if (pipe == Pipe::M) clock.lastMmad = work.cycles;
    const double drain = pipe == Pipe::V ? 0 : pipe == Pipe::M ? model::mmadDrain : model::loadDrain;
    occupy(player, pipe, work.line, start, start + work.cycles, start + work.cycles + drain);
}

[[gnu::always_inline]] inline void Replay::wait(Player& player, Op op, double flag) {
    CoreClock& clock = clocks_[player.core];
    const double issued = clock.issue(op.issue());
    double& free = clock[op.pipe()].free;
    free = std::max(free, issued);
    if (sliceLimit_ != 0 && flag > free && op.kind() == OpKind::Wait) [[unlikely]]
        player.heldBy[indexOf(op.pipe())] = {player.core, op.other(), flag - model::flagLatency};
    free = std::max(free, flag);
}

[[gnu::always_inline]] inline Replay::Stop Replay::transfer(Player& player, Op op, const char*& next, double horizon) {
    CoreClock& clock = clocks_[player.core];
    const auto moved = take<Transfer>(next);
    const Strides strides = moved.strided ? take<Strides>(next) : Strides{};
    player.time = std::max(clock.scalar(), clock[op.pipe()].free) - (moved.write ? writeLead : 0);
    if (player.time > horizon + readLead) return Stop::Later;

    const double start = clock.admit(op.pipe(), op.issue());
    const MemorySystem::Times times = memory_.move(moved, strides, op.pipe(), player.core, start);
    occupy(player, op.pipe(), moved.line, start, times.free, times.done);
    if (times.misalignedShare > 0) {
        Line& line = player.recorder->lines[moved.line];
        line.misalignedCycles += times.misalignedShare * (times.free - start);
        ++line.misalignedCalls;
    }
    return Stop::None;
}

void Replay::startBlock(CoreClock& clock, uint16_t core) const {
    const bool first = !std::exchange(clock.started, true);
    if (first) clock.began = core * model::dispatchUs * soc_.clockMhz;
    const double cycles = first ? model::coreStartUs * soc_.clockMhz : model::blockStart;
    clock.scalar() = std::max(clock.began, clock.finished()) + cycles;
    clock[Pipe::S].busy += cycles;
}

Replay::Stop Replay::synchronise(Player& player, Op op, const char*& next, double horizon) {
    CoreClock& clock = clocks_[player.core];
    const Pipe pipe = op.pipe();
    const double issued = clock.issue(op.issue());
    switch (op.kind()) {
        case OpKind::Barrier:
            if (pipe == Pipe::All) {
                clock.scalar() = clock.finished() + model::barrierAll;
                player.recorder->lines[take<LineNumber>(next)].cycles += clock.scalar() - issued;
            } else {
                clock[pipe].free = std::max(issued, clock[pipe].finished());
            }
            break;
        case OpKind::Order:
            clock[pipe].free = std::max(clock[pipe].free, clock[op.other()].finished() - clock.lastMmad);
            break;
        case OpKind::Await:
            wait(player, Op(OpKind::Wait, Pipe::S, Issue::Flag, pipe), clock[pipe].finished() + model::flagLatency);
            break;
        case OpKind::Queued: clock[pipe].queuedAt.push_back(issued); break;
        case OpKind::Dequeued:
            // A Matmul call may have queued it on the other tape.
            if (clock[pipe].queuedAt.empty()) break;
            clock[pipe].free = std::max(clock[pipe].free, clock[pipe].queuedAt.front());
            clock[pipe].queuedAt.pop_front();
            break;
        case OpKind::Send: {
            Signal& signal = *player.tape->signals.front();
            signal.sent = released_ = true;
            signal.time = std::max(issued, pipe == Pipe::All ? clock.finished() : clock[pipe].finished());
            signal.core = player.core;
            signal.pipe = pipe != Pipe::All
                              ? pipe
                              : static_cast<Pipe>(std::ranges::max_element(clock.pipes, {}, &PipeClock::done) -
                                                  clock.pipes.begin());
            player.tape->signals.pop_front();
            break;
        }
        case OpKind::Receive:
        case OpKind::TakeCube: {
            Signal& signal = *player.tape->signals.front();
            const bool takes = op.kind() == OpKind::TakeCube;
            if (!signal.known() || (takes && (clock.lent || !clock.started))) return Stop::Blocked;
            // Of two requests, the cube core takes the earlier.
            player.time = signal.time;
            if (takes && signal.time > horizon) return Stop::Later;
            const double arrival = signal.time + model::crossCoreSignal;
            if (arrival > clock.scalar()) {
                clock.scalar() = arrival;
                player.heldBy.fill({});
                player.heldBy[indexOf(Pipe::MTE2)] = {signal.core, signal.pipe, signal.time};
            }
            clock.lent |= takes;
            player.tape->signals.pop_front();
            break;
        }
        case OpKind::LeaveCube:
            clock.lent = false;
            released_ = true;
            break;
        default: startBlock(clock, player.core); released_ = true;
    }
    return Stop::None;
}

Replay::Stop Replay::playUntil(Player& player, double horizon) {
    CoreClock& clock = clocks_[player.core];
    for (;;) {
        const std::span<const char> unread = player.tape->unread();
        if (unread.empty()) return Stop::Empty;
        for (const char* next = unread.data(); next != unread.data() + unread.size();) {
            const char* const current = next;
            const auto op = take<Op>(next);
            const size_t pipe = indexOf(op.pipe());
            const size_t other = indexOf(op.other());
            Stop stop = Stop::None;
            switch (op.kind()) {
                case OpKind::Work: work(player, op, take<Work>(next)); break;
                case OpKind::Transfer: stop = transfer(player, op, next, horizon); break;
                case OpKind::Set: {
                    const double issued = clock.issue(op.issue());
                    clock.flags[pipe][other][op.id()] =
                        std::max(issued, clock.pipes[pipe].finished()) + model::flagLatency;
                    break;
                }
                case OpKind::Wait: wait(player, op, clock.flags[other][pipe][op.id()]); break;
                case OpKind::WaitEarly: wait(player, op, clock.flags[other][pipe][op.id()] - clock.lastMmad); break;
                default: stop = synchronise(player, op, next, horizon);
            }
            if (stop == Stop::None) continue;
            player.tape->skip(current - unread.data());
            return stop;
        }
        player.tape->skip(unread.size());
    }
}

}  // namespace ascsim::timing
