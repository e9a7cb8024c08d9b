#include "machine/global_memory.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

namespace ascsim {
namespace {

constexpr uint64_t hugePage = 2 << 20;
constexpr size_t quarantineLength = 256;

void* reserve(void* address, uint64_t bytes, int flags) {
    return mmap(address, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
}

}  // namespace

std::string Allocation::describe() const {
    if (created.name == nullptr) return fmt::format("a {}-byte variable of the kernel's source", size);
    if (created.site.file == nullptr) return fmt::format("the {}-byte {}", size, created.name);
    return fmt::format("the {}-byte allocation made by {} at {}:{}", size, created.name, created.site.file,
                       created.site.line);
}

GlobalMemory::~GlobalMemory() {
    for (const auto& [start, allocation] : allocations_) munmap(allocation->reservation, allocation->reservedBytes);
}

Allocation* GlobalMemory::allocate(uint64_t bytes, const Call& call) {
    if (bytes > capacity_ - used_) return nullptr;
    const auto page = static_cast<uint64_t>(getpagesize());
    const uint64_t mapped = roundUp(bytes + 2 * Allocation::slack, page);
    const uint64_t reserved = 2 * mapped + 3 * hugePage;
    void* reservation = reserve(nullptr, reserved, 0);
    if (reservation == MAP_FAILED) return nullptr;

    const auto start = reinterpret_cast<uintptr_t>(reservation);
    uint8_t* base = static_cast<uint8_t*>(reservation) + (roundUp(start + hugePage / 2, hugePage) - start);
    if (mprotect(base, mapped, PROT_READ | PROT_WRITE) != 0) {
        munmap(reservation, reserved);
        return nullptr;
    }
    if (bytes >= hugePage) madvise(base, mapped, MADV_HUGEPAGE);

    auto allocation = std::make_unique<Allocation>();
    allocation->base = base;
    allocation->size = bytes;
    allocation->number = allocated_++;
    allocation->created = call;
    allocation->reservation = static_cast<uint8_t*>(reservation);
    allocation->reservedBytes = reserved;
    used_ += bytes;
    return allocations_.emplace(static_cast<uint8_t*>(reservation), std::move(allocation)).first->second.get();
}

void GlobalMemory::release(Allocation& allocation, const Call& call) {
    allocation.freed = call;
    allocation.shadow.reset();
    used_ -= allocation.size;
    // The addresses stay reserved for a while, so that a late use is recognised.
    reserve(allocation.reservation, allocation.reservedBytes, MAP_FIXED);
    quarantine_.push_back(&allocation);
    if (quarantine_.size() <= quarantineLength) return;
    const Allocation* oldest = quarantine_.front();
    quarantine_.pop_front();
    uint8_t* start = oldest->reservation;
    munmap(start, oldest->reservedBytes);
    allocations_.erase(start);
}

Allocation* GlobalMemory::borrow(void* data, uint64_t bytes, const Call& call) {
    auto* base = static_cast<uint8_t*>(data);
    const auto next = allocations_.lower_bound(base);
    if (find(base) != nullptr || (next != allocations_.end() && next->first < base + bytes + Allocation::slack))
        return nullptr;
    auto allocation = std::make_unique<Allocation>();
    allocation->base = allocation->reservation = base;
    allocation->size = bytes;
    allocation->reservedBytes = bytes + Allocation::slack;
    allocation->number = allocated_++;
    allocation->created = call;
    allocation->borrowed = true;
    return allocations_.emplace(base, std::move(allocation)).first->second.get();
}

Allocation* GlobalMemory::find(const void* address) const {
    const auto* byte = static_cast<const uint8_t*>(address);
    auto next = allocations_.upper_bound(byte);
    if (next == allocations_.begin()) return nullptr;
    Allocation* allocation = std::prev(next)->second.get();
    return byte < allocation->reservation + allocation->reservedBytes ? allocation : nullptr;
}

}  // namespace ascsim
