// The checker's memory of on-chip accesses: one record for each distinct footprint, linked to those that it overlaps.
// A tiled loop repeats a few footprints, so an access costs one look-up however large or strided it is.
#pragma once

#include <boost/container/small_vector.hpp>

#include "check/clock.h"
#include "check/race_report.h"

namespace ascsim {

struct alignas(64) Region {
    Clock written;
    Clock read;
    uint64_t key = 0;
    uint32_t lastUse = 0;
    // Equal to the tracker's current epochs while all its bytes are known to be so.
    uint32_t definedIn = 0;
    uint32_t undefinedIn = 0;
    Memory memory{};
    boost::container::small_vector<uint16_t, 6> overlapping;
    Footprint footprint;
    Operand writers[pipeCount]{};
    Operand readers[pipeCount]{};
};

class Regions {
public:
    Regions() { clear(); }
    void clear();

    // Call before an instruction's look-ups, which then keep their addresses. `finished` gives the ticks that no
    // later access can race with.
    template <class Finished>
    void makeRoom(const PipeOrder& order, Finished finished) {
        ++uses_;
        if (crowded_) [[unlikely]]
            compact(order, finished());
    }

    [[gnu::always_inline]] Region& find(const Access& access) {
        const uint64_t key = keyOf(access.memory, access.footprint);
        for (size_t slot = slotOf(key); table_[slot] != none; slot = (slot + 1) % tableSize) {
            Region& region = regions_[table_[slot]];
            if (region.key == key && (key >> 63 == 0 || region.footprint == access.footprint)) {
                region.lastUse = uses_;
                return region;
            }
        }
        return add(access, key);
    }
    Region& operator[](uint16_t index) { return regions_[index]; }

    template <class Visit>
    void forEachNear(Memory memory, ByteRange range, Visit visit) {
        const Hull wanted = hullOf(memory, range);
        for (size_t index = 0; index < hulls_.size(); ++index) {
            if (hulls_[index].begin < wanted.end && wanted.begin < hulls_[index].end) visit(regions_[index]);
        }
    }

private:
    static constexpr size_t maxRegions = 4096;
    static constexpr size_t tableSize = 2 * maxRegions;
    static constexpr uint16_t none = UINT16_MAX;
    struct Hull {
        uint32_t begin;
        uint32_t end;
    };

    static Hull hullOf(Memory memory, ByteRange range) {
        const uint32_t base = static_cast<uint32_t>(memory) << 24;
        return {base + static_cast<uint32_t>(range.begin), base + static_cast<uint32_t>(range.end)};
    }
    // Exact for a contiguous footprint; else a hash, with the top bit set.
    static uint64_t keyOf(Memory memory, const Footprint& footprint) {
        const uint64_t head = footprint.run << 32 | static_cast<uint64_t>(memory) << 24 | footprint.start;
        if (footprint.isContiguous()) return head;
        const uint64_t shape = footprint.runs + (footprint.rows << 12) + footprint.runStride * 31 +
                               footprint.rowStride * 127 + footprint.lastRow + static_cast<uint64_t>(footprint.lanes);
        return (head + (shape << 32)) | 1ULL << 63;
    }
    static size_t slotOf(uint64_t key) { return key * 0x9E3779B97F4A7C15 >> 51; }

    Region& add(const Access& access, uint64_t key);
    Region& insert(Region region);
    static void mergeNeighbours(std::vector<Region>& regions, const PipeOrder& order, const Clock& finished);
    void compact(const PipeOrder& order, const Clock& finished);

    std::vector<Region> regions_;
    std::vector<Hull> hulls_;
    std::vector<uint16_t> slots_;
    size_t links_ = 0;
    size_t spareLinks_ = 0;
    uint32_t uses_ = 0;
    bool crowded_ = false;
    std::vector<uint16_t> table_ = std::vector<uint16_t>(tableSize, none);
};

}  // namespace ascsim
