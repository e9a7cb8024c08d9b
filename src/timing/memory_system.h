// How long copies to and from GM take, as the cores share L2 and memory.
#pragma once

#include "machine/profile.h"
#include "timing/l2.h"

namespace ascsim::timing {

// A resource that serves one request at a time. Requests may be booked somewhat out of order, and fill the gaps.
class Calendar {
public:
    // When `cycles` of service that may begin at `start` will have ended.
    double book(double start, double cycles);
    double busy() const { return busy_; }

private:
    static constexpr double periodCycles = 512;
    struct Period {
        uint64_t number = 0;
        double booked = 0;
    };

    std::array<Period, 512> periods_{};
    double busy_ = 0;
};

class MemorySystem {
public:
    struct Times {
        double free;  // when the pipe can begin its next copy
        double done;
        double misalignedShare;  // of the time, that which alignment would save
    };

    explicit MemorySystem(const Soc& soc);
    Times move(const Transfer& transfer, const Strides& strides, Pipe pipe, uint16_t core, double start);
    Traffic traffic() const;

private:
    struct Reader {
        uint64_t granule = UINT64_MAX;
        double until = 0;
        uint16_t core = 0;
    };

    const Soc& soc_;
    double memoryCyclesPerByte_;
    double l2CyclesPerByte_;
    L2 l2_;
    Calendar memory_;
    Calendar l2Ports_;
    std::array<Reader, 512> readers_{};
    Traffic traffic_;
};

}  // namespace ascsim::timing
