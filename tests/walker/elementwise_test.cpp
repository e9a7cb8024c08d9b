// Every element-wise instruction against a plain loop.
#include <algorithm>
#include <array>

#include "walker/selection.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

struct Arguments {
    Selection selection;
    Strides strides[3];  // dst, src0, src1
    Operand* operands[3];
    double scalar;

    bool firstN() const { return selection.form == Selection::Form::FirstN; }
    template <class T>
    LocalTensor<T> at(int operand) const {
        return operands[operand]->as<T>();
    }
    UnaryRepeatParams unary() const {
        return UnaryRepeatParams(strides[0].block, strides[1].block, strides[0].repeat, strides[1].repeat);
    }
    BinaryRepeatParams binary() const {
        return BinaryRepeatParams(strides[0].block, strides[1].block, strides[2].block, strides[0].repeat,
                                  strides[1].repeat, strides[2].repeat);
    }
};

// `b` is the second source or the scalar, and `old` what dst held.
using Reference = double (*)(double a, double b, double old, Type dst);

struct Variant {
    const char* name;
    Type dst;
    Type src;
    int sources;
    void (*call[2])(const Arguments&);  // by isSetMask
    Reference reference;
    double tolerance;
};

#define CALL(function, strides, ...)                                        \
    if (p.firstN()) function(p.at<T>(0), __VA_ARGS__, p.selection.count()); \
    else function(p.at<T>(0), __VA_ARGS__, p.selection.mask(), p.selection.repeatTime, strides)
#define ONE_TYPE(name) (AscendC::name<T, isSetMask>)
#define TWO_TYPES(name) (AscendC::name<T, U, isSetMask>)
#define SCALAR static_cast<U>(roundedTo(typeOf<U>, p.scalar))
#define FILL_STRIDES p.strides[0].block, p.strides[0].repeat

#define CALL_Unary(name) CALL(ONE_TYPE(name), p.unary(), p.at<U>(1))
#define CALL_Scalar(name) CALL(ONE_TYPE(name), p.unary(), p.at<U>(1), SCALAR)
#define CALL_ScalarUpdate(name) CALL(TWO_TYPES(name), p.unary(), p.at<U>(1), SCALAR)
#define CALL_Binary(name) CALL(ONE_TYPE(name), p.binary(), p.at<U>(1), p.at<U>(2))
#define CALL_BinaryUpdate(name) CALL(TWO_TYPES(name), p.binary(), p.at<U>(1), p.at<U>(2))
#define CALL_Fill(name) CALL(ONE_TYPE(name), FILL_STRIDES, SCALAR)
enum Sources : uint8_t { Fill = 0, Unary = 1, Scalar = 1, ScalarUpdate = 1, Binary = 2, BinaryUpdate = 2 };

template <class T, class U = T>
struct Types {};
using Widening = Types<float, half>;

template <class Caller, class T, class U>
Variant variantOf(Types<T, U> /*types*/, const char* name, int sources, Reference reference, double tolerance) {
    return {name,
            typeOf<T>,
            typeOf<U>,
            sources,
            {Caller::template call<T, U, false>, Caller::template call<T, U, true>},
            reference,
            tolerance};
}

std::vector<Variant> variants;

template <class Caller, class... Each>
bool addVariants(const char* name, int sources, Reference reference, double tolerance) {
    (variants.push_back(variantOf<Caller>(Each{}, name, sources, reference, tolerance)), ...);
    return true;
}

#define INSTRUCTION(name, form, result, tolerance, ...)                                       \
    struct Call##name {                                                                       \
        template <class T, class U, bool isSetMask>                                           \
        static void call(const Arguments& p) {                                                \
            CALL_##form(name);                                                                \
        }                                                                                     \
    };                                                                                        \
    const bool added##name = addVariants<Call##name, __VA_ARGS__>(                            \
        #name, Sources::form,                                                                 \
        []([[maybe_unused]] double a, [[maybe_unused]] double b, [[maybe_unused]] double old, \
           [[maybe_unused]] Type dst) -> double { return result; },                           \
        tolerance)

