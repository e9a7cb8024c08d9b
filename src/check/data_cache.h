// The scalar unit's write-back cache, which is coherent neither with copies nor with other cores. Values are never
// held back here: the model only finds the accesses whose result would depend on the cache.
#pragma once

#include "check/global_log.h"

namespace ascsim {

class DataCache {
public:
    explicit DataCache(GlobalLog& log) : log_(log) {}
    void start(Core& core);

    void scalarAccess(const ScalarEvent& event);
    void copyAccess(const Event& event, const Access& access) {
        if (!cached_.empty()) [[unlikely]]
            checkCopy(event.call, access);
    }
    // A null allocation stands for the whole cache.
    void clean(Allocation* allocation, uint64_t offset);
    // Dirty lines may reach GM at any later time, so they outlast the signal that has just been sent.
    void delayDirtyLines();
    // Call before the core signals or hands its traces over.
    void logRereads();

private:
    // The replacement policy is not documented. Direct mapping forgets early rather than late, so it errs on silence.
    static constexpr size_t lineCount = 32 * 1024 / cacheLineBytes;

    struct alignas(64) Line {
        Allocation* allocation = nullptr;
        uint64_t start = 0;
        uint64_t dirty = 0;   // a bit for each byte
        uint64_t stale = 0;   // bytes that a copy has changed in GM since the fetch
        uint64_t reread = 0;  // bytes read since the core synchronised, which the log has yet to hear of
        uint32_t epoch = 0;
        Site storedAt{};
    };

    static size_t slotOf(const Allocation& allocation, uint64_t offset) {
        return (offset / cacheLineBytes + allocation.number * 97) % lineCount;
    }
    [[gnu::noinline]] void accessLines(const ScalarEvent& event);
    void checkCopy(const Call& call, const Access& access);
    void copyMeetsLine(const Call& call, bool writes, size_t slot, uint64_t bytes);
    void logRereads(Line& line);
    void cleanLine(Line& line);
    [[gnu::cold]] void reportStaleLine(const ScalarEvent& event, size_t slot);
    void report(const Call& call, const Line& line, const std::string& problem, const Location& other, Site otherSite);

    GlobalLog& log_;
    Core* core_ = nullptr;
    std::array<Line, lineCount> lines_{};
    std::array<Call, lineCount> staledBy_{};
    std::array<Site, lineCount> rereadAt_{};
    const Allocation* cachedThroughout_ = nullptr;
    bool anyReread_ = false;
    std::vector<uint16_t> occupied_;
    std::array<bool, lineCount> listed_{};
    std::vector<std::pair<Allocation*, ByteRange>> cached_;  // a hull for each allocation that has had lines
};

}  // namespace ascsim
