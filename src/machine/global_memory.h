// Device memory as aclrtMalloc and GmAlloc hand it out.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <string>

#include "machine/diagnostic.h"
#include "machine/footprint.h"

namespace ascsim {

struct Allocation {
    // An access that strays this far past the end still lands in mapped memory.
    static constexpr uint64_t slack = 512;

    uint8_t* base = nullptr;
    uint64_t size = 0;
    uint32_t number = 0;
    // Whether a tensor has named it, and whether raw pointers may have written it.
    std::atomic<bool> bound = false;
    std::atomic<bool> exposed = false;
    // What the checker knows of it from one launch to the next.
    std::shared_ptr<void> shadow;
    Call created{};  // without a file, its name says what the memory is for
    Call freed{};    // no name while the allocation is live
    uint8_t* reservation = nullptr;
    uint64_t reservedBytes = 0;
    bool borrowed = false;  // the host's own memory, with no slack that may be written

    bool live() const { return freed.name == nullptr; }
    std::string describe() const;
};

// Unmapped gaps surround each allocation, so a stray address is traced to its owner and never reaches host data.
class GlobalMemory {
public:
    explicit GlobalMemory(uint64_t capacity) : capacity_(capacity) {}
    GlobalMemory(const GlobalMemory&) = delete;
    GlobalMemory& operator=(const GlobalMemory&) = delete;
    ~GlobalMemory();

    // Null when the chip or the host lacks the memory.
    Allocation* allocate(uint64_t bytes, const Call& call);
    void release(Allocation& allocation, const Call& call);
    // Treats host memory as an allocation until it is given back. Null if it touches another allocation.
    Allocation* borrow(void* data, uint64_t bytes, const Call& call);
    void giveBack(Allocation& allocation) { allocations_.erase(allocation.reservation); }
    // The allocation, live or lately freed, whose reservation holds the address.
    Allocation* find(const void* address) const;

    template <class Visit>
    void forEachLive(Visit visit) const {
        for (const auto& [start, allocation] : allocations_) {
            if (allocation->live()) visit(*allocation);
        }
    }

    uint64_t capacity() const { return capacity_; }
    uint64_t used() const { return used_; }

private:
    uint64_t capacity_;
    uint64_t used_ = 0;
    uint32_t allocated_ = 0;
    std::map<const uint8_t*, std::unique_ptr<Allocation>> allocations_;
    std::deque<Allocation*> quarantine_;
};

}  // namespace ascsim
