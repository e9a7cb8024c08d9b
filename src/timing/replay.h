// Plays the tapes of a launch against one another, on one thread and in an order that depends only on the tapes.
#pragma once

#include "timing/core_clock.h"
#include "timing/memory_system.h"
#include "timing/recorder.h"

namespace ascsim::timing {

class Replay {
public:
    // There is a recorder for each physical core, a block's cube core first. A `sliceLimit` of 0 keeps no timeline.
    Replay(const Soc& soc, std::span<const std::unique_ptr<Recorder>> recorders, size_t sliceLimit);

    // Plays what has been recorded, as far as every core has, once there is enough of it.
    void catchUp();
    void finish();

    std::span<const CoreClock> clocks() const { return clocks_; }
    Traffic traffic() const { return memory_.traffic(); }
    // Its times are in cycles, and a slice's line is the index of its recorder above a LineNumber.
    Timeline& timeline() { return timeline_; }

private:
    struct Player {
        Tape* tape;
        Recorder* recorder;
        uint16_t owner;  // the recorder's index
        uint16_t core;   // the one that does the work
        double time = 0;
        // For each pipe, the flag that last held it back.
        std::array<std::optional<Timeline::Point>, pipeCount> heldBy{};
    };
    enum class Stop : uint8_t { None, Later, Blocked, Empty };

    void play(bool waitForRecords);
    Stop playUntil(Player& player, double horizon);
    Stop transfer(Player& player, Op op, const char*& next, double horizon);
    Stop synchronise(Player& player, Op op, const char*& next, double horizon);
    void work(Player& player, Op op, Work work);
    void wait(Player& player, Op op, double flag);
    void occupy(Player& player, Pipe pipe, LineNumber line, double start, double free, double done);
    void keepSlice(Player& player, Pipe pipe, LineNumber line, double begin, double end);
    void startBlock(CoreClock& clock, uint16_t core) const;

    const Soc& soc_;
    std::span<const std::unique_ptr<Recorder>> recorders_;
    std::vector<CoreClock> clocks_;
    std::vector<Player> players_;
    MemorySystem memory_;
    bool released_ = false;  // something that a blocked player may be waiting for
    size_t sliceLimit_;
    Timeline timeline_;
};

}  // namespace ascsim::timing
