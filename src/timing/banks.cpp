#include "timing/banks.h"

#include <bit>
#include <boost/container/static_vector.hpp>
#include <utility>
#include <vector>

#include "timing/constants.h"

namespace ascsim::timing {
namespace {

constexpr size_t mostOperands = 4;
// After this many, a stride has visited every group that it will.
constexpr uint32_t sampledRepeats = model::bankGroups;

// The distinct blocks that one repeat reads, or writes.
using Blocks = boost::container::static_vector<uint32_t, mostOperands * blocksPerRepeat>;

void addBlocks(Blocks& blocks, const Footprint& footprint, uint32_t repeat, uint32_t repeats) {
    const uint64_t perRun = ceilDiv(footprint.run, blockBytes);
    const uint64_t all = perRun * footprint.runs * footprint.rows;
    // Less than a block a repeat, as of a mask or a sum, is buffered.
    if (all < repeats) return;
    const uint64_t perRepeat = footprint.isContiguous() ? std::bit_ceil(ceilDiv(all, repeats)) : all / repeats;
    const uint64_t first = repeat * perRepeat;
    for (uint64_t index = first; index < std::min(all, first + std::min<uint64_t>(perRepeat, blocksPerRepeat));
         ++index) {
        const uint64_t run = index / perRun;
        const uint64_t start =
            footprint.start + run / footprint.runs * footprint.rowStride + run % footprint.runs * footprint.runStride;
        const uint32_t block = start / blockBytes + index % perRun;
        if (!std::ranges::contains(blocks, block)) blocks.push_back(block);
    }
}

// A group serves one read and one write a cycle.
double beatsOf(const Blocks& blocks) {
    std::array<uint8_t, model::bankGroups> visits{};
    for (const uint32_t block : blocks) ++visits[block % model::bankGroups];
    return std::ranges::max(visits);
}

uint64_t banksOf(const Blocks& blocks) {
    uint64_t banks = 0;
    for (const uint32_t block : blocks)
        banks |=
            uint64_t{1} << (block / (model::bankRowBytes / blockBytes) * model::bankGroups + block % model::bankGroups);
    return banks;
}

// The mean cycles that a repeat spends on its operands. A repeat writes while the next one reads.
double meanBeats(const Event& event, uint32_t repeats) {
    const uint32_t sampled = std::min(repeats, sampledRepeats);
    double beats = 0;
    uint64_t lastWritten = 0;
    for (uint32_t repeat = 0; repeat < sampled; ++repeat) {
        Blocks read;
        Blocks written;
        for (const Access& access : event.accesses()) {
            if (access.mode == Mode::Scratch) continue;
            if (access.writes()) addBlocks(written, access.footprint, repeat, repeats);
            if (!access.writes() || access.mode == Mode::Update) addBlocks(read, access.footprint, repeat, repeats);
        }
        const bool meet = (banksOf(read) & std::exchange(lastWritten, banksOf(written))) != 0;
        beats += std::max({beatsOf(read), beatsOf(written), meet ? model::readWriteConflict : 1});
    }
    return beats / sampled;
}

}  // namespace

uint64_t cyclesWithConflicts(const Event& event) {
    // The addresses of a high-level call's steps are not known, nor those of an instruction that rearranges.
    if (event.cost.instructions != 1 || (event.repeats == 0 && event.groups == 0) || event.accessCount > mostOperands)
        return event.cost.repeatCycles;
    uint64_t layout = event.repeats;
    uint64_t widest = 0;
    const auto mix = [&layout](uint64_t value) { layout = (std::rotl(layout, 23) ^ value) * 0x9E3779B97F4A7C15; };
    for (const Access& access : event.accesses()) {
        const Footprint& footprint = access.footprint;
        mix(footprint.start << 32 | footprint.run << 3 | static_cast<uint64_t>(access.mode));
        if (!footprint.isContiguous())
            mix(footprint.runStride << 40 ^ footprint.rowStride << 16 ^ footprint.runs ^
                uint64_t{footprint.rows} << 32);
        widest = std::max(widest, footprint.run * footprint.runs * footprint.rows);
    }
    const auto repeats = static_cast<uint32_t>(event.repeats != 0 ? event.repeats : ceilDiv(widest, repeatBytes));
    if (repeats == 0) return event.cost.repeatCycles;
    // A kernel's loops repeat a few layouts, and its cores share them.
    static thread_local std::vector<std::pair<uint64_t, double>> known(256);
    auto& [knownLayout, beats] = known[(layout >> 40) % known.size()];
    if (std::exchange(knownLayout, layout) != layout) beats = meanBeats(event, repeats);
    return std::max(event.cost.repeatCycles, static_cast<uint64_t>(beats * repeats));
}

}  // namespace ascsim::timing
