// A core's instruction stream, cut down to what its timing depends on. Operations lie in the order in which they ran.
#pragma once

#include <cstring>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "machine/events.h"

namespace ascsim::timing {

enum class OpKind : uint16_t {
    Work,      // followed by a Work
    Transfer,  // followed by a Transfer and, if it is strided, by Strides
    Set,
    Wait,
    WaitEarly,  // as a unit flag does, which lets Fixpipe and one Mmad overlap
    Barrier,    // followed by a LineNumber if it is for all pipes
    Order,
    Await,
    Queued,
    Dequeued,
    Send,  // these two take the tape's next signal
    Receive,
    StartBlock,
    TakeCube,  // takes a signal; these two enclose what a cube core does for one call of a vector core
    LeaveCube,
};

// What issuing an operation costs the scalar unit.
enum class Issue : uint16_t { Free, Deferred, Flag, Queue, Instruction, Masked, Counted };

struct Op {
    Op() = default;
    Op(OpKind kind, Pipe pipe = Pipe::S, Issue issue = Issue::Free, Pipe other = Pipe::S, uint32_t id = 0)
        : bits_(static_cast<uint16_t>(kind) | indexOf(pipe) << 4 | static_cast<uint16_t>(issue) << 7 |
                indexOf(other) << 10 | id << 13) {}

    OpKind kind() const { return static_cast<OpKind>(bits_ & 15); }
    Pipe pipe() const { return static_cast<Pipe>(bits_ >> 4 & 7); }
    Issue issue() const { return static_cast<Issue>(bits_ >> 7 & 7); }
    Pipe other() const { return static_cast<Pipe>(bits_ >> 10 & 7); }
    uint32_t id() const { return bits_ >> 13; }

private:
    uint16_t bits_ = 0;
};

using LineNumber = uint16_t;

struct [[gnu::packed]] Work {
    LineNumber line;
    uint32_t cycles;
};

// The GM side of a copy.
struct [[gnu::packed]] Transfer {
    static constexpr uint32_t offsetBits = 36;

    uint64_t address : 60;  // the allocation's number above the offset
    uint64_t write : 1;
    uint64_t uncached : 1;
    uint64_t toNz : 1;
    uint64_t strided : 1;
    uint32_t run;
    LineNumber line;
};

struct Strides {
    uint32_t runs = 1;
    uint32_t rows = 1;
    uint64_t runStride = 0;
    uint64_t rowStride = 0;
};

// Something that cores wait for. Its time is known once the replay has reached it and all its parts.
struct Signal {
    bool known() {
        for (; !parts.empty() && parts.back()->known(); parts.pop_back()) {
            if (parts.back()->time < time) continue;
            time = parts.back()->time;
            core = parts.back()->core;
            pipe = parts.back()->pipe;
        }
        return sent && parts.empty();
    }

    bool sent = false;
    double time = 0;
    uint16_t core = 0;
    Pipe pipe = Pipe::S;
    std::vector<std::shared_ptr<Signal>> parts;
};

// Observers hold tokens as constants, but only the replay looks inside these.
inline std::shared_ptr<Signal> signalOf(const Token& token) {
    return std::const_pointer_cast<Signal>(std::static_pointer_cast<const Signal>(token));
}

// Written by one thread during a round, and read between rounds.
class Tape {
public:
    template <class... Parts>
    [[gnu::always_inline]] void put(const Parts&... parts) {
        if (static_cast<size_t>(limit_ - end_) < (sizeof parts + ...)) [[unlikely]]
            grow();
        char* end = end_;
        ((std::memcpy(end, &parts, sizeof parts), end += sizeof parts), ...);
        end_ = end;
    }

    // The next bytes that can be read in one piece. They hold whole operations.
    std::span<const char> unread() {
        for (; chunks_.size() > 1 && read_ == chunks_.front().used; chunks_.pop_front()) {
            held_ -= chunks_.front().size;
            read_ = 0;
        }
        if (chunks_.empty()) return {};
        const char* begin = chunks_.front().bytes.get();
        return {begin + read_, chunks_.size() > 1 ? begin + chunks_.front().used : end_};
    }
    void skip(size_t bytes) { read_ += bytes; }
    size_t heldBytes() const { return held_; }

    std::deque<std::shared_ptr<Signal>> signals;

private:
    struct Chunk {
        std::unique_ptr<char[]> bytes;
        size_t size;
        size_t used = 0;
    };

    [[gnu::noinline]] void grow() {
        constexpr size_t smallest = 1024;
        constexpr size_t largest = 65536;
        if (!chunks_.empty()) chunks_.back().used = end_ - chunks_.back().bytes.get();
        const size_t size = std::clamp(held_, smallest, largest);
        end_ = chunks_.emplace_back(Chunk{std::make_unique_for_overwrite<char[]>(size), size}).bytes.get();
        limit_ = end_ + size;
        held_ += size;
    }

    char* end_ = nullptr;
    char* limit_ = nullptr;
    std::deque<Chunk> chunks_;
    size_t read_ = 0;
    size_t held_ = 0;
};

// One call of one source line on one pipe, on one core. The recorder counts, and the replay adds the cycles.
struct Line {
    Call call;
    CoreKind kind;
    Pipe pipe;
    uint64_t calls = 0;
    double cycles = 0;
    double arithmeticCycles = 0;
    double conflictCycles = 0;
    uint64_t tails = 0;  // calls that finish what the call before them began
    uint64_t globalBytes = 0;
    uint64_t bursts = 0;
    uint64_t refills = 0;  // copies into the buffer that the line's last copy filled
    double misalignedCycles = 0;
    uint64_t misalignedCalls = 0;
    uint32_t lastTargets[4] = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};  // by allocation
};

}  // namespace ascsim::timing
