#include "check/scattered_set.h"

#include <bit>
#include <utility>

namespace ascsim {

void ScatteredSet::Page::grow(uint16_t element) {
    if (words.size() < bitmapWords) {
        words.reserve(std::min(bitmapWords, words.size() + words.size() / 4 + 16));
    } else {
        isBitmap = true;
        for (const uint16_t listed : std::exchange(words, std::vector<uint16_t>(bitmapWords))) add(listed);
    }
    add(element);
}

uint64_t ScatteredSet::Page::next(uint64_t from) const {
    if (!isBitmap) {
        const auto found = std::ranges::lower_bound(words, from);
        return found != words.end() ? *found : pageElements;
    }
    for (; from < pageElements; from = from / 16 * 16 + 16) {
        if (const uint32_t ahead = words[from / 16] >> from % 16; ahead != 0) return from + std::countr_zero(ahead);
    }
    return pageElements;
}

void ScatteredSet::sort() {
    if (std::exchange(sorted_, true)) return;
    for (Page& page : pages_) {
        if (!page.isBitmap && !std::ranges::is_sorted(page.words)) std::ranges::sort(page.words);
    }
}

std::optional<ByteRange> ScatteredSet::find(ByteRange range) const {
    range = range & hull_;
    if (range.empty()) return std::nullopt;
    const uint64_t last = (range.end - 1) >> shift_;
    for (uint64_t element = range.begin >> shift_; element <= last;) {
        const uint64_t base = element / pageElements * pageElements;
        const uint64_t next = pages_[element / pageElements].next(element - base);
        element = base + next;
        if (next < pageElements && element <= last)
            return ByteRange{element << shift_, (element + 1) << shift_} & range;
    }
    return std::nullopt;
}

}  // namespace ascsim
