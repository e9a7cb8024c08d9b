#include "machine/scalar_unit.h"

#include "machine/core.h"

namespace ascsim {
namespace {
// Bounded, so that a long loop still spends its quota and is seen to make progress.
constexpr uint64_t longestRun = 4096;
}  // namespace

ScalarUnit::ScalarUnit(Core& core) : core_(core) {
    for (size_t memory = 1; memory < memoryCount; ++memory)
        port_.memories[memory] = core.memory(static_cast<Memory>(memory)).data();
}

void ScalarUnit::reset() {
    for (const uint8_t index : open_) {
        runs_[index].open = false;
        port_.runs[index] = {};
    }
    open_.clear();
    tensors_ = 0;
}

uint8_t* ScalarUnit::startGlobal(uint8_t* address, ScalarAccess access, Site site) {
    // Scattered elements miss the CPU's cache, and the work below can hide that.
    __builtin_prefetch(address);
    const Mode mode = access.write ? Mode::Write : Mode::Read;
    Allocation* allocation = runs_[access.run].open ? runs_[access.run].event.allocation : nullptr;
    if (allocation == nullptr || address < allocation->base ||
        address + access.bytes > allocation->base + allocation->size) {
        allocation = &core_.global.locate(address, access.bytes, mode, "the element",
                                          {access.write ? "SetValue" : "GetValue", site});
    }
    const uint64_t offset = address - allocation->base;
    core_.spend();
    core_.global.beforeAccess(*allocation, {offset, offset + access.bytes}, mode, true, site);
    // A run could pass into bytes that await a commit, so there are none while any do.
    const uint64_t limit = core_.global.hasPendingWrites() ? 0 : std::min(allocation->size, offset + longestRun);
    open(access, site, allocation, Memory::GM, allocation->base, {offset, limit});
    return address;
}

uint8_t* ScalarUnit::startLocal(const LocalRef& view, uint32_t offset, ScalarAccess access, Site site) {
    const ByteRange range{offset, uint64_t{offset} + access.bytes};
    core_.checkOperand(view, range, "the element", {access.write ? "SetValue" : "GetValue", site});
    core_.spend();
    if (view.memory > Memory::L1) core_.cube.expose();
    LocalMemory& memory = core_.memory(view.memory);
    memory.prepare(range, false);
    open(access, site, nullptr, view.memory, memory.data(),
         {offset, std::min<uint64_t>(view.end, roundDown(offset, longestRun) + longestRun)});
    return memory.data() + offset;
}

[[gnu::always_inline]] inline void ScalarUnit::open(ScalarAccess access, Site site, Allocation* allocation,
                                                    Memory memory, uint8_t* base, ByteRange reach) {
    OpenRun& run = runs_[access.run];
    if (!run.open) {
        open_.push_back(access.run);
    } else if (!core_.observers.all().empty()) {
        if (!run.event.write) reportWritesBefore(run.event);
        report(access.run);
    }
    run.open = true;
    run.base = base;
    run.event.range.end = reach.begin;
    run.event.allocation = allocation;
    run.event.site = site;
    run.event.memory = memory;
    run.event.type = access.type;
    run.event.write = access.write;
    // The inline test looks only at an element's first byte.
    const uint64_t lastStart = reach.end - std::min<uint64_t>(reach.end, access.bytes - 1);
    port_.runs[access.run] = {base + reach.begin + access.bytes, base + lastStart, site.line};
}

void ScalarUnit::report(uint8_t index) {
    OpenRun& run = runs_[index];
    run.event.range = {run.event.range.end, static_cast<uint64_t>(port_.runs[index].next - run.base)};
    if (!run.event.range.empty()) core_.observers.notify(&CoreObserver::scalarAccess, run.event);
}

// Runs interleave in an unknown order. Writes go first, so that reading back a value never looks uninitialised.
void ScalarUnit::reportWritesBefore(const ScalarEvent& read) {
    for (const uint8_t index : open_) {
        if (runs_[index].event.write && runs_[index].event.allocation == read.allocation) report(index);
    }
}

void ScalarUnit::closeRuns() {
    for (const bool writes : {true, false}) {
        for (const uint8_t index : open_) {
            if (runs_[index].event.write == writes) report(index);
        }
    }
    const uint8_t tensors = tensors_;
    reset();
    tensors_ = tensors;
}

}  // namespace ascsim
