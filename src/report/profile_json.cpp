#include "report/profile_json.h"

#include <cmath>

namespace ascsim {
namespace {

Json placeOf(const Location& location) {
    return {{"file", location.file}, {"line", location.line}, {"call", location.label}};
}

Json coresOf(const Profile& profile) {
    Json cores = Json::array();
    for (const CoreTime& core : profile.cores) {
        Json busy = Json::object();
        for (const Pipe pipe : pipesOf(core.kind))
            busy[profilerName(core.kind, pipe)] = roundedUs(core.busyUs[indexOf(pipe)]);
        cores.push_back(
            {{"kind", nameOf(core.kind)}, {"index", core.index}, {"us", roundedUs(core.us)}, {"busy_us", busy}});
    }
    return cores;
}

Json pipesOf(const Profile& profile) {
    Json pipes = Json::object();
    for (const CoreKind kind : {CoreKind::Cube, CoreKind::Vector}) {
        const CoreTime mean = profile.meanCore(kind);
        if (mean.us == 0) continue;
        for (const Pipe pipe : pipesOf(kind)) {
            const double busy = mean.busyUs[indexOf(pipe)];
            pipes[profilerName(kind, pipe)] = {{"us", roundedUs(busy)}, {"ratio", roundedUs(busy / mean.us)}};
        }
    }
    return pipes;
}

Json linesOf(const Profile& profile) {
    Json lines = Json::array();
    for (const LineCost& line : profile.lines) {
        Json& entry = lines.emplace_back(placeOf(line.location));
        entry.update({{"pipe", profilerName(line.kind, line.pipe)},
                      {"calls", line.calls},
                      {"gm_bytes", line.globalBytes},
                      {"us", roundedUs(line.us)}});
    }
    return lines;
}

Json memoriesOf(const Profile& profile) {
    Json memories = Json::array();
    for (size_t index = 1; index < memoryCount; ++index) {
        const auto memory = static_cast<Memory>(index);
        if (profile.peakBytes[index] == 0) continue;
        Json buffers = Json::array();
        for (const BufferUse& buffer : profile.buffers) {
            if (buffer.memory != memory) continue;
            Json& entry = buffers.emplace_back(placeOf(buffer.created));
            entry.update({{"offset", buffer.range.begin}, {"bytes", buffer.range.size()}});
        }
        memories.push_back({{"name", nameOf(memory)},
                            {"capacity", capacityOf(memory)},
                            {"peak_bytes", profile.peakBytes[index]},
                            {"buffers", buffers}});
    }
    return memories;
}

Json adviceOf(const Profile& profile) {
    Json list = Json::array();
    for (const Advice& advice : profile.advice) {
        Json& entry = list.emplace_back(Json{{"rule", advice.rule}});
        entry.update(placeOf(advice.location));
        entry.update({{"evidence", advice.evidence}, {"fix", advice.fix}, {"gain_us", roundedUs(advice.gainUs)}});
    }
    return list;
}

// Flat lists of numbers, with times in tenths of a nanosecond, since there are many.
Json timelineOf(const Profile& profile) {
    std::vector<int64_t> slices;
    for (const Timeline::Slice& slice : profile.timeline.slices)
        slices.insert(slices.end(),
                      {slice.begin.core, slice.line, std::llround(slice.begin.us * 1e4), std::llround(slice.us * 1e4)});
    return {{"slices", slices}, {"left_out", profile.timeline.slicesLeftOut}};
}

}  // namespace

double roundedUs(double us) { return std::round(us * 1e4) / 1e4; }

Json toJson(const Profile& profile, bool withTimeline) {
    const Traffic& traffic = profile.traffic;
    Json arithmetic = Json::object();
    for (const CoreKind kind : {CoreKind::Cube, CoreKind::Vector}) {
        const Arithmetic& unit = profile.arithmetic[static_cast<size_t>(kind)];
        if (unit.operations != 0)
            arithmetic[nameOf(kind)] = {{"operations", unit.operations}, {"peak_per_second", unit.peakPerSecond}};
    }
    Json json = {{"soc", profile.soc},
                 {"bound", profile.bound},
                 {"pipes", pipesOf(profile)},
                 {"traffic",
                  {{"read_bytes", std::llround(traffic.readBytes)},
                   {"written_bytes", std::llround(traffic.writtenBytes)},
                   {"l2_hit_bytes", std::llround(traffic.hitBytes)},
                   {"memory_busy_us", roundedUs(traffic.memoryBusyUs)},
                   {"l2_busy_us", roundedUs(traffic.l2BusyUs)},
                   {"memory_gb_per_second", std::llround(traffic.memoryGbPerSecond)},
                   {"l2_gb_per_second", std::llround(traffic.l2GbPerSecond)}}},
                 {"arithmetic", arithmetic},
                 {"advice", adviceOf(profile)},
                 {"lines", linesOf(profile)},
                 {"memories", memoriesOf(profile)},
                 {"cores", coresOf(profile)}};
    if (withTimeline) json["timeline"] = timelineOf(profile);
    return json;
}

}  // namespace ascsim
