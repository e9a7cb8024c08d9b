// Diagnostics as values.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ascsim/abi/base.h"

namespace ascsim {

enum class Kind : uint8_t {
    Race,
    CoreRace,
    StaleCache,
    Deadlock,
    FlagMisuse,
    QueueMisuse,
    UseAfterFree,
    BufferOverflow,
    OutOfBounds,
    Misaligned,
    Overlap,
    TempTooSmall,
    BadParameter,
    StaleState,
    TruncatedCopy,
    Uninitialised,
    Unsupported,
};
enum class Severity : uint8_t { Warning, Error };

std::string_view nameOf(Kind kind);
std::optional<Kind> kindNamed(std::string_view name);
constexpr std::string_view nameOf(Severity severity) { return severity == Severity::Error ? "error" : "warning"; }

struct Location {
    Location(Site site, std::string label)
        : file(site.file ? site.file : ""), line(site.line), label(std::move(label)) {}

    std::string file;
    unsigned line;
    std::string label;
};

struct Diagnostic {
    Kind kind{};
    Severity severity = Severity::Error;
    std::string message{};
    std::vector<Location> locations{};  // the faulting call first
    std::string fix{};
    std::vector<std::string> notes{};
    std::string kernel{};
    std::string core{};
    uint64_t count = 1;
    bool stoppedLaunch = false;

    // True for another occurrence of the same fault, whichever of its two accesses ran first.
    bool sameFault(const Diagnostic& other) const;
};

// Adds to the count of the same fault if the list has it. Returns whether the fault is new.
bool mergeInto(std::vector<Diagnostic>& list, Diagnostic diagnostic);

// Counts repeats of a fault without describing it again.
class DiagnosticSet {
public:
    struct Key {
        Kind kind;
        Severity severity;
        Site site;
        Site other{};
    };

    // Returns the diagnostic if it is the first with this key.
    Diagnostic* add(const Key& key, const std::function<Diagnostic()>& describe);
    // Marks the diagnostic that was added or counted last.
    void markFatal() { found_[latest_].stoppedLaunch = true; }
    std::vector<Diagnostic> take();
    bool empty() const { return found_.empty(); }

private:
    std::vector<Key> keys_;
    std::vector<Diagnostic> found_;
    size_t latest_ = 0;
};

inline bool operator==(Site a, Site b) { return a.line == b.line && a.file == b.file; }

}  // namespace ascsim
