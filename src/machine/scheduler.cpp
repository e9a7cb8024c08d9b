#include "machine/scheduler.h"

#include "machine/deadlock.h"

namespace ascsim {
namespace {

// Large enough for most blocks to finish in one turn, which lets them share one warm UB.
constexpr int64_t turnQuota = 1 << 18;
constexpr int64_t blockCost = 64;
// Rounds in which every core only read again what it had read, before that counts as a hang.
constexpr uint32_t idleRoundLimit = 1 << 14;

// A physical core: it runs every `slots.size()`-th core of the grid, one after another.
struct alignas(64) Slot {
    uint32_t next = 0;
    std::unique_ptr<Core> core;
    std::string blockLocals;
    Outbox outbox;
    bool progressed = false;
    std::array<uint32_t, memoryCount> bytesUsed{};
};

}  // namespace

class Scheduler::Launch {
public:
    Launch(Scheduler& scheduler, const LaunchPlan& plan)
        : scheduler_(scheduler),
          plan_(plan),
          grid_(plan.context.grid),
          rendezvous_(grid_, plan.observers, betweenRounds_) {
        slots_ = std::vector<Slot>(grid_.residentCores(*plan.soc));
        for (uint32_t i = 0; i < slots_.size(); ++i) slots_[i].next = i;
        threads_ = std::min<uint32_t>(plan.threads, slots_.size());
        if (scheduler.idleCores_.size() < threads_) scheduler.idleCores_.resize(threads_);
    }

    LaunchOutcome run() {
        const ThreadPool::Job round = [this](uint32_t thread) {
            plan_.prepareThread();
            for (size_t i = thread; i < slots_.size(); i += threads_) takeTurn(slots_[i], thread);
        };
        do {
            scheduler_.pool_.run(threads_, round);
            commit();
        } while (advance());

        for (size_t i = 0; i < slots_.size(); ++i) {
            if (slots_[i].core) retire(slots_[i], i % threads_);
            collect(slots_[i].outbox.diagnostics);
            std::ranges::transform(outcome_.bytesUsed, slots_[i].bytesUsed, outcome_.bytesUsed.begin(),
                                   std::ranges::max);
        }
        if (outcome_.completed) rendezvous_.finish();
        for (LaunchObserver* observer : plan_.observers) observer->launchEnded(outcome_.completed, betweenRounds_);
        collect(betweenRounds_);
        return std::move(outcome_);
    }

private:
    void takeTurn(Slot& slot, uint32_t thread) {
        slot.progressed = false;
        if (slot.core && slot.core->state() == CoreState::Waiting) return;
        if (slot.core) slot.core->global.startTurn();
        for (int64_t quota = turnQuota; quota > 0; quota -= blockCost) {
            if (!slot.core) {
                if (slot.next >= grid_.cores()) return;
                admit(slot, thread);
            }
            swapBlockLocals(slot);
            quota = slot.core->runTurn(quota);
            swapBlockLocals(slot);
            slot.progressed |= slot.core->state() != CoreState::Polling || slot.core->global.progressed();
            if (slot.core->state() != CoreState::Finished) return;
            if (slot.core->number() == 0) outcome_.maskLeft = slot.core->registers.mask;
            retire(slot, thread);
            if (slot.outbox.commits.size() > 1024) return;
        }
    }

    void admit(Slot& slot, uint32_t thread) {
        auto& idle = scheduler_.idleCores_[thread];
        if (idle.empty()) idle.push_back(std::make_unique<Core>());
        slot.core = std::move(idle.back());
        idle.pop_back();
        slot.core->start(plan_.context, slot.next, slot.outbox);
        slot.core->global.startTurn();
        slot.next += slots_.size();
        for (LaunchObserver* observer : plan_.observers) slot.core->observers.add(observer->coreStarted(*slot.core));
        slot.blockLocals.clear();
        for (const BlockLocal& variable : plan_.blockLocals) slot.blockLocals += variable.initial;
    }

