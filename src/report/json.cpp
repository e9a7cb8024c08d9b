#include <fmt/core.h>

#include "report/profile_json.h"
#include "report/report.h"
#include "report/text.h"

namespace ascsim {
namespace {

// The text of every line that the report names, so that a page can be made from the report alone.
Json sourcesOf(const Report& report) {
    std::map<std::string, std::string> sources;
    const auto add = [&](const Location& location) {
        const auto [entry, added] = sources.try_emplace(fmt::format("{}:{}", location.file, location.line));
        if (added) entry->second = sourceLine(location);
    };
    for (const Diagnostic& found : report.diagnostics) std::ranges::for_each(found.locations, add);
    for (const LaunchRecord& launch : report.launches) {
        if (!launch.profile) continue;
        std::ranges::for_each(launch.profile->lines, add, &LineCost::location);
        std::ranges::for_each(launch.profile->advice, add, &Advice::location);
        std::ranges::for_each(launch.profile->buffers, add, &BufferUse::created);
    }
    return sources;
}

}  // namespace

std::string toJson(const Report& report, bool forPage) {
    Json diagnostics = Json::array();
    for (const Diagnostic& found : report.diagnostics) {
        Json locations = Json::array();
        for (const Location& location : found.locations) {
            locations.push_back({{"file", location.file}, {"line", location.line}, {"label", location.label}});
        }
        diagnostics.push_back({{"kind", nameOf(found.kind)},
                               {"severity", nameOf(found.severity)},
                               {"message", found.message},
                               {"count", found.count},
                               {"locations", locations},
                               {"kernel", found.kernel},
                               {"core", found.core},
                               {"notes", found.notes},
                               {"fix", found.fix}});
    }
    Json launches = Json::array();
    for (const LaunchRecord& launch : report.launches) {
        if (forPage && !launch.profile) continue;
        Json& entry = launches.emplace_back(Json{{"kernel", launch.kernel}, {"blocks", launch.blocks}});
        if (launch.estimatedUs) entry["estimated_us"] = roundedUs(*launch.estimatedUs);
        if (launch.profile) entry["profile"] = toJson(*launch.profile, forPage);
    }
    Json json = {
        {"version", 1}, {"diagnostics", diagnostics}, {"suppressed", report.suppressed}, {"launches", launches}};
    if (forPage) json["launches_left_out"] = report.launches.size() - launches.size();
    if (forPage || !report.series.empty()) json["sources"] = sourcesOf(report);
    return json.dump(forPage ? -1 : 1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace ascsim