#define FLOATS Types<half>, Types<float>
#define NUMBERS FLOATS, Types<int16_t>, Types<int32_t>
#define WORDS Types<int16_t>, Types<uint16_t>

double larger(double a, double b) { return std::isnan(a) || std::isnan(b) ? NAN : std::max(a, b); }
double smaller(double a, double b) { return -larger(-a, -b); }
int64_t bits(double value) { return static_cast<int64_t>(value); }

constexpr double exact = 0;
constexpr double close = 2.5e-7;
constexpr double coarse = 1.0 / 180;

INSTRUCTION(Abs, Unary, std::abs(a), exact, FLOATS);
INSTRUCTION(Exp, Unary, std::exp(a), close, FLOATS);
INSTRUCTION(Ln, Unary, std::log(a), close, FLOATS);
INSTRUCTION(Not, Unary, ~bits(a), exact, WORDS);
INSTRUCTION(Reciprocal, Unary, 1 / a, coarse, FLOATS);
INSTRUCTION(Relu, Unary, larger(a, 0), exact, FLOATS, Types<int32_t>);
INSTRUCTION(Rsqrt, Unary, 1 / std::sqrt(a), coarse, FLOATS);
INSTRUCTION(Sqrt, Unary, std::sqrt(a), exact, FLOATS);
INSTRUCTION(Add, Binary, a + b, exact, NUMBERS);
INSTRUCTION(Sub, Binary, a - b, exact, NUMBERS);
INSTRUCTION(Mul, Binary, (a * b), exact, NUMBERS);
INSTRUCTION(Div, Binary, a / b, exact, FLOATS);
INSTRUCTION(Max, Binary, larger(a, b), exact, NUMBERS);
INSTRUCTION(Min, Binary, smaller(a, b), exact, NUMBERS);
INSTRUCTION(And, Binary, bits(a) & bits(b), exact, WORDS);
INSTRUCTION(Or, Binary, bits(a) | bits(b), exact, WORDS);
INSTRUCTION(AddRelu, Binary, larger(a + b, 0), exact, FLOATS, Types<int16_t>);
INSTRUCTION(SubRelu, Binary, larger(a - b, 0), exact, FLOATS, Types<int16_t>);
INSTRUCTION(Adds, Scalar, a + b, exact, NUMBERS);
INSTRUCTION(Muls, Scalar, (a * b), exact, NUMBERS);
INSTRUCTION(Maxs, Scalar, larger(a, b), exact, NUMBERS);
INSTRUCTION(Mins, Scalar, smaller(a, b), exact, NUMBERS);
INSTRUCTION(LeakyRelu, Scalar, a < 0 ? a * b : a, exact, FLOATS);
INSTRUCTION(Axpy, ScalarUpdate, roundedTo(dst, a* b) + old, exact, FLOATS, Widening);
INSTRUCTION(MulAddDst, BinaryUpdate, roundedTo(dst, a* b) + old, exact, FLOATS, Widening);
INSTRUCTION(FusedMulAdd, Binary, roundedTo(dst, a* old) + b, exact, FLOATS);
INSTRUCTION(MulAddRelu, Binary, larger(roundedTo(dst, a* old) + b, 0), exact, FLOATS);
INSTRUCTION(Duplicate, Fill, b, exact, NUMBERS, Types<bfloat16_t>, Types<uint16_t>, Types<uint32_t>);

// A repeat reads all that it needs before it writes.
void runPlainLoop(const Variant& variant, const Arguments& p) {
    const Selection& selection = p.selection;
    const double tolerance =
        variant.tolerance != exact && variant.dst == Type::F16 ? variant.tolerance + 1.0 / 1024 : variant.tolerance;
    const double scalar = roundedTo(variant.src, p.scalar);
    for (uint32_t repeat = 0; repeat < selection.repeats(); ++repeat) {
        const auto index = [&](int operand, uint32_t lane) {
            return elementIndex(operand == 0 ? variant.dst : variant.src, p.strides[operand], repeat, lane);
        };
        std::vector<std::pair<size_t, double>> results;
        for (uint32_t lane = 0; lane < selection.width; ++lane) {
            if (!selection.isActive(repeat, lane)) continue;
            const auto read = [&](int operand) {
                return operand <= variant.sources ? p.operands[operand]->expected[index(operand, lane)] : scalar;
            };
            results.emplace_back(index(0, lane), variant.reference(read(1), read(2), read(0), variant.dst));
        }
        for (const auto& [at, value] : results) p.operands[0]->expected.expect(at, value, tolerance, 1e-4);
    }
}

