#include "check/global_log.h"

#include <bit>
#include <boost/container_hash/hash.hpp>

namespace ascsim {
namespace {

// How many of a lane's latest traces may still grow: the number of lines that can take turns in a loop.
constexpr size_t openTraces = 12;
// A pipe's queue is far shorter than this, so older traces cannot still be in flight.
constexpr size_t searchedTraces = 1024;
// A line whose scalar accesses keep making traces of fewer bytes than this goes over to a scattered set.
constexpr uint64_t shortTraceBytes = 2048;
constexpr uint32_t shortTraceLimit = 16;
constexpr uint64_t hashedBytes = 4096;

template <class Visit>
void forEachPipe(uint32_t pipes, Visit visit) {
    for (; pipes != 0; pipes &= pipes - 1) visit(static_cast<Pipe>(std::countr_zero(pipes)));
}

void addOnce(std::vector<Site>& sites, Site site) {
    if (!std::ranges::contains(sites, site)) sites.push_back(site);
}

}  // namespace

void GlobalLog::start(Core& core, bool scalarIsOrdered) {
    core_ = &core;
    scalarIsOrdered_ = scalarIsOrdered;
    newTraces_ = 0;
    allocations_.clear();
    epochs_.assign(1, nullptr);
    lastSynchronised_ = 0;
    signalled_ = false;
    smallLoad_ = {};
    pollSites_.clear();
}

GlobalLog::Log& GlobalLog::addLog(Allocation& allocation) {
    if (allocations_.size() == logs_.size()) logs_.push_back(std::make_unique<Log>());
    Log& log = *logs_[allocations_.size()];
    allocations_.push_back(&allocation);
    log.allocation = &allocation;
    log.scalarLines.clear();
    log.flags = {};
    log.written = false;
    log.outputHash = 0;
    return log;
}

size_t GlobalLog::hashOfSource(const Event& copy) const {
    const Access& source = copy.accesses().front();
    if (source.allocation != nullptr || copy.pipe != Pipe::MTE3) return 0;
    const auto* bytes = reinterpret_cast<const char*>(core_->memory(source.memory).data()) + source.hull.begin;
    return std::hash<std::string_view>()({bytes, std::min(source.footprint.run, hashedBytes)});
}

uint32_t GlobalLog::hashOfJob() const {
    const auto logs = std::span(logs_).first(allocations_.size());
    if (std::ranges::none_of(logs, &Log::outputHash)) return 0;
    size_t hash = 0;
    const auto mix = [&hash](auto... values) { (boost::hash_combine(hash, values), ...); };
    for (const auto& log : logs) {
        mix(log->allocation->number, log->outputHash);
        for (size_t writes = 0; writes < 2; ++writes) {
            forEachPipe(log->usedLanes[writes], [&](Pipe pipe) {
                const ByteRange hull = log->lanes[indexOf(pipe)][writes].hull;
                mix(hull.begin, hull.end);
            });
        }
    }
    return hash | 1;
}

void GlobalLog::reportUnordered(const Log& log, const Lane& lane, const Party& later, TraceKind kind,
                                const Footprint& footprint, ByteRange hull, Tick known) {
    const size_t oldest = lane.entries.size() - std::min(lane.entries.size(), searchedTraces);
    for (size_t index = lane.entries.size(); index-- > oldest;) {
        const Entry& entry = lane.entries[index];
        const Trace& trace = entry.trace;
        if (index < lane.closed && entry.latestSoFar <= known) return;
        if (trace.lastTick() <= known || isCacheEffect(trace.kind) || (kind == TraceKind::Atomic && trace.kind == kind))
            continue;
        if (!trace.hull().overlaps(hull)) continue;
        if (const auto bytes = trace.common(trace.firstAfter(known), footprint)) {
            return reporter_.report({{trace.call, entry.role}, trace.pipe, !isRead(trace.kind)}, later, Memory::GM,
                                    log.allocation, *bytes);
        }
    }
}

[[gnu::always_inline]] inline void GlobalLog::checkAgainst(Log& log, const Party& later, TraceKind kind,
                                                           const Footprint& footprint, ByteRange hull,
                                                           const Clock& known) {
    for (size_t writes = later.writes ? 0 : 1; writes < 2; ++writes) {
        forEachPipe(log.usedLanes[writes], [&](Pipe pipe) {
            const Lane& lane = log.lanes[indexOf(pipe)][writes];
            if (lane.latest <= known[pipe] || (pipe == Pipe::S && (later.pipe == Pipe::S || scalarIsOrdered_))) return;
            // The compiler's analysis goes by tensors, so it synchronises on a conflict anywhere in one.
            if (later.pipe == Pipe::S && scalarIsOrdered_) order_.order(pipe, Pipe::S);
            else if (lane.hull.overlaps(hull)) reportUnordered(log, lane, later, kind, footprint, hull, known[pipe]);
        });
    }
}

void GlobalLog::close(Lane& lane, size_t upTo) {
    for (; lane.closed < upTo; ++lane.closed) {
        Entry& entry = lane.entries[lane.closed];
        entry.latestSoFar =
            std::max(entry.trace.lastTick(), lane.closed != 0 ? lane.entries[lane.closed - 1].latestSoFar : 0);
    }
}

inline GlobalLog::Lane& GlobalLog::touchLane(Log& log, Pipe pipe, TraceKind kind, ByteRange hull, Tick tick) {
    const size_t writes = isRead(kind) ? 0 : 1;
    Lane& lane = log.lanes[indexOf(pipe)][writes];
    log.usedLanes[writes] |= 1U << indexOf(pipe);
    log.written |= kind == TraceKind::Write;
    lane.hull = lane.hull.hullWith(hull);
    lane.latest = tick;
    return lane;
}

[[gnu::noinline]] Trace& GlobalLog::addTrace(Lane& lane, const Operand& operand, Pipe pipe, TraceKind kind,
                                             const Footprint& footprint, Tick tick, uint32_t epoch) {
    ++newTraces_;
    lane.entries.push_back({{.piece = footprint,
                             .firstTick = tick,
                             .core = core_->number(),
                             .call = operand.call,
                             .pipe = pipe,
                             .kind = kind,
                             .clock = epochs_[epoch],
                             .scattered = {}},
                            operand.role});
    if (lane.entries.size() > openTraces) close(lane, lane.entries.size() - openTraces);
    return lane.entries.back().trace;
}

[[gnu::always_inline]] inline Trace* GlobalLog::append(Log& log, const Operand& operand, Pipe pipe, TraceKind kind,
                                                       const Footprint& footprint, ByteRange hull, Tick tick,
                                                       uint32_t epoch) {
    Lane& lane = touchLane(log, pipe, kind, hull, tick);
    for (size_t index = lane.entries.size(); index-- > lane.closed;) {
        Trace& trace = lane.entries[index].trace;
        if (trace.call.site != operand.call.site || trace.kind != kind || trace.scattered ||
            trace.clock != epochs_[epoch])
            continue;
        // Scalar runs of any length join up, since they share a tick.
        const bool adjoins =
            trace.count == 1 && tick == trace.firstTick && pipe == Pipe::S && trace.piece.hull().end == hull.begin;
        if (adjoins) trace.piece.run += footprint.run;
        if (adjoins || trace.extend(footprint, tick)) return nullptr;
        // One line may serve several streams, as a helper does, but only an established one is worth the search.
        if (trace.count < 3) break;
    }
    return &addTrace(lane, operand, pipe, kind, footprint, tick, epoch);
}

void GlobalLog::access(const Event& event, const Access& access, const Clock& known, Tick tick) {
    Log& log = logOf(*access.allocation);
    const TraceKind kind = access.mode == Mode::Read     ? TraceKind::Read
                           : access.mode == Mode::Atomic ? TraceKind::Atomic
                                                         : TraceKind::Write;
    Operand operand{{}, access.role};
    copyCall(operand.call, event.call);
    if (access.writes() || log.usedLanes[1] != 0)
        checkAgainst(log, {operand, event.pipe, access.writes()}, kind, access.footprint, access.hull, known);
    if (access.hull.begin == 0 && kind == TraceKind::Write && !log.written) log.outputHash = hashOfSource(event);
    append(log, operand, event.pipe, kind, access.footprint, access.hull, tick, epoch());
    dropShortcuts();
    smallLoad_.allocation = nullptr;
    if (!access.writes() && access.hull.size() <= longestPoll)
        smallLoad_ = {
            access.allocation, {access.hull.begin, access.hull.end}, {event.call.site.file, event.call.site.line}};
    if (access.writes() && access.footprint.run <= longestFlag && access.hull.size() <= longestPoll) {
        flagWritten(*access.allocation, access.hull, event.pipe);
    }
}

ScatteredSet* GlobalLog::appendScalar(Log& log, const Call& call, TraceKind kind, ByteRange range,
                                      uint32_t elementBytes, uint32_t epoch) {
    auto line = std::ranges::find_if(
        log.scalarLines, [&](const ScalarLine& known) { return known.site == call.site && known.kind == kind; });
    if (line == log.scalarLines.end()) line = log.scalarLines.insert(line, {call.site, kind});
    const Tick tick = order_.scalarTick();
    if (line->shortTraces >= shortTraceLimit && range.size() < shortTraceBytes / 8 && epoch == this->epoch()) {
        Lane& lane = touchLane(log, Pipe::S, kind, range, tick);
        if (line->scattered == nullptr || line->epoch != epoch) {
            Trace& trace = addTrace(lane, {call, "an element"}, Pipe::S, kind, {}, tick, epoch);
            trace.scattered = std::make_shared<ScatteredSet>(std::countr_zero(elementBytes));
            line->scattered = trace.scattered.get();
            line->epoch = epoch;
        }
        if (line->scattered->fits(range)) {
            line->scattered->add(range);
            return line->scattered;
        }
    }
    const Trace* added = append(log, {call, "an element"}, Pipe::S, kind,
                                Footprint::contiguous(range.size(), range.begin), range, tick, epoch);
    if (added == nullptr) return nullptr;
    const auto& entries = log.lanes[indexOf(Pipe::S)][isRead(kind) ? 0 : 1].entries;
    const auto previous = std::find_if(
        entries.rbegin() + 1, entries.rbegin() + std::min(entries.size(), openTraces),
        [&](const Entry& entry) { return entry.trace.call.site == call.site && entry.trace.kind == kind; });
    const bool wasLong = previous != entries.rbegin() + std::min(entries.size(), openTraces) &&
                         previous->trace.piece.run * previous->trace.count >= shortTraceBytes;
    line->shortTraces = wasLong ? 0 : line->shortTraces + 1;
    return nullptr;
}

void GlobalLog::logScalar(const ScalarEvent& event) {
    Log& log = logOf(*event.allocation);
    const TraceKind kind = event.write ? TraceKind::Write : TraceKind::Read;
    constexpr uint32_t otherPipes = ~(1U << indexOf(Pipe::S));
    const uint32_t before = epoch();
    const bool sharedWithPipes = ((log.usedLanes[1] | (event.write ? log.usedLanes[0] : 0)) & otherPipes) != 0;
    // How a cube core orders its scalar unit against its pipes is not documented.
    if (sharedWithPipes && core_->kind() == CoreKind::Vector) {
        checkAgainst(log, {{event.call(), "an element"}, Pipe::S, event.write}, kind,
                     Footprint::contiguous(event.range.size(), event.range.begin), event.range, order_.known(Pipe::S));
    }
    ScatteredSet* set = appendScalar(log, event.call(), kind, event.range,
                                     bytesOf(event.type) + (event.type == Type::I4 ? 1 : 0), epoch());
    if (event.bypassesCache && !event.write) repeatsRead(event.site);
    if (event.bypassesCache && event.write) flagWritten(*event.allocation, event.range, Pipe::S);
    // The shortcut keeps no hulls, so they are made to cover everything.
    const bool skipsChecks = set != nullptr && !event.bypassesCache && (scalarIsOrdered_ || !sharedWithPipes);
    const ByteRange reach = skipsChecks ? ByteRange{0, event.allocation->size} : event.range;
    if (!event.write) poll(log, reach, event.site);
    if (!skipsChecks || epoch() != before) return;
    touchLane(log, Pipe::S, kind, reach, order_.scalarTick());
    shortcuts_[event.site.line % shortcuts_.size()] = {event.allocation, event.site, set, order_.scalarTick(),
                                                       event.write};
    hasShortcuts_ = true;
}

void GlobalLog::cacheEffect(Allocation& allocation, TraceKind kind, ByteRange range, Site site, uint32_t epoch) {
    appendScalar(logOf(allocation), {isRead(kind) ? "GetValue" : "SetValue", site}, kind, range,
                 kind == TraceKind::WriteBack ? cacheLineBytes : 1, epoch);
}

void GlobalLog::flagWritten(Allocation& allocation, ByteRange range, Pipe pipe) {
    Log& log = logOf(allocation);
    log.flags.allocation = &allocation;
    log.flags.hull = log.flags.hull.hullWith(range);
    Release& release = log.flags.release;
    release.core = core_->number();
    if (release.learnt != epochs_.back()) release.learnt = epochs_.back();
    release.own.join(order_.known(pipe));
    release.own.raise(pipe, order_.publish(pipe));
    // The scalar unit issued the write, so its own earlier accesses are behind it.
    release.own.raise(Pipe::S, order_.advance(Pipe::S));
    log.flagsChanged = signalled_ = true;
}

inline void GlobalLog::poll(Log& log, ByteRange range, Site site) {
    for (const auto& [known, index] : log.polls) {
        if (known != site) continue;
        polls_[index].hull = polls_[index].hull.hullWith(range);
        return;
    }
    startPoll(log, range, site);
}

void GlobalLog::startPoll(Log& log, ByteRange range, Site site) {
    dropShortcuts();
    log.polls.emplace_back(site, polls_.size());
    polls_.push_back({log.allocation, range, site, core_->number(), epochs_.back(), std::make_shared<GridClock>()});
    epochs_.push_back(polls_.back().after);
    addOnce(pollSites_, site);
    if (standsInOpenLoop(site)) lastSynchronised_ = epoch();
}

void GlobalLog::pollByCopy() {
    poll(logOf(*smallLoad_.allocation), smallLoad_.range, smallLoad_.site);
    smallLoad_.allocation = nullptr;
}

void GlobalLog::repeatsRead(Site site) { addOnce(repeatedReads_, site); }

void GlobalLog::endScatteredSets() {
    dropShortcuts();
    for (size_t i = 0; i < allocations_.size(); ++i) {
        for (ScalarLine& line : logs_[i]->scalarLines) line.scattered = nullptr;
    }
}

Release GlobalLog::release(Pipe after) {
    if (after == Pipe::All) order_.drain();
    Release release{epochs_.back(), core_->number(), order_.after(after == Pipe::All ? Pipe::S : after)};
    release.own.raise(Pipe::S, order_.advance(Pipe::S));
    endScatteredSets();
    return release;
}

void GlobalLog::acquire(const SharedClock& clock) {
    dropShortcuts();
    lastSynchronised_ = epochs_.size();
    order_.learn(Pipe::S, clock->of(core_->number()));
    if (!epochs_.back() || clock->covers(*epochs_.back())) return epochs_.push_back(clock);
    auto joined = std::make_shared<GridClock>(*epochs_.back());
    joined->join(*clock);
    epochs_.push_back(std::move(joined));
}

bool GlobalLog::mayHaveSeenWrites(Allocation& allocation) {
    return lastSynchronised_ != 0 || !repeatedReads_.empty() || logOf(allocation).written;
}

void GlobalLog::handOverSignals(CoreHistory& history) {
    dropShortcuts();
    for (size_t i = 0; i < allocations_.size(); ++i) {
        Log& log = *logs_[i];
        if (std::exchange(log.flagsChanged, false)) history.flags.push_back(log.flags);
        log.polls.clear();
    }
    std::ranges::move(polls_, std::back_inserter(history.polls));
    polls_.clear();
    if (!repeatedReads_.empty()) lastSynchronised_ = epoch();
    for (const Site site : repeatedReads_) addOnce(history.repeatedReads, site);
    repeatedReads_.clear();
}

void GlobalLog::handOverTraces(CoreHistory& history, bool last) {
    const Clock finished = order_.knownToAll(core_->kind(), !scalarIsOrdered_);
    const uint32_t job = hashOfJob();
    for (size_t i = 0; i < allocations_.size(); ++i) {
        Log& log = *logs_[i];
        for (size_t writes = 0; writes < 2; ++writes) {
            forEachPipe(log.usedLanes[writes], [&](Pipe pipe) {
                Lane& lane = log.lanes[indexOf(pipe)][writes];
                for (; lane.handed < lane.entries.size(); ++lane.handed) {
                    Trace& trace = history.traces.emplace_back(log.allocation, lane.entries[lane.handed].trace).second;
                    trace.mayBePoll =
                        trace.kind == TraceKind::Read && std::ranges::contains(pollSites_, trace.call.site);
                    trace.job = job;
                }
                if (last || (pipe == Pipe::S && scalarIsOrdered_)) lane.entries.clear();
                lane.entries.erase(lane.entries.begin(),
                                   lane.entries.end() - std::min(lane.entries.size(), searchedTraces));
                std::erase_if(lane.entries,
                              [&](const Entry& entry) { return entry.trace.lastTick() <= finished[pipe]; });
                lane.closed = 0;
                close(lane, lane.handed = lane.entries.size());
                if (last) lane.hull = {};
            });
            if (last) log.usedLanes[writes] = 0;
        }
        if (last) log.flags = {};
    }
    endScatteredSets();
    newTraces_ = 0;
    if (last) epochs_.clear();
}

}  // namespace ascsim
