#include "runtime/findings.h"

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>
#include <utility>

#include "machine/settings.h"
#include "report/files.h"
#include "report/html.h"
#include "runtime/crashes.h"

namespace ascsim {
namespace {

bool colourful() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr &&
           (terminal == nullptr || std::string_view(terminal) != "dumb");
}

bool writeIfNamed(const std::filesystem::path& path, const std::function<std::string()>& contents) {
    try {
        if (!path.empty()) replaceFile(path, contents());
        return true;
    } catch (const std::exception& error) {
        fmt::print(stderr, "ascsim: error: {}\n", error.what());
        return false;
    }
}

// The library loads before the program's own objects and unloads after them, so this sees the whole run.
struct Lifetime {
    pid_t owner = getpid();

    Lifetime() { Findings::instance(); }
    Lifetime(const Lifetime&) = delete;
    Lifetime& operator=(const Lifetime&) = delete;
    ~Lifetime() {
        if (getpid() == owner) Findings::instance().finish();
    }
} const lifetime;

}  // namespace

Findings& Findings::instance() {
    static auto* const findings = new Findings;
    return *findings;
}

// Writing the report at once finds a bad path before the run is spent, and replaces the report of an earlier run.
Findings::Findings() {
    try {
        const std::filesystem::path& path = settings().suppressions;
        if (!path.empty()) suppressions_ = Suppressions(readFile(path), path.string());
    } catch (const std::exception& error) {
        fmt::print(stderr, "ascsim: error: {}\n", error.what());
        std::_Exit(usageStatus);
    }
    const bool streamed = std::filesystem::is_other(settings().html) || std::filesystem::is_other(settings().trace);
    if (!streamed && !saveTimelines()) std::_Exit(usageStatus);
    if (std::filesystem::is_other(settings().report)) return;
    if (!save()) std::_Exit(usageStatus);
}

bool Findings::save() {
    return writeIfNamed(settings().report, [&] { return toJson(report_); });
}

bool Findings::saveTimelines() {
    const bool page = writeIfNamed(settings().html, [&] { return toHtml(toJson(report_, true)); });
    return writeIfNamed(settings().trace, [&] { return toTrace(report_); }) && page;
}

// A fault that stopped its launch left the results incomplete, so it cannot be waved through.
bool Findings::suppresses(const Diagnostic& diagnostic) const {
    return !diagnostic.stoppedLaunch && suppressions_.covers(diagnostic);
}

void Findings::add(std::vector<Diagnostic> diagnostics) {
    const std::lock_guard lock(mutex_);
    bool anyNew = false;
    for (Diagnostic& diagnostic : diagnostics) {
        std::erase_if(diagnostic.locations, [](const Location& location) { return location.line == 0; });
        if (suppresses(diagnostic)) {
            ++report_.suppressed;
        } else if (mergeInto(report_.diagnostics, std::move(diagnostic))) {
            anyNew = true;
            if (report_.diagnostics.back().severity == Severity::Error) hasErrors_ = true;
            std::fflush(stdout);
            if (printing_) std::fputs(toText(report_.diagnostics.back(), colourful()).c_str(), stderr);
        }
    }
    // The program may never reach its exit.
    if (anyNew && !std::filesystem::is_other(settings().report)) save();
}

void Findings::addLaunch(LaunchRecord launch) {
    const std::lock_guard lock(mutex_);
    if (keepsLaunches_ || !settings().report.empty() || settings().profile) report_.add(std::move(launch));
}

size_t Findings::sliceAllowance() {
    const std::lock_guard lock(mutex_);
    return report_.sliceAllowance();
}

void Findings::addError(Kind kind, const Call& call, const std::string& problem) {
    // The program may abort on the error code before it has launched anything.
    watchForCrashes();
    add({{.kind = kind, .message = fmt::format("{}: {}", call.name, problem), .locations = {{call.site, call.name}}}});
}

std::vector<Diagnostic> Findings::take() {
    const std::lock_guard lock(mutex_);
    hasErrors_ = false;
    return std::exchange(report_.diagnostics, {});
}

Report Findings::takeReport() {
    const std::lock_guard lock(mutex_);
    hasErrors_ = false;
    keepsLaunches_ = true;
    if (!settings().report.empty() || settings().wantsTimeline()) {
        for (const Diagnostic& diagnostic : report_.diagnostics) mergeInto(taken_.diagnostics, Diagnostic(diagnostic));
        for (const LaunchRecord& launch : report_.launches) taken_.add(launch);
        taken_.suppressed += report_.suppressed;
    }
    return std::exchange(report_, {});
}

void Findings::finish() {
    const std::lock_guard lock(mutex_);
    if (keepsLaunches_) report_ = taken_;
    const bool reported = save();
    const bool saved = saveTimelines() && reported;
    std::cout.flush();
    std::fflush(nullptr);
    if (printing_) std::fputs((estimatesOf(report_) + summaryOf(report_)).c_str(), stderr);
    if (hasErrors_) std::_Exit(faultStatus);
    if (!saved) std::_Exit(usageStatus);
}

}  // namespace ascsim
