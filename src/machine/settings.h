// The settings of a run. Each is a command-line option and an environment variable.
#pragma once

#include <filesystem>
#include <span>

#include "machine/soc.h"

namespace ascsim {

struct Settings {
    const Soc* soc = knownSocs().data();
    uint32_t threads = 0;
    bool check = true;
    bool breakOnError = false;
    bool profile = false;
    std::filesystem::path report;
    std::filesystem::path suppressions;
    std::filesystem::path html;
    std::filesystem::path trace;

    bool wantsTimeline() const { return !html.empty() || !trace.empty(); }
};

struct SettingInfo {
    const char* option;
    const char* variable;
    const char* valueName;
    const char* help;
    // Throws std::invalid_argument.
    void (*apply)(Settings& settings, const std::string& value);
};

std::span<const SettingInfo> settingInfos();

// Read from the environment once. A bad value ends the program with a message.
const Settings& settings();

// The exit statuses that are ascsim's own.
constexpr int usageStatus = 2;
constexpr int faultStatus = 66;

}  // namespace ascsim
