// The exact bytes that one operand of an instruction touches.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace ascsim {

using LaneMask = unsigned __int128;

constexpr LaneMask firstLanes(uint64_t count) { return count >= 128 ? ~LaneMask{0} : (LaneMask{1} << count) - 1; }

constexpr uint32_t lowestLane(LaneMask mask) {
    const auto low = static_cast<uint64_t>(mask);
    const auto high = static_cast<uint64_t>(mask >> 64);
    if (low != 0) return __builtin_ctzll(low);
    return high != 0 ? 64 + __builtin_ctzll(high) : 128;
}

constexpr uint32_t laneCount(LaneMask mask) {
    return __builtin_popcountll(static_cast<uint64_t>(mask)) + __builtin_popcountll(static_cast<uint64_t>(mask >> 64));
}

struct ByteRange {
    uint64_t begin = 0;
    uint64_t end = 0;

    uint64_t size() const { return end - begin; }
    bool empty() const { return begin >= end; }
    bool overlaps(ByteRange other) const { return begin < other.end && other.begin < end; }
    bool contains(ByteRange other) const { return begin <= other.begin && other.end <= end; }
    ByteRange operator&(ByteRange other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
    ByteRange hullWith(ByteRange other) const {
        return empty() ? other : ByteRange{std::min(begin, other.begin), std::max(end, other.end)};
    }
    bool operator==(const ByteRange&) const = default;
};

// `rows` rows, each of `runs` runs of `run` bytes. A lane mask may thin out the rows, and the last may end early.
struct Footprint {
    uint64_t start = 0;
    uint64_t run = 0;
    uint32_t runs = 1;
    uint32_t rows = 1;
    uint64_t runStride = 0;
    uint64_t rowStride = 0;
    uint32_t laneBytes = 0;  // 0 without a lane mask
    uint32_t lastRow = 0;    // the bytes of a last row that ends early, else 0
    LaneMask lanes = 0;

    static Footprint contiguous(uint64_t bytes, uint64_t start = 0) { return {.start = start, .run = bytes}; }
    static Footprint strided(uint64_t run, uint32_t runs, uint64_t stride) {
        if (runs <= 1 || stride == run) return contiguous(run * runs);
        return {.run = run, .runs = runs, .runStride = stride};
    }
    // This footprint, which has one row, `count` times.
    Footprint repeated(uint32_t count, uint64_t stride) const;

    bool isContiguous() const { return runs == 1 && rows == 1 && laneBytes == 0; }
    // Bytes that are touched twice count twice.
    uint64_t bytes() const { return isContiguous() ? run : scatteredBytes(); }
    ByteRange hull() const { return isContiguous() ? ByteRange{start, start + run} : scatteredHull(); }
    // Where it lies within rows of `period` bytes. The end exceeds the period if it wraps around.
    ByteRange columns(uint64_t period) const;
    bool operator==(const Footprint&) const = default;

    // Calls visit(ByteRange) for each run, in the order of the operand's elements.
    template <class Visit>
    void forEachRun(Visit&& visit) const {
        for (uint32_t row = 0; row < rows; ++row) forEachRunOfRow(row, visit);
    }

    template <class Visit>
    void forEachRunOfRow(uint32_t row, Visit&& visit) const {
        const uint64_t base = start + row * rowStride;
        if (laneBytes != 0) {
            const uint64_t lanesPerRun = run / laneBytes;
            for (LaneMask left = lanes; left != 0;) {
                const uint32_t first = lowestLane(left);
                const uint64_t count =
                    std::min<uint64_t>(lowestLane(~(left >> first)), lanesPerRun - first % lanesPerRun);
                const uint64_t begin = base + first / lanesPerRun * runStride + first % lanesPerRun * laneBytes;
                visit(ByteRange{begin, begin + count * laneBytes});
                left &= ~firstLanes(first + count);
            }
            return;
        }
        uint64_t left = row + 1 == rows && lastRow != 0 ? lastRow : run * runs;
        for (uint64_t begin = base; left != 0; begin += runStride) {
            const uint64_t size = std::min(left, run);
            visit(ByteRange{begin, begin + size});
            left -= size;
        }
    }

private:
    uint64_t scatteredBytes() const;
    ByteRange scatteredHull() const;
    ByteRange rowHull(uint32_t row) const;
};

// Some bytes that both touch, if there are any.
std::optional<ByteRange> commonBytes(const Footprint& a, const Footprint& b);

}  // namespace ascsim
