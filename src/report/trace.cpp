// The timelines in the Trace Event format, which Perfetto opens: a process for each core, and a thread for each pipe.
#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>

#include "machine/pipes.h"
#include "report/profile_json.h"
#include "report/report.h"

namespace ascsim {
namespace {

class Trace {
public:
    // Launches follow one another, as they do on a stream.
    void add(const LaunchRecord& launch) {
        Json details = {{"blocks", launch.blocks}};
        if (launch.profile) {
            addTimeline(*launch.profile);
            details["bound"] = launch.profile->bound;
            details["slices_left_out"] = launch.profile->timeline.slicesLeftOut;
            const uint64_t leftOut = launch.profile->timeline.slicesLeftOut;
            const std::string name = leftOut == 0
                                         ? launch.kernel
                                         : fmt::format("{} (its last {} slices are left out)", launch.kernel, leftOut);
            put({{"ph", "X"},
                 {"pid", launchProcess},
                 {"tid", launchProcess},
                 {"name", name},
                 {"ts", roundedUs(now_)},
                 {"dur", roundedUs(*launch.estimatedUs)},
                 {"args", details}});
        } else {
            ++launchesLeftOut_;
        }
        now_ += launch.estimatedUs.value_or(0);
    }

    std::string finish() {
        name("process_name", launchProcess, launchProcess,
             launchesLeftOut_ == 0 ? "launches (estimated)"
                                   : fmt::format("launches (estimated; {} are left out)", launchesLeftOut_));
        return "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[" + events_.substr(1) + "\n]}\n";
    }

private:
    static constexpr uint32_t launchProcess = 1;

    void put(const Json& event) { events_ += ",\n" + event.dump(-1, ' ', false, Json::error_handler_t::replace); }
    void name(const char* what, uint32_t process, uint32_t thread, const std::string& text) {
        put({{"ph", "M"}, {"name", what}, {"pid", process}, {"tid", thread}, {"args", {{"name", text}}}});
    }

    Json eventAt(const char* phase, const Profile& profile, const Timeline::Point& point) {
        const CoreTime& core = profile.cores[point.core];
        const uint32_t process = (core.kind == CoreKind::Cube ? 1000 : 2000) + core.index * 10;
        const uint32_t thread = process + 1 + indexOf(point.pipe);
        if (named_.insert(process).second)
            name("process_name", process, process, fmt::format("{} core {}", nameOf(core.kind), core.index));
        if (named_.insert(thread).second) name("thread_name", process, thread, profilerName(core.kind, point.pipe));
        return {{"ph", phase}, {"pid", process}, {"tid", thread}, {"ts", ticksAt(point.us) / ticksPerUs}};
    }
    // Perfetto counts whole nanoseconds, and takes slices that overlap by one for nested.
    double ticksAt(double us) const { return std::round((now_ + us) * ticksPerUs); }

    void addTimeline(const Profile& profile) {
        std::map<std::tuple<uint16_t, Pipe, double>, double> beginByEnd;
        for (const Timeline::Slice& slice : profile.timeline.slices) {
            const Location& location = profile.lines[slice.line].location;
            const double end = slice.begin.us + slice.us;
            Json event = eventAt("X", profile, slice.begin);
            event["dur"] = (ticksAt(end) - ticksAt(slice.begin.us)) / ticksPerUs;
            event["name"] = location.label;
            event["args"] = {{"source", fmt::format("{}:{}", location.file, location.line)}};
            put(event);
            beginByEnd[{slice.begin.core, slice.begin.pipe, end}] = slice.begin.us;
        }
        for (const Timeline::Arrow& arrow : profile.timeline.arrows) {
            // An arrow must start inside a slice: the last one that had ended when the flag was set.
            auto source = beginByEnd.upper_bound({arrow.from.core, arrow.from.pipe, arrow.from.us + 1e-6});
            if (source == beginByEnd.begin()) continue;
            const auto [core, pipe, end] = (--source)->first;
            if (core != arrow.from.core || pipe != arrow.from.pipe) continue;
            const Json flow = {{"id", ++flows_},
                               {"cat", "flag"},
                               {"name", core == arrow.to.core ? flagName({pipe, arrow.to.pipe}) : "cross-core flag"}};
            Json start = eventAt("s", profile, {core, pipe, (source->second + end) / 2});
            Json finish = eventAt("f", profile, arrow.to);
            start.update(flow);
            finish.update(flow);
            finish["bp"] = "e";
            put(start);
            put(finish);
        }
    }

    static constexpr double ticksPerUs = 1000;

    std::string events_;
    std::set<uint32_t> named_;
    double now_ = 0;
    uint64_t flows_ = 0;
    uint64_t launchesLeftOut_ = 0;
};

}  // namespace

std::string toTrace(const Report& report) {
    Trace trace;
    for (const LaunchRecord& launch : report.launches) trace.add(launch);
    return trace.finish();
}

}  // namespace ascsim
