#include "check/data_cache.h"

#include <bit>

namespace ascsim {
namespace {

uint64_t maskOf(ByteRange range, uint64_t lineStart) {
    const ByteRange part = range & ByteRange{lineStart, lineStart + cacheLineBytes};
    return ~0ULL >> (64 - part.size()) << (part.begin - lineStart);
}

template <class Visit>
void forEachRun(uint64_t mask, uint64_t lineStart, Visit visit) {
    while (mask != 0) {
        const uint64_t first = std::countr_zero(mask);
        const ByteRange run{lineStart + first, lineStart + first + std::countr_one(mask >> first)};
        visit(run);
        mask &= ~maskOf(run, lineStart);
    }
}

}  // namespace

void DataCache::start(Core& core) {
    core_ = &core;
    for (const uint16_t slot : occupied_) {
        lines_[slot] = {};
        listed_[slot] = false;
    }
    occupied_.clear();
    cached_.clear();
    cachedThroughout_ = nullptr;
}

void DataCache::scalarAccess(const ScalarEvent& event) {
    // The usual scattered read: a clean line gives way, in an allocation whose hull is known to be whole.
    const uint64_t lineStart = roundDown(event.range.begin, cacheLineBytes);
    Line& line = lines_[slotOf(*event.allocation, lineStart)];
    if (event.write || event.allocation != cachedThroughout_ || event.range.end > lineStart + cacheLineBytes ||
        line.allocation == nullptr || line.start == lineStart || (line.dirty | line.stale | line.reread) != 0) {
        return accessLines(event);
    }
    line.allocation = event.allocation;
    line.start = lineStart;
    line.epoch = log_.epoch();
}

void DataCache::accessLines(const ScalarEvent& event) {
    Allocation& allocation = *event.allocation;
    const uint32_t epoch = log_.epoch();
    ByteRange writtenBack;
    bool fetched = false;
    for (uint64_t start = roundDown(event.range.begin, cacheLineBytes); start < event.range.end;
         start += cacheLineBytes) {
        const size_t slot = slotOf(allocation, start);
        Line& line = lines_[slot];
        const ByteRange whole{start, start + cacheLineBytes};
        const uint64_t bytes = maskOf(event.range, start);
        if (line.allocation != &allocation || line.start != start) {
            if (!std::exchange(listed_[slot], true)) occupied_.push_back(slot);
            if (line.reread != 0) logRereads(line);
            line.allocation = &allocation;
            line.start = start;
            line.dirty = line.stale = 0;
            line.epoch = epoch;
            fetched = true;
        } else if ((event.write ? line.stale & ~bytes : line.stale & bytes) != 0) {
            reportStaleLine(event, slot);
        }
        const bool old = line.epoch < log_.lastSynchronised();
        if (!event.write && old) {
            line.reread |= bytes & ~line.dirty;
            rereadAt_[slot] = event.site;
            anyReread_ = true;
        }
        if (!event.write) continue;
        if (line.dirty == 0 && old) log_.cacheEffect(allocation, TraceKind::WriteBack, whole, event.site, line.epoch);
        else if (line.dirty == 0) writtenBack = writtenBack.hullWith(whole);
        line.dirty |= bytes;
        line.stale &= ~bytes;
        line.storedAt = event.site;
    }
    if (!writtenBack.empty()) log_.cacheEffect(allocation, TraceKind::WriteBack, writtenBack, event.site, epoch);
    if (!fetched) return;
    auto hull = std::ranges::find(cached_, &allocation, [](const auto& entry) { return entry.first; });
    if (hull == cached_.end()) hull = cached_.insert(hull, {&allocation, {}});
    hull->second =
        hull->second.hullWith({roundDown(event.range.begin, cacheLineBytes), roundUp(event.range.end, cacheLineBytes)});
    if (event.range.size() > sizeof(uint64_t) || hull->second.size() < lineCount * cacheLineBytes) return;
    hull->second = {0, roundUp(allocation.size, cacheLineBytes)};
    cachedThroughout_ = &allocation;
}

void DataCache::reportStaleLine(const ScalarEvent& event, size_t slot) {
    const Call& copy = staledBy_[slot];
    report(event.call(), lines_[slot],
           event.write ? "dirties a cached line that a copy has changed since, so writing it back undoes the copy"
                       : "reads a cached line that a copy has changed since it was fetched",
           {copy.site, fmt::format("{} changed it in GM", copy.name)}, copy.site);
}

void DataCache::checkCopy(const Call& call, const Access& access) {
    for (const auto& [allocation, hull] : cached_) {
        if (allocation != access.allocation || !hull.overlaps(access.hull)) continue;
        access.footprint.forEachRun([&, hull = hull](ByteRange run) {
            run = run & hull;
            for (uint64_t start = roundDown(run.begin, cacheLineBytes); start < run.end && !run.empty();
                 start += cacheLineBytes) {
                const size_t slot = slotOf(*access.allocation, start);
                if (lines_[slot].allocation == access.allocation && lines_[slot].start == start)
                    copyMeetsLine(call, access.writes(), slot, maskOf(run, start));
            }
        });
    }
}

void DataCache::copyMeetsLine(const Call& call, bool writes, size_t slot, uint64_t bytes) {
    Line& line = lines_[slot];
    if (writes ? line.dirty != 0 : (line.dirty & bytes) != 0) {
        report(call, line,
               writes ? "writes to a line that is dirty in the scalar cache, so its write-back undoes the copy"
                      : "reads bytes whose new value is still in the scalar cache",
               {line.storedAt, "SetValue left it in the cache"}, line.storedAt);
    } else if (writes) {
        line.stale |= bytes;
        staledBy_[slot] = call;
    }
}

void DataCache::report(const Call& call, const Line& line, const std::string& problem, const Location& other,
                       Site otherSite) {
    core_->report({Kind::StaleCache, Severity::Error, call.site, otherSite}, [&] {
        return Diagnostic{
            .message = fmt::format("{}: {}", call.name, problem),
            .locations = {{call.site, call.name}, other},
            .fix = fmt::format("call DataCacheCleanAndInvalid on the line after line {} and before line {}", other.line,
                               call.site.line),
            .notes = {fmt::format("in bytes {} to {} of {}", line.start, line.start + cacheLineBytes,
                                  line.allocation->describe())}};
    });
}

void DataCache::logRereads(Line& line) {
    forEachRun(std::exchange(line.reread, 0), line.start, [&](ByteRange run) {
        log_.cacheEffect(*line.allocation, TraceKind::CachedRead, run, rereadAt_[&line - lines_.data()], line.epoch);
    });
}

void DataCache::logRereads() {
    if (!std::exchange(anyReread_, false)) return;
    for (const uint16_t slot : occupied_) logRereads(lines_[slot]);
}

void DataCache::cleanLine(Line& line) {
    logRereads(line);
    if (line.dirty != 0) log_.flagWritten(*line.allocation, {line.start, line.start + cacheLineBytes}, Pipe::S);
    line = {};
}

void DataCache::clean(Allocation* allocation, uint64_t offset) {
    if (allocation == nullptr) {
        for (const uint16_t slot : occupied_) cleanLine(lines_[slot]);
        return start(*core_);
    }
    Line& line = lines_[slotOf(*allocation, offset)];
    if (line.allocation == allocation && line.start == roundDown(offset, cacheLineBytes)) cleanLine(line);
}

void DataCache::delayDirtyLines() {
    for (const uint16_t slot : occupied_) {
        const Line& line = lines_[slot];
        if (line.dirty == 0) continue;
        log_.cacheEffect(*line.allocation, TraceKind::WriteBack, {line.start, line.start + cacheLineBytes},
                         line.storedAt, log_.epoch());
        forEachRun(line.dirty, line.start, [&](ByteRange run) {
            log_.cacheEffect(*line.allocation, TraceKind::DelayedWrite, run, line.storedAt, log_.epoch());
        });
    }
}

}  // namespace ascsim
