#include "timing/summary.h"

#include <numeric>

#include "timing/advice.h"

namespace ascsim::timing {
namespace {

using Recorders = std::span<const std::unique_ptr<Recorder>>;

void addTo(Line& sum, const Line& part) {
    sum.calls += part.calls;
    sum.cycles += part.cycles;
    sum.arithmeticCycles += part.arithmeticCycles;
    sum.conflictCycles += part.conflictCycles;
    sum.tails += part.tails;
    sum.globalBytes += part.globalBytes;
    sum.bursts += part.bursts;
    sum.refills += part.refills;
    sum.misalignedCycles += part.misalignedCycles;
    sum.misalignedCalls += part.misalignedCalls;
}

// The lines of all the cores, the costliest first, and where each recorder's lines went.
struct MergedLines {
    MergedLines(Recorders recorders, const std::array<uint32_t, 2>& cores) {
        // By text, as each module has its own copy of a name.
        std::map<std::tuple<std::string_view, unsigned, std::string_view, CoreKind, Pipe>, uint32_t> known;
        std::vector<Line> found;
        for (const auto& recorder : recorders) {
            std::vector<uint32_t>& own = places.emplace_back();
            for (const Line& line : recorder->lines) {
                const Site site = line.call.site;
                const auto [place, added] = known.try_emplace(
                    {site.file != nullptr ? site.file : "", site.line, line.call.name, line.kind, line.pipe},
                    found.size());
                if (added) found.push_back(line);
                else addTo(found[place->second], line);
                own.push_back(place->second);
            }
        }
        std::vector<uint32_t> order(found.size());
        std::iota(order.begin(), order.end(), 0);
        // A barrier's time is that of the work that it waits for, so barriers come last.
        std::ranges::sort(order, std::greater{}, [&](uint32_t index) {
            const Line& line = found[index];
            return std::pair(line.pipe != Pipe::All, line.cycles / cores[static_cast<size_t>(line.kind)]);
        });
        std::vector<uint32_t> rank(found.size());
        for (const uint32_t index : order) {
            rank[index] = lines.size();
            if (found[index].cycles != 0 || found[index].calls != 0) lines.push_back(found[index]);
        }
        for (std::vector<uint32_t>& own : places) {
            for (uint32_t& place : own) place = rank[place];
        }
    }

    std::vector<Line> lines;
    std::vector<std::vector<uint32_t>> places;
};

void addBuffers(Profile& profile, Recorders recorders) {
    std::array<bool, 2> seen{};
    for (const auto& recorder : recorders) {
        for (size_t memory = 0; memory < memoryCount; ++memory)
            profile.peakBytes[memory] = std::max(profile.peakBytes[memory], recorder->peakBytes[memory]);
        // The map is that of the first core of each kind.
        const bool mapped = !std::exchange(seen[static_cast<size_t>(recorder->kind)], true);
        for (const Buffer& buffer : recorder->buffers) {
            // Both kinds of core may run the same InitBuffer, but each has only its own memories.
            if ((buffer.memory == Memory::UB) != (recorder->kind == CoreKind::Vector)) continue;
            uint32_t& peak = profile.peakBytes[static_cast<size_t>(buffer.memory)];
            peak = std::max<uint32_t>(peak, buffer.range.end);
            if (mapped)
                profile.buffers.push_back({buffer.memory, buffer.range, {buffer.created.site, buffer.created.name}});
        }
    }
}

std::string boundOf(const Profile& profile) {
    constexpr double saturated = 0.8;
    constexpr double dominant = 0.6;
    const double slowest = std::ranges::max(profile.cores, {}, &CoreTime::us).us;
    const double running = slowest - model::coreStartUs;
    if (running < profile.estimatedUs / 2) return "launch";
    if (profile.traffic.memoryBusyUs > saturated * running) return "memory bandwidth";
    if (profile.traffic.l2BusyUs > saturated * running) return "L2 bandwidth";
    std::string name = "waits between pipes";
    double most = dominant * running;
    for (const CoreTime& core : profile.cores) {
        for (size_t index = 0; index < pipeCount; ++index) {
            const auto pipe = static_cast<Pipe>(index);
            double busy = core.busyUs[index] - (pipe == Pipe::S ? model::coreStartUs : 0);
            // A copy counts as busy while it waits for its data, so arithmetic that nearly matches it is the limit.
            if ((pipe == Pipe::V || pipe == Pipe::M) && busy > saturated * running) busy /= saturated;
            if (busy <= most) continue;
            most = busy;
            name = profilerName(core.kind, pipe);
        }
    }
    return name;
}

}  // namespace

Profile summarise(Replay& replay, Recorders recorders, const Soc& soc, const Call& launch) {
    const double perUs = soc.clockMhz;
    Profile profile;
    profile.soc = soc.name;
    std::array<uint32_t, 2> cores{};
    for (size_t index = 0; index < recorders.size(); ++index) {
        const CoreClock& clock = replay.clocks()[index];
        const CoreKind kind = recorders[index]->kind;
        CoreTime& core = profile.cores.emplace_back(
            CoreTime{kind, cores[static_cast<size_t>(kind)]++, (clock.finished() - clock.began) / perUs, {}});
        for (size_t pipe = 0; pipe < pipeCount; ++pipe) core.busyUs[pipe] = clock.pipes[pipe].busy / perUs;
        profile.estimatedUs = std::max(profile.estimatedUs, model::launchUs + clock.finished() / perUs);
    }
    profile.traffic = replay.traffic();
    profile.bound = boundOf(profile);
    addBuffers(profile, recorders);

    const auto operationsPerCycle = [](CoreKind kind) {
        return kind == CoreKind::Cube ? model::cubeOperations : model::vectorOperations;
    };
    for (const CoreKind kind : {CoreKind::Vector, CoreKind::Cube}) {
        profile.arithmetic[static_cast<size_t>(kind)].peakPerSecond =
            operationsPerCycle(kind) * perUs * 1e6 * (kind == CoreKind::Cube ? soc.cubeCores : soc.vectorCores);
    }
    const MergedLines merged(recorders, cores);
    for (const Line& line : merged.lines) {
        const auto kind = static_cast<size_t>(line.kind);
        profile.arithmetic[kind].operations += line.arithmeticCycles * operationsPerCycle(line.kind);
        profile.lines.push_back({{line.call.site, line.call.name},
                                 line.kind,
                                 line.pipe,
                                 line.calls,
                                 line.globalBytes,
                                 line.cycles / perUs / cores[kind]});
    }
    profile.advice = advise(profile, merged.lines, soc, launch);

    profile.timeline = std::move(replay.timeline());
    for (Timeline::Slice& slice : profile.timeline.slices) {
        slice.begin.us /= perUs;
        slice.us /= perUs;
        slice.line = merged.places[slice.line >> 16][slice.line & UINT16_MAX];
    }
    for (Timeline::Arrow& arrow : profile.timeline.arrows) {
        arrow.from.us /= perUs;
        arrow.to.us /= perUs;
    }
    return profile;
}

}  // namespace ascsim::timing
