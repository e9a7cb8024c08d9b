#include "check/local_races.h"

namespace ascsim {

void LocalRaces::start(Core& core, bool scalarIsOrdered) {
    core_ = &core;
    scalarIsOrdered_ = scalarIsOrdered;
    settled_ = {};
    marked_ = {};
    markSites_.clear();
    reload_.reset();
}

// A loop that only measures bandwidth loads one buffer again and again. Whether that matters shows only at the end.
bool LocalRaces::deferReload(const Party& earlier, const Party& later, Memory memory, ByteRange bytes) {
    const Site site = later.operand.call.site;
    if (earlier.pipe != Pipe::MTE2 || later.pipe != Pipe::MTE2 || earlier.operand.call.site != site) return false;
    if (!reload_) reload_ = {later, memory, bytes, order_.lastTicks()};
    if (reload_->load.operand.call.site != site || reload_->memory != memory) return false;
    reload_->bytes = reload_->bytes.hullWith(bytes);
    return true;
}

void LocalRaces::finish() {
    if (!reload_) return;
    Party load = reload_->load;
    load.harmless = !reload_->readByScalar;
    regions_.forEachNear(reload_->memory, reload_->bytes,
                         [&](const Region& region) { load.harmless &= reload_->since.covers(region.read); });
    reporter_.start(*core_);
    reporter_.report(load, load, reload_->memory, nullptr, reload_->bytes);
}

void LocalRaces::reportUnordered(const Region& earlier, const Party& later, bool laterReads, const Footprint& footprint,
                                 const Clock& known) {
    for (size_t index = 1; index < pipeCount; ++index) {
        const auto pipe = static_cast<Pipe>(index);
        const bool afterWrite = earlier.written[pipe] > known[pipe];
        if (!afterWrite && !(later.writes && earlier.read[pipe] > known[pipe])) continue;
        const std::optional<ByteRange> bytes = commonBytes(earlier.footprint, footprint);
        if (!bytes) return;
        // An operand that is read and then written depends on the earlier write as a read does.
        const Party current{later.operand, later.pipe, later.writes && !(afterWrite && laterReads), later.harmless};
        const Party previous{(afterWrite ? earlier.writers : earlier.readers)[index], pipe, afterWrite};
        if (!deferReload(previous, current, earlier.memory, *bytes))
            reporter_.report(previous, current, earlier.memory, nullptr, *bytes);
    }
}

void LocalRaces::explain(const Event& event, const Access& access, Region& region, const Clock& before) {
    if (lastScalar_ > before[Pipe::S]) checkScalarMarks(event, access, before[Pipe::S]);
    const Clock conflicting = conflictingTicks(region, access.writes());
    if (before.covers(conflicting)) return;
    Clock known = before;
    // A race that the fix for another would cure as well is the same fault.
    for (size_t index = 1; index < pipeCount; ++index) {
        const auto pipe = static_cast<Pipe>(index);
        for (size_t otherIndex = 1; otherIndex < pipeCount; ++otherIndex) {
            const auto other = static_cast<Pipe>(otherIndex);
            const bool alsoMissing = other != pipe && other != event.pipe && conflicting[other] > known[other];
            if (alsoMissing && order_.known(other)[pipe] >= conflicting[pipe]) known.raise(pipe, conflicting[pipe]);
        }
    }
    Party later{{event.call, access.role}, event.pipe, access.writes()};
    const bool reads = access.mode == Mode::Update;
    later.harmless = event.pipe == Pipe::MTE1 && access.writes() &&
                     regions_.find(event.accesses().front()).read[Pipe::MTE1] == region.written[Pipe::MTE1];
    reportUnordered(region, later, reads, access.footprint, known);
    later.harmless = false;
    for (const uint16_t index : region.overlapping)
        reportUnordered(regions_[index], later, reads, access.footprint, known);
}

// The first bytes of the run that the scalar unit used after `known`.
std::optional<ByteRange> LocalRaces::findMarks(ByteRange run, bool writes, Tick known) const {
    const Mark* mark = marks(writes);
    for (uint64_t at = run.begin; at < run.end; ++at) {
        if (latestMarks_[writes][at / stretchBytes] <= known) {
            at |= stretchBytes - 1;
        } else if (mark[at].tick > known) {
            uint64_t end = at;
            while (end < run.end && mark[end].tick > known) ++end;
            return ByteRange{at, end};
        }
    }
    return std::nullopt;
}

void LocalRaces::checkScalarMarks(const Event& event, const Access& access, Tick known) {
    if (access.memory != Memory::UB || !access.hull.overlaps(marked_)) return;
    for (const bool writes : {true, false}) {
        if (!writes && !access.writes()) return;
        std::optional<ByteRange> bytes;
        access.footprint.forEachRun([&](ByteRange run) {
            if (!bytes) bytes = findMarks(run & marked_, writes, known);
        });
        if (!bytes) continue;
        const Call scalar{writes ? "SetValue" : "GetValue", markSites_[marks(writes)[bytes->begin].site]};
        reporter_.report({{scalar, "an element"}, Pipe::S, writes},
                         {{event.call, access.role}, event.pipe, access.writes()}, Memory::UB, nullptr, *bytes);
    }
}

void LocalRaces::scalarAccess(const ScalarEvent& event) {
    const auto covers = [&](const Settled& settled) {
        return settled.begin <= event.range.begin && event.range.end <= settled.end &&
               (settled.forWriting || !event.write);
    };
    if (event.memory != Memory::UB) return;
    if (reload_ && !event.write) reload_->readByScalar |= event.range.overlaps(reload_->bytes);
    if (std::ranges::none_of(settled_, covers) && !order_.scalarIsLast()) orderScalar(event);
    if (!scalarIsOrdered_) markScalar(event);
}

// The compiler's analysis goes by tensors, so it synchronises on a conflict anywhere in the buffer.
void LocalRaces::orderScalar(const ScalarEvent& event) {
    const Buffer* buffer = core_->buffers.find(event.memory, event.range);
    const ByteRange around = buffer != nullptr ? buffer->range.hullWith(event.range) : event.range;
    const Clock& known = order_.known(Pipe::S);
    bool settled = true;
    regions_.forEachNear(event.memory, around, [&](const Region& region) {
        Clock conflicting = region.written;
        if (event.write) conflicting.join(region.read);
        if (known.covers(conflicting)) return;
        if (!scalarIsOrdered_) {
            settled = false;
            return reportUnordered(region, {{event.call(), "an element"}, Pipe::S, event.write}, false,
                                   Footprint::contiguous(event.range.size(), event.range.begin), known);
        }
        for (size_t index = 1; index < pipeCount; ++index) {
            const auto pipe = static_cast<Pipe>(index);
            if (conflicting[pipe] > known[pipe]) order_.order(pipe, Pipe::S);
        }
    });
    if (settled)
        settled_ = {Settled{static_cast<uint32_t>(around.begin), static_cast<uint32_t>(around.end), event.write},
                    settled_[0]};
}

void LocalRaces::markScalar(const ScalarEvent& event) {
    if (!marks_) {
        marks_ = std::make_unique<GuardedMapping>(2 * sizeof(Mark) * capacityOf(Memory::UB));
        latestMarks_.fill(std::vector<Tick>(ceilDiv(capacityOf(Memory::UB), stretchBytes)));
    }
    const auto site = static_cast<uint32_t>(std::ranges::find(markSites_, event.site) - markSites_.begin());
    if (site == markSites_.size()) markSites_.push_back(event.site);
    if (lastScalar_ <= order_.known(Pipe::S)[Pipe::S]) marked_ = {};
    lastScalar_ = order_.scalarTick();
    marked_ = marked_.hullWith(event.range);
    std::fill_n(marks(event.write) + event.range.begin, event.range.size(), Mark{lastScalar_, site});
    for (uint64_t at = event.range.begin / stretchBytes; at * stretchBytes < event.range.end; ++at)
        latestMarks_[event.write][at] = lastScalar_;
}

}  // namespace ascsim
