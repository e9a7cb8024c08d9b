// What a vector instruction loses because its operands meet in the banks of UB.
#pragma once

#include "machine/events.h"

namespace ascsim::timing {

class Banks {
public:
    // The cycles that the instruction's repeats take, which are at least those of its cost.
    uint64_t cyclesOf(const Event& event);

private:
    struct Known {
        uint64_t layout = 0;
        double beats = 0;
    };
    // A kernel's loops repeat a few layouts.
    std::array<Known, 64> known_{};
};

}  // namespace ascsim::timing
