#include "vector/kernels.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

bool holds(CMPMODE mode, double a, double b) {
    const bool results[] = {(a < b), (a > b), a == b, a <= b, a >= b, (a < b) || (a > b)};
    return results[static_cast<int>(mode)];
}

template <class T>
void compareAllPairs(Ub& ub) {
    const float special[] = {-65504, 65504, 0.0F, -0.0F, NAN, INFINITY, -INFINITY, 1, 1.5};
    constexpr size_t count = 4096;
    std::vector<T> a(count);
    std::vector<T> b(count);
    for (size_t i = 0; i < count; ++i) {
        a[i] = static_cast<T>(special[i % 9]);
        b[i] = static_cast<T>(special[i / 9 % 9]);
    }
    const auto x = ub.tensor(a);
    const auto y = ub.tensor(b);
    const auto bits = ub.tensor<uint8_t>(3 * count / 8);
    constexpr size_t width = repeatBytes / sizeof(T);
    for (const CMPMODE mode : {CMPMODE::LT, CMPMODE::GT, CMPMODE::EQ, CMPMODE::LE, CMPMODE::GE, CMPMODE::NE}) {
        Compare(bits, x, y, mode, count);
        CompareScalar(bits[count / 8], x, T(1), mode, count);
        Compare(bits[count / 4], x, y, mode, 1, 18, {1, 2, 1, 8, 1, 0});
        const std::vector<uint8_t> found = Ub::read(bits);
        size_t wrong = 0;
        for (size_t i = 0; i < count; ++i) {
            wrong += bitAt(found, i) != holds(mode, a[i], b[i]);
            wrong += bitAt(found, count + i) != holds(mode, a[i], 1);
            if (i < 18 * width)
                wrong +=
                    bitAt(found, 2 * count + i) != holds(mode, a[placeOf<T>(i / width, i % width, 2, 1)], b[i % width]);
        }
        EXPECT_EQ(wrong, 0U) << static_cast<int>(mode);
    }
}

TEST(Compare, AgreesOnEverySpecialValue) {
    onEveryTarget(compareAllPairs<float>);
    onEveryTarget(compareAllPairs<half>);
}

TEST(Compare, TakesIntegersOnlyForEquality) {
    onEveryTarget([](Ub& ub) {
        const auto bits = ub.tensor<uint8_t>(8);
        Compares(bits, ub.tensor(counting<int32_t>(64, 1 << 30)), (1 << 30) + 9, CMPMODE::EQ, 64);
        EXPECT_EQ(Ub::read(bits), (std::vector<uint8_t>{0, 2, 0, 0, 0, 0, 0, 0}));
    });
    EXPECT_TRUE(draws(Kind::Unsupported, [](Ub& ub) {
        Compares(ub.tensor<uint8_t>(8), ub.tensor(counting<int32_t>(64)), 0, CMPMODE::LT, 64);
    }));
}

TEST(Compare, WarnsOfTheElementsThatItSkips) {
    EXPECT_TRUE(draws(
        Kind::BadParameter,
        [](Ub& ub) {
            const auto bits = ub.tensor(std::vector<uint8_t>(16, 7));
            Compares(bits, ub.tensor(counting<float>(100)), 0.0F, CMPMODE::GE, 100);
            EXPECT_EQ(Ub::read(bits)[7], 255);
            EXPECT_EQ(Ub::read(bits)[8], 7);
        },
        Severity::Warning));
}

template <class T>
void selectInEveryMode(Ub& ub) {
    constexpr size_t count = 333;
    constexpr size_t width = repeatBytes / sizeof(T);
    const auto a = counting<T>(1024);
    const auto b = counting<T>(1024, -2000);
    const auto bits = randomValues<uint8_t>(128, 0, 255);
    const auto x = ub.tensor(a);
    const auto y = ub.tensor(b);
    const auto mask = ub.tensor(bits);
    const auto dst = ub.tensor(std::vector<T>(1024, 5));
    std::vector<double> expected(1024, 5);
    const auto check = [&](const auto& valueAt) {
        for (size_t i = 0; i < count; ++i) expected[i] = valueAt(i);
        EXPECT_EQ(asDoubles(Ub::read(dst)), expected);
    };
    Select(dst, mask, x, y, SELMODE::VSEL_CMPMASK_SPR, count);
    check([&](size_t i) { return bitAt(bits, i % width) ? a[i] : b[i]; });
    Select(dst, mask, x, T(-1), SELMODE::VSEL_TENSOR_SCALAR_MODE, count);
    check([&](size_t i) { return bitAt(bits, i) ? a[i] : T(-1); });
    Select(dst, mask, x, y, SELMODE::VSEL_TENSOR_TENSOR_MODE, count);
    check([&](size_t i) { return bitAt(bits, i) ? a[i] : b[i]; });

    const uint64_t lanes[2] = {0x9249249249249249, 0};
    Select(dst, mask, x, y, SELMODE::VSEL_TENSOR_TENSOR_MODE, lanes, 3, {2, 1, 0, 16, 8, 1});
    for (size_t repeat = 0; repeat < 3; ++repeat) {
        for (size_t lane = 0; lane < 64; lane += 3) {
            const size_t i = repeat * width + lane;
            expected[placeOf<T>(repeat, lane, 2, 16)] = bitAt(bits, i) ? a[i] : b[placeOf<T>(repeat, lane, 0, 1)];
        }
    }
    EXPECT_EQ(asDoubles(Ub::read(dst)), expected);
}

