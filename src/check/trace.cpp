#include "check/trace.h"

namespace ascsim {

Footprint Trace::footprintFrom(uint32_t first) const {
    Footprint lowest = piece;
    lowest.start += (step < 0 ? count - 1 : first) * step;
    const uint64_t distance = std::abs(step);
    if (distance == 0) return lowest;
    const uint32_t left = count - first;
    // Pieces that touch or overlap side by side make wider runs.
    if (lowest.rows == 1 && distance <= lowest.run) {
        lowest.run += (left - 1) * distance;
        return lowest;
    }
    return lowest.repeated(left, distance);
}

std::optional<ByteRange> Trace::common(uint32_t first, const Footprint& other) const {
    if (!scattered) return commonBytes(footprintFrom(first), other);
    scattered->sort();
    return scattered->search(other.hull(), [&](ByteRange element) {
        return commonBytes(other, Footprint::contiguous(element.size(), element.begin));
    });
}

std::optional<ByteRange> Trace::common(uint32_t first, const Trace& other, uint32_t otherFirst) const {
    if (!other.scattered) return common(first, other.footprintFrom(otherFirst));
    if (!scattered) return other.common(otherFirst, footprintFrom(first));
    scattered->sort();
    other.scattered->sort();
    return scattered->search(other.hull(), [&](ByteRange element) { return other.scattered->find(element); });
}

}  // namespace ascsim
