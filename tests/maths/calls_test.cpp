// The overloads, counts, temporary space and other checks of the element-wise high-level calls.
#include <cmath>

#include "support/harness.h"
#include "tiling/platform/platform_ascendc.h"
#include "tiling/tiling_api.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

// dst after a call on `a` and `b`. It starts as a copy of `b`.
template <class T, class Call>
std::vector<double> resultOf(std::vector<T> a, std::vector<T> b, Call call) {
    std::vector<T> result;
    runClean([&] {
        Ub ub;
        const auto dst = ub.tensor(b);
        call(dst, ub.tensor(a), ub.tensor(b), ub.tensor<uint8_t>(8192));
        PipeBarrier<PIPE_ALL>();
        result = Ub::read(dst);
    });
    return asDoubles(result);
}
#define RESULT(T, a, b, ...)                                                             \
    resultOf<T>(a, b,                                                                    \
                [&](const LocalTensor<T>& dst, [[maybe_unused]] const LocalTensor<T>& x, \
                    [[maybe_unused]] const LocalTensor<T>& y,                            \
                    [[maybe_unused]] const LocalTensor<uint8_t>& temp) { __VA_ARGS__; })

using Values = std::vector<double>;

TEST(Overloads, WithAndWithoutCountAndTemp) {
    const std::vector<float> a{2.5, -3.5, 4.5}, b{2, 3, 4};
    EXPECT_EQ(RESULT(float, a, b, Trunc(dst, x)), (Values{2, -3, 4}));
    EXPECT_EQ(RESULT(float, a, b, Ceil(dst, x, 2)), (Values{3, -3, 4}));
    EXPECT_EQ(RESULT(float, a, b, Frac(dst, x, temp)), (Values{0.5, -0.5, 0.5}));
    EXPECT_EQ(RESULT(float, a, b, Round<float, false>(dst, x, temp, 2)), (Values{2, -4, 4}));
    EXPECT_EQ(RESULT(float, a, b, Fmod(dst, x, y, temp, 2)), (Values{0.5, -0.5, 4}));
    EXPECT_EQ(RESULT(float, a, b, ClampMin(dst, x, temp, -1.0F, 2)), (Values{2.5, -1, 4}));
    EXPECT_EQ(RESULT(float, a, b, Power(dst, 2.0F, y, temp)), (Values{4, 8, 16}));
    EXPECT_EQ(RESULT(float, a, b, Power(dst, y, 3.0F, 2)), (Values{8, 27, 4}));
    EXPECT_EQ(RESULT(float, a, b, SwiGLU(dst, x, y, 0.0F, temp)), (Values{2.5, -5.25, 9}));
    EXPECT_EQ(RESULT(float, a, b, Axpy(dst, x, 2.0F, temp, 2)), (Values{7, -4, 4}));
    EXPECT_EQ(RESULT(float, a, b, Sin(dst, x, 0)), (Values{2, 3, 4}));
}

TEST(Overloads, BasicExpAndAxpyRemain) {
    const std::vector<float> a{0.5}, b{1};
    EXPECT_TRUE(allClose(RESULT(float, a, b, Exp(dst, x, 1U)), {std::exp(0.5)}, 1e-6));
    EXPECT_TRUE(allClose(RESULT(float, a, b, Exp<float, true>(dst, x, 1)), {std::exp(0.5)}, 1e-6));
    EXPECT_EQ(RESULT(float, a, b, Exp<float, 2>(dst, x, 1)), Values{1.625});
    EXPECT_EQ(RESULT(float, a, b, Axpy(dst, x, 4.0F, 1)), Values{3});
}

TEST(Values, MatchTheManualsSamples) {
    const std::vector<half> a{-1.251, 1.074, 0.0841, -6.137, 5.633}, b{-1.83887, 3.12891, -0.620605, 2.0625, 1.3291};
    EXPECT_TRUE(allClose(RESULT(half, a, b, FasterGeluV2(dst, x, 5)), {-0.1411, 0.916, 0.0486, 0, 5.633}, 5e-4));
    EXPECT_TRUE(allClose(RESULT(half, a, b, FasterGelu<half, true, false>(dst, y, temp, 5)),
                         {-0.0769653, 3.11328, -0.160034, 2.00195, 1.20312}, 1e-3));
    const std::vector<float> c{5.3675685, 0.26528683, -2.872628};
    EXPECT_TRUE(allClose(RESULT(float, c, c, Digamma(dst, x, 3)), {1.5843406, -3.978809, -6.2081366}, 1e-5));
}