    void retire(Slot& slot, uint32_t thread) {
        for (size_t i = 0; i < plan_.observers.size(); ++i)
            plan_.observers[i]->coreEnded(*slot.core, *slot.core->observers.all()[i]);
        slot.core->buffers.noteUse(slot.bytesUsed);
        scheduler_.idleCores_[thread].push_back(std::move(slot.core));
    }

    void swapBlockLocals(Slot& slot) const {
        if (plan_.blockLocals.empty()) return;
        auto* storage = reinterpret_cast<char*>(plan_.threadStorage());
        char* saved = slot.blockLocals.data();
        for (const BlockLocal& variable : plan_.blockLocals) {
            std::swap_ranges(saved, saved + variable.initial.size(), storage + variable.offset);
            saved += variable.initial.size();
        }
    }

    void commit() {
        for (LaunchObserver* observer : plan_.observers) observer->roundEnded(betweenRounds_);
        for (Slot& slot : slots_) {
            Outbox& outbox = slot.outbox;
            if (!outbox.text.empty()) plan_.print(outbox.text);
            for (const auto& write : outbox.commits) write();
            for (Post& post : outbox.posts) rendezvous_.post(std::move(post));
            collect(outbox.diagnostics);
            outbox.text.clear();
            outbox.commits.clear();
            outbox.posts.clear();
        }
    }

    void collect(DiagnosticSet& set) {
        if (set.empty()) return;
        for (Diagnostic& diagnostic : set.take()) {
            diagnostic.kernel = plan_.context.traits.name;
            mergeInto(outcome_.diagnostics, std::move(diagnostic));
        }
    }

    // Wakes the cores whose signals have come. False when the launch is over.
    bool advance() {
        bool unfinished = false;
        bool runnable = false;
        bool progressed = false;
        for (Slot& slot : slots_) {
            progressed |= slot.progressed;
            Core* core = slot.core.get();
            if (core == nullptr && slot.next >= grid_.cores()) continue;
            unfinished = true;
            if (core != nullptr && core->state() == CoreState::Relaunch) outcome_.relaunchAs = core->declaredTraits;
            if (core != nullptr && (core->state() == CoreState::Relaunch || core->state() == CoreState::Stopped))
                return false;
            if (core != nullptr && core->state() == CoreState::Waiting) {
                auto tokens = rendezvous_.take(core->number(), core->awaitedChannel());
                if (!tokens) continue;
                core->wake(std::move(*tokens));
            }
            runnable = true;
        }
        outcome_.completed = !unfinished;
        idleRounds_ = progressed ? 0 : idleRounds_ + 1;
        if (unfinished && (!runnable || idleRounds_ > idleRoundLimit)) {
            reportDeadlock();
            return false;
        }
        return unfinished;
    }

    void reportDeadlock() {
        std::vector<const Core*> stuck;
        uint32_t unstarted = 0;
        for (const Slot& slot : slots_) {
            if (slot.core) stuck.push_back(slot.core.get());
            if (slot.next < grid_.cores()) unstarted += ceilDiv(grid_.cores() - slot.next, slots_.size());
        }
        betweenRounds_.add({Kind::Deadlock, Severity::Error, stuck.front()->waitingAt.site},
                           [&] { return describeDeadlock(grid_, stuck, unstarted, slots_.size(), *plan_.soc); });
        betweenRounds_.markFatal();
    }

    Scheduler& scheduler_;
    const LaunchPlan& plan_;
    const Grid& grid_;
    DiagnosticSet betweenRounds_;
    Rendezvous rendezvous_;
    std::vector<Slot> slots_;
    uint32_t threads_;
    uint32_t idleRounds_ = 0;
    LaunchOutcome outcome_;
};

LaunchOutcome Scheduler::run(const LaunchPlan& plan) { return Launch(*this, plan).run(); }

}  // namespace ascsim
