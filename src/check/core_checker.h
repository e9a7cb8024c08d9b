// Everything that the checker keeps for one running core.
#pragma once

#include "check/data_cache.h"
#include "check/definedness.h"
#include "check/local_races.h"

namespace ascsim {

class CoreChecker final : public CoreObserver {
public:
    // Footprints stay from one block of a launch to the next, which repeats them.
    void start(Core& core, uint64_t launch);
    void finish() { localRaces_.finish(); }
    bool nearTickLimit() const { return order_.nearTickLimit(); }

    size_t newTraces() const { return log_.newTraces(); }
    void handOverSignals(CoreHistory& history);
    void handOverTraces(CoreHistory& history, bool last);

    void instruction(const Event& event) override;
    void scalarAccess(const ScalarEvent& event) override;
    void cacheCleaned(Allocation* allocation, uint64_t offset) override { cache_.clean(allocation, offset); }
    void exposed(Memory memory, ByteRange range) override { definedness_.define(memory, range); }
    void polling(Site site) override { log_.repeatsRead(site); }

    void flagSet(PipePair pair, uint32_t id) override { order_.set(pair, id); }
    void flagWaited(PipePair pair, uint32_t id) override { order_.wait(pair, id); }
    void barrier(Pipe pipe) override { order_.barrier(pipe); }
    void ordered(PipePair pair) override {
        order_.before(pair.to);
        order_.order(pair.from, pair.to);
    }
    void scalarAwaited(Pipe pipe) override { order_.order(pipe, Pipe::S); }
    void queued(Pipe pipe) override { order_.queued(pipe); }
    void dequeued(Pipe pipe) override { order_.dequeued(pipe); }

    Token send(Pipe after) override;
    void receive(const Token& token) override { log_.acquire(std::static_pointer_cast<const GridClock>(token)); }

private:
    Core* core_ = nullptr;
    uint64_t launch_ = 0;
    bool autoSync_ = true;
    RaceReporter reporter_;
    Regions regions_;
    PipeOrder order_;
    LocalRaces localRaces_{order_, regions_, reporter_};
    GlobalLog log_{order_, reporter_};
    Definedness definedness_{regions_, log_};
    DataCache cache_{log_};
};

}  // namespace ascsim
