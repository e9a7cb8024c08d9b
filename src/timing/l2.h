// Which sectors of GM the L2 cache holds. It evicts the least recently used, a generation of lines at a time.
#pragma once

#include <deque>
#include <unordered_map>

#include "timing/constants.h"
#include "timing/tape.h"

namespace ascsim::timing {

class L2 {
public:
    struct Visit {
        uint64_t granules = 0;
        uint64_t sectors = 0;
        uint64_t missedSectors = 0;
        double writtenBack = 0;  // bytes
    };

    explicit L2(uint64_t bytes);
    Visit visit(const Transfer& transfer, const Strides& strides);

private:
    // Its generation, above a bit that says whether it is dirty and one for each sector. Generation 0 is never held.
    using Granule = uint32_t;
    static constexpr uint64_t pageGranules = 2048;
    using Page = std::array<Granule, pageGranules>;
    // Only the newest few are ever held, so that their counts fit in a ring.
    static constexpr uint32_t mostGenerations = 1024;
    struct Generation {
        int64_t granules = 0;
        int64_t dirty = 0;
    };

    Granule& granuleAt(uint64_t number);
    void startGeneration();

    int64_t capacity_;  // in granules
    std::unordered_map<uint64_t, Page> pages_;
    std::array<std::pair<uint64_t, Page*>, 512> recentPages_{};
    std::array<Generation, mostGenerations> generations_{};
    uint32_t oldest_ = 1;
    uint32_t newest_ = 1;
    int64_t held_ = 0;
    double dirtyShare_ = 0;  // of the generation that was evicted last
};

}  // namespace ascsim::timing
