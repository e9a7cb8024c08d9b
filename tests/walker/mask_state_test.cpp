// What each call leaves in the mask registers, and the manual's two ways to add 15000 elements.
#include "machine/core.h"
#include "support/elements.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

struct State {
    bool counter;
    uint64_t high;
    uint64_t low;
    bool operator==(const State&) const = default;
};

constexpr uint64_t ones = ~uint64_t{0};
constexpr State defaults{false, ones, ones};

// The state after `call`, when the mask held the number 5.
State stateAfter(bool counter, const std::function<void(const LocalTensor<float>&)>& call) {
    State state{};
    runClean([&] {
        Ub ub;
        const auto values = ub.tensor(std::vector<float>(1024, 1));
        if (counter) SetMaskCount();
        SetVectorMask<float, MaskMode::COUNTER>(0, 5);
        call(values);
        const MaskRegisters& mask = Core::current().registers.mask;
        state = {mask.counter, static_cast<uint64_t>(mask.value >> 64), static_cast<uint64_t>(mask.value)};
        InitSocState();
    });
    return state;
}

#define EXPECT_STATE(expected, ...)                                                                                    \
    EXPECT_TRUE(stateAfter(counter, [&]([[maybe_unused]] const LocalTensor<float>& x) { __VA_ARGS__; }) == (expected)) \
        << (counter ? "from counter mode" : "from normal mode")

TEST(MaskState, SettersChangeOnlyTheirOwnRegister) {
    for (const bool counter : {false, true}) {
        EXPECT_STATE(State(true, 0, 5), SetMaskCount());
        EXPECT_STATE(State(false, 0, 5), SetMaskNorm());
        EXPECT_STATE(State(counter, 7, 9), SetVectorMask<half, MaskMode::NORMAL>(7, 9));
        EXPECT_STATE(State(counter, 0, 9), SetVectorMask<half, MaskMode::COUNTER>(0, 9));
        EXPECT_STATE(State(counter, 0b11, ones), SetVectorMask<half, MaskMode::NORMAL>(66));
        EXPECT_STATE(State(counter, 0, 66), SetVectorMask<half, MaskMode::COUNTER>(66));
        EXPECT_STATE(State(counter, ones, ones), ResetMask());
    }
}

TEST(MaskState, BasicCallsLeaveWhatTheirFormSays) {
    uint64_t bits[2] = {9, 0};
    for (const bool counter : {false, true}) {
        EXPECT_STATE(State(counter, 0, 9), Abs(x, x, bits, 1, {}));
        EXPECT_STATE(defaults, Abs(x, x, 9));
        EXPECT_STATE(State(counter, 0, 5), Abs<float, false>(x, x, 9));
        EXPECT_STATE(State(counter, 0, 5), Abs<float, false>(x, x, MASK_PLACEHOLDER, 1, {}));
    }
    const bool counter = false;
    EXPECT_STATE(State(false, 0, 0b111), Abs(x, x, 3, 1, {}));
}

TEST(MaskState, HighLevelCallsLeaveTheDefaults) {
    const uint32_t shape[] = {2, 8};
    TopkTiling tiling;
    tiling.allDataSize = 32;
    for (const bool counter : {false, true}) {
        EXPECT_STATE(defaults, ReduceSum<float, Pattern::Reduce::AR>(x, x[64], shape, true));
        EXPECT_STATE(defaults, WelfordUpdate(x, x[8], x[16], x[24], x[32], {1, 8, 8, 1}));
        EXPECT_STATE(defaults, WelfordFinalize(x, x[8], x[16], x[24], {1, 8, 1, 8, 0, 0, 0.125F, 0.125F}));
        EXPECT_STATE(defaults, TopK(x, x[8].ReinterpretCast<int32_t>(), x[32], {}, {}, 1, tiling, {1, 32, 32}));
    }
}

using Halves = const LocalTensor<half>&;
constexpr uint32_t total = 15000;

Diagnostics addHalves(const std::function<void(Halves z, Halves x, Halves y)>& add) {
    Operand x = Elements(Type::F16, total, -4, 4, 1);
    Operand y = Elements(Type::F16, total, -4, 4, 2);
    Operand z = Elements(Type::F16, total + 128, -4, 4, 3);
    for (size_t i = 0; i < total; ++i) z.expected.expect(i, x.expected[i] + y.expected[i], 0);
    Diagnostics found = launchOn({&x, &y, &z}, [&](Ub&) { add(z.as<half>(), x.as<half>(), y.as<half>()); });
    if (found.empty()) EXPECT_TRUE(z.isAsExpected());
    return found;
}

TEST(CounterMode, IsMatchedByWholeRepeatsAndATail) {
    EXPECT_TRUE(isClean(addHalves([](Halves z, Halves x, Halves y) {
        const uint32_t repeats = total / 128;
        const uint32_t done = repeats * 128;
        SetMaskNorm();
        SetVectorMask<half, MaskMode::NORMAL>(128);
        Add<half, false>(z, x, y, MASK_PLACEHOLDER, repeats, {});
        SetVectorMask<half, MaskMode::NORMAL>(total - done);
        Add<half, false>(z[done], x[done], y[done], MASK_PLACEHOLDER, 1, {});
        ResetMask();
    })));
}

// As the manual prints it, without SetMaskNorm.
void addCounting(Halves z, Halves x, Halves y) {
    SetMaskCount();
    SetVectorMask<half, MaskMode::COUNTER>(total);
    Add<half, false>(z, x, y, MASK_PLACEHOLDER, 1, {});
    ResetMask();
}

TEST(CounterMode, MayBeLeftOnIfNoCallReliesOnIt) { EXPECT_TRUE(isClean(addHalves(addCounting))); }

TEST(CounterMode, IsReportedAtTheCallThatReliesOnItsBeingOff) {
    unsigned line = 0;
    const Diagnostics found = addHalves([&](Halves z, Halves x, Halves y) {
        addCounting(z, x, y);
        AT(line, Add<half, false>(z, x, y, MASK_PLACEHOLDER, 1, {}));
    });
    EXPECT_TRUE(hasOnly(found, Kind::StaleState, line));
}

TEST(CounterMode, IsNotLimitedTo255Repeats) {
    constexpr uint32_t count = 700 * 64 + 3;
    Operand x = Elements(Type::F32, count + 64);
    for (size_t i = 0; i < count; ++i) x.expected.expect(i, x.expected[i] * 2, 0);
    EXPECT_TRUE(isClean(launchOn({&x}, [&](Ub&) {
        SetMaskCount();
        SetVectorMask<float, MaskMode::COUNTER>(0, count);
        Muls<float, false>(x.as<float>(), x.as<float>(), 2.0F, MASK_PLACEHOLDER, 1, {});
        InitSocState();
    })));
    EXPECT_TRUE(x.isAsExpected());
}

}  // namespace
}  // namespace ascsim::test
