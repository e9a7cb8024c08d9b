#include "machine/footprint.h"

namespace ascsim {
namespace {

// Which of `count` items, `stride` apart and the first at `first`, can touch `range`. Half-open.
ByteRange itemsTouching(ByteRange first, uint64_t stride, uint64_t count, ByteRange range) {
    if (range.end <= first.begin) return {};
    if (stride == 0) return {0, first.overlaps(range) ? 1U : 0U};
    const uint64_t from = range.begin < first.end ? 0 : (range.begin - first.end) / stride + 1;
    return {from, std::min(count, (range.end - 1 - first.begin) / stride + 1)};
}

ByteRange fullRowHull(const Footprint& footprint) {
    return {footprint.start, footprint.start + (footprint.runs - 1) * footprint.runStride + footprint.run};
}

std::optional<ByteRange> commonBytes(const Footprint& footprint, ByteRange range) {
    const ByteRange rows = itemsTouching(fullRowHull(footprint), footprint.rowStride, footprint.rows, range);
    for (uint64_t row = rows.begin; row < rows.end; ++row) {
        if (footprint.laneBytes != 0 || (footprint.lastRow != 0 && row + 1 == footprint.rows)) {
            std::optional<ByteRange> found;
            footprint.forEachRunOfRow(row, [&](ByteRange run) {
                if (!found && run.overlaps(range)) found = run & range;
            });
            if (found) return found;
            continue;
        }
        const uint64_t base = footprint.start + row * footprint.rowStride;
        const ByteRange runs = itemsTouching({base, base + footprint.run}, footprint.runStride, footprint.runs, range);
        if (runs.empty()) continue;
        const uint64_t begin = base + runs.begin * footprint.runStride;
        return ByteRange{begin, begin + footprint.run} & range;
    }
    return std::nullopt;
}

// True when, modulo `period`, the two occupy different columns. That settles most interleaved pairs at once.
bool inDifferentColumns(const Footprint& a, const Footprint& b, uint64_t period) {
    if (period == 0) return false;
    const ByteRange first = a.columns(period);
    const ByteRange second = b.columns(period);
    const uint64_t distance = (second.begin + period - first.begin) % period;
    return distance >= first.size() && distance + second.size() <= period;
}

}  // namespace

Footprint Footprint::repeated(uint32_t count, uint64_t stride) const {
    Footprint result = *this;
    if (count == 1) return result;
    if (count == 0 || isContiguous()) {
        result = strided(run, count, stride);
        result.start = start;
    } else {
        result.rows = count;
        result.rowStride = stride;
    }
    return result;
}

ByteRange Footprint::columns(uint64_t period) const {
    const auto reach = [period](uint64_t count, uint64_t stride) {
        return stride % period == 0 ? 0 : (count - 1) * stride;
    };
    return {start % period, start % period + run + reach(runs, runStride) + reach(rows, rowStride)};
}

uint64_t Footprint::scatteredBytes() const {
    if (laneBytes != 0) return uint64_t{laneCount(lanes)} * laneBytes * rows;
    return lastRow == 0 ? run * runs * rows : run * runs * (rows - 1) + lastRow;
}

ByteRange Footprint::rowHull(uint32_t row) const {
    ByteRange hull;
    forEachRunOfRow(row, [&](ByteRange piece) { hull = hull.hullWith(piece); });
    return hull;
}

ByteRange Footprint::scatteredHull() const {
    if (lastRow != 0 && rows == 1) return rowHull(0);
    ByteRange hull = fullRowHull(*this);
    if (laneBytes != 0 && runStride >= run) {
        const uint64_t lanesPerRun = run / laneBytes;
        const auto high = static_cast<uint64_t>(lanes >> 64);
        const uint32_t last =
            high != 0 ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll(static_cast<uint64_t>(lanes));
        const auto place = [&](uint32_t lane) {
            return start + lane / lanesPerRun * runStride + lane % lanesPerRun * laneBytes;
        };
        hull = {place(lowestLane(lanes)), place(last) + laneBytes};
    } else if (laneBytes != 0) {
        hull = rowHull(0);
    }
    hull.end += (rows - (lastRow != 0 ? 2 : 1)) * rowStride;
    return lastRow != 0 ? hull.hullWith(rowHull(rows - 1)) : hull;
}

std::optional<ByteRange> commonBytes(const Footprint& a, const Footprint& b) {
    const ByteRange shared = a.hull() & b.hull();
    if (shared.empty()) return std::nullopt;
    if (a.isContiguous() && b.isContiguous()) return shared;
    if (a.isContiguous()) return commonBytes(b, a.hull());
    if (b.isContiguous()) return commonBytes(a, b.hull());
    if (inDifferentColumns(a, b, a.runStride) || inDifferentColumns(a, b, a.rowStride)) return std::nullopt;

    const bool aIsSimpler = uint64_t{a.runs} * a.rows <= uint64_t{b.runs} * b.rows;
    const Footprint& walked = aIsSimpler ? a : b;
    const Footprint& probed = aIsSimpler ? b : a;
    const ByteRange rows = itemsTouching(fullRowHull(walked), walked.rowStride, walked.rows, shared);
    std::optional<ByteRange> found;
    for (uint64_t row = rows.begin; row < rows.end && !found; ++row) {
        walked.forEachRunOfRow(row, [&](ByteRange run) {
            if (!found && run.overlaps(shared)) found = commonBytes(probed, run);
        });
    }
    return found;
}

}  // namespace ascsim
