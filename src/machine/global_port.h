// A core's way to GM: bounds, writes that wait for the end of the round, and recognising a polling loop.
#pragma once

#include <functional>
#include <vector>

#include "machine/events.h"
#include "machine/global_memory.h"

namespace ascsim {

class GlobalPort {
public:
    explicit GlobalPort(Core& core) : core_(core) {}
    void reset();

    // The allocation that holds the bytes. Reports an access that leaves it.
    Allocation& locate(const uint8_t* address, uint64_t bytes, Mode mode, const char* role, const Call& call) {
        for (Allocation* known : recent_) {
            if (known != nullptr && address >= known->base && address + bytes <= known->base + known->size)
                return *known;
        }
        return search(address, bytes, mode, role, call);
    }

    // May end the core's turn.
    void beforeAccess(const Allocation& allocation, ByteRange range, Mode mode, bool cached, Site site) {
        if (!pending_.empty()) awaitCommits(allocation, range, mode);
        if (mode == Mode::Read && range.size() <= longestPoll) watchRead(allocation, range, cached, site);
        else noteProgress();
    }

    // Applies a write between rounds, in core order, so that its result does not depend on threads.
    void commitLater(const Allocation& allocation, ByteRange range, std::function<void()> write);
    bool hasPendingWrites() const { return !pending_.empty(); }

    void startTurn() {
        pending_.clear();
        pendingBytes_ = 0;
        progressed_ = false;
    }
    // Whether this turn touched anything in GM that the core had not just read.
    bool progressed() const { return progressed_; }
    // The next scalar read goes to memory, so repeating it is as good a sign of polling as a repeated copy.
    void noteInvalidation() { invalidated_ = true; }

private:
    static constexpr uint64_t longestPoll = 4096;
    struct Pending {
        const Allocation* allocation;
        ByteRange range;
    };
    struct SeenRead {
        uint64_t place = 0;
        uint64_t generation = 0;
    };

    Allocation& search(const uint8_t* address, uint64_t bytes, Mode mode, const char* role, const Call& call);
    void awaitCommits(const Allocation& allocation, ByteRange range, Mode mode);
    void watchRead(const Allocation& allocation, ByteRange range, bool cached, Site site);
    void noteProgress() {
        ++generation_;
        repeats_ = 0;
        progressed_ = true;
    }

    Core& core_;
    std::array<Allocation*, 4> recent_{};
    size_t nextRecent_ = 0;
    std::vector<Pending> pending_;
    uint64_t pendingBytes_ = 0;
    std::array<SeenRead, 251> seen_{};
    uint64_t generation_ = 1;
    uint32_t repeats_ = 0;
    bool progressed_ = false;
    bool invalidated_ = false;
};

}  // namespace ascsim
