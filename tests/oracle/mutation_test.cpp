// Records the examples' kernels, removes one flag, barrier or queue step at a time, and asks checker and oracle.
#include <map>

#include "oracle/program.h"
#include "runtime/device.h"
#include "support/harness.h"

namespace ascsim::test {

// Each example's main, compiled with automatic synchronisation off.
std::map<std::string, int (*)()>& examples();

namespace {

// Keeps what the first core of each launch does. A queue step shows as the flag that it sets or waits for.
class Recorder final : public LaunchObserver {
public:
    std::vector<Program> programs;

    CoreObserver& coreStarted(Core& core) override {
        if (core.number() != 0) return ignored_;
        first_.program = &programs.emplace_back();
        return first_;
    }
    void coreEnded(Core& /*core*/, CoreObserver& /*observer*/) override {}
    Token merge(std::span<const Token> /*tokens*/) override { return {}; }
    void roundEnded(DiagnosticSet& /*diagnostics*/) override {}
    void launchEnded(bool /*completed*/, DiagnosticSet& /*diagnostics*/) override { first_.numbers.clear(); }

private:
    struct Tape final : CoreObserver {
        Program* program = nullptr;
        std::map<const Allocation*, int> numbers;

        void add(Step step) const {
            if (program != nullptr) program->steps.push_back(std::move(step));
        }
        int numberOf(const Allocation* allocation) {
            if (allocation == nullptr) return -1;
            if (numbers.emplace(allocation, numbers.size()).second)
                program->allocationBytes.push_back(allocation->size);
            return numbers[allocation];
        }
        void instruction(const Event& event) override {
            if (program == nullptr) return;
            Step step{Step::Kind::Work, event.pipe};
            for (const Access& access : event.accesses())
                step.touches.push_back({numberOf(access.allocation), access.footprint, access.writes()});
            add(step);
        }
        void scalarAccess(const ScalarEvent& event) override {
            if (event.allocation == nullptr)
                add({Step::Kind::Work,
                     Pipe::S,
                     {},
                     0,
                     {{-1, Footprint::contiguous(event.range.size(), event.range.begin), event.write}}});
        }
        void flagSet(PipePair pair, uint32_t id) override { add({Step::Kind::Set, pair.from, pair, id}); }
        void flagWaited(PipePair pair, uint32_t id) override { add({Step::Kind::Wait, pair.to, pair, id}); }
        void ordered(PipePair /*pair*/) override {}
        void barrier(Pipe pipe) override { add({Step::Kind::Barrier, pipe}); }
        void scalarAwaited(Pipe pipe) override {
            flagSet({pipe, Pipe::S}, flagsPerPair - 1);
            flagWaited({pipe, Pipe::S}, flagsPerPair - 1);
        }
        void cacheCleaned(Allocation* /*allocation*/, uint64_t /*offset*/) override {}
        void exposed(Memory /*memory*/, ByteRange /*range*/) override {}
        void polling(Site /*site*/) override {}
        void queued(Pipe /*pipe*/) override {}
        void dequeued(Pipe /*pipe*/) override {}
        Token send(Pipe /*after*/) override { return {}; }
        void receive(const Token& /*token*/) override {}
    };

    Tape first_;
    Tape ignored_;
};

// An empty step takes the place of each that goes, so that the others keep their numbers.
Program without(const Program& program, size_t step) {
    Program mutant = program;
    const Step nothing{Step::Kind::Work, Pipe::MTE2};
    if (program.steps[step].kind == Step::Kind::Set) mutant.steps[program.partnerOf(step)] = nothing;
    mutant.steps[step] = nothing;
    return mutant;
}

TEST(Oracle, AgreesOnEveryRemovalFromTheExamples) {
    size_t racy = 0;
    size_t harmless = 0;
    for (const auto& [name, run] : examples()) {
        Recorder recorder;
        DeviceLock()->observer = &recorder;
        EXPECT_EQ(run(), 0) << name;
        DeviceLock()->observer = nullptr;
        EXPECT_TRUE(isClean(takeDiagnostics())) << name;

        for (const Program& program : recorder.programs) {
            const Pairs conflicts = conflictingPairs(program);
            ASSERT_TRUE(racingPairs(program, conflicts).empty()) << name;
            for (size_t step = 0; step < program.steps.size(); ++step) {
                if (program.steps[step].kind != Step::Kind::Set && program.steps[step].kind != Step::Kind::Barrier)
                    continue;
                const Program mutant = without(program, step);
                const Pairs races = racingPairs(mutant, conflicts);
                const Pairs reported = reportedPairs(mutant).value();
                ASSERT_EQ(reported.empty(), races.empty()) << name << " without step " << step;
                ASSERT_TRUE(std::ranges::includes(races, reported)) << name << " without step " << step;
                ++(races.empty() ? harmless : racy);
            }
        }
    }
    std::printf("%zu removals cause a race, %zu do not\n", racy, harmless);
    EXPECT_GT(racy, 50U);
    EXPECT_GT(harmless, 10U);
}

}  // namespace
}  // namespace ascsim::test
