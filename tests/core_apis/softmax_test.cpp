// Every overload of the softmax family against double precision.
#include "core_apis/temp_space.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

enum class Api : uint8_t { WithoutStatistics, SoftMax, Flash, V2, V2WithRowMax };
enum Option : uint8_t { Update = 1, BasicBlock = 2, Fractal = 4, Compact = 8 };

struct Tensors {
    const Operand *dst, *sum, *max, *src, *expMax, *inSum, *inMax, *rowMax;
    SoftMaxTiling tiling;
    SoftMaxShapeInfo shape;
};

struct Variant {
    Api api;
    int options;
    Type type;
    Type statistic;
    void (*call)(const Tensors&, const TempTensor*);

    bool has(Option option) const { return (options & option) != 0; }
    bool isV2() const { return api >= Api::V2; }
};

template <bool compact>
constexpr SoftmaxConfig config{true, 0, 0,
                               compact ? SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC : SoftmaxMode::SOFTMAX_NORMAL};

template <Api api, int options, class T, class S>
void callSoftmax(const Tensors& t, const TempTensor* given) {
    constexpr bool update = (options & Update) != 0;
    constexpr bool basic = (options & BasicBlock) != 0;
    constexpr bool fractal = (options & Fractal) != 0;
    constexpr bool compact = (options & Compact) != 0;
    const auto dst = t.dst->as<T>(), expMax = t.expMax->as<T>();
    const auto sum = t.sum->as<S>(), max = t.max->as<S>(), inSum = t.inSum->as<S>(), inMax = t.inMax->as<S>();
    auto src = t.src->as<T>();
    SoftMaxShapeInfo shape = t.shape;
    // Half of the time the shape comes from the tensor.
    if (shape.srcM % 2 == 0) {
        const uint32_t padded[] = {2, shape.srcM / 2, shape.srcK};
        const uint32_t original[] = {shape.oriSrcM, shape.oriSrcK};
        src.SetShapeInfo({3, padded, 2, original, DataFormat::ND});
        shape = {};
    }
    withOrWithout(given, [&](auto... temp) {
        if constexpr (api == Api::WithoutStatistics) SoftMax<T, false, basic>(dst, src, temp..., t.tiling, shape);
        if constexpr (api == Api::SoftMax)
            SoftMax<T, false, basic, fractal>(dst, sum, max, src, temp..., t.tiling, shape);
        if constexpr (api == Api::Flash)
            SoftmaxFlash<T, false, basic>(dst, sum, max, src, expMax, inSum, inMax, temp..., t.tiling, update, shape);
        if constexpr (api == Api::V2)
            SoftmaxFlashV2<T, update, false, basic, fractal, config<compact>>(dst, sum, max, src, expMax, inSum, inMax,
                                                                              temp..., t.tiling, shape);
        if constexpr (api == Api::V2WithRowMax)
            SoftmaxFlashV2<T, update, false, basic, fractal, config<compact>>(
                dst, t.rowMax->as<T>(), sum, max, src, expMax, inSum, inMax, temp..., t.tiling, shape);
    });
}

uint32_t planOnHost(const Variant& v, Tensors& t) {
    const ge::Shape shape({t.shape.srcM, t.shape.srcK});
    const uint32_t size = bytesOf(v.statistic);
    uint32_t bytes = 0;
    if (v.isV2()) {
        bytes =
            GetSoftMaxFlashV2MinTmpSize(shape, bytesOf(v.type), size, v.has(Update), v.has(BasicBlock), v.has(Compact));
        SoftMaxFlashV2TilingFunc(shape, bytesOf(v.type), size, bytes, t.tiling, v.has(Update), v.has(BasicBlock),
                                 v.has(Compact));
    } else if (v.api == Api::Flash) {
        bytes = GetSoftMaxFlashMinTmpSize(shape, size, v.has(Update), false);
        SoftMaxFlashTilingFunc(shape, size, bytes, t.tiling, v.has(Update));
    } else {
        bytes = GetSoftMaxMinTmpSize(shape, size, false);
        SoftMaxTilingFunc(shape, size, bytes, t.tiling);
    }
    return bytes;
}

SoftMaxShapeInfo drawShape(Type type, int options) {
    if ((options & BasicBlock) != 0) {
        const uint32_t columns = 64 * draw(type == Type::F16 ? 2 : 1, 17);
        const uint32_t rows = 8 * draw(1, columns > 512 ? 1 : 2);
        return {rows, columns, rows, columns};
    }
    const uint32_t unit = (options & Fractal) != 0 ? 16 : blockBytes / bytesOf(type);
    const uint32_t columns = unit * drawMostly(1, 10, 4096 / unit);
    const uint32_t rows =
        (options & Fractal) != 0 && columns <= 256 ? 16 * draw(1, 2) : draw(1, std::min(20U, 8192 / columns));
    const bool padsRows = (options & Compact) == 0 && drawFlag();
    return {rows, columns, padsRows ? draw(1, rows) : rows, drawFlag() ? columns : draw(1, columns)};
}