TEST(Select, FollowsTheBitsInEveryMode) {
    onEveryTarget(selectInEveryMode<float>);
    onEveryTarget(selectInEveryMode<half>);
}

TEST(Select, ReadsBitsAScalarOrAnAddressFromTheRegister) {
    onEveryTarget([](Ub& ub) {
        const auto x = ub.tensor(counting<float>(128));
        const auto y = ub.tensor(std::vector<float>(128, 3));
        const auto dst = ub.tensor<float>(128);
        const auto bits = ub.tensor<uint64_t>(2);
        Compare(x, y, CMPMODE::GT, 8, {});
        GetCmpMask(bits);
        EXPECT_EQ(Ub::read(bits), (std::vector<uint64_t>{0xF0, 0}));
        SetVectorMask<float>(64);
        Select<float, SELMODE::VSEL_CMPMASK_SPR>(dst, x, y, 2, {});
        EXPECT_EQ(Ub::read(dst)[68], 68);
        EXPECT_EQ(Ub::read(dst)[8], 3);

        SetCmpMask(ub.tensor(std::vector<float>(8, 9)));
        Select(dst, bits, x, 2, {});
        EXPECT_EQ(Ub::read(dst)[4], 4);
        EXPECT_EQ(Ub::read(dst)[68], 9);

        SetCmpMask(ub.tensor(std::vector<uint32_t>(8, static_cast<uint32_t>(bits.GetPhyAddr()))));
        Select<float, SELMODE::VSEL_TENSOR_TENSOR_MODE>(dst, y, x, 2, {});
        EXPECT_EQ(Ub::read(dst)[4], 3);
        EXPECT_EQ(Ub::read(dst)[68], 68);
    });
}

TEST(Select, ReportsBadOperands) {
    EXPECT_TRUE(draws(Kind::OutOfBounds, [](Ub& ub) {
        const auto x = ub.tensor(counting<float>(512));
        Select(x, ub.tensor(std::vector<uint8_t>(32)), x, x, SELMODE::VSEL_TENSOR_TENSOR_MODE, 512);
    }));
    EXPECT_TRUE(draws(Kind::OutOfBounds, [](Ub& ub) {
        const auto x = ub.tensor(counting<float>(64));
        SetCmpMask(ub.tensor(std::vector<uint64_t>(4, x.GetPhyAddr() - 32)));
        Select<float, SELMODE::VSEL_TENSOR_TENSOR_MODE>(x, x, x, 1, {});
    }));
    EXPECT_TRUE(draws(Kind::BufferOverflow, [](Ub& ub) {
        const auto x = ub.tensor(counting<float>(190 * 256));
        Select(x, x[64], x, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
    }));
}

template <class T>
void gatherByEveryPattern(Ub& ub) {
    constexpr size_t width = repeatBytes / sizeof(T);
    const auto src = ub.tensor(counting<T>(1024));
    const auto dst = ub.tensor<T>(1024);
    const auto bits = randomValues<uint8_t>(96, 0, 255);
    const auto pattern = ub.tensor(bits).template ReinterpretCast<T>();
    uint64_t kept = 0;
    const auto check = [&](size_t count, size_t blockStride, const std::function<bool(size_t, size_t)>& keeps) {
        std::vector<T> expected;
        for (size_t i = 0; i < 3 * count; ++i) {
            if (keeps(i / count, i % count)) expected.push_back(placeOf<T>(i / count, i % count, blockStride, 9));
        }
        std::vector<T> found = Ub::read(dst);
        found.resize(kept);
        EXPECT_EQ(found, expected);
    };
    const uint8_t fixed[] = {0x55, 0xAA, 0x11, 0x22, 0x44, 0x88, 0xFF};
    for (uint8_t number = 1; number <= 7; ++number) {
        GatherMask(dst, src, number, false, 0, {1, 3, 9, 0}, kept);
        check(width, 1, [&](size_t, size_t lane) { return (fixed[number - 1] >> lane % 8 & 1) != 0; });
    }
    GatherMask(dst, src, pattern, true, 150, {2, 3, 9, 1}, kept);
    check(150, 2, [&](size_t repeat, size_t lane) { return bitAt(bits, repeat * 256 + lane); });
}

TEST(GatherMask, KeepsThePatternsElements) {
    onEveryTarget(gatherByEveryPattern<uint16_t>);
    onEveryTarget(gatherByEveryPattern<uint32_t>);
    EXPECT_TRUE(draws(Kind::BadParameter, [](Ub& ub) {
        const auto x = ub.tensor(counting<float>(64));
        uint64_t kept = 0;
        GatherMask(x, x, 8, false, 0, {1, 1, 8, 0}, kept);
    }));
}

}  // namespace
}  // namespace ascsim::test
