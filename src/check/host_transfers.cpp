#include "check/host_transfers.h"

#include <fmt/core.h>

#include "check/global_shadow.h"

namespace ascsim {
namespace {

struct Tally {
    uint64_t bytes = 0;
    ByteRange first;

    void add(ByteRange run) {
        if (bytes == 0) first = run;
        bytes += run.size();
    }
    Diagnostic describe(const Allocation& allocation, const Call& call, const char* problem) const {
        return {.kind = Kind::Uninitialised,
                .severity = Severity::Warning,
                .message = fmt::format("{}: {} bytes reach the host that {}, the first from {} to {}", call.name, bytes,
                                       problem, first.begin, first.end),
                .locations = {{call.site, fmt::format("{} brings them to the host", call.name)}},
                .notes = {"in " + allocation.describe()}};
    }
};

std::vector<Diagnostic> checkDownload(const Allocation& allocation, const GlobalShadow& shadow, ByteRange range,
                                      const Call& call) {
    std::vector<Diagnostic> found;
    Tally garbage;
    shadow.garbage.forEachRun(range, [&](ByteRange run) { garbage.add(run); });
    if (garbage.bytes != 0) {
        Diagnostic& added =
            found.emplace_back(garbage.describe(allocation, call, "derive from memory that was never written"));
        added.locations.emplace(added.locations.begin(), shadow.garbageFrom.site,
                                fmt::format("{} puts them in GM", shadow.garbageFrom.name));
        added.fix = "write every element that the result depends on, or copy out only the real ones with DataCopyPad";
    }
    if (!allocation.bound) return found;
    Tally unwritten;
    bool untouched = true;
    shadow.unwritten.forEachRun(range, [&](ByteRange run) {
        untouched = untouched && looksUntouched(allocation, run);
        if (!shadow.garbage.any(run)) unwritten.add(run);
    });
    if (untouched && unwritten.bytes != 0) {
        found.emplace_back(unwritten.describe(allocation, call, "no kernel wrote")).fix =
            "check that the tiling covers the tail, and that no count or repeat count was narrowed";
    }
    return found;
}

}  // namespace

void trackAllocation(Allocation& allocation) { allocation.shadow = std::make_shared<GlobalShadow>(allocation.size); }

std::vector<Diagnostic> checkHostCopy(const TransferSide& dst, const TransferSide& src, const Call& call) {
    const GlobalShadow* from = src.allocation != nullptr ? GlobalShadow::of(*src.allocation) : nullptr;
    if (dst.allocation == nullptr)
        return from != nullptr ? checkDownload(*src.allocation, *from, src.range, call) : std::vector<Diagnostic>{};
    GlobalShadow* to = GlobalShadow::of(*dst.allocation);
    if (to == nullptr) return {};
    std::vector<ByteRange> garbage;
    if (from != nullptr) from->garbage.forEachRun(src.range, [&](ByteRange run) { garbage.push_back(run); });
    to->markWritten(dst.range, dst.allocation->size);
    to->garbage.assign(dst.range, false);
    const uint64_t shift = dst.range.begin - src.range.begin;
    for (const ByteRange run : garbage) to->markGarbage({run.begin + shift, run.end + shift}, from->garbageFrom);
    return {};
}

}  // namespace ascsim
