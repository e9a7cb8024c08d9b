#include "check/core_races.h"

#include <fmt/core.h>

#include <tuple>
#include <utility>

namespace ascsim {
namespace {

// When every core conflicts with every other, the first of them tell the story.
constexpr size_t conflictsPerGroup = 4096;
constexpr size_t smallGroup = 8;

struct Item {
    ByteRange hull;
    ByteRange key;  // what the current split goes by
    const Trace* trace;
    bool fresh;
};
using Items = std::span<Item>;

bool conflict(TraceKind a, TraceKind b) {
    if (a == TraceKind::WriteBack || b == TraceKind::WriteBack) return !isRead(a) && !isRead(b);
    return !(isRead(a) && isRead(b)) && !(a == TraceKind::Atomic && b == TraceKind::Atomic);
}

bool mayConflict(Items items) {
    uint32_t kinds = 0;
    bool severalCores = false;
    for (const Item& item : items) {
        kinds |= isRead(item.trace->kind) ? 1 : item.trace->kind == TraceKind::Atomic ? 2 : 4;
        severalCores |= item.trace->core != items.front().trace->core;
    }
    return severalCores && kinds > 2 && std::ranges::any_of(items, &Item::fresh);
}

// A total order, so that the findings do not depend on which thread handed its traces over first.
void sortByKey(Items items) {
    std::ranges::sort(items, {}, [](const Item& item) {
        const Trace& trace = *item.trace;
        return std::tuple(item.key.begin, trace.core, trace.pipe, trace.firstTick, trace.kind, trace.call.site.line,
                          item.hull.end);
    });
}

// Calls visit for each run of items whose keys overlap, unless they all form one.
template <class Visit>
bool split(Items items, Visit visit) {
    sortByKey(items);
    size_t first = 0;
    uint64_t reach = items.front().key.end;
    for (size_t next = 1; next < items.size(); ++next) {
        const ByteRange key = items[next].key;
        if (key.begin >= reach) {
            visit(items.subspan(first, next - first));
            first = next;
        }
        reach = std::max(reach, key.end);
    }
    if (first != 0) visit(items.subspan(first));
    return first != 0;
}

// Keys the items by their columns in rows of `period` bytes, which tells interleaved cores apart.
bool keyByColumn(Items items, uint64_t period) {
    for (Item& item : items) {
        if (period == 0 || item.trace->scattered) return false;
        item.key = item.trace->footprintFrom(0).columns(period);
        if (item.key.end > period) return false;
    }
    return true;
}

uint32_t firstUnknownTo(const Trace& trace, const Trace& observer) {
    return trace.firstAfter(observer.clock ? observer.clock->known(trace.core, trace.pipe) : 0);
}

const char* describeAccess(TraceKind kind) {
    constexpr const char* verbs[] = {"reads",
                                     "writes",
                                     "accumulates into",
                                     "reads a line that it cached earlier for",
                                     "has not cleaned from its cache",
                                     "writes back the whole cache line of"};
    return verbs[static_cast<size_t>(kind)];
}

const char* cacheFix(TraceKind a, TraceKind b) {
    if (a == TraceKind::WriteBack || b == TraceKind::WriteBack)
        return "give each core whole 64-byte lines, or write through UB with DataCopyPad; cleaning the cache does not "
               "help";
    if (a == TraceKind::CachedRead || b == TraceKind::CachedRead)
        return "call DataCacheCleanAndInvalid on the line before reading what another core has written";
    return "call DataCacheCleanAndInvalid after the SetValue and before signalling the other core";
}

}  // namespace

class CoreRaces::Search {
public:
    Search(CoreRaces& owner, const Allocation& allocation) : owner_(owner), allocation_(allocation) {}

    void run(Items items) {
        if (!mayConflict(items)) return;
        const auto recurse = [this](Items group) { run(group); };
        if (items.size() > smallGroup) {
            for (Item& item : items) item.key = item.hull;
            if (split(items, recurse)) return;
            const Trace& sample = *items[items.size() / 2].trace;
            for (const uint64_t period : {sample.piece.runStride, static_cast<uint64_t>(std::abs(sample.step))}) {
                if (keyByColumn(items, period) && split(items, recurse)) return;
            }
        }
        sweep(items);
    }

    // A pair of lines that races outright is not reported again for what the cache adds.
    void report(DiagnosticSet& diagnostics) {
        for (const bool byCache : {false, true}) {
            for (const Conflict& found : conflicts_) {
                if (byCache != (isCacheEffect(found.first->kind) || isCacheEffect(found.second->kind))) continue;
                const std::pair lines(found.second->call.site, found.first->call.site);
                const auto same = [&](const auto& known) {
                    return known == lines || known == std::pair(lines.second, lines.first);
                };
                const bool raced = std::ranges::any_of(owner_.racingLines_, same);
                if (!raced && !byCache) owner_.racingLines_.push_back(lines);
                if (raced && byCache) continue;
                diagnostics.add(
                    {byCache ? Kind::StaleCache : Kind::CoreRace,
                     isDoubtful(found, byCache) ? Severity::Warning : Severity::Error, lines.first, lines.second},
                    [&] { return describe(found, byCache); });
            }
        }
    }

private:
    struct Conflict {
        const Trace* first;
        const Trace* second;
        ByteRange bytes;
    };

    static bool storesSameBytes(const Conflict& found) {
        const Trace& first = *found.first;
        const Trace& second = *found.second;
        if (first.job != 0 && first.job == second.job)
            return first.kind != TraceKind::Atomic && second.kind != TraceKind::Atomic;
        return first.call.site == second.call.site && std::string_view(first.call.name) == "InitOutput";
    }

