// What each command does. Arguments are the sources and compiler flags that the command line held.
#pragma once

#include "driver/process.h"

namespace ascsim {

// If the arguments start with a folder, this process becomes the program that deals with operators.
void handOverOperator(const std::string& command, const Command& arguments);
void buildCommand(const Command& arguments);
[[noreturn]] void runCommand(const Command& arguments, const Command& programArguments);
// One compile or link without the cache, for build systems that track dependencies themselves.
void compilerCommand(const Command& arguments);
void envCommand(const std::filesystem::path& folder);
// Returns whether no kernel got slower.
bool compareCommand(const std::filesystem::path& before, const std::filesystem::path& after, double tolerancePercent);
// For the commands that the Python package carries out.
[[noreturn]] void handOverToPython(const Command& arguments);
void socsCommand();
// `npu-smi info`, which scripts run to learn whether there is a device, and which.
void deviceInfoCommand(const Command& arguments);
// Acts as msprof.
[[noreturn]] void profilerCommand(const Command& arguments);

}  // namespace ascsim
