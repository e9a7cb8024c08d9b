// The error bound of every floating-point function, over all half values and sampled floats, on every target.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <numbers>

#include "support/harness.h"

namespace ascsim::test {
namespace {

using namespace AscendC;
using Bytes = const LocalTensor<uint8_t>&;
using Caller = void (*)(Bytes dst, Bytes a, Bytes b, uint32_t count);

constexpr double beta = 1.25;

double timesSigmoid(double x, double z) { return x / (1 + std::exp(-z)); }
double gelu(double x) { return timesSigmoid(x, std::sqrt(8 / std::numbers::pi) * (x + 0.044715 * x * x * x)); }

double parabolicGelu(double x) {
    const double tail = 0.1444 * std::pow(std::min(std::abs(0.7071 * x), 1.769) - 1.769, 2);
    return x * (x < 0 ? tail : 1 - tail);
}

double thirdOrderExp(double x) {
    const double f = std::isfinite(x) ? x - std::floor(x) : 0;
    return std::exp(std::floor(x)) * (1 + f + f * f / 2 + f * f * f / 6);
}

double digamma(double x) {
    if (x < 0) {
        const double fraction = x - std::round(x);
        return fraction == 0 ? NAN : digamma(1 - x) - std::numbers::pi / std::tan(std::numbers::pi * fraction);
    }
    double sum = 0;
    while (x < 40) sum -= 1 / x++;
    return sum + std::log(x) - 1 / (2 * x) - 1 / (12 * x * x) + 1 / (120 * x * x * x * x);
}

// A float result may be off by `ulps` units in the last place plus `absolute`. A half result is that, rounded.
struct Bound {
    double ulps;
    double absolute = 0;
    // The bound does not cover finite operands of greater magnitude.
    double range = INFINITY;
};

struct Function {
    const char* name;
    Caller onHalf;
    Caller onFloat;
    double (*reference)(double, double);
    Bound bound;
};

#define CALLER(Element, call)                                                                             \
    [](Bytes dstBytes, Bytes aBytes, Bytes bBytes, uint32_t n) {                                          \
        using T = Element;                                                                                \
        [[maybe_unused]] const auto dst = dstBytes.ReinterpretCast<T>(), a = aBytes.ReinterpretCast<T>(), \
                                    b = bBytes.ReinterpretCast<T>();                                      \
        call;                                                                                             \
    }
#define CALL(name, call, reference, ...)                                               \
    {                                                                                  \
        name, CALLER(half, call), CALLER(float, call),                                 \
            [](double x, [[maybe_unused]] double y) -> double { return reference; }, { \
            __VA_ARGS__                                                                \
        }                                                                              \
    }
#define UNARY(name, ...) CALL(#name, name(dst, a, n), __VA_ARGS__)
#define BINARY(name, ...) CALL(#name, name(dst, a, b, n), __VA_ARGS__)

const Function functions[] = {
    UNARY(Sin, std::sin(x), 3.5),
    UNARY(Cos, std::cos(x), 3.5),
    UNARY(Tan, std::tan(x), 3.5),
    UNARY(Asin, std::asin(x), 3.5),
    UNARY(Acos, std::acos(x), 3.5),
    UNARY(Atan, std::atan(x), 3.5),
    UNARY(Sinh, std::sinh(x), 3.5),
    UNARY(Cosh, std::cosh(x), 4),
    UNARY(Tanh, std::tanh(x), 3.5),
    UNARY(Asinh, std::asinh(x), 5),
    UNARY(Acosh, std::acosh(x), 5),
    UNARY(Atanh, std::atanh(x), 5),
    CALL("Exp", (Exp<T, 0>(dst, a, n)), std::exp(x), 1),
    CALL("ExpLevel3", (Exp<T, 3>(dst, a, n)), thirdOrderExp(x), 4),
    CALL("ExpLevel15", (Exp<T, 15>(dst, a, n)), std::exp(x), 1),
    UNARY(Log, std::log(x), 1),
    UNARY(Log2, std::log2(x), 3.5),
    UNARY(Log10, std::log10(x), 1),
    BINARY(Power, std::pow(x, y), 1),
    CALL("PowerOfScalar", Power(dst, T(1.25), a, n), std::pow(1.25, x), 1),
    CALL("PowerSquare", Power(dst, a, T(2), n), x* x, 0.5),
    CALL("PowerCube", Power(dst, a, T(3), n), x * x * x, 1),
    UNARY(Erf, std::erf(x), 2),
    UNARY(Erfc, std::erfc(x), 8),
    UNARY(Lgamma, std::lgamma(x), 1, 1e-8, 4e36),
    UNARY(Digamma, digamma(x), 4, 4e-6),
    UNARY(Ceil, std::ceil(x), 0),
    UNARY(Floor, std::floor(x), 0),
    UNARY(Round, std::nearbyint(x), 0),
    UNARY(Trunc, std::trunc(x), 0),
    UNARY(Frac, x - std::trunc(x), 0),
    UNARY(Sign, (x > 0) - (x < 0), 0),
    BINARY(Fmod, std::fmod(x, y), 0),
    CALL("ClampMax", ClampMax(dst, a, T(1.25), n), x > 1.25 ? 1.25 : x, 0),
    CALL("ClampMin", ClampMin(dst, a, T(1.25), n), x < 1.25 ? 1.25 : x, 0),
    UNARY(Sigmoid, timesSigmoid(1, x), 3, FLT_MIN),
    UNARY(Silu, timesSigmoid(x, x), 3, 1e-36),
    CALL("Swish", Swish(dst, a, n, T(beta)), timesSigmoid(x, beta* x), 3, 3e-8),
    UNARY(Gelu, gelu(x), 3, 3e-8),
    UNARY(FasterGelu, timesSigmoid(x, 1.702 * x), 3, 3e-8),
    UNARY(FasterGeluV2, parabolicGelu(x), 3, 6e-8),
    CALL("GeGLU", (Duplicate(b, T(-1.5), n), PipeBarrier<PIPE_V>(), GeGLU(dst, b, a, n)), -1.5 * gelu(x), 4, 5e-8),
    CALL("SwiGLU", (Duplicate(b, T(-1.5), n), PipeBarrier<PIPE_V>(), SwiGLU(dst, b, a, beta, n)),
         -1.5 * timesSigmoid(x, beta* x), 4, 5e-8),
    BINARY(ReGlu, x*(y <= 0 ? 0 : y), 0.5),
};

template <class T>
struct Inputs {
    std::vector<T> a;
    std::vector<T> b;
};

// Adds every pair of special values to `a` and a shuffled copy of it.
template <class T>
Inputs<T> paired(const std::vector<T>& a, float smallest, float largest) {
    Inputs<T> inputs{a, a};
    std::shuffle(inputs.b.begin(), inputs.b.end(), std::mt19937(1));
    std::vector<T> special;
    for (const float value : {0.0F, smallest, 0.5F, 1.0F, 2.0F, 2.5F, 3.0F, 88.6F, 89.3F, largest, INFINITY, NAN})
        special.insert(special.end(), {T(value), T(-value)});
    for (const T x : special) {
        inputs.a.insert(inputs.a.end(), special.size(), x);
        inputs.b.insert(inputs.b.end(), special.begin(), special.end());
    }
    return inputs;
}

Inputs<half> allHalves() {
    std::vector<half> values(1 << 16);
    for (size_t bits = 0; bits < values.size(); ++bits) values[bits] = scalarFromBits<half>(bits);
    return paired(values, 0x1p-24F, 65504);
}

// Every exponent, and more densely the ranges where the functions curve.
Inputs<float> sampledFloats() {
    std::vector<float> values(1 << 16);
    std::mt19937 generator(2);
    for (float& value : values) value = scalarFromBits<float>(generator());
    for (const double reach : {1.0, 4.0, 12.0, 110.0, 65504.0}) {
        const auto more = randomValues<float>(1 << 14, -reach, reach, generator());
        values.insert(values.end(), more.begin(), more.end());
    }
    return paired(values, FLT_TRUE_MIN, FLT_MAX);
}

template <class T>
std::vector<T> evaluate(Caller call, const Inputs<T>& inputs) {
    constexpr size_t tile = 8192;
    std::vector<T> results(inputs.a.size());
    runClean([&] {
        Ub ub;
        const LocalTensor<uint8_t> tensors[] = {ub.tensor<uint8_t>(4 * tile), ub.tensor<uint8_t>(4 * tile),
                                                ub.tensor<uint8_t>(4 * tile)};
        const auto data = [&](int index) { return reinterpret_cast<T*>(tensors[index].GetPhyAddr()); };
        for (size_t first = 0; first < results.size(); first += tile) {
            const size_t count = std::min(tile, results.size() - first);
            std::copy_n(&inputs.a[first], count, data(1));
            std::copy_n(&inputs.b[first], count, data(2));
            call(tensors[0], tensors[1], tensors[2], count);
            PipeBarrier<PIPE_ALL>();
            std::copy_n(data(0), count, &results[first]);
        }
    });
    return results;
}

// The results that a bound admits, which are NaN if the exact one is.
template <class T>
std::pair<float, float> admitted(double exact, const Bound& bound) {
    double slack = 0;
    if (std::isfinite(exact)) slack = std::ldexp(bound.ulps, std::max(std::ilogb(exact), -126) - 23) + bound.absolute;
    const auto inwards = [&](double limit, float direction) {
        float rounded = static_cast<float>(limit);
        if (std::isfinite(rounded) && (rounded - limit) * direction < 0)
            rounded = std::nextafter(rounded, direction * INFINITY);
        return static_cast<float>(static_cast<T>(rounded));
    };
    const float nearest = static_cast<T>(static_cast<float>(exact));
    return {std::min(nearest, inwards(exact - slack, 1)), std::max(nearest, inwards(exact + slack, -1))};
}

template <class T>
void checkBound(const Function& function, Caller call, const Inputs<T>& inputs) {
    std::vector<std::pair<float, float>> limits(inputs.a.size());
    for (size_t i = 0; i < limits.size(); ++i)
        limits[i] = admitted<T>(function.reference(inputs.a[i], inputs.b[i]), function.bound);
    forEachTarget([&] {
        const std::vector<T> results = evaluate(call, inputs);
        std::string faults;
        for (size_t i = 0; i < results.size() && faults.size() < 600; ++i) {
            const float x = inputs.a[i];
            const float result = results[i];
            const auto [low, high] = limits[i];
            if (std::isfinite(x) && std::abs(x) > function.bound.range) continue;
            if (std::isnan(low) ? std::isnan(result) : low <= result && result <= high) continue;
            faults +=
                fmt::format("({}, {}) gives {}, not {} to {}\n", x, static_cast<float>(inputs.b[i]), result, low, high);
        }
        EXPECT_EQ(faults, "");
    });
}

class Accuracy : public testing::TestWithParam<const Function*> {};

TEST_P(Accuracy, OverAllHalves) {
    static const auto inputs = allHalves();
    checkBound(*GetParam(), GetParam()->onHalf, inputs);
}

TEST_P(Accuracy, OverSampledFloats) {
    static const auto inputs = sampledFloats();
    checkBound(*GetParam(), GetParam()->onFloat, inputs);
}

INSTANTIATE_TEST_SUITE_P(Maths, Accuracy, testing::Range(std::begin(functions), std::end(functions)),
                         [](const auto& test) { return test.param->name; });

}  // namespace
}  // namespace ascsim::test
