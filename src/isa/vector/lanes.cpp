#include "isa/vector/lanes.h"

#include <bit>

namespace ascsim {
namespace {

// Far more than UB holds, yet possible with a repeat stride of 0.
constexpr uint64_t maxCount = 1 << 24;

[[noreturn]] void failStaleMask(Instruction& instruction, const char* problem, const char* fix) {
    Core& core = instruction.core;
    const MaskRegisters& mask = core.registers.mask;
    if (Diagnostic* found = core.error(Kind::StaleState, instruction.call, "{}", problem)) {
        if (mask.counter)
            found->locations.emplace_back(mask.modeSetBy.site, "counter mode was switched on here, and is still on");
        found->fix = fix;
    }
    core.stop();
}

// A call that reads a lane mask as a count would run far out of bounds; name the cause instead.
void checkMaskState(Instruction& instruction, const Extent& extent) {
    const MaskRegisters& mask = instruction.core.registers.mask;
    if (mask.counter && extent.form == Extent::Form::Continuous && extent.low > 1) {
        failStaleMask(instruction, "runs in counter mode, where its mask of m lanes counts 2^m - 1 elements",
                      "call SetMaskNorm() once the counted calls are done, or pass the count as the array {count, 0}");
    }
    if (mask.counter &&
        (mask.valueIsCount ? static_cast<uint64_t>(mask.value) > maxCount && extent.form == Extent::Form::Bits
                           : static_cast<uint64_t>(mask.value) > UINT16_MAX)) {
        failStaleMask(instruction, "runs in counter mode, but the mask register holds lanes and not a count",
                      "call SetMaskNorm() once the counted calls are done; ResetMask() restores only the value");
    }
    if (mask.valueIsSet) return;
    if (Diagnostic* found =
            instruction.core.error(Kind::StaleState, instruction.call,
                                   "uses the mask that the previous kernel left, as this one has set none")) {
        found->fix = "call InitSocState() first, or SetVectorMask before a call with isSetMask = false";
    }
}

Lanes resolveCount(Instruction& instruction, uint64_t count, uint32_t width) {
    instruction.require(count <= maxCount, "the count is {}, which is negative or far more than UB holds",
                        static_cast<int64_t>(count));
    const Lanes lanes = Lanes::counted(count, width);
    instruction.repeats = std::min<uint32_t>(lanes.repeats, UINT16_MAX);
    return lanes;
}

}  // namespace

Lanes Lanes::counted(uint64_t count, uint32_t width) {
    const auto lanes = static_cast<uint32_t>(std::min<uint64_t>(count, width));
    const auto repeats = static_cast<uint32_t>((count + width - 1) >> std::countr_zero(width));
    return {width, repeats, lanes, count > width ? static_cast<uint32_t>(count & (width - 1)) : 0, firstLanes(lanes)};
}

Lanes resolveLanes(Instruction& instruction, const Extent& extent, uint32_t widestBits, uint32_t repeatLimit) {
    const uint32_t width = repeatBytes * 8 >> std::countr_zero(std::max(widestBits, 16U));
    MaskRegisters& registers = instruction.core.registers.mask;
    if (extent.form == Extent::Form::Count) {
        registers.reset();
        return resolveCount(instruction, extent.low, width);
    }
    instruction.maskUse = registers.counter ? MaskUse::KeepsCounter : MaskUse::KeepsMask;
    if (extent.form != Extent::Form::Current) {
        instruction.maskUse = MaskUse::SetsMask;
        const bool bits = extent.form == Extent::Form::Bits;
        instruction.require(bits || static_cast<int64_t>(extent.low) >= 0, "the mask is {}, below 0",
                            static_cast<int64_t>(extent.low));
        registers.value = bits ? LaneMask{extent.high} << 64 | extent.low : firstLanes(extent.low);
        registers.valueIsCount = bits && registers.counter;
        registers.valueIsSet = true;
    }
    if (registers.counter || !registers.valueIsSet) checkMaskState(instruction, extent);
    if (registers.counter) return resolveCount(instruction, static_cast<uint64_t>(registers.value), width);

    instruction.requireRange("repeatTime", extent.repeats, 0, repeatLimit);
    instruction.repeats = std::min<int64_t>(extent.repeats, UINT16_MAX);
    const LaneMask mask = registers.value & firstLanes(width);
    const bool isPrefix = (mask & (mask + 1)) == 0;
    return {width, mask == 0 ? 0 : static_cast<uint32_t>(extent.repeats), isPrefix ? lowestLane(~mask) : 0, 0, mask};
}

LaneMask byteLanes(LaneMask mask, uint32_t bits) {
    if (bits != 4) return mask;
    LaneMask pairs = 0;
    for (uint32_t pair = 0; pair < 64; ++pair) pairs |= (mask >> 2 * pair & 1) << pair;
    return pairs;
}

Footprint footprintOf(const Lanes& lanes, uint32_t bits, Strides strides) {
    const uint64_t blockStep = uint64_t{strides.block} * blockBytes;
    const uint64_t repeatStep = uint64_t{strides.repeat} * blockBytes;
    const uint32_t rowBytes = lanes.prefix * bits / 8;
    if (lanes.repeats == 0) return {};
    if (lanes.prefix != 0 && strides.block == 1 && (repeatStep == rowBytes || lanes.repeats == 1)) {
        return Footprint::contiguous(lanes.count() * bits / 8);
    }
    Footprint row{.run = blockBytes, .runs = lanes.width * bits / 8 / blockBytes, .runStride = blockStep};
    if (lanes.tail != 0) {
        row.rows = lanes.repeats;
        row.rowStride = repeatStep;
        row.lastRow = lanes.tail * bits / 8;
        return row;
    }
    if (lanes.prefix != 0 && (strides.block == 1 || rowBytes <= blockBytes)) {
        row = Footprint::contiguous(rowBytes);
    } else if (lanes.prefix != 0 && rowBytes % blockBytes == 0) {
        row.runs = rowBytes / blockBytes;
    } else {
        row.laneBytes = std::max(bits / 8, 1U);
        row.lanes = byteLanes(lanes.mask, bits);
    }
    return row.repeated(lanes.repeats, repeatStep);
}

void setMaskMode(bool counter, const Call& call) {
    MaskRegisters& mask = Core::current().registers.mask;
    mask.counter = counter;
    mask.modeSetBy = call;
}

void setMaskValue(uint64_t high, uint64_t low, bool isCount) {
    MaskRegisters& mask = Core::current().registers.mask;
    mask.value = LaneMask{high} << 64 | low;
    mask.valueIsCount = isCount;
    mask.valueIsSet = true;
}

void setMaskLanes(int64_t lanes, const Call& call) {
    Core::current().require(lanes >= 0, call, "the length is {}, below 0", lanes);
    const LaneMask value = firstLanes(lanes);
    setMaskValue(static_cast<uint64_t>(value >> 64), static_cast<uint64_t>(value), false);
}

}  // namespace ascsim