TEST(Values, OddFunctionsKeepTheSignOfZero) {
    const std::vector<float> zeros{0.0F, -0.0F};
    forEachTarget([&] {
        for (const Values& result :
             {RESULT(float, zeros, zeros, Sin(dst, x)), RESULT(float, zeros, zeros, Tan(dst, x)),
              RESULT(float, zeros, zeros, Asin(dst, x)), RESULT(float, zeros, zeros, Atan(dst, x)),
              RESULT(float, zeros, zeros, Sinh(dst, x)), RESULT(float, zeros, zeros, Tanh(dst, x)),
              RESULT(float, zeros, zeros, Asinh(dst, x)), RESULT(float, zeros, zeros, Atanh(dst, x)),
              RESULT(float, zeros, zeros, Erf(dst, x)), RESULT(float, zeros, zeros, Gelu(dst, x, 2))}) {
            EXPECT_TRUE(!std::signbit(result[0]) && std::signbit(result[1]));
        }
    });
}

TEST(Values, IntegerPowerWrapsAndTruncates) {
    const std::vector<int32_t> base{3, -2, 0, 0, 7, 1, -1, -1, 3, 2, INT32_MIN};
    const std::vector<int32_t> exponent{4, 5, 0, 9, -1, -5, -5, INT32_MIN, 21, INT32_MAX, -1};
    const std::vector<int32_t> small{0, 1, 3};
    forEachTarget([&] {
        EXPECT_EQ(RESULT(int32_t, base, exponent, Power(dst, x, y)),
                  (Values{81, -32, 1, 0, 0, 1, -1, 1, 1870418611, 0, 0}));
        EXPECT_EQ(RESULT(int32_t, small, small, Power(dst, -1025, x)), (Values{1, -1025, -1076890625}));
        EXPECT_EQ(RESULT(int32_t, small, small, Power(dst, x, 3)), (Values{0, 1, 27}));
    });
}

// Counts on either side of a vector and of a chunk, for each way in which elements reach the kernel.
template <class T, class Call>
void checkCounts(Call call, double (*reference)(double, double)) {
    std::vector<T> a, b;
    for (const int value : randomValues<int>(2100, -11, 11, 1)) a.push_back(static_cast<T>(value));
    for (const int value : randomValues<int>(2100, -11, 11, 2)) b.push_back(static_cast<T>(value));
    for (const uint32_t count : {1, 15, 16, 17, 33, 1024, 1025, 2049, 2099}) {
        Values expected = asDoubles(b);
        for (size_t i = 0; i < count; ++i) expected[i] = reference(a[i], b[i]);
        forEachTarget([&] { EXPECT_EQ(RESULT(T, a, b, call(dst, x, y, count)), expected) << count; });
    }
}

TEST(Counts, WriteExactlyTheFirstElements) {
    const auto reglu = [](auto dst, auto x, auto /*y*/, uint32_t count) { ReGlu(dst, x, dst, count); };
    const auto expected = [](double x, double y) { return x * std::max(y, 0.0); };
    checkCounts<float>(reglu, expected);
    checkCounts<half>(reglu, expected);
    checkCounts<bfloat16_t>(reglu, expected);
    checkCounts<int16_t>([](auto dst, auto x, auto y, uint32_t count) { Xor(dst, x, y, count); },
                         [](double x, double y) -> double { return static_cast<int>(x) ^ static_cast<int>(y); });
}

TEST(Axpy, RoundsHalfOnceAndMayWiden) {
    const std::vector<half> a{1 + 0x1p-10}, b{-1 - 0x1p-9};
    EXPECT_EQ(RESULT(half, a, b, Axpy(dst, x, a[0], temp, 1)), Values{0x1p-20});
    runClean([] {
        Ub ub;
        const auto dst = ub.tensor(std::vector<float>(1500, 0.25F));
        Axpy(dst, ub.tensor(std::vector<half>(1500, 60000)), half(2), ub.tensor<uint8_t>(32), 1500);
        PipeBarrier<PIPE_ALL>();
        EXPECT_EQ(Ub::read(dst), std::vector<float>(1500, 120000.25F));
    });
}

using Tensor = const LocalTensor<float>&;
using Temp = const LocalTensor<uint8_t>&;

Diagnostics withTemp(uint32_t bytes, void (*call)(Tensor dst, Tensor src, Temp temp)) {
    return launch([&] {
        Ub ub;
        const LocalTensor<float> dst = ub.tensor<float>(64), src = ub.tensor(std::vector<float>(64, 1));
        call(dst, src, ub.tensor<uint8_t>(bytes));
    });
}

