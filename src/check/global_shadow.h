// Which bytes of an allocation hold no meaningful value.
#pragma once

#include <atomic>
#include <cstring>
#include <mutex>

#include "check/byte_set.h"
#include "machine/global_memory.h"

namespace ascsim {

struct GlobalShadow {
    explicit GlobalShadow(uint64_t size) : unwritten(size, true), garbage(size, false) {}

    // Null for an allocation that is not followed, or that raw pointers may have written.
    static GlobalShadow* of(const Allocation& allocation) {
        return allocation.exposed.load(std::memory_order_relaxed) ? nullptr
                                                                  : static_cast<GlobalShadow*>(allocation.shadow.get());
    }

    void markWritten(ByteRange range, uint64_t size) {
        unwritten.assign(range, false);
        if (range.contains({0, size})) hasUnwritten = false;
    }
    void markGarbage(ByteRange range, const Call& call) {
        garbage.assign(range, true);
        // The choice among several calls must not depend on which thread came first.
        if (!hasGarbage.exchange(true) || call.site.line < garbageFrom.site.line) garbageFrom = call;
    }

    bool hasUnwritten = true;
    std::atomic<bool> hasGarbage = false;

    // Changed only between launches.
    ByteSet unwritten;

    // Bytes that kernels wrote from undefined ones.
    std::mutex mutex;
    ByteSet garbage;
    Call garbageFrom{};
};

// Fresh memory is zero, so anything else was written through a pointer that the checker cannot see.
inline bool looksUntouched(const Allocation& allocation, ByteRange range) {
    const uint8_t* bytes = allocation.base + range.begin;
    return range.empty() || (bytes[0] == 0 && std::memcmp(bytes, bytes + 1, range.size() - 1) == 0);
}

}  // namespace ascsim
