#include "check/byte_set.h"

#include <bit>

#include "ascsim/abi/base.h"

namespace ascsim {
namespace {
constexpr uint64_t filled(bool member) { return member ? ~0ULL : 0; }
}  // namespace

void ByteSet::assign(ByteRange range, bool member) {
    range.end = std::min(range.end, size_);
    if (range.size() == size_) {
        pages_.clear();
        uniform_ = member;
    }
    if (range.empty() || (pages_.empty() && uniform_ == member)) return;
    if (pages_.empty()) {
        pages_.resize(ceilDiv(size_, pageBytes));
        for (Page& page : pages_) page.uniform = uniform_;
    }
    for (uint64_t start = roundDown(range.begin, pageBytes); start < range.end; start += pageBytes) {
        const ByteRange part = range & ByteRange{start, start + pageBytes};
        assignInPage(pages_[start / pageBytes], {part.begin - start, part.end - start}, member);
    }
}

void ByteSet::assignInPage(Page& page, ByteRange range, bool member) {
    if (!page.bits && page.uniform == member) return;
    if (range.size() != pageBytes) {
        if (!page.bits) (page.bits = std::make_unique_for_overwrite<Bits>())->fill(filled(page.uniform));
        Bits& bits = *page.bits;
        const uint64_t first = range.begin / 64;
        const uint64_t last = (range.end - 1) / 64;
        for (uint64_t word = first; word <= last; ++word) {
            const uint64_t mask = (word == first ? ~0ULL << range.begin % 64 : ~0ULL) &
                                  (word == last ? ~0ULL >> (63 - (range.end - 1) % 64) : ~0ULL);
            bits[word] = member ? bits[word] | mask : bits[word] & ~mask;
        }
        const auto settled = [member](uint64_t word) { return word == filled(member); };
        if (!settled(bits[last]) || !settled(bits.back()) || !std::ranges::all_of(bits, settled)) return;
    }
    page = {nullptr, member};
}

uint64_t ByteSet::find(ByteRange range, bool member) const {
    const uint64_t end = std::min(range.end, size_);
    uint64_t at = range.begin;
    if (pages_.empty() && uniform_ != member) at = std::max(at, end);
    while (at < end && !pages_.empty()) {
        const Page& page = pages_[at / pageBytes];
        if (!page.bits && page.uniform == member) break;
        if (!page.bits) {
            at = roundDown(at, pageBytes) + pageBytes;
        } else if (const uint64_t ahead = ((*page.bits)[at % pageBytes / 64] ^ filled(!member)) >> at % 64;
                   ahead != 0) {
            at += std::countr_zero(ahead);
            break;
        } else {
            at = roundDown(at, 64) + 64;
        }
    }
    if (at < end) return at;
    // Bytes past the size are never members.
    return member ? range.end : std::clamp(end, std::min(range.begin, range.end), range.end);
}

}  // namespace ascsim
