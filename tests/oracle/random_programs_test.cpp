// The checker against the oracle, on seeded random programs.
#include "isa/vector/lanes.h"
#include "oracle/program.h"
#include "support/harness.h"

namespace ascsim::test {
namespace {

constexpr Pipe pipes[] = {Pipe::S, Pipe::V, Pipe::MTE2, Pipe::MTE3};

class Generator {
public:
    explicit Generator(uint32_t seed) : random_(seed) {}

    Program generate() {
        Program program{{}, {8192}};
        for (uint32_t count = 2 + below(9); count != 0; --count) program.steps.push_back(work());
        uint32_t ids[pipeCount][pipeCount] = {};
        for (uint32_t count = below(24); count != 0; --count) {
            const PipePair pair{pipes[below(4)], pipes[below(4)]};
            const size_t at = below(program.steps.size() + 1);
            const auto insert = [&](size_t position, const Step& step) {
                program.steps.insert(
                    program.steps.begin() + static_cast<ptrdiff_t>(std::min(position, program.steps.size())), step);
            };
            uint32_t& id = ids[indexOf(pair.from)][indexOf(pair.to)];
            if (pair.from == pair.to) {
                insert(at, {Step::Kind::Barrier, pair.to == Pipe::S ? Pipe::All : pair.to});
            } else if (id < flagsPerPair) {
                insert(at, {Step::Kind::Set, pair.from, pair, id});
                insert(below(8) == 0 ? at - std::min<size_t>(at, below(4)) : at + 1 + below(3),
                       {Step::Kind::Wait, pair.to, pair, id++});
            }
        }
        return program;
    }

private:
    uint32_t below(size_t limit) { return random_() % limit; }

    Footprint at(Footprint footprint, uint32_t start) {
        footprint.start = start;
        return footprint;
    }
    Footprint vectorOperand() {
        const uint32_t bits = 16 << below(2);
        const uint32_t width = repeatBytes * 8 / bits;
        const LaneMask sparse = LaneMask{1} << below(width) | LaneMask{1} << below(width);
        const uint32_t prefix = 1 + below(width);
        const Lanes choices[] = {Lanes::counted(1 + below(size_t{3} * width), width),
                                 {width, 1 + below(3), prefix, 0, firstLanes(prefix)},
                                 {width, 1 + below(3), 0, 0, sparse}};
        return at(footprintOf(choices[below(3)], bits, {below(3), below(20)}), 32 * below(64));
    }
    Footprint bursts(uint32_t unit) {
        const uint32_t length = unit * (1 + below(64 / unit));
        return at(Footprint::strided(length, 1 + below(4), length + unit * below(128 / unit)),
                  unit * below(2048 / unit));
    }
    Step work() {
        const Pipe pipe = pipes[below(4)];
        if (pipe == Pipe::S) return {Step::Kind::Work, pipe, {}, 0, {{-1, bursts(4), below(2) == 0}}};
        if (pipe == Pipe::V)
            return {Step::Kind::Work, pipe, {}, 0, {{-1, vectorOperand(), false}, {-1, vectorOperand(), true}}};
        return {
            Step::Kind::Work, pipe, {}, 0, {{-1, bursts(32), pipe == Pipe::MTE2}, {0, bursts(2), pipe == Pipe::MTE3}}};
    }

    std::mt19937 random_;
};

TEST(Oracle, AgreesOnRandomPrograms) {
    size_t racy = 0;
    size_t synchronised = 0;
    for (uint32_t seed = 0; seed < 10000; ++seed) {
        const Program program = Generator(seed).generate();
        const std::optional<Pairs> reported = reportedPairs(program);
        if (!reported) continue;
        const Pairs conflicts = conflictingPairs(program);
        const Pairs races = racingPairs(program, conflicts);
        // After a report the checker assumes its fix, so it may name fewer pairs, but never none and never another.
        ASSERT_EQ(reported->empty(), races.empty()) << "seed " << seed;
        ASSERT_TRUE(std::ranges::includes(races, *reported)) << "seed " << seed;
        racy += races.empty() ? 0 : 1;
        synchronised += races.empty() && !conflicts.empty() ? 1 : 0;
    }
    std::printf("%zu programs with races, %zu with conflicts that are all ordered\n", racy, synchronised);
    EXPECT_GT(racy, 1000U);
    EXPECT_GT(synchronised, 500U);
}

}  // namespace
}  // namespace ascsim::test
