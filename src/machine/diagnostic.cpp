#include "machine/diagnostic.h"

#include <algorithm>
#include <utility>

namespace ascsim {
namespace {

constexpr std::string_view kindNames[] = {
    "race",           "core-race",       "stale-cache",    "deadlock",      "flag-misuse", "queue-misuse",
    "use-after-free", "buffer-overflow", "out-of-bounds",  "misaligned",    "overlap",     "temp-too-small",
    "bad-parameter",  "stale-state",     "truncated-copy", "uninitialised", "unsupported"};

}  // namespace

std::string_view nameOf(Kind kind) { return kindNames[static_cast<int>(kind)]; }

std::optional<Kind> kindNamed(std::string_view name) {
    const auto* found = std::ranges::find(kindNames, name);
    if (found == std::end(kindNames)) return std::nullopt;
    return static_cast<Kind>(found - kindNames);
}

bool Diagnostic::sameFault(const Diagnostic& other) const {
    if (kind != other.kind || severity != other.severity) return false;
    if (locations.empty()) return message == other.message;
    return std::ranges::is_permutation(locations, other.locations, [](const Location& a, const Location& b) {
        return a.line == b.line && a.file == b.file;
    });
}

bool mergeInto(std::vector<Diagnostic>& list, Diagnostic diagnostic) {
    for (Diagnostic& known : list) {
        if (!known.sameFault(diagnostic)) continue;
        known.count += diagnostic.count;
        known.stoppedLaunch |= diagnostic.stoppedLaunch;
        return false;
    }
    list.push_back(std::move(diagnostic));
    return true;
}

Diagnostic* DiagnosticSet::add(const Key& key, const std::function<Diagnostic()>& describe) {
    for (latest_ = 0; latest_ < keys_.size(); ++latest_) {
        const Key& known = keys_[latest_];
        if (known.site == key.site && known.other == key.other && known.kind == key.kind &&
            known.severity == key.severity) {
            ++found_[latest_].count;
            return nullptr;
        }
    }
    keys_.push_back(key);
    Diagnostic& added = found_.emplace_back(describe());
    added.kind = key.kind;
    added.severity = key.severity;
    return &added;
}

std::vector<Diagnostic> DiagnosticSet::take() {
    keys_.clear();
    return std::exchange(found_, {});
}

}  // namespace ascsim
