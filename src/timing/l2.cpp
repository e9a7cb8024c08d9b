#include "timing/l2.h"

namespace ascsim::timing {
namespace {

constexpr uint32_t sectorsPerGranule = model::granuleBytes / model::sectorBytes;
constexpr uint32_t allSectors = (1U << sectorsPerGranule) - 1;
constexpr uint32_t dirtyBit = 1U << sectorsPerGranule;
constexpr uint32_t generationShift = sectorsPerGranule + 1;
constexpr int64_t generationsPerCapacity = 64;

constexpr uint32_t countOf(uint32_t sectors) { return 0x4332322132212110U >> 4 * sectors & 15; }

}  // namespace

L2::L2(uint64_t bytes) : capacity_(static_cast<int64_t>(bytes / model::granuleBytes)) {}

[[gnu::always_inline]] inline L2::Granule& L2::granuleAt(uint64_t number) {
    const uint64_t page = number / pageGranules;
    auto& recent = recentPages_[(page + (page >> 16) * 171) % recentPages_.size()];
    if (recent.first != page || recent.second == nullptr) [[unlikely]]
        recent = {page, &pages_[page]};
    return (*recent.second)[number % pageGranules];
}

void L2::startGeneration() {
    while (oldest_ < newest_ && (held_ > capacity_ || newest_ + 1 - oldest_ == mostGenerations)) {
        const Generation evicted = std::exchange(generations_[oldest_++ % mostGenerations], {});
        if (held_ > capacity_ && evicted.granules != 0)
            dirtyShare_ = static_cast<double>(evicted.dirty) / static_cast<double>(evicted.granules);
        held_ -= evicted.granules;
    }
    ++newest_;
}

L2::Visit L2::visit(const Transfer& transfer, const Strides& strides) {
    Visit result;
    const uint32_t written = transfer.write ? dirtyBit : 0;
    const Granule stamp = newest_ << generationShift;
    const Granule oldest = oldest_ << generationShift;
    int64_t added = 0;
    Generation joined;
    const auto touch = [&](uint64_t number, uint32_t sectors) {
        Granule& granule = granuleAt(number);
        const Granule before = granule >= oldest ? granule : 0;
        result.missedSectors += countOf(sectors & ~before);
        if (transfer.uncached) return;
        granule = stamp | (before & (allSectors | dirtyBit)) | sectors | written;
        joined.dirty += (granule & dirtyBit) != 0 ? 1 : 0;
        ++joined.granules;
        if (before == 0) {
            ++added;
            return;
        }
        Generation& left = generations_[(before >> generationShift) % mostGenerations];
        --left.granules;
        left.dirty -= (before & dirtyBit) != 0 ? 1 : 0;
    };
    for (uint32_t row = 0; row < strides.rows; ++row) {
        uint64_t begin = transfer.address + row * strides.rowStride;
        for (uint32_t run = 0; run < strides.runs; ++run, begin += strides.runStride) {
            const uint64_t first = begin / model::sectorBytes;
            const uint64_t last = (begin + transfer.run - 1) / model::sectorBytes;
            uint32_t sectors = allSectors << first % sectorsPerGranule & allSectors;
            uint64_t number = first / sectorsPerGranule;
            result.sectors += last - first + 1;
            result.granules += last / sectorsPerGranule - number + 1;
            for (; number < last / sectorsPerGranule; ++number) touch(number, std::exchange(sectors, allSectors));
            touch(number, sectors & allSectors >> (sectorsPerGranule - 1 - last % sectorsPerGranule));
        }
    }
    Generation& newest = generations_[newest_ % mostGenerations];
    newest.granules += joined.granules;
    newest.dirty += joined.dirty;
    held_ += added;
    // What an eviction costs is spread over the lines that take its place.
    result.writtenBack = dirtyShare_ * static_cast<double>(added * model::granuleBytes);
    if (newest.granules * generationsPerCapacity >= capacity_) startGeneration();
    return result;
}

}  // namespace ascsim::timing
