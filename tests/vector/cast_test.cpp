#include "vector/numbers.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

Number toWhole(Number x, Rounding mode) {
    switch (mode) {
        case Rounding::Floor: return std::floor(x);
        case Rounding::Ceil: return std::ceil(x);
        case Rounding::Round: return std::round(x);
        case Rounding::Trunc: return std::trunc(x);
        case Rounding::Odd: return x == std::floor(x) ? x : 2 * std::floor(x / 2) + 1;
        default: return std::rint(x);
    }
}

Number toInteger(Number x, Type to, Rounding mode, bool saturates) {
    if (std::isnan(x)) return 0;
    const Number range = std::ldexp(1.0, bitsOf(to));
    const Number least = to == Type::U8 ? 0 : -range / 2;
    const Number whole = toWhole(x, mode);
    if (saturates || std::isinf(x)) return std::clamp(whole, least, least + range - 1) + 0;
    return std::fmod(std::fmod(whole, range) + range - least, range) + least;
}

Number toFloat(Number x, Type to, Rounding mode) {
    if (!std::isfinite(x)) return x;
    const FloatFormat format = formatOf(to);
    const Number unit = format.unitAt(x);
    const Number rounded = toWhole(x / unit, mode) * unit;
    if (std::abs(rounded) <= format.largest()) return rounded;
    const bool inwards =
        mode == Rounding::Trunc || mode == Rounding::Odd || mode == (x > 0 ? Rounding::Floor : Rounding::Ceil);
    return std::copysign(inwards ? format.largest() : INFINITY, x);
}

// `flipped` has floats saturate and integers wrap, the opposite of the default.
Number converted(Number x, const CastRule& rule, Rounding mode, bool flipped) {
    if (!isFloat(rule.to)) return toInteger(x, rule.to, mode, !flipped);
    if (rule.from == rule.to) return toWhole(x, mode) + 0;
    const bool scaled = rule.from == Type::I32 && rule.to == Type::F16;
    const Number result = toFloat(scaled ? x / 4 : x, rule.to, scaled ? Rounding::Rint : mode);
    if (!flipped || rule.to == Type::F32) return result;
    return std::isnan(result) ? 0 : std::clamp(result, -formatOf(rule.to).largest(), formatOf(rule.to).largest());
}

void checkCast(const CastRule& rule, const std::vector<uint64_t>& patterns, Rounding mode, bool flipped) {
    std::vector<uint64_t> verified;
    forEachTarget([&] {
        const std::vector<uint64_t> results = applyTo(patterns, rule.from, rule.to, [&](const VectorCall& call) {
            SetDeqScale(static_cast<half>(0.25));
            SetSaturationFlag<SaturationMode::FLOAT>(flipped);
            SetSaturationFlag<SaturationMode::CAST>(!flipped);
            runCast(mode, call);
        });
        for (size_t i = 0; i < patterns.size(); ++i) {
            if (!verified.empty() && results[i] == verified[i]) continue;
            const Number x = valueOf(rule.from, patterns[i]);
            const Number found = valueOf(rule.to, results[i]);
            const Number expected = converted(x, rule, mode, flipped);
            ASSERT_TRUE(identical(found, expected))
                << nameOf(rule.from) << " " << x << " to " << nameOf(rule.to) << " in mode " << static_cast<int>(mode)
                << (flipped ? ", flipped," : "") << " is " << found << ", not " << expected;
        }
        verified = results;
    });
}

TEST(Cast, AgreesWithAPlainModelInEveryMode) {
    for (const CastRule& rule : castRules) {
        const std::vector<uint64_t> patterns = patternsOf(rule.from);
        for (int mode = 0; mode <= static_cast<int>(Rounding::Odd); ++mode) {
            if ((rule.modes >> mode & 1U) == 0) continue;
            checkCast(rule, patterns, static_cast<Rounding>(mode), false);
            if (bitsOf(rule.to) < 64 && rule.to != Type::F32)
                checkCast(rule, patterns, static_cast<Rounding>(mode), true);
        }
    }
}

TEST(Cast, RefusesWhatTheChipLacks) {
    EXPECT_TRUE(draws(Kind::Unsupported, [](Ub& ub) {
        Cast(ub.tensor<int8_t>(8), ub.tensor(counting<float>(8)), RoundMode::CAST_RINT, 8);
    }));
    EXPECT_TRUE(draws(Kind::BadParameter, [](Ub& ub) {
        Cast(ub.tensor<int32_t>(8), ub.tensor(counting<float>(8)), RoundMode::CAST_NONE, 8);
    }));
}

template <class T>
std::vector<double> valuesIn(const LocalTensor<T>& tensor) {
    return asDoubles(Ub::read(tensor));
}

