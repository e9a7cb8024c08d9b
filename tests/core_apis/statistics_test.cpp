// WelfordUpdate, WelfordFinalize and the high-level ReduceSum against double precision.
#include "core_apis/temp_space.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

constexpr WelfordUpdateConfig copying{true};

void ignoreAll(Operand& operand) {
    for (size_t i = 0; i < operand.expected.size(); ++i) operand.expected.ignore(i);
}

template <class T, bool reuseSource, const WelfordUpdateConfig& config>
testing::AssertionResult updatesEachColumn() {
    const uint32_t length = blockBytes / sizeof(T) * drawMostly(1, 12, 300);
    const WelfordUpdateParam p{1, length, drawFlag() ? length : draw(1, length), 1.0F / draw(1, 100)};
    const bool inPlace = drawFlag();
    Operand x = Elements(typeOf<T>, length, -9, 9, drawSeed());
    Operand mean = Elements(Type::F32, length, -9, 9, drawSeed());
    Operand variance = Elements(Type::F32, length, 0, 50, drawSeed());
    Operand separate[2] = {Elements(Type::F32, length), Elements(Type::F32, length)};
    Operand& outMean = inPlace ? mean : separate[0];
    Operand& outVariance = inPlace ? variance : separate[1];
    for (uint32_t i = 0; i < (config.isInplace ? length : p.abComputeLength); ++i) {
        const double delta = i < p.abComputeLength ? x.expected[i] - mean.expected[i] : 0;
        outMean.expected.expect(i, mean.expected[i] + delta * p.nRec, 2e-6);
        outVariance.expected.expect(i, variance.expected[i] + delta * delta * (1 - p.nRec), 3e-5);
    }
    if (reuseSource) ignoreAll(x);

    uint32_t maxBytes = 0;
    uint32_t minBytes = 0;
    GetWelfordUpdateMaxMinTmpSize(ge::Shape({1, length}), sizeof(T), 4, reuseSource, config.isInplace, maxBytes,
                                  minBytes);
    return worksWithMinimum(minBytes, {&x, &mean, &variance, &separate[0], &separate[1]}, [&](const TempTensor* given) {
        withOrWithout(given, [&](auto... temp) {
            WelfordUpdate<T, float, reuseSource, config>(outMean.as<float>(), outVariance.as<float>(), mean.as<float>(),
                                                         variance.as<float>(), x.as<T>(), temp..., p);
        });
    });
}

TEST(WelfordUpdate, AgreesWithDoublePrecision) {
    forAll(30, updatesEachColumn<float, false, WFUPDATE_DEFAULT_CFG>);
    forAll(30, updatesEachColumn<half, false, WFUPDATE_DEFAULT_CFG>);
    forAll(30, updatesEachColumn<float, true, copying>);
    forAll(30, updatesEachColumn<half, true, copying>);
}

struct Finalize {
    WelfordFinalizePara p;
    Operand means = Elements(Type::F32, p.abLength);
    Operand variances = Elements(Type::F32, p.abLength);
    Operand counts = Elements(Type::I32, p.abLength);

    testing::AssertionResult gives(double mean, double variance, bool withCounts) {
        Operand outputs[2] = {Elements(Type::F32, 16), Elements(Type::F32, 16)};
        for (size_t i = 0; i < 8; ++i) {
            outputs[0].expected.expect(i, i == 0 ? mean : 0, i == 0 ? 2e-6 : 0);
            outputs[1].expected.expect(i, i == 0 ? variance : 0, i == 0 ? 2e-6 : 0);
        }
        uint32_t maxBytes = 0;
        uint32_t minBytes = 0;
        GetWelfordFinalizeMaxMinTmpSize(ge::Shape({p.abLength}), 4, false, maxBytes, minBytes);
        const auto call = [&](auto... rest) {
            WelfordFinalize(outputs[0].as<float>(), outputs[1].as<float>(), means.as<float>(), variances.as<float>(),
                            rest..., p);
        };
        return worksWithMinimum(
            minBytes, {&outputs[0], &outputs[1], &means, &variances, &counts}, [&](const TempTensor* given) {
                if (withCounts) withOrWithout(given, [&](auto... temp) { call(counts.as<int32_t>(), temp...); });
                else withOrWithout(given, call);
            });
    }
};

