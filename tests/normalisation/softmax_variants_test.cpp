// SimpleSoftMax, LogSoftMax, SoftmaxGrad and SoftmaxFlashV3 against double precision.
#include "normalisation/matrix.h"

namespace ascsim::test {
namespace {

using namespace AscendC;
using Result = testing::AssertionResult;

// A matrix in either layout. NZ is stored as one 16-column strip after another.
struct Layout {
    Layout(Type type, bool fractal) : type(type), fractal(fractal), shape(drawExtents(fractal ? Type::F16 : type)) {}

    size_t at(size_t row, size_t column) const {
        return fractal ? (column / 16 * shape.rows + row) * 16 + column % 16 : row * shape.pitch + column;
    }
    SoftMaxShapeInfo info() const { return {shape.rows, shape.pitch, shape.rows, shape.columns}; }
    ge::Shape dims() const { return ge::Shape({shape.rows, shape.pitch}); }

    Operand values() const {
        Operand operand = Elements(type, shape.rows * shape.pitch, -2, 2, drawSeed());
        for (size_t row = 0; row < shape.rows; ++row) {
            for (size_t i = shape.columns; i < shape.pitch; ++i) operand.set(at(row, i), NAN);
        }
        return operand;
    }
    void expect(Operand& dst, size_t row, const std::function<double(size_t)>& value) const {
        for (size_t i = 0; i < shape.pitch; ++i) {
            if (i < shape.columns) dst.expected.expect(at(row, i), value(i), toleranceOf(type));
            else dst.expected.ignore(at(row, i));
        }
    }

    Type type;
    bool fractal;
    Extents shape;
};

// A block of copies for each row.
struct Statistic : Operand {
    Statistic(Type type, uint32_t rows, double low = 1, double high = 3)
        : Operand(Elements(type, rows * blockBytes / bytesOf(type), low, high, drawSeed())),
          copies(blockBytes / bytesOf(type)) {
        for (size_t i = 0; i < expected.size(); ++i) set(i, (*this)[i / copies]);
    }
    double operator[](size_t row) const { return expected[row * copies]; }
    void expect(size_t row, double value, double slack = 1) {
        for (size_t i = 0; i < copies; ++i)
            expected.expect(row * copies + i, value, slack * toleranceOf(expected.type()));
    }

