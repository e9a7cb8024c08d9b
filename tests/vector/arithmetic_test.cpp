#include "vector/numbers.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

struct Bound {
    const char* name;
    VectorOp op;
    double (*exact)(double);
    double halfUlps;
    double floatUlps;
};

// The estimates keep 8 fraction bits, so a unit of theirs is 4 of half's and 2^15 of float's.
const Bound bounds[] = {
    {"Exp", VectorOp::Exp, [](double x) { return std::exp(x); }, 0.501, 1.5},
    {"Ln", VectorOp::Ln, [](double x) { return std::log(x); }, 0.501, 1},
    {"Sqrt", VectorOp::Sqrt, [](double x) { return std::sqrt(x); }, 0.5, 0.5},
    {"Reciprocal", VectorOp::Reciprocal, [](double x) { return 1 / x; }, 1.5 * 4, 1.5 * 32768},
    {"Rsqrt", VectorOp::Rsqrt, [](double x) { return 1 / std::sqrt(x); }, 1.5 * 4, 1.5 * 32768},
    {"Div", VectorOp::Div, [](double x) { return 3 / x; }, 0.5, 0.5},
};

// Infinity counts as the number after the largest.
double errorInUlps(Number found, double exact, FloatFormat format) {
    if (!std::isfinite(exact) || exact == 0 || std::isnan(found)) return identical(found, exact) ? 0 : INFINITY;
    const Number beyond = format.largest() + format.unitAt(format.largest());
    const Number wanted = std::clamp<Number>(exact, -beyond, beyond);
    return std::abs(std::clamp(found, -beyond, beyond) - wanted) / format.unitAt(wanted);
}

void checkBound(const Bound& bound, Type type) {
    const std::vector<uint64_t> patterns = patternsOf(type);
    forEachTarget([&] {
        const std::vector<uint64_t> results = applyTo(patterns, type, type, [&](VectorCall call) {
            if (bound.op == VectorOp::Div) {
                VectorCall fill = call;
                fill.src0.view = nullptr;
                fill.scalar = type == Type::F16 ? scalarBits(static_cast<half>(3)) : scalarBits(3.0F);
                runVector(VectorOp::Duplicate, fill);
                call.src1 = std::exchange(call.src0, call.dst);
            }
            runVector(bound.op, call);
        });
        for (size_t i = 0; i < patterns.size(); ++i) {
            const double x = valueOf(type, patterns[i]);
            ASSERT_LE(errorInUlps(valueOf(type, results[i]), bound.exact(x), formatOf(type)),
                      type == Type::F16 ? bound.halfUlps : bound.floatUlps)
                << bound.name << " of " << nameOf(type) << " " << x;
        }
    });
}

TEST(Functions, StayWithinTheirBoundsOnEveryHalfAndSampledFloats) {
    for (const Bound& bound : bounds) {
        for (const Type type : {Type::F16, Type::F32}) checkBound(bound, type);
    }
}

template <class T>
void checkBoundaries(Ub& ub) {
    const auto largest = static_cast<T>(formatOf(typeOf<T>).largest());
    const T special[] = {-largest, largest, T(0.0), T(-0.0), T(NAN), T(INFINITY), T(-INFINITY)};
    const auto a = ub.tensor(std::vector<T>(std::begin(special), std::end(special)));
    const auto b = ub.tensor<T>(7);
    auto dst = ub.tensor<T>(7);
    for (const T scalar : special) {
        const double y = scalar;
        const auto check = [&](const char* name, const std::function<double(double)>& exact) {
            const std::vector<T> found = Ub::read(dst);
            for (size_t i = 0; i < 7; ++i) {
                const double x = special[i];
                EXPECT_TRUE(identical(static_cast<double>(found[i]), static_cast<double>(static_cast<T>(exact(x)))))
                    << name << " " << x << " " << y;
            }
        };
        const auto larger = [](double p, double q) {
            return std::isnan(p) || p > q || (p == q && std::signbit(q)) ? p : q;
        };
        Duplicate(b, scalar, 7);
        dst = a + b;
        check("Add", [&](double x) { return x + y; });
        dst = a - b;
        check("Sub", [&](double x) { return x - y; });
        dst = a * b;
        check("Mul", [&](double x) { return x * y; });
        dst = a / b;
        check("Div", [&](double x) { return x / y; });
        Maxs(dst, a, scalar, 7);
        check("Maxs", [&](double x) { return larger(x, y); });
        Min(dst, a, b, 7);
        check("Min", [&](double x) { return -larger(-x, -y); });
        AddRelu(dst, a, b, 7);
        check("AddRelu", [&](double x) { return larger(x + y, 0); });
        LeakyRelu(dst, a, scalar, 7);
        check("LeakyRelu", [&](double x) { return std::signbit(x) ? x * y : x; });
        // A product that overflows stays infinite.
        Duplicate(dst, T(-INFINITY), 7);
        Axpy(dst, a, scalar, 7);
        check("Axpy", [&](double x) { return static_cast<double>(static_cast<T>(x * y)) - INFINITY; });
    }
}