    // The manual says little of scalar access on a cube core.
    bool isDoubtful(const Conflict& found, bool byCache) const {
        const auto onCube = [&](const Trace* trace) { return owner_.grid_.kindOf(trace->core) == CoreKind::Cube; };
        return byCache ? onCube(found.first) && onCube(found.second) : storesSameBytes(found);
    }

    void sweep(Items items) {
        for (Item& item : items) item.key = item.hull;
        sortByKey(items);
        const size_t limit = conflicts_.size() + conflictsPerGroup;
        // Reads, atomics and other writes apart, since the first two need not meet their own kind.
        std::vector<const Item*> open[3];
        for (const Item& item : items) {
            const size_t own = isRead(item.trace->kind) ? 0 : item.trace->kind == TraceKind::Atomic ? 1 : 2;
            for (size_t list = 0; list < std::size(open); ++list) {
                if (list == own && own != 2) continue;
                std::erase_if(open[list], [&](const Item* earlier) { return earlier->hull.end <= item.hull.begin; });
                for (const Item* earlier : open[list]) {
                    if ((earlier->fresh || item.fresh) && compare(*earlier->trace, *item.trace)) break;
                }
            }
            if (conflicts_.size() >= limit) return;
            open[own].push_back(&item);
        }
    }

    bool isPollOf(const Trace& read, const Trace& write) const {
        return read.mayBePoll && (write.pipe == Pipe::S || write.piece.hull().size() <= longestPoll) &&
               owner_.polls_.isConfirmed(read.call.site);
    }

    bool compare(const Trace& a, const Trace& b) {
        if (a.core == b.core || !conflict(a.kind, b.kind)) return false;
        // The products of a block's vector cores all leave through the FIX pipe of its one cube core.
        if (a.pipe == Pipe::Fix && b.pipe == Pipe::Fix && owner_.grid_.blockOf(a.core) == owner_.grid_.blockOf(b.core))
            return false;
        const uint32_t firstOfA = firstUnknownTo(a, b);
        if (firstOfA == a.count) return false;
        const uint32_t firstOfB = firstUnknownTo(b, a);
        if (firstOfB == b.count) return false;
        const std::optional<ByteRange> bytes = a.common(firstOfA, b, firstOfB);
        if (!bytes || isPollOf(a, b) || isPollOf(b, a)) return false;
        conflicts_.push_back(isRead(a.kind) ? Conflict{&b, &a, *bytes} : Conflict{&a, &b, *bytes});
        return true;
    }

    Diagnostic describe(const Conflict& found, bool byCache) const {
        const auto party = [&](const Trace& trace) {
            return fmt::format("{} on {} {}", trace.call.name, owner_.grid_.describe(trace.core),
                               describeAccess(trace.kind));
        };
        const auto location = [&](const Trace& trace) {
            return Location(trace.call.site,
                            fmt::format("{} these bytes, on pipe {}", party(trace), nameOf(trace.pipe)));
        };
        const Trace& first = *found.first;
        const Trace& second = *found.second;
        return {.message = fmt::format("{} GM bytes {} to {}, which {}, and nothing orders the two", party(second),
                                       found.bytes.begin, found.bytes.end, party(first)),
                .locations = {location(second), location(first)},
                .fix = byCache                  ? cacheFix(first.kind, second.kind)
                       : storesSameBytes(found) ? "the cores seem to do the same work and store the same values: "
                                                  "divide it by GetBlockIdx(), or leave it to one"
                       : isRead(second.kind) ? "put SyncAll(), or a cross-core flag, between the write and the read"
                                             : "give each core bytes of its own (DataCopyPad ends exactly), use atomic "
                                               "mode on both sides, or put SyncAll() between the two",
                .notes = {"in " + allocation_.describe()},
                .core = owner_.grid_.describe(second.core)};
    }

    CoreRaces& owner_;
    const Allocation& allocation_;
    std::vector<Conflict> conflicts_;
};

void CoreRaces::add(Allocation& allocation, Trace trace) {
    History& history = histories_[allocation.number];
    history.allocation = &allocation;
    history.traces.push_back(std::move(trace));
}

void CoreRaces::analyse(DiagnosticSet& diagnostics) {
    std::vector<Item> items;
    for (auto& [number, history] : histories_) {
        const size_t analysed = std::exchange(history.analysed, history.traces.size());
        if (analysed == history.traces.size() || std::ranges::all_of(history.traces, isRead, &Trace::kind)) continue;
        items.clear();
        for (const Trace& trace : history.traces) items.push_back({trace.hull(), {}, &trace, items.size() >= analysed});
        Search search(*this, *history.allocation);
        search.run(items);
        search.report(diagnostics);
    }
}

void CoreRaces::forgetRepeats() {
    const auto identity = [](const Trace& trace) {
        const Footprint& piece = trace.piece;
        return std::tuple(trace.core, trace.pipe, trace.kind, trace.call.site.line, piece.start, piece.run, piece.runs,
                          piece.runStride, piece.rows, piece.rowStride, trace.count, trace.step, trace.scattered.get());
    };
    kept_ = 0;
    for (auto& [number, history] : histories_) {
        std::ranges::sort(history.traces, std::greater(),
                          [&](const Trace& trace) { return std::pair(identity(trace), trace.firstTick); });
        history.traces.erase(std::ranges::unique(history.traces, {}, identity).begin(), history.traces.end());
        kept_ += history.analysed = history.traces.size();
    }
}

}  // namespace ascsim