TEST(FusedCasts, CombineThenConvert) {
    onEveryTarget([](Ub& ub) {
        using Values = std::vector<double>;
        const auto a = ub.tensor<half>({1.25, -3, 100, 65504, NAN});
        const auto b = ub.tensor<half>({1.25, 1.5, -100, 65504, 1});
        const auto bytes = ub.tensor<int8_t>(5);
        AddReluCast(bytes, a, b, 5);
        EXPECT_EQ(valuesIn(bytes), (Values{2, 0, 0, 127, 0}));
        SubReluCast(bytes, a, b, 5, 1, {});
        EXPECT_EQ(valuesIn(bytes), (Values{0, 0, 127, 0, 0}));
        MulCast(bytes, a, b, 5);
        EXPECT_EQ(valuesIn(bytes), (Values{2, -4, -128, 127, 0}));
        MulCast(bytes.ReinterpretCast<uint8_t>(), a, b, 5);
        EXPECT_EQ(valuesIn(bytes.ReinterpretCast<uint8_t>()), (Values{2, 0, 0, 255, 0}));
        const auto shorts = ub.tensor<int16_t>({32767, -32768, 3, 0, 60});
        AddReluCast(bytes, shorts, shorts, 5);
        EXPECT_EQ(valuesIn(bytes), (Values{127, 0, 6, 0, 120}));

        const auto halves = ub.tensor<half>(3);
        SubReluCast(halves, ub.tensor<float>({NAN, 1e6, 2.5}), ub.tensor<float>({0, 0, 1}), 3);
        EXPECT_EQ(valuesIn(halves), (Values{0, INFINITY, 1.5}));
        const auto words = ub.tensor<int32_t>({-4, 100000, 3});
        SetDeqScale(static_cast<half>(0.125));
        AddDeqRelu(halves, words, words, 3);
        EXPECT_EQ(valuesIn(halves), (Values{0, 24992, 0.75}));
        AddDeqRelu<true>(halves, words, words, 3, 1, {});
        CastDeq(halves, words, 3);
        EXPECT_EQ(valuesIn(halves), (Values{-0.5, 12496, 0.375}));
    });
}

TEST(CastDequant, FillsHalfOfEachBlock) {
    onEveryTarget([](Ub& ub) {
        const auto src = ub.tensor(counting<int16_t>(300, -150));
        std::vector<int8_t> expected(640, 9);
        const auto dst = ub.tensor(expected);
        SetDeqScale(2.0005F, -7, true);
        CastDequant<int8_t, int16_t, false, false>(dst, src, 300);
        for (int i = 0; i < 300; ++i) expected[i / 16 * 32 + i % 16] = std::clamp((i - 150) * 2 - 7, -128, 127);

        VdeqInfo info;
        for (int lane = 0; lane < 16; ++lane) {
            info.vdeqScale[lane] = -1;
            info.vdeqOffset[lane] = lane * 10;
        }
        SetDeqScale(ub.tensor<uint64_t>(16), info);
        const uint64_t odd[2] = {0xAAAAAAAAAAAAAAAA, 0xAAAAAAAAAAAAAAAA};
        CastDequant(dst.ReinterpretCast<uint8_t>(), src, odd, 2, {});
        for (int i = 1; i < 256; i += 2)
            expected[i / 16 * 32 + 16 + i % 16] = std::clamp(150 - i + i % 16 * 10, 0, 255);
        EXPECT_EQ(Ub::read(dst), expected);
    });
    EXPECT_TRUE(draws(Kind::StaleState, [](Ub& ub) {
        SetDeqScale(1.0F, 0, true);
        CastDequant(ub.tensor<int8_t>(32), ub.tensor(counting<int16_t>(16)), 16);
    }));
}

TEST(Saturation, KeepsHalfResultsFinite) {
    onEveryTarget([](Ub& ub) {
        const auto x = ub.tensor<half>({65504, -65504, NAN, 1});
        const auto dst = ub.tensor<half>(4);
        EXPECT_EQ((GetCtrlSpr<48, 48>()), 1);
        SetCtrlSpr<48, 48>(0);
        EXPECT_TRUE(GetSaturationFlag<SaturationMode::FLOAT>());
        Add(dst, x, x, 4);
        EXPECT_EQ(valuesIn(dst), (std::vector<double>{65504, -65504, 0, 2}));
        const auto large = ub.tensor(std::vector<half>(16, -60000));
        WholeReduceSum(dst[1], large, 16, 1, 1, 1, 8);
        ReduceSum(dst[2], large, large, 16);
        BlockReduceSum(dst, large, 1, 16, 1, 1, 8);
        EXPECT_EQ(valuesIn(dst), (std::vector<double>{-65504, -65504, -65504, 2}));
        Duplicate(dst, static_cast<half>(INFINITY), 4);
        EXPECT_EQ(valuesIn(dst)[0], INFINITY);
    });
}

}  // namespace
}  // namespace ascsim::test
