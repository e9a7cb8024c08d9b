// Elements of an allocation that follow no pattern: two bytes each, or one bit where they are dense.
#pragma once

#include <vector>

#include "machine/footprint.h"

namespace ascsim {

class ScatteredSet {
public:
    // Elements have 2^shift bytes.
    explicit ScatteredSet(uint32_t shift) : shift_(shift) {}

    bool fits(ByteRange range) const { return ((range.begin | range.end) & ((1ULL << shift_) - 1)) == 0; }
    void add(ByteRange range) {
        hull_ = hull_.hullWith(range);
        sorted_ = false;
        for (uint64_t element = range.begin >> shift_; element < range.end >> shift_; ++element) {
            if (element / pageElements >= pages_.size()) [[unlikely]]
                pages_.resize(element / pageElements + 1);
            pages_[element / pageElements].add(static_cast<uint16_t>(element));
        }
    }
    ByteRange hull() const { return hull_; }

    template <class Visit>
    void forEachElement(Visit visit) const {
        for (uint64_t index = 0; index < pages_.size(); ++index) {
            const auto visitElement = [&](uint64_t element) {
                visit(ByteRange{(index * pageElements + element) << shift_, (index * pageElements + element + 1)
                                                                                << shift_});
            };
            const Page& page = pages_[index];
            if (!page.isBitmap) std::ranges::for_each(page.words, visitElement);
            for (uint64_t at = page.isBitmap ? page.next(0) : pageElements; at < pageElements; at = page.next(at + 1))
                visitElement(at);
        }
    }

    // Sorts the set, which the queries below rely on.
    void sort();
    // Some bytes of the range that are in the set.
    std::optional<ByteRange> find(ByteRange range) const;

    // Stops at, and returns, the first answer that visit(ByteRange) gives for an element that overlaps the range.
    template <class Visit>
    std::optional<ByteRange> search(ByteRange range, Visit visit) const {
        for (std::optional<ByteRange> next = find(range); next; next = find({next->end, range.end})) {
            if (const std::optional<ByteRange> answer = visit(*next)) return answer;
        }
        return std::nullopt;
    }

private:
    static constexpr uint64_t pageElements = 1 << 16;
    struct Page {
        static constexpr size_t bitmapWords = pageElements / 16;

        std::vector<uint16_t> words;  // a list of elements, or a bitmap
        bool isBitmap = false;

        void add(uint16_t element) {
            if (isBitmap) words[element / 16] |= 1U << element % 16;
            else if (words.size() < words.capacity()) words.push_back(element);
            else grow(element);
        }
        [[gnu::noinline]] void grow(uint16_t element);
        // The first element from `from` on, or pageElements.
        uint64_t next(uint64_t from) const;
    };

    uint32_t shift_;
    bool sorted_ = true;
    ByteRange hull_;
    std::vector<Page> pages_;
};

}  // namespace ascsim
