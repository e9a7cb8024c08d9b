// The mask rules as a plain loop: the oracle of the walker's tests.
#pragma once

#include <fmt/core.h>

#include "support/elements.h"
#include "support/property.h"

namespace ascsim::test {

// One of the ways in which a kernel can choose a call's elements.
struct Selection {
    enum class Form : uint8_t { FirstN, Continuous, Bitwise, Counter };

    Form form;
    bool isSetMask;
    uint32_t width;  // lanes in a repeat
    uint32_t repeatTime = 1;
    uint64_t words[2] = {};  // a bitwise mask, or a number and 0

    static Selection random(uint32_t width, uint32_t mostRepeats, bool allowFirstN, bool allowPreset = true) {
        Selection chosen{static_cast<Form>(draw(allowFirstN ? 0 : 1, 3)), !allowPreset || !drawFlag(), width};
        if (chosen.counts()) {
            chosen.words[0] = draw(0, 3) == 0 ? width * draw(0, 4) : drawMostly(0, 5 * width, mostRepeats * width);
            chosen.repeatTime = draw(0, 2);
            return chosen;
        }
        chosen.repeatTime = drawMostly(0, 5, std::min(mostRepeats, 255U));
        if (chosen.form == Form::Continuous) {
            chosen.words[0] = drawFrom({draw(0, width + 2), width, width / 8 * draw(1, 8)});
            return chosen;
        }
        for (uint64_t& word : chosen.words) {
            const uint64_t bits = drawWord();
            word = drawFrom<uint64_t>({0, ~uint64_t{0}, bits, bits >> draw(0, 63), uint64_t{0xFFFF} << draw(0, 63)});
        }
        return chosen;
    }

    bool counts() const { return form == Form::FirstN || form == Form::Counter; }
    uint32_t repeats() const { return counts() ? ceilDiv(words[0], width) : repeatTime; }
    bool isActive(uint32_t repeat, uint32_t lane) const {
        if (counts()) return uint64_t{repeat} * width + lane < words[0];
        return form == Form::Continuous ? lane < words[0] : (words[lane / 64] >> lane % 64 & 1) != 0;
    }

    // Inside the kernel, before the call.
    void prepare() const {
        using namespace AscendC;
        if (form == Form::Counter || (form == Form::FirstN && !isSetMask)) SetMaskCount();
        if (isSetMask) return;
        if (counts()) SetVectorMask<half, MaskMode::COUNTER>(static_cast<int32_t>(words[0]));
        else if (form == Form::Continuous) SetVectorMask<half>(static_cast<int32_t>(words[0]));
        else SetVectorMask<half>(words[1], words[0]);
    }
    Mask mask() const {
        if (!isSetMask) return AscendC::MASK_PLACEHOLDER;
        return form == Form::Continuous ? Mask(words[0]) : Mask(words);
    }
    int32_t count() const { return isSetMask ? static_cast<int32_t>(words[0]) : 1; }

    std::string describe() const {
        constexpr const char* names[] = {"first n", "continuous", "bitwise", "counter"};
        return fmt::format("{} {{{:#x}, {:#x}}}, isSetMask {}, repeatTime {}", names[static_cast<int>(form)], words[0],
                           words[1], isSetMask, repeatTime);
    }
};

inline size_t elementIndex(Type type, Strides strides, uint32_t repeat, uint32_t lane) {
    const uint32_t perBlock = blockBytes / bytesOf(type);
    return (size_t{repeat} * strides.repeat + lane / perBlock * strides.block) * perBlock + lane % perBlock;
}

// Just enough elements, so that a footprint that is too large is reported.
inline size_t elementsReached(Type type, Strides strides, const Selection& selection) {
    size_t reached = 0;
    for (uint32_t repeat = 0; repeat < selection.repeats(); ++repeat) {
        for (uint32_t lane = 0; lane < selection.width; ++lane) {
            if (selection.isActive(repeat, lane))
                reached = std::max(reached, elementIndex(type, strides, repeat, lane) + 1);
        }
    }
    return reached;
}

// Whatever the selection, an operand with these strides takes at most 60 KB.
inline Strides drawStrides(const Selection& selection, uint32_t leastBlockStride) {
    const uint32_t longest = std::min(1800 / std::max(selection.repeats(), 1U), 40U);
    const uint32_t block = drawFlag() ? draw(leastBlockStride, 4) : 1;
    return {block, drawFlag() ? draw(0, longest) : std::min(8 * block, longest)};
}

}  // namespace ascsim::test
