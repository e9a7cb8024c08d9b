// Follows bytes that were never written through a core's instructions, silently until a scalar read meets one.
#pragma once

#include "check/global_log.h"
#include "check/global_shadow.h"
#include "check/regions.h"

namespace ascsim {

class Definedness {
public:
    Definedness(Regions& regions, GlobalLog& log);
    void start(Core& core);

    // `regions` has an entry for each on-chip access. Call before the log hears of the event.
    void instruction(const Event& event, Region* const* regions) {
        for (size_t i = 0; i < event.accessCount; ++i) {
            if (!unchanged(event.slots[i], regions[i])) [[unlikely]]
                return propagate(event, regions);
        }
    }
    void scalarAccess(const ScalarEvent& event) {
        if (event.allocation == nullptr || !unchanged(*event.allocation, event.write)) followScalar(event);
    }
    void define(Memory memory, ByteRange range);

private:
    bool unchanged(const Access& access, const Region* region) const {
        if (region != nullptr)
            return access.mode == Mode::Scratch ? region->undefinedIn == definitions_ : region->definedIn == block_;
        return unchanged(*access.allocation, access.mode == Mode::Write);
    }
    static bool unchanged(const Allocation& allocation, bool writes) {
        const GlobalShadow* shadow = GlobalShadow::of(allocation);
        return shadow == nullptr ||
               (!shadow->hasGarbage.load(std::memory_order_relaxed) && (writes || !shadow->hasUnwritten));
    }
    ByteSet& undefined(Memory memory) { return undefined_[static_cast<size_t>(memory) - 1]; }

    void followScalar(const ScalarEvent& event);
    void propagate(const Event& event, Region* const* regions);
    // Fills `holes_` with the undefined parts of an operand, counted along its own bytes.
    void findHoles(const Access& access, Region* region);
    void findGlobalHoles(Allocation& allocation, GlobalShadow& shadow, const Footprint& footprint);
    void setWhole(const Access& access, Region* region, bool defined);
    void markUndefined(const Event& event, const Access& access, Region* region, std::span<const ByteRange> parts,
                       uint64_t units);
    void reportRead(const ScalarEvent& event, ByteRange bytes);

    Regions& regions_;
    GlobalLog& log_;
    Core* core_ = nullptr;
    std::vector<ByteSet> undefined_;
    // A region's flags hold while these match. The first changes with the block, the second also when the scalar
    // unit or a raw pointer defines bytes.
    uint32_t block_ = 0;
    uint32_t definitions_ = 0;
    std::vector<ByteRange> holes_;
    std::vector<ByteRange> tainted_;
};

}  // namespace ascsim
