#include "machine/global_port.h"

#include <utility>

#include "machine/core.h"

namespace ascsim {
namespace {

constexpr uint64_t maxPendingBytes = 256 * 1024;
// A core gives way after this many repeated reads from its cache, or far fewer from memory.
constexpr uint32_t repeatsPerTurn = 2048;
constexpr uint32_t uncachedWeight = 128;

}  // namespace

void GlobalPort::reset() {
    recent_ = {};
    invalidated_ = false;
    noteProgress();
}

Allocation& GlobalPort::search(const uint8_t* address, uint64_t bytes, Mode mode, const char* role, const Call& call) {
    Allocation* allocation = core_.context().memory->find(address);
    if (allocation == nullptr && core_.context().findVariable) allocation = core_.context().findVariable(address);
    if (allocation == nullptr) {
        if (address == nullptr)
            core_.fail(Kind::OutOfBounds, call, "{} has no address: call SetGlobalBuffer with device memory first",
                       role);
        core_.fail(Kind::OutOfBounds, call,
                   "{} is not in device memory: it is a host pointer, or far outside its allocation", role);
    }
    if (!allocation->live()) {
        if (Diagnostic* found = core_.error(Kind::UseAfterFree, call, "{} is in {}, which has been freed", role,
                                            allocation->describe())) {
            found->locations.emplace_back(allocation->freed.site,
                                          fmt::format("{} freed it here", allocation->freed.name));
        }
        core_.stop();
    }
    const int64_t begin = address - allocation->base;
    const uint64_t end = begin + bytes;
    if (begin >= 0 && end <= allocation->size) {
        recent_[nextRecent_++ % recent_.size()] = allocation;
        return *allocation;
    }
    const bool justPast = begin >= 0 && end <= allocation->size + Allocation::slack;
    const Severity severity = justPast && mode == Mode::Read ? Severity::Warning : Severity::Error;
    if (Diagnostic* found = core_.report(Kind::OutOfBounds, severity, call, "{} {} bytes {} to {} of {}", role,
                                         mode == Mode::Read ? "reads" : "writes", begin, static_cast<int64_t>(end),
                                         allocation->describe())) {
        found->fix = "shorten the last tile to what remains (DataCopyPad moves any length), or allocate more";
    }
    if (!justPast || (allocation->borrowed && mode != Mode::Read)) core_.stop();
    return *allocation;
}

void GlobalPort::commitLater(const Allocation& allocation, ByteRange range, std::function<void()> write) {
    core_.outbox().commits.push_back(std::move(write));
    const auto known = std::ranges::find(pending_, &allocation, &Pending::allocation);
    if (known == pending_.end()) pending_.push_back({&allocation, range});
    else known->range = known->range.hullWith(range);
    pendingBytes_ += range.size() + blockBytes;
}

// A plain write waits too: it may be the flag that tells another core to read the pending ones.
void GlobalPort::awaitCommits(const Allocation& allocation, ByteRange range, Mode mode) {
    const auto touched = [&](const Pending& pending) {
        return pending.allocation == &allocation && pending.range.overlaps(range);
    };
    const bool mustWait = mode == Mode::Atomic ? pendingBytes_ > maxPendingBytes
                                               : mode != Mode::Read || std::ranges::any_of(pending_, touched);
    if (mustWait) core_.endTurn(CoreState::Ready);
}

void GlobalPort::watchRead(const Allocation& allocation, ByteRange range, bool cached, Site site) {
    const uint64_t place = (uint64_t{allocation.number} << 40) + range.begin;
    SeenRead& seen = seen_[place % seen_.size()];
    if (seen.place != place || seen.generation != generation_) {
        seen = {place, generation_};
        repeats_ = 0;
        progressed_ = true;
        return;
    }
    const bool fromMemory = std::exchange(invalidated_, false) || !cached;
    if (fromMemory) core_.observers.notify(&CoreObserver::polling, site);
    repeats_ += fromMemory ? uncachedWeight : 1;
    if (repeats_ < repeatsPerTurn) return;
    repeats_ = 0;
    core_.waitingAt = {cached ? "GetValue" : "a read of GM", site};
    core_.endTurn(CoreState::Polling);
}

}  // namespace ascsim
