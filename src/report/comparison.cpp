#include "report/comparison.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace ascsim {

Estimates readEstimates(std::string_view json, const std::string& name) {
    constexpr int deepest = 64;
    const auto refuse = [&](const std::string& problem) { return std::invalid_argument(name + " " + problem); };
    const auto shallow = [&](int depth, nlohmann::json::parse_event_t /*event*/, const nlohmann::json& /*value*/) {
        if (depth > deepest) throw refuse("is not a report: it is nested too deeply");
        // Profiles are large, and are not needed.
        return depth <= 3;
    };
    Estimates estimates;
    try {
        const auto report = nlohmann::json::parse(json, shallow);
        if (report.at("version") != 1)
            throw refuse(fmt::format("has version {}, which a later ascsim wrote", report["version"].dump()));
        for (const nlohmann::json& launch : report.at("launches")) {
            const std::string kernel = launch.at("kernel");
            if (!launch.contains("estimated_us"))
                throw refuse(
                    fmt::format("has no estimate for {}: make it with 'ascsim profile', in a run that no "
                                "error stops",
                                launch["kernel"].dump()));
            estimates[kernel] += launch["estimated_us"].get<double>();
        }
    } catch (const nlohmann::json::exception& error) {
        throw refuse(fmt::format("is not a report: {}", error.what()));
    }
    if (estimates.empty()) throw refuse("has no launches");
    return estimates;
}

std::vector<KernelChange> compare(const Estimates& before, const Estimates& after, double tolerancePercent) {
    if (!(tolerancePercent >= 0)) throw std::invalid_argument("the tolerance is a percentage of 0 or more");
    std::map<std::string, KernelChange> byName;
    KernelChange total{"", 0, 0, false};
    for (const auto& [estimates, side] :
         {std::pair{&before, &KernelChange::beforeUs}, {&after, &KernelChange::afterUs}}) {
        for (const auto& [kernel, us] : *estimates) {
            byName.try_emplace(kernel, KernelChange{kernel, {}, {}, false}).first->second.*side = us;
            total.*side = (total.*side).value_or(0) + us;
        }
    }
    std::vector<KernelChange> changes;
    changes.reserve(byName.size() + 1);
    for (const auto& [kernel, change] : byName) changes.push_back(change);
    changes.push_back(total);
    for (KernelChange& change : changes)
        change.slower = change.beforeUs && change.afterUs > *change.beforeUs * (1 + tolerancePercent / 100);
    return changes;
}

std::string toText(const std::vector<KernelChange>& changes) {
    constexpr const char* row = "{:>14}{:>14}{:>9}  {}{}\n";
    const auto time = [](std::optional<double> us) { return us ? fmt::format("{:.2f}", *us) : "-"; };
    std::string text = fmt::format(row, "before (us)", "after (us)", "change", "estimates of", "");
    for (const KernelChange& change : changes) {
        const bool both = change.beforeUs && change.afterUs;
        const std::string quoted = nlohmann::json(change.kernel).dump();
        text += fmt::format(row, time(change.beforeUs), time(change.afterUs),
                            both ? fmt::format("{:+.1f}%", 100 * (*change.afterUs / *change.beforeUs - 1)) : "-",
                            &change == &changes.back() ? "all kernels" : quoted.substr(1, quoted.size() - 2),
                            change.slower ? "  SLOWER" : "");
    }
    return text;
}

}  // namespace ascsim