TEST(Arithmetic, TreatsBoundaryValuesAsTheManualsTablesDo) {
    onEveryTarget(checkBoundaries<half>);
    onEveryTarget(checkBoundaries<float>);
}

template <class T>
void shiftByEveryDistance(Ub& ub) {
    constexpr int width = sizeof(T) * 8;
    constexpr int64_t sign = std::numeric_limits<T>::min();
    const auto values = randomValues<T>(37, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
    const auto src = ub.tensor(values);
    const auto left = ub.tensor<T>(37);
    const auto right = ub.tensor<T>(37);
    const auto rounded = ub.tensor<T>(37);
    for (int distance = 0; distance <= width; ++distance) {
        ShiftLeft(left, src, static_cast<T>(distance), 37);
        ShiftRight(right, src, static_cast<T>(distance), 37, 1, {}, false);
        ShiftRight(rounded, src, static_cast<T>(distance), 37, 1, {}, true);
        std::vector<T> expected[3];
        for (const int64_t x : values) {
            expected[0].push_back((x << distance & ~sign) | (x & sign));
            expected[1].push_back(x >> distance);
            expected[2].push_back((x + (sign != 0 ? (1LL << distance) / 2 : 0)) >> distance);
        }
        EXPECT_EQ(Ub::read(left), expected[0]) << distance;
        EXPECT_EQ(Ub::read(right), expected[1]) << distance;
        EXPECT_EQ(Ub::read(rounded), expected[2]) << distance;
    }
}

TEST(Shifts, TakeEveryDistanceUpToTheWidth) {
    for (const auto kernel : {shiftByEveryDistance<int16_t>, shiftByEveryDistance<uint16_t>,
                              shiftByEveryDistance<int32_t>, shiftByEveryDistance<uint32_t>})
        onEveryTarget(kernel);
    EXPECT_TRUE(draws(Kind::BadParameter,
                      [](Ub& ub) { ShiftLeft(ub.tensor<int16_t>(8), ub.tensor(counting<int16_t>(8)), 17, 8); }));
}

TEST(And, CountsTheHalvesOfWords) {
    onEveryTarget([](Ub& ub) {
        auto dst = ub.tensor(std::vector<int32_t>(4, 7));
        const auto ones = ub.tensor(std::vector<int32_t>(4, -1));
        And(dst, ones, ones, 4);
        EXPECT_EQ(Ub::read(dst), (std::vector<int32_t>{-1, -1, 7, 7}));
        dst = dst | ones;
        EXPECT_EQ(Ub::read(dst), Ub::read(ones));
    });
}

TEST(Operators, CompareWholeTensorsAndReportTheirOwnLine) {
    unsigned line = 0;
    const Diagnostics found = launch([&] {
        Ub ub;
        const auto x = ub.tensor(counting<float>(64));
        auto bits = ub.tensor<uint8_t>(8);
        bits = x < ub.tensor(std::vector<float>(64, 10));
        EXPECT_EQ(Ub::read(bits)[1], 3);
        AT(line, bits = x[8] != x);
    });
    EXPECT_TRUE(hasOnly(found, Kind::BadParameter, line, Severity::Warning));
}

TEST(ReduceRepeat, LeavesTheExtremeOfAllRepeatsInTheRegister) {
    onEveryTarget([](Ub& ub) {
        auto values = randomValues<float>(200 * 64, -1, 1);
        values[9000] = values[9001] = 2;
        values[77] = -2;
        const auto src = ub.tensor(values);
        float value = 0;
        float index = 0;
        WholeReduceMax(ub.tensor<float>(200), src, 64, 200, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
        GetReduceMaxMinCount(value, index);
        EXPECT_EQ(value, 2);
        EXPECT_EQ(scalarBits(index), 9000U);
        ReduceRepeat<ReduceType::MIN>(src, src, 64, 200, 1, 1, 8);
        GetReduceRepeatMaxMinSpr(value, index);
        EXPECT_EQ(value, -2);
        EXPECT_EQ(scalarBits(index), 77U);
    });
}

}  // namespace
}  // namespace ascsim::test
