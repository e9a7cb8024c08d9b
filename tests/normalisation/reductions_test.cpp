// The Reduce family, Sum, Mean, ReduceXorSum and CumSum against double precision.
#include "normalisation/matrix.h"

namespace ascsim::test {
namespace {

using namespace AscendC;
using Result = testing::AssertionResult;
using Pattern::Reduce::AR;
using Pattern::Reduce::RA;

struct Reduction {
    decltype(&GetReduceSumMaxMinTmpSize) sizes;
    Type type;
    double low, high;
    double (*combine)(double, double);
    void (*call)(const Matrix& dst, const Matrix& src, const TempTensor* temp, const uint32_t* shape, bool alongRows);
};

#define REDUCTION(name, T, reuse, low, high, combined)                                                                 \
    Reduction {                                                                                                        \
        Get##name##MaxMinTmpSize, typeOf<T>, low, high, [](double a, double b) -> double { return combined; },         \
            [](const Matrix& dst, const Matrix& src, const TempTensor* given, const uint32_t* shape, bool alongRows) { \
                withOrWithout(given, [&](auto... temp) {                                                               \
                    if (alongRows) name<T, AR, reuse>(dst.as<T>(), src.as<T>(), temp..., shape, true);                 \
                    else name<T, RA, reuse>(dst.as<T>(), src.as<T>(), temp..., shape, true);                           \
                });                                                                                                    \
            }                                                                                                          \
    }

Result reduces(const Reduction& reduction, bool reuse) {
    const bool alongRows = drawFlag();
    const Extents shape = drawExtents(reduction.type);
    const uint32_t length = alongRows ? shape.columns : shape.rows;
    Matrix src(reduction.type, shape, reduction.low, reduction.high);
    Matrix dst(reduction.type, alongRows ? shape.rows : shape.columns, 0, 9);
    // Logical inputs are nearly constant, so that both answers occur.
    for (uint32_t row = 0; reduction.low == reduction.high && row < shape.rows; row += 2)
        src.set(row * shape.pitch + draw(0, shape.columns - 1), 1 - reduction.low);
    const Elements values = src.expected;
    dst.expect([&](size_t, size_t kept) {
        const auto value = [&](size_t i) {
            return values[alongRows ? kept * shape.pitch + i : i * shape.pitch + kept];
        };
        double result = value(0);
        for (size_t i = 1; i < length; ++i) result = reduction.combine(result, value(i));
        return reduction.sizes == GetReduceMeanMaxMinTmpSize ? result / length : result;
    });
    if (reuse) src.expectAnything();

    const ge::DataType type = reduction.type == Type::U8    ? ge::DT_UINT8
                              : reduction.type == Type::F16 ? ge::DT_FLOAT16
                                                            : ge::DT_FLOAT;
    Sizes sizes;
    reduction.sizes(ge::Shape({shape.rows, shape.columns}), type, alongRows ? ReducePattern::AR : ReducePattern::RA,
                    true, reuse, sizes.max, sizes.min);
    const uint32_t dims[] = {shape.rows, shape.columns};
    return worksWithMinimum(sizes.min, {&dst, &src},
                            [&](const TempTensor* temp) { reduction.call(dst, src, temp, dims, alongRows); });
}

TEST(Reduce, FoldsEitherAxis) {
    for (const Reduction& reduction : {
             REDUCTION(ReduceMean, float, false, -4, 4, a + b),
             REDUCTION(ReduceProd, float, false, 0.95, 1.05, a* b),
             REDUCTION(ReduceMax, float, false, -9, -1, std::max(a, b)),
             REDUCTION(ReduceMax, half, false, -4, 4, std::max(a, b)),
             REDUCTION(ReduceMin, float, false, 1, 9, std::min(a, b)),
             REDUCTION(ReduceAny, uint8_t, false, 0, 0, a != 0 || b != 0),
             REDUCTION(ReduceAny, float, false, 0, 0, a != 0 || b != 0),
             REDUCTION(ReduceAll, uint8_t, false, 1, 1, a != 0 && b != 0),
         })
        forAll(12, [&] { return reduces(reduction, false); });
}

TEST(Reduce, MayDestroyItsSource) {
    for (const Reduction& reduction : {REDUCTION(ReduceMin, half, true, -4, 4, std::min(a, b)),
                                       REDUCTION(ReduceAll, float, true, 1, 1, a != 0 && b != 0)})
        forAll(10, [&] { return reduces(reduction, true); });
}

TEST(ReduceMax, PassesNaNOn) {
    forAll(10, [] {
        Matrix src(Type::F32, {2, 104, 100}), dst(Type::F32, 2);
        src.set(draw(0, 99), NAN);
        src.set(104 + draw(0, 99), INFINITY);
        const uint32_t shape[] = {2, 100};
        REQUIRE(isClean(
            launchOn({&src, &dst}, [&](Ub&) { ReduceMax<float, AR>(dst.as<float>(), src.as<float>(), shape, true); })));
        const auto* results = reinterpret_cast<const float*>(dst.actual.data());
        return Result(std::isnan(results[0]) && results[1] == INFINITY);
    });
}

double pairwiseSum(const Matrix& src, size_t row, size_t first, size_t count, Type type) {
    if (first >= src.shape.columns) return 0;
    if (count == 1) return src(row, first);
    return roundedTo(type, pairwiseSum(src, row, first, count / 2, type) +
                               pairwiseSum(src, row, first + count / 2, count / 2, type));
}

template <class T, class Accumulator, bool mean>
Result sumsRows() {
    const Extents shape = drawExtents(typeOf<T>, 9000);
    Matrix src(typeOf<T>, shape), dst(typeOf<T>, shape.rows);
    dst.expect(
        [&](size_t, size_t row) {
            return pairwiseSum(src, row, 0, std::bit_ceil(shape.columns), typeOf<Accumulator>) /
                   (mean ? shape.columns : 1);
        },
        mean ? 1 : 0);
    Sizes sizes;
    if (mean) GetMeanMaxMinTmpSize(shape.columns, sizeof(T), sizeof(Accumulator), false, sizes.max, sizes.min);
    else GetSumMaxMinTmpSize(shape.columns, sizeof(T), false, sizes.max, sizes.min);
    return worksWith(sizes.min, {&dst, &src}, [&](auto... temp) {
        if constexpr (mean)
            Mean<T, Accumulator>(dst.as<T>(), src.as<T>(), temp..., MeanParams{shape.rows, shape.pitch, shape.columns});
        else Sum(dst.as<T>(), src.as<T>(), temp..., SumParams{shape.rows, shape.pitch, shape.columns});
    });
}

TEST(Sum, AddsNeighboursInPairsBitForBit) {
    for (const auto property : {sumsRows<float, float, false>, sumsRows<half, half, false>}) forAll(15, property);
}

TEST(Mean, DividesThatSum) {
    for (const auto property : {sumsRows<float, float, true>, sumsRows<half, half, true>, sumsRows<half, float, true>})
        forAll(10, property);
}

TEST(ReduceXorSum, Saturates) {
    forAll(25, [] {
        const uint32_t count = drawMostly(1, 300, 9000);
        const double limit = drawFrom({8.0, 30000.0});
        Matrix a(Type::I16, count, -limit, limit), b(Type::I16, count, -limit, limit), dst(Type::I16, 1);
        const double sum = sumOver(count, [&](size_t i) { return static_cast<int>(a[i]) ^ static_cast<int>(b[i]); });
        dst.expected.set(0, std::clamp(sum, -32768.0, 32767.0));
        Sizes sizes;
        GetReduceXorSumMaxMinTmpSize(ge::Shape({count}), 2, false, sizes.max, sizes.min);
        return worksWith(sizes.min, {&dst, &a, &b}, [&](auto... temp) {
            ReduceXorSum(dst.as<int16_t>(), a.as<int16_t>(), b.as<int16_t>(), temp..., count);
        });
    });
}

constexpr CumSumConfig downWithLastRow{false, false, true};

template <class T, const CumSumConfig& config>
Result accumulates() {
    Extents shape = drawExtents(typeOf<T>, 500);
    shape.columns = shape.pitch;
    Matrix src(typeOf<T>, shape, 0, 2), ownDst(typeOf<T>, shape), lastRow(typeOf<T>, shape.pitch);
    Matrix& dst = drawFlag() ? src : ownDst;
    std::vector<double> sums(shape.rows * shape.pitch);
    for (size_t i = 0; i < sums.size(); ++i) {
        const bool first = config.isLastAxis ? i % shape.pitch == 0 : i < shape.pitch;
        sums[i] = src[i] + (first ? 0 : sums[i - (config.isLastAxis ? 1 : shape.pitch)]);
    }
    dst.expect(sums);
    if (config.outputLastRow) lastRow.expect(std::vector(sums.end() - shape.pitch, sums.end()));
    Sizes sizes;
    GetCumSumMaxMinTmpSize(ge::Shape({shape.rows, shape.pitch}), sizeof(T), config.isLastAxis, false, sizes.max,
                           sizes.min);
    return worksWith(sizes.min, {&src, &ownDst, &lastRow}, [&](auto... temp) {
        CumSum<T, config>(dst.as<T>(), lastRow.as<T>(), src.as<T>(), temp..., CumSumInfo{shape.rows, shape.pitch});
    });
}

TEST(CumSum, RunsAlongEitherAxis) {
    for (const auto property : {accumulates<float, defaultCumSumConfig>, accumulates<half, defaultCumSumConfig>,
                                accumulates<float, downWithLastRow>, accumulates<half, downWithLastRow>})
        forAll(8, property);
}

TEST(Reductions, ReportBadShapes) {
    const auto sum = [](SumParams params) { return [=](const Floats* t) { Sum(t[0], t[1], params); }; };
    EXPECT_TRUE(draws(Kind::BadParameter, "may be 0", sum({0, 8, 8})));
    EXPECT_TRUE(draws(Kind::BadParameter, "32 bytes", sum({2, 9, 9})));
    EXPECT_TRUE(draws(Kind::BadParameter, "n is 9", sum({2, 8, 9})));
    EXPECT_TRUE(draws(Kind::OutOfBounds, "src", sum({1U << 31, 8, 8})));
    EXPECT_TRUE(draws(Kind::BadParameter, "32 bytes", [](const Floats* t) { CumSum(t[0], t[1], t[2], {2, 12}); }));
    const uint32_t shape[] = {4, 16};
    EXPECT_TRUE(draws(Kind::BadParameter, "srcInnerPad",
                      [&](const Floats* t) { ReduceProd<float, AR>(t[0], t[1], shape, false); }));
    EXPECT_TRUE(draws(Kind::Overlap, "dst", [&](const Floats* t) { ReduceMin<float, RA>(t[0], t[0], shape, true); }));
}

}  // namespace
}  // namespace ascsim::test
