#include "machine/settings.h"

#include <fmt/core.h>
#include <sched.h>

#include <charconv>
#include <fstream>

// A program defines this if its build named a chip.
extern "C" __attribute__((weak)) const char ascsimTargetSoc[];

namespace ascsim {
namespace {

constexpr uint32_t maxThreads = 1024;

bool parseSwitch(const std::string& value) {
    if (value == "on" || value == "1") return true;
    if (value == "off" || value == "0") return false;
    throw std::invalid_argument(fmt::format("'{}' is neither on nor off", value));
}

uint32_t parseThreads(const std::string& value) {
    uint32_t threads = 0;
    const char* end = value.data() + value.size();
    if (std::from_chars(value.data(), end, threads).ptr == end && threads >= 1 && threads <= maxThreads) return threads;
    throw std::invalid_argument(fmt::format("'{}' is not a number of threads from 1 to {}", value, maxThreads));
}

const Soc* parseSoc(const std::string& value) {
    if (const Soc* soc = findSoc(value)) return soc;
    throw std::invalid_argument(unknownSocMessage(value));
}

// A container's quota counts as well as the affinity mask.
uint32_t usableCpus() {
    cpu_set_t allowed;
    const uint64_t cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    uint64_t quota = 0;
    uint64_t period = 0;
    std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
    return quota != 0 && period != 0 ? std::min(cpus, ceilDiv(quota, period)) : cpus;
}

using Text = const std::string&;

constexpr SettingInfo infos[] = {
    {"--soc", "ASCSIM_SOC", "NAME", "The chip to model (default Ascend910B1)",
     [](Settings& s, Text value) { s.soc = parseSoc(value); }},
    {"--threads", "ASCSIM_THREADS", "N", "Host threads (default: the CPUs that the process may use)",
     [](Settings& s, Text value) { s.threads = parseThreads(value); }},
    {"--check", "ASCSIM_CHECK", "on|off", "Look for races and uninitialised data (default on)",
     [](Settings& s, Text value) { s.check = parseSwitch(value); }},
    {"--report", "ASCSIM_REPORT", "FILE", "Write the diagnostics and launches as JSON",
     [](Settings& s, Text value) { s.report = std::filesystem::absolute(value); }},
    {"--profile", "ASCSIM_PROFILE", "on|off", "Estimate each launch's time on the device (on for 'ascsim profile')",
     [](Settings& s, Text value) { s.profile = parseSwitch(value); }},
    {"--html", "ASCSIM_HTML", "FILE", "Profile, and write a page with the timeline and the diagnostics",
     [](Settings& s, Text value) { s.html = std::filesystem::absolute(value); }},
    {"--trace", "ASCSIM_TRACE", "FILE", "Profile, and write the timeline for Perfetto",
     [](Settings& s, Text value) { s.trace = std::filesystem::absolute(value); }},
    {"--suppress", "ASCSIM_SUPPRESS", "FILE", "Known findings to leave out",
     [](Settings& s, Text value) { s.suppressions = value; }},
    {"--break", "ASCSIM_BREAK", "on|off", "Under a debugger, stop at each faulting call (default off)",
     [](Settings& s, Text value) { s.breakOnError = parseSwitch(value); }},
};

Settings readEnvironment() {
    Settings result;
    if (const Soc* target = ascsimTargetSoc != nullptr ? findSoc(ascsimTargetSoc) : nullptr) result.soc = target;
    for (const SettingInfo& info : infos) {
        const char* value = std::getenv(info.variable);
        if (value == nullptr || *value == '\0') continue;
        try {
            info.apply(result, value);
        } catch (const std::exception& error) {
            fmt::print(stderr, "ascsim: error: {}: {}\n", info.variable, error.what());
            std::_Exit(usageStatus);
        }
    }
    result.profile |= result.wantsTimeline();
    if (result.threads == 0) result.threads = usableCpus();
    return result;
}

}  // namespace

std::span<const SettingInfo> settingInfos() { return infos; }

const Settings& settings() {
    // Never destroyed, since the report is written after every other destructor has run.
    static const Settings* const current = new Settings(readEnvironment());
    return *current;
}

}  // namespace ascsim
