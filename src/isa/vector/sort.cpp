// Sort32, MrgSort, Sort and Extract.
#include "ascsim/abi/sort.h"

#include <array>
#include <bit>
#include <cstring>

#include "isa/library/library_call.h"
#include "isa/library/select_top.h"
#include "isa/simd/work_space.h"
#include "isa/vector/lanes.h"
#include "isa/vector/rearrange_kernels.h"

namespace ascsim {
namespace {

constexpr uint32_t cyclesPerRepeat = 16;

struct List {
    const uint64_t* next;
    const uint64_t* end;
};
using Lists = std::array<List, mergedLists>;

// Orders as the score should, above zero: NaN is greatest, and the two zeros are equal.
uint64_t keyOf(uint64_t pair, Type type) {
    const uint32_t bits = type == Type::F16 ? pair << 16 : pair;
    const uint32_t infinity = type == Type::F16 ? 0x7C000000 : 0x7F800000;
    const int64_t magnitude = bits & INT32_MAX;
    const int64_t sign = static_cast<int32_t>(bits) >> 31;
    return magnitude > infinity ? UINT32_MAX : (magnitude ^ sign) - sign + (1LL << 31);
}

// Takes the best head each time, as the device does, so lists that are not sorted give what they give there.
void merge(uint64_t* out, Lists& lists, Type type, bool stopsWhenExhausted) {
    // Below the score, a key names its list, so that the earlier one wins a tie, and its own place. 0 ends a list.
    constexpr int listBit = 30;
    size_t total = 0;
    for (const List& list : lists) total += list.end - list.next;
    WorkSpace<uint64_t> space(total + mergedLists);
    uint64_t* keys = space.data();
    std::array<uint64_t, mergedLists> heads{};
    for (size_t i = 0, place = 0; i < mergedLists; ++i) {
        const size_t first = place;
        for (const uint64_t pair : std::span(lists[i].next, lists[i].end)) {
            keys[place] = keyOf(pair, type) << 32 | (mergedLists - 1 - i) << listBit | place;
            ++place;
        }
        keys[place++] = 0;
        heads[i] = keys[first];
    }
    auto [a, b, c, d] = heads;
    for (; total != 0; --total) {
        const uint64_t best = std::max(std::max(a, b), std::max(c, d));
        const uint64_t next = keys[best % (1U << listBit) + 1];
        *out++ = *lists[mergedLists - 1 - (best >> listBit) % mergedLists].next++;
        if (stopsWhenExhausted && next == 0) return;
        // Arithmetic, because a branch on the winner cannot be predicted.
        const auto advanced = [=](uint64_t head) { return head ^ ((best ^ next) & -uint64_t{head == best}); };
        a = advanced(a);
        b = advanced(b);
        c = advanced(c);
        d = advanced(d);
    }
}

struct Unsorted {
    Unsorted(Instruction& instruction, const SortCall& call) : type(call.type) {
        instruction.requireRange("repeatTime", call.repeats, 0, maxRepeats);
        count = call.repeats * pairsPerRepeat;
        scores = instruction.read(*call.scores, "the scores", count * bytesOf(type));
        indices = reinterpret_cast<const uint32_t*>(instruction.read(*call.indices, "the indices", count * 4));
        pairs = reinterpret_cast<uint64_t*>(instruction.write(*call.pairs, "dst", count * pairBytes));
        if (call.repeats > 1) instruction.forbidOverlap();
        instruction.cost.repeatCycles = call.repeats * cyclesPerRepeat;
    }

    void sortInRuns(uint64_t* out, size_t runLength) const {
        int32_t positions[longestTopKRow];
        for (size_t first = 0; first < count; first += runLength) {
            const size_t length = std::min(runLength, count - first);
            selectTop(scores + first * bytesOf(type), type, length, length, true, positions);
            for (size_t i = 0; i < length; ++i) {
                const size_t at = first + positions[i];
                const uint32_t score = type == Type::F16 ? reinterpret_cast<const uint16_t*>(scores)[at]
                                                         : reinterpret_cast<const uint32_t*>(scores)[at];
                out[first + i] = score | uint64_t{indices[at]} << 32;
            }
        }
    }

