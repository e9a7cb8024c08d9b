// Compares the estimates in two reports, kernel by kernel.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ascsim {

// Each kernel's estimated microseconds, over all its launches.
using Estimates = std::map<std::string, double>;

// `name` is for messages. Throws std::invalid_argument unless the text is a report with estimates.
Estimates readEstimates(std::string_view json, const std::string& name);

struct KernelChange {
    std::string kernel;
    std::optional<double> beforeUs;
    std::optional<double> afterUs;
    bool slower;
};

// The last row, which has no name, is the total. It notices a slower kernel that has been renamed.
std::vector<KernelChange> compare(const Estimates& before, const Estimates& after, double tolerancePercent);
std::string toText(const std::vector<KernelChange>& changes);

}  // namespace ascsim
