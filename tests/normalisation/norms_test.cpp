// The normalisations and their gradients against double precision.
#include "normalisation/matrix.h"

namespace ascsim::test {
namespace {

using namespace AscendC;
using Result = testing::AssertionResult;
using Values = std::function<double(size_t, size_t)>;

// Exact in half.
constexpr float epsilon = 0.125F;

// Of `count` sets of `size` values each.
struct Moments {
    Moments(size_t count, size_t size, const Values& value, bool centred = true)
        : mean(count), variance(count), rstd(count) {
        for (size_t set = 0; set < count; ++set) {
            if (centred) mean[set] = sumOver(size, [&](size_t i) { return value(set, i); }) / size;
            variance[set] = sumOver(size, [&](size_t i) { return std::pow(value(set, i) - mean[set], 2); }) / size;
            rstd[set] = 1 / std::sqrt(variance[set] + epsilon);
        }
    }
    double normalised(size_t set, double value) const { return (value - mean[set]) * rstd[set]; }

    std::vector<double> mean, variance, rstd;
};

// The operands of a call that normalises rows.
struct Rows {
    Rows(Type type, Type weights, Type statistics, Extents shape)
        : shape(shape),
          x(type, shape, 8, 12),
          other(type, shape),
          ownY(type, shape),
          gamma(weights, {1, shape.pitch, shape.columns}),
          beta(weights, gamma.shape),
          mean(statistics, shape.rows),
          spread(statistics, shape.rows, 1, 2) {}
    Rows(Type type, Extents shape) : Rows(type, type, type, shape) {}

    std::vector<Operand*> all() { return {&x, &other, &ownY, &gamma, &beta, &mean, &spread}; }
    ge::Shape padded() const { return ge::Shape({1, shape.rows, shape.pitch}); }
    ge::Shape original() const { return ge::Shape({1, shape.rows, shape.columns}); }
    ge::Shape both() const { return ge::Shape({1, shape.rows, shape.pitch, shape.columns}); }
    Moments expectLayerNorm(const Values& value) {
        Moments moments(shape.rows, shape.columns, value);
        y.expect([&](size_t row, size_t i) { return moments.normalised(row, value(row, i)) * gamma[i] + beta[i]; }, 2);
        mean.expect(moments.mean);
        spread.expect(moments.variance);
        return moments;
    }

