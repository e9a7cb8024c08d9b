#include "timing/profiler.h"

#include "timing/summary.h"

namespace ascsim {
namespace {

using namespace timing;

// A physical core runs every n-th core of the grid, as the scheduler's slots do.
std::vector<std::unique_ptr<Recorder>> makeRecorders(const Grid& grid, const Soc& soc) {
    const uint32_t count = grid.residentCores(soc);
    std::vector<std::unique_ptr<Recorder>> recorders;
    for (uint32_t core = 0; core < count; ++core) {
        recorders.push_back(std::make_unique<Recorder>(grid.kindOf(core), soc));
        recorders.back()->blocksLeft = ceilDiv(grid.cores() - core, count);
    }
    return recorders;
}

class Profiler final : public LaunchObserver {
public:
    Profiler(const LaunchContext& context, const Soc& soc, size_t sliceLimit, std::shared_ptr<Profile>& result)
        : launch_{context.traits.name, context.site},
          soc_(soc),
          recorders_(makeRecorders(context.grid, soc)),
          replay_(soc, recorders_, sliceLimit),
          result_(result) {}

    CoreObserver& coreStarted(Core& core) override {
        recorderOf(core).startBlock(core);
        return recorderOf(core);
    }
    void coreEnded(Core& core, CoreObserver& /*observer*/) override { --recorderOf(core).blocksLeft; }

    Token merge(std::span<const Token> tokens) override {
        auto merged = std::make_shared<Signal>();
        merged->sent = true;
        for (const Token& token : tokens) merged->parts.push_back(signalOf(token));
        return merged;
    }
    void roundEnded(DiagnosticSet& /*diagnostics*/) override { replay_.catchUp(); }
    void launchEnded(bool completed, DiagnosticSet& /*diagnostics*/) override {
        if (!completed) return;
        replay_.finish();
        result_ = std::make_shared<Profile>(summarise(replay_, recorders_, soc_, launch_));
    }

private:
    Recorder& recorderOf(const Core& core) { return *recorders_[core.number() % recorders_.size()]; }

    Call launch_;
    const Soc& soc_;
    std::vector<std::unique_ptr<Recorder>> recorders_;
    Replay replay_;
    std::shared_ptr<Profile>& result_;
};

}  // namespace

std::unique_ptr<LaunchObserver> makeProfiler(const LaunchContext& context, const Soc& soc, size_t sliceLimit,
                                             std::shared_ptr<Profile>& result) {
    return std::make_unique<Profiler>(context, soc, sliceLimit, result);
}

}  // namespace ascsim
