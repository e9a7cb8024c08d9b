// Scalar access to memory, and the data cache that it goes through.
#include "ascsim/abi/scalar.h"

#include <cstring>

#include "machine/core.h"

namespace ascsim {
namespace {

ScalarEvent bypassCache(Core& core, const void* address, Type type, bool write, const Call& call) {
    const auto* byte = static_cast<const uint8_t*>(address);
    Allocation& allocation =
        core.global.locate(byte, bytesOf(type), write ? Mode::Write : Mode::Read, "the address", call);
    const uint64_t offset = byte - allocation.base;
    const ByteRange range{offset, offset + bytesOf(type)};
    core.scalars.settle();
    core.spend();
    core.global.beforeAccess(allocation, range, write ? Mode::Atomic : Mode::Read, false, call.site);
    return {range, &allocation, call.site, Memory::GM, type, write, true};
}

Allocation* allocationAt(const void* address) {
    const Core* core = Core::currentOrNull();
    return core != nullptr ? core->context().memory->find(address) : nullptr;
}

// Testing first keeps the cores' threads from fighting over the cache line.
void raise(std::atomic<bool>& flag) {
    if (!flag.load(std::memory_order_relaxed)) flag.store(true, std::memory_order_relaxed);
}

}  // namespace

uint8_t* startGlobalRun(uint8_t* address, ScalarAccess access, Site site) {
    return Core::current().scalars.startGlobal(address, access, site);
}

uint8_t* startLocalRun(const LocalRef& view, uint32_t offset, ScalarAccess access, Site site) {
    return Core::current().scalars.startLocal(view, offset, access, site);
}

uint8_t bindGlobal(const void* address) {
    if (Allocation* allocation = allocationAt(address)) raise(allocation->bound);
    Core* core = Core::currentOrNull();
    return core != nullptr ? core->scalars.nextTensorNumber() : 0;
}

void exposeGlobal(const void* address) {
    if (Allocation* allocation = allocationAt(address)) raise(allocation->exposed);
}

void hintL2(const void* address, uint64_t bytes, bool reads, bool writes, bool bypass) {
    const Allocation* allocation = allocationAt(address);
    if (allocation == nullptr) return;
    const uint64_t offset = static_cast<const uint8_t*>(address) - allocation->base;
    const ByteRange range{offset, offset + std::min(bytes, allocation->size)};
    const Observers& observers = Core::current().observers;
    if (reads) observers.notify(&CoreObserver::l2Hinted, *allocation, range, Mode::Read, bypass);
    if (writes) observers.notify(&CoreObserver::l2Hinted, *allocation, range, Mode::Write, bypass);
}

uint64_t unknownGlobalSize(Site site) {
    if (Diagnostic* found = Core::current().warn(Kind::Uninitialised, {"GetSize", site},
                                                 "the tensor was given no size, so the device returns garbage")) {
        found->fix = "pass the number of elements to SetGlobalBuffer";
    }
    return 0;
}

void cleanAndInvalidate(const void* address) {
    Core& core = Core::current();
    core.scalars.settle();
    core.global.noteInvalidation();
    Allocation* allocation = allocationAt(address);
    // A line outside every allocation cannot be in the cache.
    if (address != nullptr && (allocation == nullptr || address < allocation->base)) return;
    const uint64_t offset = allocation != nullptr ? static_cast<const uint8_t*>(address) - allocation->base : 0;
    core.observers.notify(&CoreObserver::cacheCleaned, allocation, offset);
}

uint64_t readBypassingCache(const void* address, Type type, const Call& call) {
    Core& core = Core::current();
    const ScalarEvent event = bypassCache(core, address, type, false, call);
    uint64_t bits = 0;
    std::memcpy(&bits, address, bytesOf(type));
    core.observers.notify(&CoreObserver::scalarAccess, event);
    return bits;
}

void writeBypassingCache(void* address, Type type, uint64_t bits, const Call& call) {
    Core& core = Core::current();
    const ScalarEvent event = bypassCache(core, address, type, true, call);
    core.observers.notify(&CoreObserver::scalarAccess, event);
    core.global.commitLater(*event.allocation, event.range, [=] { std::memcpy(address, &bits, bytesOf(type)); });
}

}  // namespace ascsim
