#include "check/definedness.h"

namespace ascsim {
namespace {

void coalesce(std::vector<ByteRange>& ranges) {
    std::ranges::sort(ranges, {}, &ByteRange::begin);
    size_t kept = 0;
    for (const ByteRange range : ranges) {
        if (kept != 0 && range.begin <= ranges[kept - 1].end)
            ranges[kept - 1].end = std::max(ranges[kept - 1].end, range.end);
        else ranges[kept++] = range;
    }
    ranges.resize(kept);
}

ByteRange rescaled(ByteRange range, uint64_t from, uint64_t to) {
    return {range.begin * to / from, ceilDiv(range.end * to, from)};
}

// Appends the members of the set, as positions along the footprint's own bytes.
template <class Accept>
void appendMembers(const ByteSet& set, const Footprint& footprint, std::vector<ByteRange>& found, Accept accept) {
    if (!set.any(footprint.hull())) return;
    uint64_t position = 0;
    footprint.forEachRun([&](ByteRange run) {
        set.forEachRun(run, [&](ByteRange part) {
            if (accept(part)) found.push_back({position + part.begin - run.begin, position + part.end - run.begin});
        });
        position += run.size();
    });
}

constexpr auto always = [](ByteRange) { return true; };

bool isInput(const Access& access) { return access.mode == Mode::Read || access.mode == Mode::Update; }

}  // namespace

Definedness::Definedness(Regions& regions, GlobalLog& log) : regions_(regions), log_(log) {
    for (size_t memory = 1; memory < memoryCount; ++memory)
        undefined_.emplace_back(capacityOf(static_cast<Memory>(memory)), true);
}

void Definedness::start(Core& core) {
    core_ = &core;
    ++block_;
    ++definitions_;
    for (size_t index = 1; index < memoryCount; ++index) {
        const auto memory = static_cast<Memory>(index);
        undefined(memory).assign({0, capacityOf(memory)}, true);
    }
}

void Definedness::define(Memory memory, ByteRange range) {
    if (!undefined(memory).any(range)) return;
    undefined(memory).assign(range, false);
    ++definitions_;
}

void Definedness::findGlobalHoles(Allocation& allocation, GlobalShadow& shadow, const Footprint& footprint) {
    if (shadow.hasGarbage) {
        const std::lock_guard lock(shadow.mutex);
        appendMembers(shadow.garbage, footprint, holes_, always);
    }
    // What this launch writes is known only at its end, so a core that may have seen any of it is given the benefit.
    if (shadow.hasUnwritten && shadow.unwritten.any(footprint.hull()) && !log_.mayHaveSeenWrites(allocation)) {
        appendMembers(shadow.unwritten, footprint, holes_,
                      [&](ByteRange part) { return looksUntouched(allocation, part); });
    }
}

void Definedness::findHoles(const Access& access, Region* region) {
    holes_.clear();
    if (region == nullptr) {
        if (GlobalShadow* shadow = GlobalShadow::of(*access.allocation))
            findGlobalHoles(*access.allocation, *shadow, access.footprint);
    } else if (region->definedIn != block_) {
        appendMembers(undefined(access.memory), access.footprint, holes_, always);
        if (holes_.empty()) region->definedIn = block_;
    }
    coalesce(holes_);
}

void Definedness::setWhole(const Access& access, Region* region, bool defined) {
    if (region == nullptr) {
        GlobalShadow* shadow = GlobalShadow::of(*access.allocation);
        if (shadow == nullptr || !shadow->hasGarbage) return;
        const std::lock_guard lock(shadow->mutex);
        access.footprint.forEachRun([&](ByteRange run) { shadow->garbage.assign(run, false); });
        return;
    }
    if (defined ? region->definedIn == block_ : region->undefinedIn == definitions_) return;
    access.footprint.forEachRun([&](ByteRange run) { undefined(access.memory).assign(run, !defined); });
    region->definedIn = defined ? block_ : 0;
    region->undefinedIn = defined ? 0 : definitions_;
    for (const uint16_t index : region->overlapping)
        (defined ? regions_[index].undefinedIn : regions_[index].definedIn) = 0;
}

// `parts` are sorted, and count `units` to the whole operand.
void Definedness::markUndefined(const Event& event, const Access& access, Region* region,
                                std::span<const ByteRange> parts, uint64_t units) {
    GlobalShadow* shadow = region == nullptr ? GlobalShadow::of(*access.allocation) : nullptr;
    if (parts.empty() || (region == nullptr && shadow == nullptr)) return;
    const auto lock = shadow != nullptr ? std::unique_lock(shadow->mutex) : std::unique_lock<std::mutex>();
    const uint64_t bytes = access.footprint.bytes();
    uint64_t position = 0;
    access.footprint.forEachRun([&](ByteRange run) {
        const ByteRange own{position, position + run.size()};
        for (; !parts.empty(); parts = parts.subspan(1)) {
            const ByteRange part = rescaled(parts.front(), units, bytes);
            if (const ByteRange hit = part & own; !hit.empty()) {
                const ByteRange place{run.begin + hit.begin - position, run.begin + hit.end - position};
                if (shadow != nullptr) shadow->markGarbage(place, event.call);
                else undefined(access.memory).assign(place, true);
            }
            if (part.end > own.end) break;
        }
        position = own.end;
    });
    if (region == nullptr) return;
    region->definedIn = 0;
    for (const uint16_t index : region->overlapping) regions_[index].definedIn = 0;
}

void Definedness::propagate(const Event& event, Region* const* regions) {
    // Where the dependence is not known, only an input that is undefined throughout taints the result.
    const uint64_t groups = std::max<uint64_t>(event.groups, 1);
    tainted_.clear();
    for (size_t i = 0; i < event.accessCount; ++i) {
        const Access& access = event.slots[i];
        if (!isInput(access)) continue;
        findHoles(access, regions[i]);
        const uint64_t bytes = access.footprint.bytes();
        const bool grouped = event.groups != 0 && (bytes % groups == 0 || groups % bytes == 0);
        for (const ByteRange hole : holes_) {
            if (grouped || (hole.size() == bytes && access.mode == Mode::Read))
                tainted_.push_back(rescaled(hole, bytes, groups));
        }
    }
    coalesce(tainted_);

    for (size_t i = 0; i < event.accessCount; ++i) {
        const Access& access = event.slots[i];
        if (access.mode == Mode::Read || (access.mode == Mode::Scratch && regions[i] == nullptr)) continue;
        if (access.mode == Mode::Atomic) {
            findHoles(access, nullptr);
            markUndefined(event, access, nullptr, holes_, access.footprint.bytes());
        } else {
            setWhole(access, regions[i], access.mode != Mode::Scratch);
        }
        if (access.mode != Mode::Scratch && access.mode != Mode::Fill)
            markUndefined(event, access, regions[i], tainted_, groups);
    }
}

void Definedness::followScalar(const ScalarEvent& event) {
    if (event.allocation == nullptr) {
        if (event.write) return define(event.memory, event.range);
        const ByteSet& set = undefined(event.memory);
        if (const uint64_t first = set.find(event.range, true); first < event.range.end)
            reportRead(event, {first, set.find({first, event.range.end}, false)});
        return;
    }
    GlobalShadow* shadow = GlobalShadow::of(*event.allocation);
    if (shadow == nullptr) return;
    if (event.write) {
        const std::lock_guard lock(shadow->mutex);
        return shadow->garbage.assign(event.range, false);
    }
    holes_.clear();
    findGlobalHoles(*event.allocation, *shadow, Footprint::contiguous(event.range.size(), event.range.begin));
    if (!holes_.empty())
        reportRead(event, {event.range.begin + holes_.front().begin, event.range.begin + holes_.front().end});
}

void Definedness::reportRead(const ScalarEvent& event, ByteRange bytes) {
    Diagnostic* found = core_->warn(Kind::Uninitialised, event.call(),
                                    "reads {} bytes {} to {}, which were never written or derive from such bytes",
                                    nameOf(event.memory), bytes.begin, bytes.end);
    if (found == nullptr) return;
    if (event.allocation != nullptr) found->notes.push_back("in " + event.allocation->describe());
    else core_->noteBuffer(*found, event.memory, bytes);
    found->fix = "write these bytes, and everything that they are computed from, before reading them";
}

}  // namespace ascsim