TEST(TempSpace, TheHostsMinimumIsEnoughAndNoLess) {
    const ge::Shape shape{64};
    uint32_t max = 0;
    uint32_t min = 0;
    const auto check = [&](void (*call)(Tensor, Tensor, Temp)) {
        EXPECT_TRUE(isClean(withTemp(min, call)));
        EXPECT_TRUE(hasOnly(withTemp(min - 32, call), Kind::TempTooSmall));
    };
    GetSinMaxMinTmpSize(shape, 4, false, max, min);
    check([](Tensor dst, Tensor src, Temp temp) { Sin(dst, src, temp); });
    GetSinMaxMinTmpSize(shape, 4, true, max, min);
    check([](Tensor dst, Tensor src, Temp temp) { Sin<float, true>(dst, src, temp); });
    GetPowerMaxMinTmpSize(shape, shape, false, 4, false, max, min);
    check([](Tensor dst, Tensor src, Temp temp) { Power(dst, src, src, temp); });
    GetPowerMaxMinTmpSize({1}, shape, false, 4, false, max, min);
    check([](Tensor dst, Tensor src, Temp temp) { Power(dst, 2.0F, src, temp); });
    GetClampMaxMinTmpSize(shape, 4, false, max, min);
    check([](Tensor dst, Tensor src, Temp temp) { ClampMax(dst, src, temp, 1.0F, 64); });
    min = GetGeluMinTmpSize(shape, 4);
    check([](Tensor dst, Tensor src, Temp temp) { Gelu<float, true>(dst, src, temp, 64); });
}

TEST(TempSpace, SizesThatHaveNoPublishedValue) {
    const auto& platform = *platform_ascendc::PlatformAscendCManager::GetInstance();
    uint32_t max = 7;
    uint32_t min = 7;
    GetTanhMaxMinTmpSize({0}, 4, false, max, min);
    GetReGluMaxMinTmpSize({64}, 4, true, max, min);
    EXPECT_EQ(std::pair(max, min), std::pair(7U, 7U));
    GetRoundMaxMinTmpSize(platform, {1000}, 2, false, max, min);
    EXPECT_EQ(std::pair(max, min), std::pair(2000U, 256U));
    GetRoundTmpBufferFactorSize(platform, 2, max, min);
    EXPECT_EQ(std::pair(max, min), std::pair(1U, 0U));
    GetAcoshMaxMinTmpSize({8}, 4, false, max, min);
    EXPECT_EQ(std::pair(max, min), std::pair(1024U, 256U));
    EXPECT_EQ(GetGeluMaxTmpSize({1000}, 2), 12000U);
}

TEST(TempSpace, ComesFromTheUnallocatedUb) {
    unsigned line = 0;
    const Diagnostics found = launch([&] {
        Ub ub;
        const auto x = ub.tensor(std::vector<float>(64, 1));
        ub.tensor<uint8_t>(191 * 1024);
        Silu(x, x, 64);
        PipeBarrier<PIPE_V>();
        AT(line, Atan(x, x));
    });
    EXPECT_TRUE(hasOnly(found, Kind::TempTooSmall, line));
}

TEST(TempSpace, SomeCallsUseTheTopOfUb) {
    unsigned line = 0;
    const Diagnostics found = launch([&] {
        Ub ub;
        const auto temp = ub.tensor<uint8_t>(184 * 1024);
        const auto x = ub.tensor(std::vector<float>(64, 1));
        Tanh(x, x, temp);
        PipeBarrier<PIPE_V>();
        AT(line, Sign(x, x, temp));
    });
    EXPECT_TRUE(hasOnly(found, Kind::BufferOverflow, line));
}

TEST(TempSpace, AReusedSourceIsDestroyedOnlyWhereItSavesSpace) {
    const std::vector<float> a(64, 1);
    EXPECT_NE(RESULT(float, a, a, Cos<float, true>(x, dst, temp)), asDoubles(a));
    EXPECT_EQ(RESULT(float, a, a, Tanh<float, true>(x, dst, temp)), asDoubles(a));
    EXPECT_TRUE(allClose(RESULT(float, a, a, Cos<float, true>(dst, dst, temp)), Values(64, std::cos(1.0)), 1e-6));
}

TEST(Operands, AreChecked) {
    const auto faultOf = [](void (*call)(Tensor, Tensor, Temp)) { return withTemp(2048, call); };
    EXPECT_TRUE(hasOnly(faultOf([](Tensor dst, Tensor src, Temp) { Log(dst, src, -1); }), Kind::BadParameter));
    EXPECT_TRUE(hasOnly(faultOf([](Tensor dst, Tensor src, Temp) { Log(src[8], dst); }), Kind::OutOfBounds));
    EXPECT_TRUE(hasOnly(faultOf([](Tensor dst, Tensor src, Temp) { Log(dst, src[1], 8); }), Kind::Misaligned));
    EXPECT_TRUE(hasOnly(faultOf([](Tensor, Tensor src, Temp) { Log(src[8], src, 16); }), Kind::Overlap));
    EXPECT_TRUE(hasOnly(faultOf([](Tensor dst, Tensor src, Temp) { Tanh(dst, src, src.ReinterpretCast<uint8_t>()); }),
                        Kind::Overlap));
}

}  // namespace
}  // namespace ascsim::test