Operand randomOperand(Type type, size_t count) {
    // 32-bit products wrap, and stay exact in double.
    const double range = type == Type::I32 ? 1 << 20 : types::floats.has(type) ? 4 : 1 << 14;
    return Elements(type, count, -range, range, drawSeed());
}

enum class Aliasing : uint8_t { None, InPlace, Accumulate };

testing::AssertionResult agreesWithPlainLoop(const Variant& variant, Aliasing aliasing) {
    const uint32_t width = repeatBytes / bytesOf(variant.dst);
    Arguments p{Selection::random(width, 220, aliasing != Aliasing::Accumulate), {}, {}, draw(0, 40) / 4.0 - 3};
    for (int operand = 0; operand < 3; ++operand) {
        const Strides dense{1, operand != 0 && variant.src != variant.dst ? 4U : 8U};
        p.strides[operand] = p.firstN() ? dense : drawStrides(p.selection, operand == 0 ? 1 : 0);
    }
    const int shared = aliasing == Aliasing::None ? 0 : aliasing == Aliasing::InPlace ? draw(1, variant.sources) : 2;
    if (aliasing == Aliasing::Accumulate) p.strides[0].repeat = 0;
    if (aliasing == Aliasing::InPlace && p.strides[0].repeat < 8 * p.strides[0].block) p.strides[0] = {};
    p.strides[shared] = p.strides[0];

    Operand dst = randomOperand(variant.dst, elementsReached(variant.dst, p.strides[0], p.selection));
    Operand src0 = randomOperand(variant.src, elementsReached(variant.src, p.strides[1], p.selection));
    Operand src1 = randomOperand(variant.src, elementsReached(variant.src, p.strides[2], p.selection));
    std::ranges::copy(std::array{&dst, &src0, &src1}, p.operands);
    p.operands[shared] = &dst;
    runPlainLoop(variant, p);

    testing::AssertionResult result = isClean(launchOn({&dst, &src0, &src1}, [&](Ub&) {
        p.selection.prepare();
        variant.call[p.selection.isSetMask ? 1 : 0](p);
        InitSocState();
    }));
    for (const Operand* operand : {&dst, &src0, &src1}) {
        if (result) result = operand->isAsExpected();
    }
    result << fmt::format("\n{} from {}, {}, dst is operand {}; strides", variant.name, nameOf(variant.src),
                          p.selection.describe(), shared);
    for (const Strides strides : p.strides) result << fmt::format(" {}/{}", strides.block, strides.repeat);
    return result;
}

TEST(Walker, AgreesWithAPlainLoop) {
    for (const Variant& variant : variants) forAll(25, [&] { return agreesWithPlainLoop(variant, Aliasing::None); });
}

TEST(Walker, WorksInPlace) {
    for (const Variant& variant : variants) {
        if (variant.sources != 0 && variant.src == variant.dst)
            forAll(8, [&] { return agreesWithPlainLoop(variant, Aliasing::InPlace); });
    }
}

TEST(Walker, AccumulatesIntoTheSecondSourceWithARepeatStrideOfZero) {
    for (const Variant& variant : variants) {
        const std::string_view allowed[] = {"Add", "Sub", "Mul", "Max", "Min", "AddRelu", "SubRelu"};
        if (variant.dst != Type::I16 && std::ranges::contains(allowed, variant.name))
            forAll(15, [&] { return agreesWithPlainLoop(variant, Aliasing::Accumulate); });
    }
}

}  // namespace
}  // namespace ascsim::test
