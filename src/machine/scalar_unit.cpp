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
    ScalarEvent event{.range = {},
                      .allocation = nullptr,
                      .site = site,
                      .memory = Memory::GM,
                      .type = access.type,
                      .write = access.write,
                      .bypassesCache = false};
    const Mode mode = access.write ? Mode::Write : Mode::Read;
    Allocation* allocation = runs_[access.run].event.allocation;
    if (!runs_[access.run].open || allocation == nullptr || address < allocation->base ||
        address + access.bytes > allocation->base + allocation->size) {
        allocation = &core_.global.locate(address, access.bytes, mode, "the element", event.call());
    }
    const uint64_t offset = address - allocation->base;
    event.allocation = allocation;
    event.range = {offset, offset + access.bytes};
    core_.spend();
    core_.global.beforeAccess(*allocation, event.range, mode, true, site);
    // A run could pass into bytes that await a commit, so there are none while any do.
    const uint64_t limit = core_.global.hasPendingWrites() ? 0 : std::min(allocation->size, offset + longestRun);
    return open(event, allocation->base, limit, access.run);
}

uint8_t* ScalarUnit::startLocal(const LocalRef& view, uint32_t offset, ScalarAccess access, Site site) {
    const ScalarEvent event{
        {offset, uint64_t{offset} + access.bytes}, nullptr, site, view.memory, access.type, access.write, false};
    core_.checkOperand(view, event.range, "the element", event.call());
    core_.spend();
    if (view.memory > Memory::L1) core_.cube.expose();
    LocalMemory& memory = core_.memory(view.memory);
    const uint64_t limit = std::min<uint64_t>(view.end, roundDown(offset, longestRun) + longestRun);
    memory.prepare(event.range, false);
    return open(event, memory.data(), limit, access.run);
}

uint8_t* ScalarUnit::open(const ScalarEvent& event, uint8_t* base, uint64_t limit, uint8_t index) {
    OpenRun& run = runs_[index];
    if (!run.open) {
        open_.push_back(index);
    } else if (!core_.observers.all().empty()) {
        if (!run.event.write) reportWritesBefore(run.event);
        report(index);
    }
    run = {event, base, true};
    run.event.range.end = event.range.begin;
    // The inline test looks only at an element's first byte.
    const uint64_t lastStart = limit - std::min(limit, event.range.size() - 1);
    port_.runs[index] = {base + event.range.end, base + lastStart, event.site.line};
    return base + event.range.begin;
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
