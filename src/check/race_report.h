// Describes two accesses of one core that nothing orders.
#pragma once

#include "check/pipe_order.h"
#include "machine/core.h"

namespace ascsim {

// One operand of one call.
struct Operand {
    Call call;
    const char* role;
};

struct Party {
    Operand operand;
    Pipe pipe;
    bool writes;
    bool harmless = false;  // it writes what the other party wrote, or what nothing reads
};

// Whether the compiler's automatic synchronisation covers the pair, where it is on.
constexpr bool autoSyncCovers(CoreKind kind, Pipe a, Pipe b) {
    return kind == CoreKind::Vector && (a == Pipe::S || b == Pipe::S || (a == Pipe::V && b == Pipe::V));
}

class RaceReporter {
public:
    void start(Core& core) {
        core_ = &core;
        missing_ = 0;
    }
    void report(const Party& earlier, const Party& later, Memory memory, const Allocation* allocation, ByteRange bytes);

    // Carries on as if the suggested fixes were made, so that one missing flag is not reported by every later call.
    void assumeFixes(PipeOrder& order, Pipe later, Tick tick) {
        for (; missing_ != 0; missing_ &= missing_ - 1) {
            const auto earlier = static_cast<Pipe>(__builtin_ctz(missing_));
            Clock barrier;
            barrier.raise(later, tick - 1);
            if (earlier == later) order.learn(later, barrier);
            else order.order(earlier, later);
        }
    }

private:
    Core* core_ = nullptr;
    Site lastEarlier_{};
    uint32_t missing_ = 0;  // a bit for each pipe that the current operation should have waited for
};

}  // namespace ascsim
