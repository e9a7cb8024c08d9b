#include "timing/advice.h"

#include <fmt/core.h>

#include "timing/constants.h"

namespace ascsim::timing {
namespace {

// Advice that can save a smaller share of the time than this is not given.
constexpr double leastGain = 0.05;
// A line that a core runs less often than this is not in a loop.
constexpr double leastCalls = 4;
constexpr double leastElements = 64;
constexpr double efficientCopyBytes = 16384;
constexpr double smallCopyBytes = 2048;

class Adviser {
public:
    Adviser(const Profile& profile, std::span<const Line> lines, const Soc& soc)
        : profile_(profile), lines_(lines), soc_(soc) {
        for (const CoreTime& core : profile.cores) {
            Unit& unit = units_[static_cast<size_t>(core.kind)];
            ++unit.cores;
            if (unit.slowest == nullptr || core.us > unit.slowest->us) unit.slowest = &core;
        }
    }

    std::vector<Advice> run(const Call& launch) {
        scalarLoop();
        const bool serialised = fullBarriers();
        if (!serialised) singleBuffer();
        for (const Line& line : lines_) {
            smallCopies(line);
            misalignedCopies(line);
            bankConflicts(line);
            mainAndTail(line);
        }
        for (const CoreKind kind : {CoreKind::Vector, CoreKind::Cube}) unusedCores(kind, launch);
        std::ranges::sort(advice_, std::greater{}, &Advice::gainUs);
        return std::move(advice_);
    }

private:
    // The cores of one kind.
    struct Unit {
        uint32_t cores = 0;
        const CoreTime* slowest = nullptr;
    };

    const Unit& unitOf(CoreKind kind) const { return units_[static_cast<size_t>(kind)]; }
    double perCore(const Line& line, uint64_t count) const {
        return static_cast<double>(count) / unitOf(line.kind).cores;
    }
    double usPerCore(const Line& line, double cycles) const { return cycles / soc_.clockMhz / unitOf(line.kind).cores; }
    double sharedFloor() const { return std::max(profile_.traffic.memoryBusyUs, profile_.traffic.l2BusyUs); }

    // What a core's time could fall by if nothing waited and one pipe had no work. Pipe::All spares none.
    double slack(CoreKind kind, Pipe spared, bool withTraffic = true) const {
        const CoreTime& core = *unitOf(kind).slowest;
        double floor = withTraffic ? sharedFloor() : 0;
        for (size_t pipe = 1; pipe < pipeCount; ++pipe) {
            if (pipe != indexOf(spared)) floor = std::max(floor, core.busyUs[pipe]);
        }
        if (spared != Pipe::S) floor = std::max(floor, core.busyUs[indexOf(Pipe::S)] - model::coreStartUs);
        return core.us - model::coreStartUs - floor;
    }
    double gainOf(const Line& line, double cycles, bool withTraffic = true) const {
        return std::min(usPerCore(line, cycles), slack(line.kind, line.pipe, withTraffic));
    }

    bool add(const char* rule, const Call& call, double gain, std::string evidence, std::string fix) {
        if (gain < leastGain * profile_.estimatedUs) return false;
        advice_.push_back({rule, {call.site, call.name}, std::move(evidence), std::move(fix), gain});
        return true;
    }

    // The costliest of the lines that the test accepts, and the cycles of them all.
    template <class Accepts>
    std::pair<const Line*, double> costliest(Accepts accepts) const {
        const Line* found = nullptr;
        double cycles = 0;
        for (const Line& line : lines_) {
            if (!accepts(line)) continue;
            cycles += line.cycles;
            if (found == nullptr || line.cycles > found->cycles) found = &line;
        }
        return {found, cycles};
    }

    void scalarLoop() {
        const auto [line, cycles] = costliest([&](const Line& one) {
            const std::string_view name = one.call.name;
            return (name == "GetValue" || name == "SetValue") && perCore(one, one.calls) >= leastElements;
        });
        if (line == nullptr) return;
        add("scalar-loop", line->call, gainOf(*line, cycles),
            fmt::format("each core makes {:.0f} {} calls here, and spends {:.3g} us on single elements in all",
                        perCore(*line, line->calls), line->call.name, usPerCore(*line, cycles)),
            "bring the elements into UB with DataCopy, and work on them with vector calls");
    }

    bool fullBarriers() {
        const auto [line, cycles] = costliest([&](const Line& one) {
            const std::string_view name = one.call.name;
            return one.pipe == Pipe::All && (name == "PipeBarrier" || name == "pipe_barrier") &&
                   perCore(one, one.calls) >= leastCalls;
        });
        return line != nullptr &&
               add("pipe-all", line->call, gainOf(*line, cycles),
                   fmt::format("each core stops all its pipes here {:.0f} times, and waits {:.3g} us at such barriers",
                               perCore(*line, line->calls), usPerCore(*line, cycles)),
                   "order only the two pipes that share a buffer, with SetFlag and WaitFlag or a queue");
    }

