#include "check/core_checker.h"

namespace ascsim {

void CoreChecker::start(Core& core, uint64_t launch) {
    core_ = &core;
    if (std::exchange(launch_, launch) != launch) regions_.clear();
    // The compiler supplies nothing on a cube core, where the scalar unit's order is not documented either.
    autoSync_ = core.context().traits.autoSync || core.kind() == CoreKind::Cube;
    order_.reset();
    reporter_.start(core);
    localRaces_.start(core, autoSync_);
    log_.start(core, autoSync_);
    definedness_.start(core);
    cache_.start(core);
}

void CoreChecker::instruction(const Event& event) {
    if (event.pipe == Pipe::V && autoSync_) order_.orderWithin(Pipe::V);
    const Clock& known = order_.before(event.pipe);
    const Tick tick = order_.advance(event.pipe);
    regions_.makeRoom(order_, [&] { return order_.knownToAll(core_->kind(), !autoSync_); });

    Region* regions[Event::maxAccesses];
    for (size_t i = 0; i < event.accessCount; ++i) {
        const Access& access = event.slots[i];
        regions[i] = access.allocation == nullptr ? &regions_.find(access) : nullptr;
        if (regions[i] != nullptr) localRaces_.check(event, access, *regions[i], known);
    }
    definedness_.instruction(event, regions);
    // Only now, since an instruction does not race with itself.
    for (size_t i = 0; i < event.accessCount; ++i) {
        const Access& access = event.slots[i];
        if (regions[i] != nullptr) {
            LocalRaces::record(event, access, *regions[i], tick);
        } else {
            log_.access(event, access, known, tick);
            cache_.copyAccess(event, access);
        }
    }
    localRaces_.instructionRan();
    reporter_.assumeFixes(order_, event.pipe, tick);
}

void CoreChecker::scalarAccess(const ScalarEvent& event) {
    definedness_.scalarAccess(event);
    if (event.allocation == nullptr) {
        localRaces_.scalarAccess(event);
        if (!event.write) log_.scalarLooked();
    } else {
        if (!event.bypassesCache) cache_.scalarAccess(event);
        log_.scalarAccess(event);
    }
    reporter_.assumeFixes(order_, Pipe::S, 0);
}

Token CoreChecker::send(Pipe after) {
    cache_.logRereads();
    Token token = std::make_shared<Release>(log_.release(after));
    cache_.delayDirtyLines();
    return token;
}

void CoreChecker::handOverTraces(CoreHistory& history, bool last) {
    cache_.logRereads();
    log_.handOverTraces(history, last);
}

void CoreChecker::handOverSignals(CoreHistory& history) {
    if (log_.takeSignalled()) cache_.delayDirtyLines();
    log_.handOverSignals(history);
}

}  // namespace ascsim
