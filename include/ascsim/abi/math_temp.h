// The temporary space of the rows of math_ops.def, for the host's size functions and the kernel's check alike.
#pragma once

#include "ascsim/abi/math_call.h"

namespace ascsim {

struct MathTemp {
    uint32_t minBytes;
    uint32_t bytesPerElement;
    uint32_t liveNodes;  // with extraBytes, what Get...TmpBufferFactorSize returns
    uint32_t extraBytes = 0;
    uint32_t leastMaxBytes = 0;
    bool usesHiddenScratch = false;

    constexpr uint32_t maxBytes(uint32_t elements) const {
        return larger(bytesPerElement * elements + extraBytes, larger(minBytes, leastMaxBytes));
    }

    constexpr MathTemp withMinAtLeast(uint32_t bytes) const {
        return with(&MathTemp::minBytes, larger(minBytes, bytes));
    }
    constexpr MathTemp withMaxAtLeast(uint32_t bytes) const { return with(&MathTemp::leastMaxBytes, bytes); }
    constexpr MathTemp withNodes(uint32_t nodes) const { return with(&MathTemp::liveNodes, nodes); }
    constexpr MathTemp withHiddenScratch() const { return with(&MathTemp::usesHiddenScratch, true); }

private:
    static constexpr uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

    template <class Field>
    constexpr MathTemp with(Field MathTemp::* field, Field value) const {
        MathTemp changed = *this;
        changed.*field = value;
        return changed;
    }
};

// What the size depends on.
struct MathTempQuery {
    uint32_t elementBytes;
    bool reuse = false;
    bool isInteger = false;
    bool hasScalarSource = false;

    constexpr MathTemp of(MathOp op) const {
        switch (op) {
#define ASCSIM_MATH_OP(name, form, supported, host, temp, steps) \
    case MathOp::name: return temp;
#include "ascsim/abi/math_ops.def"
#undef ASCSIM_MATH_OP
        }
        return {};
    }

private:
    constexpr uint32_t byType(uint32_t forHalf, uint32_t forFloat) const {
        return elementBytes == 2 ? forHalf : forFloat;
    }
    // Working copies of the source, each at least a repeat long.
    constexpr MathTemp copies(uint32_t forHalf, uint32_t forFloat) const {
        const uint32_t count = byType(forHalf, forFloat);
        return {count * repeatBytes, count * elementBytes, count};
    }
    // Working copies that hold float, whatever the source's type.
    constexpr MathTemp floatCopies(uint32_t forHalf, uint32_t forFloat) const {
        const uint32_t count = byType(forHalf, forFloat);
        return {count * repeatBytes, count * 4, count * byType(2, 1)};
    }
    constexpr MathTemp bytePerElement() const { return {byType(128, 64), 1, 1}; }
    constexpr MathTemp power() const {
        const uint32_t count = (isInteger ? 6 : 4) + (hasScalarSource ? 1 : 0);
        if (isInteger) return copies(count, count);
        if (elementBytes == 2) return {8 * repeatBytes, 28, 14, repeatBytes};
        return {(count + 1) * repeatBytes, count * 4, count, repeatBytes};
    }
};

}  // namespace ascsim