    void singleBuffer() {
        const Line* line = costliest([&](const Line& one) {
                               return one.globalBytes != 0 && perCore(one, one.calls) >= leastCalls &&
                                      2 * one.refills > one.calls && one.cycles > 0;
                           }).first;
        if (line == nullptr) return;
        const CoreTime& core = *unitOf(line->kind).slowest;
        const double gain = slack(line->kind, Pipe::All);
        // Time that no pipe of this core accounts for is spent on other cores, and a second buffer would not hide it.
        double others = -std::ranges::max(core.busyUs) - model::coreStartUs;
        for (const double busy : core.busyUs) others += busy;
        if (std::min(gain, others) < 2 * leastGain * profile_.estimatedUs) return;
        add("single-buffer", line->call, std::min(gain, others),
            fmt::format(
                "{:.0f} copies a core reuse one buffer, so the pipes take turns: the busiest works {:.0f}% of the time",
                perCore(*line, line->calls), 100 * std::ranges::max(core.busyUs) / core.us),
            "give the queue two buffers (the second argument of InitBuffer), or alternate between two tensors");
    }

    void smallCopies(const Line& line) {
        if (line.globalBytes == 0) return;
        const auto bytes = static_cast<double>(line.globalBytes);
        const double perCopy = bytes / static_cast<double>(line.calls);
        const double perBurst = bytes / static_cast<double>(line.bursts);
        const bool manySmall = perCopy <= smallCopyBytes && perCore(line, line.calls) >= 2 * leastCalls;
        const bool shortBursts = line.bursts > line.calls && 2 * perBurst <= model::sectorBytes;
        if (!manySmall && !shortBursts) return;
        const double least = bytes / (line.pipe == Pipe::MTE2 ? model::memoryReadRate : model::writeRate);
        add("small-copies", line.call,
            std::min(usPerCore(line, line.cycles - least), slack(line.kind, line.pipe, false)),
            fmt::format("a copy moves {:.0f} bytes in bursts of {:.0f}, and reaches {:.1f} bytes a cycle", perCopy,
                        perBurst, bytes / line.cycles),
            fmt::format("move {:.0f} KiB or more in a call, in bursts of at least {} bytes", efficientCopyBytes / 1024,
                        model::granuleBytes));
    }

    void misalignedCopies(const Line& line) {
        if (line.misalignedCalls == 0) return;
        add("misaligned-copies", line.call, gainOf(line, line.misalignedCycles, false),
            fmt::format("{} of {} copies have bursts that straddle more {}-byte granules of GM than they need",
                        line.misalignedCalls, line.calls, model::granuleBytes),
            fmt::format("make each core's offset, and the pitch of the rows, a multiple of {} bytes",
                        model::granuleBytes));
    }

    void bankConflicts(const Line& line) {
        if (line.conflictCycles == 0) return;
        add("bank-conflict", line.call, gainOf(line, line.conflictCycles),
            fmt::format("operands meet in the banks of UB, which makes the repeats take {:.1f} times as long",
                        1 + line.conflictCycles / line.arithmeticCycles),
            "place two sources an odd multiple of 256 bytes apart (pad the first buffer), and make block strides odd");
    }

    void mainAndTail(const Line& line) {
        if (perCore(line, line.tails) < leastCalls) return;
        const double cycles = static_cast<double>(line.tails) * model::vectorStart;
        const double issuing = usPerCore(line, static_cast<double>(line.tails) * model::maskedIssue);
        add("main-and-tail", line.call, std::max(gainOf(line, cycles), std::min(issuing, slack(line.kind, Pipe::S))),
            fmt::format("each core makes {:.0f} calls here only to finish the last few elements of the call before",
                        perCore(line, line.tails)),
            "cover them all with one call: pass a count, or use SetMaskCount and SetVectorMask");
    }

    void unusedCores(CoreKind kind, const Call& launch) {
        const Unit& unit = unitOf(kind);
        // In a mixed kernel, the kind that finishes last speaks for both.
        const Unit& other = units_[1 - static_cast<size_t>(kind)];
        if (unit.cores == 0 || (other.cores != 0 && other.slowest->us > unit.slowest->us)) return;
        const uint32_t available = kind == CoreKind::Cube || other.cores == 0
                                       ? (kind == CoreKind::Cube ? soc_.cubeCores : soc_.vectorCores)
                                       : unit.cores / other.cores * soc_.cubeCores;
        const double work = unit.slowest->us - model::coreStartUs;
        const double mean = profile_.meanCore(kind).us - model::coreStartUs;
        const double dispatch = (available - unit.cores) * model::dispatchUs;
        const double spread = work - std::max(mean * unit.cores / available, sharedFloor()) - dispatch;
        if (5 * unit.cores <= 4 * available &&
            add("idle-cores", launch, spread,
                fmt::format("the launch uses {} of the chip's {} {} cores", unit.cores, available, nameOf(kind)),
                "launch more blocks, and divide the work among them"))
            return;
        if (work < (1 + 2 * leastGain) * mean) return;
        add("unbalanced-cores", launch, work - std::max(mean, sharedFloor()),
            fmt::format("{} core {} takes {:.3g} us, and the mean core {:.3g} us", nameOf(kind), unit.slowest->index,
                        unit.slowest->us, mean + model::coreStartUs),
            "give the blocks equal shares, and launch as many as there are cores, or a multiple of that");
    }

    const Profile& profile_;
    std::span<const Line> lines_;
    const Soc& soc_;
    std::array<Unit, 2> units_;
    std::vector<Advice> advice_;
};

}  // namespace

std::vector<Advice> advise(const Profile& profile, std::span<const Line> lines, const Soc& soc, const Call& launch) {
    return Adviser(profile, lines, soc).run(launch);
}

}  // namespace ascsim::timing
