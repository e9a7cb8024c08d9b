// Turns a kernel's own crash into a diagnostic, and lets a crashing host still end with its report.
#pragma once

namespace ascsim {

// Call on each thread before it runs a core.
void watchForCrashes();

}  // namespace ascsim
