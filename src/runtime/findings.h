// The process's report: prints each new diagnostic, keeps the JSON file current, and decides the exit status.
#pragma once

#include <atomic>
#include <mutex>

#include "report/report.h"
#include "report/suppressions.h"

namespace ascsim {

class Findings {
public:
    static Findings& instance();

    void add(std::vector<Diagnostic> diagnostics);
    void addLaunch(LaunchRecord launch);
    size_t sliceAllowance();
    // For a mistake in a host call.
    void addError(Kind kind, const Call& call, const std::string& problem);
    bool suppresses(const Diagnostic& diagnostic) const;
    bool hasErrors() const { return hasErrors_; }
    // Hands the diagnostics to a caller that deals with them itself; they no longer affect the exit status.
    std::vector<Diagnostic> take();
    // The same for the whole report. Launches are kept from the first call of this.
    Report takeReport();
    // For such a caller: whether diagnostics go to standard error as well.
    void setPrinting(bool printing) { printing_ = printing; }

    // Does not return if an error was found.
    void finish();

private:
    Findings();
    bool save();
    bool saveTimelines();

    std::mutex mutex_;
    Report report_;
    Report taken_;  // for the files that the environment names
    Suppressions suppressions_;
    std::atomic<bool> hasErrors_ = false;
    bool printing_ = true;
    bool keepsLaunches_ = false;
};

}  // namespace ascsim