    Extents shape;
    Matrix x, other, ownY, gamma, beta, mean, spread;
    Matrix& y = drawFlag() ? x : ownY;
    Sizes sizes;
};

template <class T, bool reuse = false>
Result layerNorm() {
    Extents shape = drawExtents(typeOf<T>);
    shape.pitch += drawFrom({0, 0, 32});
    Rows r(typeOf<T>, shape);
    if (reuse) r.x.expectAnything();
    r.expectLayerNorm(std::ref(r.x));
    LayerNormTiling tiling;
    GetLayerNormMaxMinTmpSize(r.both(), sizeof(T), reuse, r.sizes.max, r.sizes.min);
    GetLayerNormNDTilingInfo(r.both(), r.sizes.min, sizeof(T), reuse, tiling);
    return worksWith(r.sizes.min, r.all(), [&](auto... temp) {
        LayerNorm<T, reuse>(r.y.as<T>(), r.mean.as<T>(), r.spread.as<T>(), r.x.as<T>(), r.gamma.as<T>(), r.beta.as<T>(),
                            temp..., T(epsilon), tiling);
    });
}

TEST(LayerNorm, GivesTheMeanAndVariance) {
    for (const auto property : {layerNorm<float>, layerNorm<float, true>, layerNorm<half>}) forAll(12, property);
}

constexpr LayerNormConfig bareWithVariance{true, true, false, false};

template <class U, class T, const LayerNormConfig& config = LNCFG_NORM>
Result layerNormWithRstd() {
    Rows r(typeOf<T>, typeOf<U>, Type::F32, drawExtents(typeOf<T>));
    const Moments moments = r.expectLayerNorm(std::ref(r.x));
    if (config.isOutputRstd) r.spread.expect(moments.rstd);
    if (config.isNoGamma) r.y.expect([&](size_t row, size_t i) { return moments.normalised(row, r.x(row, i)); });
    const ge::Shape shape({r.shape.rows, r.shape.columns});
    LayerNormSeparateTiling tiling;
    GetLayerNormMaxMinTmpSize(shape, sizeof(U), false, true, false, r.sizes.max, r.sizes.min);
    GetLayerNormNDTilingInfo(shape, r.sizes.min, sizeof(U), false, true, tiling);
    return worksWith(r.sizes.min, r.all(), [&](auto... temp) {
        LayerNorm<U, T, false, config>(r.y.as<T>(), r.mean.as<float>(), r.spread.as<float>(), r.x.as<T>(),
                                       r.gamma.as<U>(), r.beta.as<U>(), epsilon, temp...,
                                       LayerNormPara{r.shape.rows, r.shape.columns, r.shape.pitch}, tiling);
    });
}

TEST(LayerNorm, GivesTheMeanAndRstd) {
    for (const auto property : {layerNormWithRstd<float, float>, layerNormWithRstd<float, half>,
                                layerNormWithRstd<half, half>, layerNormWithRstd<float, float, bareWithVariance>})
        forAll(8, property);
}

template <class U, class T, const NormalizeConfig& config>
Result normalize() {
    Rows r(typeOf<T>, typeOf<U>, Type::F32, drawExtents(typeOf<T>));
    Matrix rstd(Type::F32, r.shape.rows);
    const auto scale = [&](size_t row) { return 1 / std::sqrt(r.spread[row] + epsilon); };
    rstd.expect([&](size_t, size_t row) { return scale(row); });
    r.y.expect([&](size_t row, size_t i) {
        return (r.x(row, i) - r.mean[row]) * scale(row) * (config.isNoGamma ? 1 : r.gamma[i]) +
               (config.isNoBeta ? 0 : r.beta[i]);
    });
    GetNormalizeMaxMinTmpSize(ge::Shape({r.shape.rows, r.shape.columns}), sizeof(U), sizeof(T), false, true, false,
                              r.sizes.max, r.sizes.min);
    std::vector<Operand*> operands = r.all();
    operands.push_back(&rstd);
    return worksWith(r.sizes.min, operands, [&](auto... temp) {
        Normalize<U, T, false, config>(r.y.as<T>(), rstd.as<float>(), r.mean.as<float>(), r.spread.as<float>(),
                                       r.x.as<T>(), r.gamma.as<U>(), r.beta.as<U>(), temp..., epsilon,
                                       NormalizePara{r.shape.rows, r.shape.columns, r.shape.pitch});
    });
}

TEST(Normalize, UsesTheGivenStatistics) {
    for (const auto property : {normalize<float, float, NLCFG_NORM>, normalize<float, half, NLCFG_NOBETA>,
                                normalize<half, half, NLCFG_NOGAMMA>})
        forAll(8, property);
}

template <class T>
Result rmsNorm() {
    Rows r(typeOf<T>, drawExtents(typeOf<T>, 9000));
    const Moments moments(r.shape.rows, r.shape.columns, std::ref(r.x), false);
    r.y.expect([&](size_t row, size_t i) { return moments.normalised(row, r.x(row, i)) * r.gamma[i]; });
    RmsNormTiling tiling;
    GetRmsNormMaxMinTmpSize(r.padded(), sizeof(T), r.sizes.max, r.sizes.min);
    GetRmsNormTilingInfo(r.padded(), r.original(), r.sizes.min, sizeof(T), tiling);
    return worksWith(r.sizes.min, {&r.x, &r.ownY, &r.gamma}, [&](auto... temp) {
        RmsNorm(r.y.as<T>(), r.x.as<T>(), r.gamma.as<T>(), temp..., T(epsilon), tiling);
    });
}

TEST(RmsNorm, AgreesWithDoublePrecision) {
    for (const auto property : {rmsNorm<float>, rmsNorm<half>}) forAll(12, property);
}

template <class T>
Result deepNorm() {
    Rows r(typeOf<T>, drawExtents(typeOf<T>));
    r.expectLayerNorm([&](size_t row, size_t i) { return -1.5 * r.x(row, i) + r.other(row, i); });
    DeepNormTiling tiling;
    GetDeepNormMaxMinTmpSize(r.padded(), sizeof(T), false, false, r.sizes.max, r.sizes.min);
    GetDeepNormTilingInfo(r.padded(), r.original(), r.sizes.min, sizeof(T), false, false, tiling);
    return worksWith(r.sizes.min, r.all(), [&](auto... temp) {
        DeepNorm(r.y.as<T>(), r.mean.as<T>(), r.spread.as<T>(), r.x.as<T>(), r.other.as<T>(), r.beta.as<T>(),
                 r.gamma.as<T>(), temp..., T(-1.5F), T(epsilon), tiling);
    });
}

TEST(DeepNorm, NormalisesTheResidualSumAndGivesItsVariance) {
    for (const auto property : {deepNorm<float>, deepNorm<half>}) forAll(12, property);
}

template <class T>
Result groupNorm() {
    const uint32_t images = draw(1, 3), groups = draw(1, 4), perGroup = draw(1, 3), height = draw(1, 8),
                   width = draw(1, 8);
    const uint32_t channels = groups * perGroup, plane = height * width;
    const Extents shape{images * channels, static_cast<uint32_t>(roundUp(plane, blockBytes / sizeof(T))), plane};
    Matrix x(typeOf<T>, shape), y(typeOf<T>, shape), gamma(typeOf<T>, channels), beta(typeOf<T>, channels);
    Matrix mean(typeOf<T>, images * groups), variance(typeOf<T>, images * groups);
    const Moments moments(images * groups, perGroup * plane,
                          [&](size_t group, size_t i) { return x(group * perGroup + i / plane, i % plane); });
    y.expect([&](size_t row, size_t i) {
        return moments.normalised(row / perGroup, x(row, i)) * gamma[row % channels] + beta[row % channels];
    });
    mean.expect(moments.mean);
    variance.expect(moments.variance);

    const ge::Shape dims({images, channels, height, width});
    Sizes sizes;
    GroupNormTiling tiling;
    GetGroupNormMaxMinTmpSize(dims, sizeof(T), false, groups, sizes.max, sizes.min);
    GetGroupNormNDTilingInfo(dims, sizes.min, sizeof(T), false, groups, tiling);
    return worksWith(sizes.min, {&x, &y, &gamma, &beta, &mean, &variance}, [&](auto... temp) {
        GroupNorm(y.as<T>(), mean.as<T>(), variance.as<T>(), x.as<T>(), gamma.as<T>(), beta.as<T>(), temp...,
                  T(epsilon), tiling);
    });
}

TEST(GroupNorm, ScalesEachChannelOfAGroup) {
    for (const auto property : {groupNorm<float>, groupNorm<half>}) forAll(12, property);
}

template <class T>
Result batchNorm() {
    Extents shape = drawExtents(typeOf<T>);
    shape.columns = shape.pitch;
    Matrix x(typeOf<T>, shape), gamma(typeOf<T>, shape.rows), beta(typeOf<T>, shape.rows);
    Matrix mean(typeOf<T>, shape.pitch), variance(typeOf<T>, shape.pitch);
    const Moments moments(shape.pitch, shape.rows, [&](size_t column, size_t row) { return x(row, column); });
    x.expect([&](size_t row, size_t i) { return moments.normalised(i, x(row, i)) * gamma[row] + beta[row]; });
    mean.expect(moments.mean);
    variance.expect(moments.variance);

    const ge::Shape dims({shape.rows, 2, shape.pitch / 2});
    Sizes sizes;
    BatchNormTiling tiling;
    GetBatchNormMaxMinTmpSize(dims, dims, sizeof(T), false, sizes.max, sizes.min);
    GetBatchNormNDTilingInfo(dims, dims, sizes.min, sizeof(T), false, tiling);
    return worksWith(sizes.min, {&x, &gamma, &beta, &mean, &variance}, [&](auto... temp) {
        BatchNorm(x.as<T>(), mean.as<T>(), variance.as<T>(), x.as<T>(), gamma.as<T>(), beta.as<T>(), temp...,
                  T(epsilon), tiling);
    });
}

TEST(BatchNorm, NormalisesEachColumnInPlace) {
    for (const auto property : {batchNorm<float>, batchNorm<half>}) forAll(12, property);
}

template <class T>
Result layerNormGrad() {
    Extents shape = drawExtents(typeOf<T>, 300);
    shape.rows = std::min(shape.rows, 12U);
    Rows r(typeOf<T>, shape);
    Matrix& dy = r.other;
    Matrix mean(typeOf<T>, shape.rows, 9, 11);
    const auto rstd = [&](size_t row) { return 1 / std::sqrt(r.spread[row] + epsilon); };
    const auto deviation = [&](size_t row, size_t i) { return r.x(row, i) - mean[row]; };
    std::vector<double> dx;
    for (size_t row = 0; row < shape.rows; ++row) {
        const auto weighted = [&](size_t i) { return dy(row, i) * r.gamma[i]; };
        const double n = shape.columns;
        const double dVariance =
            -0.5 * std::pow(rstd(row), 3) * sumOver(n, [&](size_t i) { return weighted(i) * deviation(row, i); });
        const double dMean =
            sumOver(n, [&](size_t i) { return -weighted(i) * rstd(row) - 2 * dVariance / n * deviation(row, i); });
        for (size_t i = 0; i < shape.columns; ++i)
            dx.push_back(weighted(i) * rstd(row) + (2 * dVariance * deviation(row, i) + dMean) / n);
    }
    // Each output replaces an input that the other still needs.
    r.y.expect(dx);
    dy.expect([&](size_t row, size_t i) { return deviation(row, i) * rstd(row); });

    LayerNormGradTiling tiling;
    GetLayerNormGradMaxMinTmpSize(r.both(), sizeof(T), false, r.sizes.max, r.sizes.min);
    GetLayerNormGradNDTilingInfo(r.both(), r.sizes.min, sizeof(T), false, tiling);
    return worksWith(r.sizes.min, {&r.x, &r.ownY, &dy, &r.spread, &mean, &r.gamma}, [&](auto... temp) {
        LayerNormGrad(r.y.as<T>(), dy.as<T>(), dy.as<T>(), r.x.as<T>(), r.spread.as<T>(), mean.as<T>(), r.gamma.as<T>(),
                      temp..., T(epsilon), tiling);
    });
}

template <class T>
Result layerNormGradBeta() {
    Rows r(typeOf<T>, drawExtents(typeOf<T>));
    r.gamma.expect([&](size_t, size_t i) {
        return sumOver(r.shape.rows, [&](size_t row) { return r.ownY(row, i) * r.other(row, i); });
    });
    r.beta.expect([&](size_t, size_t i) { return sumOver(r.shape.rows, [&](size_t row) { return r.other(row, i); }); });
    LayerNormGradBetaTiling tiling;
    GetLayerNormGradBetaMaxMinTmpSize(r.both(), sizeof(T), false, r.sizes.max, r.sizes.min);
    GetLayerNormGradBetaNDTilingInfo(r.both(), r.sizes.min, sizeof(T), false, tiling);
    return worksWith(r.sizes.min, r.all(), [&](auto... temp) {
        LayerNormGradBeta(r.gamma.as<T>(), r.beta.as<T>(), r.ownY.as<T>(), r.other.as<T>(), temp..., tiling);
    });
}

TEST(LayerNormGrad, GivesTheGradientsOfTheInputAndTheWeights) {
    for (const auto property :
         {layerNormGrad<float>, layerNormGrad<half>, layerNormGradBeta<float>, layerNormGradBeta<half>})
        forAll(10, property);
}

TEST(RmsNorm, ReportsBadTilings) {
    const auto with = [](uint32_t rows, uint32_t pitch, uint32_t columns, uint32_t dstOffset = 0) {
        return [=](const Floats* t) {
            RmsNorm<float>(t[dstOffset == 0 ? 0 : 1][dstOffset], t[1], t[2], 1,
                           RmsNormTiling{rows, 1, pitch, columns, 1});
        };
    };
    EXPECT_TRUE(draws(Kind::BadParameter, "filled in", with(0, 0, 0)));
    EXPECT_TRUE(draws(Kind::BadParameter, "32 bytes", with(2, 12, 12)));
    EXPECT_TRUE(draws(Kind::BadParameter, "unpadded", with(2, 16, 17)));
    EXPECT_TRUE(draws(Kind::BadParameter, "do not fit", with(1U << 31, 1U << 31, 8)));
    EXPECT_TRUE(draws(Kind::OutOfBounds, "", with(40000, 40000, 40000)));
    EXPECT_TRUE(draws(Kind::Overlap, "overlaps", with(2, 16, 16, 8)));
    const auto hinted = [](const Floats* t) {
        RmsNorm<float, true>(t[0], t[1], t[2], 1, RmsNormTiling{3, 1, 64, 64, 1});
    };
    EXPECT_TRUE(draws(Kind::BadParameter, "isBasicBlock", hinted, Severity::Warning));
}

TEST(LayerNorm, RefusesMoreRowsThanItsTilingHas) {
    EXPECT_TRUE(draws(Kind::BadParameter, "aLength is 9", [](const Floats* t) {
        LayerNorm<float, float>(t[0], t[1], t[1][64], t[2], t[3], t[3], 1, LayerNormPara{9, 8, 8},
                                LayerNormSeparateTiling{8, 8});
    }));
}

TEST(LayerNorm, LetsOnlyTheOutputReplaceOnlyTheInput) {
    const auto with = [](int output, int mean) {
        return [=](const Floats* t) {
            LayerNorm<float>(t[output], t[mean], t[1][64], t[2], t[3], t[3][64], 1, LayerNormTiling{2, 1, 8, 8});
        };
    };
    EXPECT_TRUE(draws(Kind::Overlap, "gamma", with(3, 1)));
    EXPECT_TRUE(draws(Kind::Overlap, "the mean overlaps the input", with(0, 2)));
}

TEST(LayerNorm, WorksInTheTopOfUb) {
    const Diagnostics found = launch([] {
        InitSocState();
        Ub ub;
        const Floats all = ub.tensor(std::vector<float>(48000, 1));
        LayerNorm<float>(all, all[64], all[128], all, all[192], all[192], 1, LayerNormTiling{1, 1, 8, 8});
    });
    EXPECT_TRUE(hasOnly(found, Kind::BufferOverflow));
}

TEST(NormTilings, HaveTheSizesOfTheManualsStructs) {
    EXPECT_EQ((std::vector{sizeof(LayerNormTiling), sizeof(LayerNormSeparateTiling), sizeof(DeepNormTiling),
                           sizeof(GroupNormTiling), sizeof(RmsNormTiling), sizeof(BatchNormTiling),
                           sizeof(LayerNormGradTiling), sizeof(LayerNormGradBetaTiling)}),
              (std::vector<size_t>{104, 104, 104, 120, 48, 80, 120, 80}));
}

}  // namespace
}  // namespace ascsim::test