size_t indexIn(const SoftMaxShapeInfo& shape, bool fractal, size_t row, size_t column) {
    return fractal ? (column / 16 * shape.srcM + row) * 16 + column % 16 : row * shape.srcK + column;
}

testing::AssertionResult agreesWithDoublePrecision(const Variant& v) {
    const SoftMaxShapeInfo shape = drawShape(v.type, v.options);
    const auto copies = [&](Type type) { return v.has(Compact) ? 1 : blockBytes / bytesOf(type); };
    const auto perRow = [&](Type type) { return Operand(Elements(type, shape.srcM * copies(type))); };
    const double centre = drawFrom({0.0, -300.0, 1000.0});
    Operand src = Elements(v.type, shape.srcM * shape.srcK, centre - 8, centre + 8, drawSeed());
    Operand ownDst = Elements(v.type, shape.srcM * shape.srcK);
    Operand inSum = perRow(v.statistic), inMax = inSum, ownSum = inSum, ownMax = inSum;
    Operand expMax = perRow(v.type), rowMax = expMax;
    const bool inPlace = drawFlag();
    Operand& dst = inPlace ? src : ownDst;
    Operand& sum = inPlace ? inSum : ownSum;
    Operand& max = inPlace ? inMax : ownMax;
    const Elements carried(v.statistic, 2 * shape.srcM, 1, 16, drawSeed());
    const bool masked = drawFlag();

    const auto tolerance = [](Type type) { return type == Type::F16 ? 1.1e-3 : 4e-6; };
    for (uint32_t row = 0; row < shape.srcM; ++row) {
        const auto at = [&](size_t column) { return indexIn(shape, v.has(Fractal), row, column); };
        const auto expectRow = [&](Operand& operand, double value) {
            const Type type = operand.expected.type();
            for (uint32_t i = 0; i < copies(type); ++i) {
                if (row < shape.oriSrcM) operand.expected.expect(row * copies(type) + i, value, tolerance(type), 1e-4);
                else operand.expected.ignore(row * copies(type) + i);
            }
        };
        for (uint32_t i = 1; i < shape.srcK; ++i) {
            if (i >= shape.oriSrcK) src.set(at(i), i % 2 == 0 ? NAN : 60000);
            else if (masked && i % 3 == 0) src.set(at(i), -INFINITY);
        }
        const double oldMax = roundedTo(v.statistic, masked && row == 0 ? -INFINITY : centre + carried[2 * row]);
        for (uint32_t i = 0; i < copies(v.statistic); ++i) {
            inMax.set(row * copies(v.statistic) + i, oldMax);
            inSum.set(row * copies(v.statistic) + i, carried[2 * row + 1]);
        }

        double largest = -INFINITY;
        for (uint32_t i = 0; i < shape.oriSrcK; ++i) largest = std::max(largest, src.expected[at(i)]);
        const double shift = v.has(Update) ? std::max(largest, oldMax) : largest;
        const double earlier = v.has(Update) ? carried[2 * row + 1] * std::exp(oldMax - shift) : 0;
        double total = earlier;
        for (uint32_t i = 0; i < shape.oriSrcK; ++i) total += std::exp(src.expected[at(i)] - shift);
        for (uint32_t i = 0; i < shape.srcK; ++i) {
            const double value = std::exp(src.expected[at(i)] - shift) / (v.isV2() ? 1 : total);
            if (row < shape.oriSrcM && i < shape.oriSrcK) dst.expected.expect(at(i), value, tolerance(v.type), 1e-4);
            else dst.expected.ignore(at(i));
        }
        if (v.api == Api::WithoutStatistics) continue;
        expectRow(max, shift);
        expectRow(sum, total);
        if (v.has(Update)) expectRow(expMax, v.isV2() ? std::exp(oldMax - shift) : earlier / total);
        if (v.has(Update) && v.api == Api::V2WithRowMax) expectRow(rowMax, largest);
    }

    Tensors tensors{&dst, &sum, &max, &src, &expMax, &inSum, &inMax, &rowMax, {}, shape};
    return worksWithMinimum(planOnHost(v, tensors), {&src, &ownDst, &inSum, &inMax, &ownSum, &ownMax, &expMax, &rowMax},
                            [&](const TempTensor* temp) { v.call(tensors, temp); })
           << "\noptions " << v.options << ", " << nameOf(v.type) << " with " << nameOf(v.statistic) << ", "
           << shape.srcM << " x " << shape.srcK << " of which " << shape.oriSrcK << " are real";
}

