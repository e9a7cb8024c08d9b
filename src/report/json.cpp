#include <nlohmann/json.hpp>

#include "report/report.h"

namespace ascsim {

std::string toJson(const Report& report) {
    using Json = nlohmann::ordered_json;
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
    for (const LaunchRecord& launch : report.launches)
        launches.push_back({{"kernel", launch.kernel}, {"blocks", launch.blocks}});
    const Json json = {
        {"version", 1}, {"diagnostics", diagnostics}, {"suppressed", report.suppressed}, {"launches", launches}};
    return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace ascsim