TEST(WelfordFinalize, GivesTheMeanAndVarianceOfAllSamples) {
    forAll(100, [] {
        const uint32_t columns = 8 * drawMostly(1, 12, 300);
        const uint32_t whole = draw(1, 6);
        const uint32_t rest = drawFlag() ? draw(1, columns - 1) : 0;
        const uint32_t total = whole * columns + rest;
        const float abRec = 1.0F / columns;
        const float rRec = 1.0F / total;
        Finalize f{rest != 0
                       ? WelfordFinalizePara{whole + 1, columns, whole + 1, rest, whole, columns - rest, abRec, rRec}
                       : WelfordFinalizePara{whole, columns, whole, columns, 0, 0, abRec, rRec}};
        const Elements samples(Type::F32, total, -3, 5, drawSeed());
        const auto moments = [&](size_t first, size_t step) {
            double sum = 0;
            double squares = 0;
            double count = 0;
            for (size_t i = first; i < total; i += step, ++count) {
                sum += samples[i];
                squares += samples[i] * samples[i];
            }
            return std::tuple(sum / count, squares - sum * sum / count, count);
        };
        for (uint32_t column = 0; column < columns; ++column) {
            const auto [mean, spread, count] = moments(column, columns);
            f.means.set(column, mean);
            f.variances.set(column, spread);
            f.counts.set(column, count);
        }
        const auto [mean, spread, count] = moments(0, 1);
        return f.gives(mean, spread / count, drawFlag());
    });
}

TEST(WelfordFinalize, GivesTheManualsCheckValue) {
    forAll(4, [] {
        Finalize f{{4, 32, 4, 32, 0, 0, 1.0F / 32, 1.0F / 4096}};
        for (int i = 0; i < 32; ++i) {
            f.means.set(i, i);
            f.variances.set(i, i);
            f.counts.set(i, 4);
        }
        return f.gives(0.484375, 9.831062, true);
    });
}

template <class Axes, bool reuseSource>
testing::AssertionResult sumsOneAxis() {
    constexpr bool alongRows = std::is_same_v<Axes, Pattern::Reduce::AR>;
    const uint32_t columns = drawMostly(1, 140, 9000);
    const uint32_t pitch = roundUp(columns, 8);
    const uint32_t rows = drawFlag() ? draw(1, 18000 / pitch) : draw(1, std::min(3U, 18000 / pitch));
    Operand src = Elements(Type::F32, rows * pitch, 0, 2, drawSeed());
    std::vector<double> sums(alongRows ? rows : columns);
    for (uint32_t i = 0; i < rows * pitch; ++i) {
        if (i % pitch < columns) sums[alongRows ? i / pitch : i % pitch] += src.expected[i];
        else src.set(i, NAN);
    }
    Operand dst = Elements(Type::F32, sums.size());
    for (size_t i = 0; i < sums.size(); ++i) dst.expected.expect(i, sums[i], 1e-6);
    if (reuseSource) ignoreAll(src);

    uint32_t maxBytes = 0;
    uint32_t minBytes = 0;
    GetReduceSumMaxMinTmpSize(ge::Shape({rows, columns}), ge::DT_FLOAT,
                              alongRows ? ReducePattern::AR : ReducePattern::RA, true, reuseSource, maxBytes, minBytes);
    const uint32_t shape[] = {rows, columns};
    const auto call = [&](auto... temp) {
        ReduceSum<float, Axes, reuseSource>(dst.as<float>(), src.as<float>(), temp..., shape, true);
    };
    return worksWithMinimum(minBytes, {&dst, &src}, [&](const TempTensor* temp) { withOrWithout(temp, call); })
           << "\n"
           << rows << " x " << columns;
}

TEST(ReduceSum, AddsEachRow) {
    forAll(50, sumsOneAxis<Pattern::Reduce::AR, false>);
    forAll(15, sumsOneAxis<Pattern::Reduce::AR, true>);
}

TEST(ReduceSum, AddsEachColumn) {
    forAll(50, sumsOneAxis<Pattern::Reduce::RA, false>);
    forAll(15, sumsOneAxis<Pattern::Reduce::RA, true>);
}

}  // namespace
}  // namespace ascsim::test
