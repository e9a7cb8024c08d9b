#include "check/checker.h"

#include <mutex>

#include "check/core_checker.h"
#include "check/core_races.h"

namespace ascsim {
namespace {

// Comparing in batches keeps the cost per trace constant, and the history as small as its distinct accesses.
constexpr size_t smallestBatch = 512;
constexpr size_t maxIdleCheckers = 80;

// The last one freed is used first, while it is still in the CPU's cache.
thread_local std::vector<std::unique_ptr<CoreChecker>> idleCheckers;

// Marks what the launch wrote. Most kernels write all of an output exactly once, which takes no walk.
void markWritten(const Allocation& allocation, const std::deque<Trace>& traces) {
    GlobalShadow* shadow = GlobalShadow::of(allocation);
    if (shadow == nullptr || !shadow->hasUnwritten) return;
    const auto isWrite = [](const Trace& trace) { return trace.kind == TraceKind::Write; };
    uint64_t bytes = 0;
    ByteRange hull;
    for (const Trace& trace : traces) {
        if (!isWrite(trace) || trace.scattered) continue;
        bytes += trace.footprintFrom(0).bytes();
        hull = hull.hullWith(trace.hull());
    }
    if (bytes == allocation.size && hull == ByteRange{0, allocation.size})
        return shadow->markWritten(hull, allocation.size);

    const auto mark = [&](ByteRange run) { shadow->markWritten(run, allocation.size); };
    for (const Trace& trace : traces) {
        if (!isWrite(trace)) continue;
        if (trace.scattered) trace.scattered->forEachElement(mark);
        else trace.footprintFrom(0).forEachRun(mark);
    }
    if (!shadow->unwritten.any({0, allocation.size})) mark({0, allocation.size});
}

class Checker final : public LaunchObserver {
public:
    explicit Checker(const LaunchContext& context) : races_(context.grid, polls_), memory_(*context.memory) {
        history_.traces.reserve(smallestBatch);
    }

    CoreObserver& coreStarted(Core& core) override {
        if (idleCheckers.empty()) idleCheckers.push_back(std::make_unique<CoreChecker>());
        CoreChecker* checker = idleCheckers.back().get();
        checker->start(core, launch_);
        const std::lock_guard lock(mutex_);
        running_.push_back(std::move(idleCheckers.back()));
        idleCheckers.pop_back();
        return *checker;
    }

    void coreEnded(Core& /*core*/, CoreObserver& observer) override {
        static_cast<CoreChecker&>(observer).finish();
        const std::lock_guard lock(mutex_);
        const auto entry = std::ranges::find(
            running_, &observer, [](const auto& checker) { return static_cast<CoreObserver*>(checker.get()); });
        (*entry)->handOverSignals(history_);
        (*entry)->handOverTraces(history_, true);
        if (idleCheckers.size() < maxIdleCheckers && !(*entry)->nearTickLimit())
            idleCheckers.push_back(std::move(*entry));
        running_.erase(entry);
    }

    Token merge(std::span<const Token> tokens) override {
        auto merged = std::make_shared<GridClock>();
        const GridClock* joined = nullptr;
        for (const Token& token : tokens) {
            const auto& release = *static_cast<const Release*>(token.get());
            // After a barrier, every core has the same clock.
            if (release.learnt && release.learnt.get() != joined) merged->join(*(joined = release.learnt.get()));
            merged->join(release.core, release.own);
        }
        return merged;
    }

    void roundEnded(DiagnosticSet& diagnostics) override {
        size_t fresh = history_.traces.size();
        for (const auto& checker : running_) {
            checker->handOverSignals(history_);
            fresh += checker->newTraces();
        }
        resolvePolls();
        if (running_.empty() || fresh < std::max(smallestBatch, races_.kept())) return;
        for (const auto& checker : running_) checker->handOverTraces(history_, false);
        analyse(diagnostics);
        races_.forgetRepeats();
    }

    void launchEnded(bool completed, DiagnosticSet& diagnostics) override {
        resolvePolls();
        analyse(diagnostics);
        races_.forEachAllocation(
            [&](Allocation& allocation, const std::deque<Trace>& traces) { markWritten(allocation, traces); });
        // The holes that a stopped launch leaves are not worth a second report.
        if (!completed) memory_.forEachLive([](Allocation& allocation) { allocation.shadow.reset(); });
    }

private:
    void resolvePolls() {
        for (const Site site : history_.repeatedReads) polls_.confirm(site);
        for (const FlagWrites& writes : history_.flags) polls_.add(writes);
        for (Poll& poll : history_.polls) polls_.add(std::move(poll));
        history_.flags.clear();
        history_.polls.clear();
        polls_.resolve();
    }

    void analyse(DiagnosticSet& diagnostics) {
        for (auto& [allocation, trace] : history_.traces) races_.add(*allocation, std::move(trace));
        history_.traces.clear();
        races_.analyse(diagnostics);
    }

    static inline std::atomic<uint64_t> launches = 0;
    const uint64_t launch_ = ++launches;
    std::mutex mutex_;
    std::vector<std::unique_ptr<CoreChecker>> running_;
    CoreHistory history_;
    Polls polls_;
    CoreRaces races_;
    GlobalMemory& memory_;
};

}  // namespace

std::unique_ptr<LaunchObserver> makeChecker(const LaunchContext& context) { return std::make_unique<Checker>(context); }

}  // namespace ascsim
