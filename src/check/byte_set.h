// A set of bytes in which only the pages that are partly in it take a bitmap.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "machine/footprint.h"

namespace ascsim {

class ByteSet {
public:
    ByteSet(uint64_t size, bool full) : size_(size), uniform_(full) {}

    void assign(ByteRange range, bool member);
    // The first byte of the range that is, or is not, in the set; the range's end if there is none.
    uint64_t find(ByteRange range, bool member) const;
    bool any(ByteRange range) const { return find(range, true) < range.end; }

    template <class Visit>
    void forEachRun(ByteRange range, Visit&& visit) const {
        for (uint64_t begin = find(range, true); begin < range.end;) {
            const uint64_t end = find({begin, range.end}, false);
            visit(ByteRange{begin, end});
            begin = find({end, range.end}, true);
        }
    }

private:
    static constexpr uint64_t pageBytes = 4096;
    using Bits = std::array<uint64_t, pageBytes / 64>;
    struct Page {
        std::unique_ptr<Bits> bits;
        bool uniform = false;  // without bits
    };
    static void assignInPage(Page& page, ByteRange range, bool member);

    uint64_t size_;
    bool uniform_;  // without pages
    std::vector<Page> pages_;
};

}  // namespace ascsim
