// Turns a kernel's own crash into a diagnostic, and lets a crashing host still end with its report.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace ascsim {

// Call on each thread before it runs a core.
void watchForCrashes();

// Runs a user's host function. If that crashes, it is abandoned, and the result says how and where.
std::optional<std::string> crashOf(const std::function<void()>& function);

}  // namespace ascsim
