// Runs a program on the machine. A step's number serves as its source line.
#include <deque>

#include "machine/instruction.h"
#include "oracle/program.h"
#include "support/harness.h"

namespace ascsim::test {
namespace {

using Allocations = std::deque<DeviceArray<uint8_t>>;

void runWork(const Step& step, const Call& call, const AscendC::LocalTensor<uint8_t>& ub,
             const Allocations& allocations) {
    if (step.pipe == Pipe::S) {
        const Touch& touch = step.touches.front();
        touch.footprint.forEachRun([&](ByteRange run) {
            for (uint64_t at = run.begin; at < run.end; ++at)
                touch.writes ? ub.SetValue(at, 0, call.site) : void(ub.GetValue(at, call.site));
        });
        // Open runs from two lines are reported in no particular order.
        return Core::current().scalars.settle();
    }
    Instruction work(call, step.pipe);
    for (const Touch& touch : step.touches) {
        const Mode mode = touch.writes ? Mode::Write : Mode::Read;
        if (touch.allocation < 0) work.local(ub.view, "an operand", mode, touch.footprint);
        else work.global(allocations[touch.allocation].data(), "an operand", mode, Type::U8, touch.footprint);
    }
    work.run([] {});
}

}  // namespace

std::optional<Pairs> reportedPairs(const Program& program) {
    Allocations allocations;
    for (const uint64_t bytes : program.allocationBytes) allocations.emplace_back(bytes);
    const Diagnostics found = launch(
        [&] {
            const AscendC::LocalTensor<uint8_t> ub(AscendC::TPosition::VECCALC, 0, capacityOf(Memory::UB));
            for (size_t index = 0; index < program.steps.size(); ++index) {
                const Step& step = program.steps[index];
                const Call call{"a step", {"program", static_cast<unsigned>(index + 1)}};
                if (step.kind == Step::Kind::Work) runWork(step, call, ub, allocations);
                else if (step.kind == Step::Kind::Set) setFlag(step.pair, step.id, call);
                else if (step.kind == Step::Kind::Wait) waitFlag(step.pair, step.id, call);
                else pipeBarrier(step.pipe, call);
            }
        },
        {.autoSync = false});

    Pairs pairs;
    for (const Diagnostic& diagnostic : found) {
        if (diagnostic.kind == Kind::Deadlock) return std::nullopt;
        if (diagnostic.kind == Kind::Uninitialised) continue;
        EXPECT_EQ(diagnostic.kind, Kind::Race) << diagnostic.message;
        pairs.insert(std::minmax<size_t>({diagnostic.locations.at(0).line - 1, diagnostic.locations.at(1).line - 1}));
    }
    return pairs;
}

}  // namespace ascsim::test
