// Sorting scores with their indices. A sorted pair is 8 bytes: the score, in the first 2 or 4, then the index.
#pragma once

#include "ascsim/abi/base.h"

namespace AscendC {

// Later chips' Sort takes these; on Atlas A2 they appear only in host code.
enum class SortType { RADIX_SORT, MERGE_SORT };
struct SortConfig {
    SortType type = SortType::RADIX_SORT;
    bool isDescend = false;
};

}  // namespace AscendC

namespace ascsim {

constexpr uint32_t pairBytes = 8;
constexpr uint32_t pairsPerRepeat = repeatBytes / pairBytes;
constexpr uint32_t mergedLists = 4;

constexpr uint32_t sortTempBytes(uint32_t count) { return count * pairBytes; }

struct SortCall {
    Call call;
    Type type;
    const LocalRef* pairs;
    const LocalRef* scores;
    const LocalRef* indices;
    int64_t repeats;
};
// Descending and stable, with NaN first: within each repeat, or as a whole.
void sortRepeats(const SortCall& call);
void sortWhole(const SortCall& call, const LocalRef& temp);
// From the pairs back to the scores and indices.
void splitPairs(const SortCall& call);

struct MergeCall {
    Call call;
    Type type;
    const LocalRef* dst;
    const LocalRef* lists[mergedLists];
    const uint16_t* lengths;
    uint32_t validBits;
    bool stopsWhenExhausted;
    int64_t repeats;
};
void mergeLists(const MergeCall& call);
// How many pairs the last merge took from each list, 16 bits each.
uint64_t mergedCounts(const Call& call);

}  // namespace ascsim
