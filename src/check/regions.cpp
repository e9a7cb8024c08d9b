#include "check/regions.h"

#include <ranges>

namespace ascsim {
namespace {

// Many footprints that all overlap, as rows of varying length give, are thinned out early.
constexpr size_t linksPerRegion = 8;
constexpr size_t baseLinks = 256;
constexpr size_t maxLinks = 1 << 16;

bool sameCalls(std::span<const Operand> a, std::span<const Operand> b) {
    return std::ranges::equal(
        a, b, [](const Operand& x, const Operand& y) { return x.call.site == y.call.site && x.role == y.role; });
}

}  // namespace

// A loop that slides or shrinks an operand leaves a region for each turn. Without a signal between the turns, one will
// do.
void Regions::mergeNeighbours(std::vector<Region>& regions, const PipeOrder& order, const Clock& finished) {
    const auto blur = [&](const Clock& ticks) { return order.blurred(ticks, finished); };
    const auto absorb = [&](Region& into, const Region& next) {
        if (into.memory != next.memory || !into.footprint.isContiguous() || !next.footprint.isContiguous())
            return false;
        const ByteRange first = into.footprint.hull();
        const ByteRange second = next.footprint.hull();
        if (first.end < second.begin || second.end < first.begin || blur(into.written) != blur(next.written) ||
            blur(into.read) != blur(next.read) || !sameCalls(into.writers, next.writers) ||
            !sameCalls(into.readers, next.readers))
            return false;
        const ByteRange both = first.hullWith(second);
        into.footprint = Footprint::contiguous(both.size(), both.begin);
        into.key = keyOf(into.memory, into.footprint);
        into.written.join(next.written);
        into.read.join(next.read);
        into.lastUse = std::max(into.lastUse, next.lastUse);
        into.definedIn = into.undefinedIn = 0;
        return true;
    };
    size_t kept = 0;
    for (Region& region : regions) {
        // A call's operands were added in turn, so the same operand of the turn before is close by.
        const auto recent = std::span(regions).first(kept) | std::views::reverse | std::views::take(Event::maxAccesses);
        if (std::ranges::any_of(recent, [&](Region& earlier) { return absorb(earlier, region); })) continue;
        if (&regions[kept++] != &region) regions[kept - 1] = std::move(region);
    }
    regions.resize(kept);
}

void Regions::clear() {
    for (const uint16_t slot : slots_) table_[slot] = none;
    slots_.clear();
    regions_.clear();
    hulls_.clear();
    regions_.reserve(4 * Event::maxAccesses);
    links_ = 0;
    spareLinks_ = baseLinks;
    crowded_ = false;
}

Region& Regions::add(const Access& access, uint64_t key) {
    Region fresh;
    fresh.key = key;
    fresh.lastUse = uses_;
    fresh.memory = access.memory;
    fresh.footprint = access.footprint;
    return insert(std::move(fresh));
}

Region& Regions::insert(Region region) {
    const auto index = static_cast<uint16_t>(regions_.size());
    const ByteRange hull = region.footprint.hull();
    region.overlapping.clear();
    forEachNear(region.memory, hull, [&](Region& other) {
        if (!commonBytes(region.footprint, other.footprint)) return;
        other.overlapping.push_back(index);
        region.overlapping.push_back(&other - regions_.data());
        ++links_;
    });
    size_t slot = slotOf(region.key);
    while (table_[slot] != none) slot = (slot + 1) % tableSize;
    table_[slot] = index;
    slots_.push_back(slot);
    hulls_.push_back(hullOf(region.memory, hull));
    crowded_ =
        size_t{index} + 1 + Event::maxAccesses > regions_.capacity() || links_ > linksPerRegion * index + spareLinks_;
    return regions_.emplace_back(std::move(region));
}

void Regions::compact(const PipeOrder& order, const Clock& finished) {
    const bool full = regions_.size() + Event::maxAccesses > maxRegions || links_ > maxLinks;
    if (!full && links_ <= linksPerRegion * regions_.size() + spareLinks_) {
        regions_.reserve(std::min(maxRegions, 2 * (regions_.size() + Event::maxAccesses)));
        crowded_ = false;
        return;
    }
    std::vector<Region> kept = std::move(regions_);
    const size_t before = kept.size();
    std::erase_if(
        kept, [&](const Region& region) { return finished.covers(region.written) && finished.covers(region.read); });
    mergeNeighbours(kept, order, finished);
    // A pipe's queue is far shorter than this, so the older half cannot still be in flight.
    if (full && kept.size() > before / 2) {
        std::ranges::sort(kept, std::greater(),
                          [](const Region& region) { return std::pair(region.lastUse, region.key); });
        kept.resize(before / 2);
    }
    clear();
    regions_.reserve(std::min(maxRegions, 2 * (before + Event::maxAccesses)));
    for (Region& region : kept) insert(std::move(region));
    spareLinks_ = baseLinks + 2 * links_;
    crowded_ = false;
}

}  // namespace ascsim