    size_t copies;
};

template <class T, class S, bool fractal>
Result simple() {
    const Layout layout(typeOf<T>, fractal);
    Operand x = layout.values();
    Statistic sum(typeOf<S>, layout.shape.rows), max(typeOf<S>, layout.shape.rows);
    for (size_t row = 0; row < layout.shape.rows; ++row)
        layout.expect(x, row, [&](size_t i) { return std::exp(x.expected[layout.at(row, i)] - max[row]) / sum[row]; });
    return worksWith(GetSoftMaxMinTmpSize(layout.dims(), sizeof(S), false), {&x, &sum, &max}, [&](auto... temp) {
        SimpleSoftMax<S, false, false, fractal>(x.as<T>(), sum.as<S>(), max.as<S>(), x.as<T>(), temp...,
                                                SoftMaxTiling(), layout.info());
    });
}

TEST(SimpleSoftMax, UsesTheGivenStatistics) {
    for (const auto property : {simple<float, float, false>, simple<half, half, false>, simple<half, float, true>})
        forAll(8, property);
}

template <class T, bool fractal>
Result logarithmic() {
    const Layout layout(typeOf<T>, fractal);
    Operand src = layout.values(), dst = layout.values();
    Statistic sum(typeOf<T>, layout.shape.rows), max(typeOf<T>, layout.shape.rows);
    for (size_t row = 0; row < layout.shape.rows; ++row) {
        const auto x = [&](size_t i) { return src.expected[layout.at(row, i)]; };
        double largest = x(0);
        for (size_t i = 1; i < layout.shape.columns; ++i) largest = std::max(largest, x(i));
        const double total = sumOver(layout.shape.columns, [&](size_t i) { return std::exp(x(i) - largest); });
        layout.expect(dst, row, [&](size_t i) { return std::log10(std::exp(x(i) - largest) / total); });
        max.expect(row, largest);
        sum.expect(row, total);
    }
    const auto runWith = [&](uint32_t bytes) {
        return launchOn({&src, &dst, &sum, &max}, [&](Ub& ub) {
            LogSoftMax<T, false, fractal>(dst.as<T>(), sum.as<T>(), max.as<T>(), src.as<T>(), ub.tensor<uint8_t>(bytes),
                                          {}, layout.info());
        });
    };
    const uint32_t least = GetLogSoftMaxMinTmpSize(layout.dims(), sizeof(T), false);
    REQUIRE(isClean(runWith(least)));
    for (const Operand* operand : std::initializer_list<Operand*>{&src, &dst, &sum, &max})
        REQUIRE(operand->isAsExpected());
    return hasOnly(runWith(least - 1), Kind::TempTooSmall);
}

TEST(LogSoftMax, TakesTheLogarithmToBase10) {
    for (const auto property : {logarithmic<float, false>, logarithmic<half, false>, logarithmic<float, true>})
        forAll(8, property);
}

template <class T, bool fractal>
Result gradient() {
    const Layout layout(typeOf<T>, fractal);
    const bool front = drawFlag();
    const bool byName = front && drawFlag();
    Operand grad = layout.values(), src = layout.values();
    Statistic dots(typeOf<T>, layout.shape.rows);
    for (size_t row = 0; row < layout.shape.rows; ++row) {
        const auto of = [&](const Operand& operand, size_t i) { return operand.expected[layout.at(row, i)]; };
        const double dot = sumOver(layout.shape.columns, [&](size_t i) { return of(grad, i) * of(src, i); });
        if (front) dots.expect(row, dot);
        else layout.expect(src, row, [&](size_t i) { return (of(grad, i) - dot) * of(src, i); });
    }
    return worksWith(GetSoftMaxGradMinTmpSize(layout.dims(), sizeof(T), front, false), {&grad, &src, &dots},
                     [&](auto... temp) {
                         const auto dst = front ? dots.as<T>() : src.as<T>();
                         if (byName)
                             SoftmaxGradFront<T, false, fractal>(dst, grad.as<T>(), src.as<T>(), temp...,
                                                                 SoftMaxTiling(), layout.info());
                         else
                             SoftmaxGrad<T, false, fractal>(dst, grad.as<T>(), src.as<T>(), temp..., SoftMaxTiling(),
                                                            front, layout.info());
                     });
}

TEST(SoftmaxGrad, GivesTheGradientOrItsRowSums) {
    for (const auto property :
         {gradient<float, false>, gradient<half, false>, gradient<float, true>, gradient<half, true>})
        forAll(10, property);
}

// A row after each eighth has been shifted by its local mean. Returns the mean of the row.
double shiftEighths(std::vector<double>& x, double gain) {
    const size_t length = x.size() / 8;
    double local[8] = {};
    for (size_t i = 0; i < x.size(); ++i) local[i < 512 ? i / 64 : i % 64 / 8] += x[i] / length;
    const double mean = sumOver(8, [&](size_t part) { return local[part]; }) / 8;
    for (size_t i = 0; i < x.size(); ++i) x[i] -= (mean - local[i / length]) * gain;
    return mean;
}

template <bool update>
Result flashV3() {
    const uint32_t columns = 64 * draw(8, 20);
    const SoftMaxParams params{8, columns, 8, columns, draw(1, 5), 8, 0.9375F};
    constexpr double gain = 15;
    Matrix data(Type::F16, {8, columns, columns});
    Statistic mean(Type::F32, 8, -0.2, 0.2), sum(Type::F32, 8), max(Type::F32, 8, 0, 9), expMax(Type::F16, 8);
    std::vector<double> powers;
    for (size_t row = 0; row < 8; ++row) {
        std::vector<double> x(columns);
        for (size_t i = 0; i < columns; ++i) x[i] = data(row, i);
        const double own = shiftEighths(x, gain);
        const double overall = update ? (own + mean[row] * (params.loopCnt - 1)) / params.loopCnt : own;
        const double shift = (own - overall) * gain;
        const double oldMax = update ? max[row] + (mean[row] - overall) * gain : -INFINITY;
        const double largest = std::max(std::ranges::max(x) + shift, oldMax);
        for (const double value : x) powers.push_back(std::exp(value + shift - largest));
        sum.expect(row, sum[row] * std::exp(oldMax - largest) +
                            sumOver(columns, [&](size_t i) { return powers[row * columns + i]; }));
        max.expect(row, largest);
        mean.expect(row, overall);
        if (update) expMax.expect(row, std::exp(oldMax - largest));
    }
    data.expect(powers);
    Sizes sizes;
    GetSoftMaxFlashV3MaxMinTmpSize(ge::Shape({8, columns}), 2, 4, sizes.max, sizes.min, update);
    return worksWith(sizes.min, {&data, &mean, &sum, &max, &expMax}, [&](auto... temp) {
        const Floats means = mean.as<float>(), sums = sum.as<float>(), maxima = max.as<float>();
        SoftmaxFlashV3<half, float, update>(data.as<half>(), means, sums, maxima, data.as<half>(), expMax.as<half>(),
                                            means, sums, maxima, temp..., SoftMaxTiling(), params);
    });
}

TEST(SoftmaxFlashV3, FollowsTheManualsFormula) {
    for (const auto property : {flashV3<false>, flashV3<true>}) forAll(6, property);
}

TEST(SoftmaxFlashV3, ReportsBadParameters) {
    const auto with = [](SoftMaxParams params) {
        return [=](const Floats* t) {
            const auto data = t[0].ReinterpretCast<half>();
            SoftmaxFlashV3<half, float, true>(data, t[1], t[2], t[3], data, t[3][64].ReinterpretCast<half>(), t[1],
                                              t[2], t[3], {}, params);
        };
    };
    EXPECT_TRUE(draws(Kind::BadParameter, "512", with({8, 448, 8, 448})));
    EXPECT_TRUE(draws(Kind::BadParameter, "srcM is 7", with({7, 512, 7, 512})));
    EXPECT_TRUE(draws(Kind::BadParameter, "must equal", with({8, 512, 8, 500})));
    EXPECT_TRUE(draws(Kind::BadParameter, "loopCnt", with({8, 512, 8, 512, 0})));
    EXPECT_TRUE(draws(Kind::BadParameter, "splitMeanCnt", with({8, 512, 8, 512, 1, 4})));
}

TEST(SoftMax, ComputesPaddingRowsToo) {
    std::vector<float> result;
    runClean([&] {
        InitSocState();
        Ub ub;
        const Floats dst = ub.tensor(std::vector<float>(16, 7));
        SoftMax<float>(dst, ub.tensor(std::vector<float>(16, 1)), SoftMaxTiling(), {2, 8, 1, 8});
        PipeBarrier<PIPE_ALL>();
        result = Ub::read(dst);
    });
    EXPECT_EQ(result, std::vector<float>(16, 0.125F));
}

TEST(SoftMax, NeedsThePaddingToLieInTheSourcesBuffer) {
    EXPECT_TRUE(draws(Kind::OutOfBounds, "src",
                      [](const Floats* t) { SoftMax<float>(t[0], t[1][4088], SoftMaxTiling(), {1, 64, 1, 8}); }));
}

}  // namespace
}  // namespace ascsim::test