template <Api api, class T, class S, int... options>
void checkOptions() {
    for (const Variant& variant : {Variant{api, options, typeOf<T>, typeOf<S>, callSoftmax<api, options, T, S>}...})
        forAll(10, [&] { return agreesWithDoublePrecision(variant); });
}

template <Api api, int... options>
void checkTypes() {
    checkOptions<api, float, float, options...>();
    if constexpr (api != Api::WithoutStatistics) checkOptions<api, half, half, options...>();
    if constexpr (api != Api::V2WithRowMax) checkOptions<api, half, float, options...>();
}

TEST(SoftMax, AgreesWithDoublePrecision) { checkTypes<Api::SoftMax, 0, BasicBlock, Fractal>(); }
TEST(SoftMax, NeedsNoStatistics) { checkTypes<Api::WithoutStatistics, 0, BasicBlock>(); }
TEST(SoftmaxFlash, AgreesWithDoublePrecision) { checkTypes<Api::Flash, 0, Update, Update | BasicBlock>(); }
TEST(SoftmaxFlashV2, AgreesWithDoublePrecision) {
    checkTypes<Api::V2, 0, Update, Update | BasicBlock, Fractal, Update | Fractal, Compact, Update | Compact,
               Update | Compact | BasicBlock>();
}
TEST(SoftmaxFlashV2, AlsoGivesEachRowsOwnMax) { checkTypes<Api::V2WithRowMax, Compact, Update | Compact>(); }

TEST(SoftmaxFlash, InHalfWithUpdateUsesTheUnallocatedUbEvenWhenGivenATensor) {
    unsigned line = 0;
    const Diagnostics found = launch([&] {
        Ub ub;
        const auto x = ub.tensor(std::vector<half>(64, 1));
        const auto temp = ub.tensor<uint8_t>(4096);
        leaveUnallocated(ub, 32);
        AT(line, SoftmaxFlash(x, x[16], x[32], x, x[48], x[16], x[32], temp, {}, true, {1, 16, 1, 16}));
    });
    EXPECT_TRUE(hasOnly(found, Kind::TempTooSmall, line));
}

constexpr SoftmaxConfig twoRowsOfFour{false, 2, 4};

TEST(SoftMax, TakesItsShapeFromTheConfiguration) {
    Operand x = Elements(Type::F32, 24, 3, 3);
    for (size_t i = 0; i < 16; ++i) x.expected.expect(i, 0.25, i % 8 < 4 ? 0 : INFINITY);
    EXPECT_TRUE(isClean(
        launchOn({&x}, [&](Ub&) { SoftMax<float, false, false, twoRowsOfFour>(x.as<float>(), x.as<float>(), {}); })));
    EXPECT_TRUE(x.isAsExpected());
}

template <class T, class Max, bool fractal, uint8_t stepSizeMode>
testing::AssertionResult replacesMarkedRows() {
    const SoftMaxShapeInfo shape = drawShape(typeOf<T>, fractal ? Fractal : 0);
    const uint32_t step = stepSizeMode != 0 ? 1 : blockBytes / sizeof(Max);
    Operand result = Elements(typeOf<T>, shape.srcM * shape.srcK);
    Operand max = Elements(typeOf<Max>, shape.srcM * step);
    bool anyMarked = false;
    for (uint32_t row = 0; row < shape.oriSrcM; ++row) {
        if (draw(0, 5) != 0) continue;
        anyMarked = true;
        max.set(row * step, -INFINITY);
        for (uint32_t i = 0; i < shape.srcK; ++i) result.expected.set(indexIn(shape, fractal, row, i), 9);
    }
    bool found = false;
    REQUIRE(isClean(launchOn({&result, &max}, [&](Ub&) {
        const auto from = static_cast<uint32_t>(scalarBits(static_cast<Max>(-INFINITY)));
        found = AdjustSoftMaxRes<T, Max, fractal, stepSizeMode>(result.as<T>(), max.as<Max>(), from, 9, shape);
    })));
    REQUIRE(result.isAsExpected());
    return testing::AssertionResult(found == anyMarked) << "it returned " << found;
}

TEST(AdjustSoftMaxRes, ReplacesTheRowsWhoseMaxMatches) {
    forAll(15, replacesMarkedRows<float, float, false, 0>);
    forAll(15, replacesMarkedRows<half, half, false, 1>);
    forAll(15, replacesMarkedRows<half, float, true, 0>);
}

}  // namespace
}  // namespace ascsim::test