    Type type;
    size_t count;
    const uint8_t* scores;
    const uint32_t* indices;
    uint64_t* pairs;
};

// Repeats count only for four equal lists that follow one another.
uint32_t effectiveRepeats(Instruction& instruction, const MergeCall& call) {
    instruction.requireRange("repeatTimes", call.repeats, 0, maxRepeats);
    if (call.repeats <= 1) return call.repeats;
    bool regular = call.validBits == 15 && !call.stopsWhenExhausted;
    for (uint32_t i = 1; i < mergedLists && regular; ++i) {
        regular = call.lengths[i] == call.lengths[0] &&
                  call.lists[i]->offset == call.lists[0]->offset + i * call.lengths[0] * pairBytes;
    }
    if (regular) return call.repeats;
    instruction.core.warn(
        Kind::BadParameter, call.call,
        "repeatTimes is {}, but has an effect only for four adjacent lists of equal length, merged to the end",
        call.repeats);
    return 1;
}

}  // namespace

void sortRepeats(const SortCall& call) {
    Instruction instruction(call.call, Pipe::V);
    const Unsorted input(instruction, call);
    if (input.count == 0) return;
    instruction.run([=] {
        // A single repeat may be sorted in place.
        uint64_t single[pairsPerRepeat];
        const bool staged = input.count == pairsPerRepeat;
        input.sortInRuns(staged ? single : input.pairs, pairsPerRepeat);
        if (staged) std::memcpy(input.pairs, single, sizeof(single));
    });
}

void sortWhole(const SortCall& call, const LocalRef& temp) {
    if (call.repeats <= 1) return sortRepeats(call);
    LibraryCall instruction(call.call);
    const Unsorted input(instruction, call);
    instruction.temp(&temp, sortTempBytes(input.count));
    // Sort32, then passes that each merge four lists into one.
    const uint32_t passes = 1 + ceilDiv(std::bit_width(static_cast<uint32_t>(call.repeats - 1)), 2);
    instruction.cost = {passes, passes * instruction.cost.repeatCycles};
    instruction.run([=] {
        if (input.count <= longestTopKRow) return input.sortInRuns(input.pairs, longestTopKRow);
        WorkSpace<uint64_t> runs(input.count);
        input.sortInRuns(runs.data(), longestTopKRow);
        const uint64_t* middle = runs.data() + longestTopKRow;
        Lists halves{{{runs.data(), middle}, {middle, runs.data() + input.count}}};
        merge(input.pairs, halves, input.type, false);
    });
}

void splitPairs(const SortCall& call) {
    LibraryCall instruction(call.call);
    instruction.requireRange("repeatTime", call.repeats, 0, maxRepeats);
    const size_t count = call.repeats * pairsPerRepeat;
    const uint32_t size = bytesOf(call.type);
    const uint8_t* pairs = instruction.read(*call.pairs, "sorted", count * pairBytes);
    uint8_t* scores = instruction.write(*call.scores, "dstValue", count * size);
    uint8_t* indices = instruction.write(*call.indices, "dstIndex", count * 4);
    if (count == 0) return;
    instruction.forbidOverlap(true);
    instruction.recipe(2, 2 * count);
    instruction.run([=] { deinterleavePairs(size, scores, indices, pairs, count); });
}

void mergeLists(const MergeCall& call) {
    constexpr uint32_t longestList = 4095;
    constexpr const char* roles[] = {"src1", "src2", "src3", "src4"};
    Instruction instruction(call.call, Pipe::V);
    instruction.require(call.validBits == 3 || call.validBits == 7 || call.validBits == 15,
                        "validBit is {}, and must be 3, 7 or 15", call.validBits);
    const uint32_t repeats = effectiveRepeats(instruction, call);
    const uint32_t used = std::bit_width(call.validBits);
    size_t total = 0;
    for (uint32_t i = 0; i < used; ++i) total += call.lengths[i];
    if (repeats == 0) return;

    Lists lists{};
    for (uint32_t i = 0; i < used; ++i) {
        const uint32_t length = call.lengths[i];
        if (length == 0) continue;
        if (length > longestList) {
            instruction.core.warn(Kind::BadParameter, call.call, "{} has {} pairs, and the manual allows {}", roles[i],
                                  length, longestList);
        }
        const Footprint footprint = Footprint::strided(uint64_t{length} * pairBytes, repeats, total * pairBytes);
        const auto* first =
            reinterpret_cast<const uint64_t*>(instruction.read(*call.lists[i], roles[i], footprint, pairBytes));
        lists[i] = {first, first + length};
    }
    auto* dst = reinterpret_cast<uint64_t*>(instruction.write(*call.dst, "dst", repeats * total * pairBytes));
    instruction.forbidOverlap();
    instruction.cost.repeatCycles = repeats * total * cyclesPerRepeat / pairsPerRepeat;
    instruction.run(
        [=, type = call.type, stops = call.stopsWhenExhausted, counts = &instruction.core.registers.mergedCounts] {
            for (size_t start = 0; start < repeats * total; start += total) {
                Lists left = lists;
                for (List& list : left) list = {list.next + start, list.end + start};
                merge(dst + start, left, type, stops);
                *counts = 0;
                for (uint32_t i = 0; i < mergedLists; ++i) *counts |= (left[i].next - lists[i].next - start) << 16 * i;
            }
        });
}

uint64_t mergedCounts(const Call& call) {
    Core& core = Core::current();
    core.pipes.await(Pipe::V, call);
    return core.registers.mergedCounts;
}

}  // namespace ascsim
