// Element-wise arithmetic, Cast, the basic reductions and the plain copies.
#include "family.h"

namespace ascsim::bench {
namespace {

using namespace AscendC;
using W = const Workload&;

// In a strided run only the first source is strided, so that all three operands fit.
#define BINARY(name, T)                                                                                            \
    {#name " " #T, 3 * sizeof(T), typeOf<T>, true, [](W w) {                                                       \
         if (w.layout == Layout::Contiguous) return name(w.tensor<T>(0), w.tensor<T>(1), w.tensor<T>(2), w.count); \
         name(w.tensor<T>(0), w.tensor<T>(1), w.tensor<T>(2), w.mask(), w.repeats<T>(),                            \
              {1, w.blockStride(), 1, 8, w.repeatStride(), 8});                                                    \
     }}
#define UNARY(name, T, ...)                                                                       \
    {#name " " #T, 2 * sizeof(T), typeOf<T>, true, [](W w) {                                      \
         if (w.layout == Layout::Contiguous)                                                      \
             return name(w.tensor<T>(0), w.tensor<T>(1) __VA_OPT__(, __VA_ARGS__), w.count);      \
         name(w.tensor<T>(0), w.tensor<T>(1) __VA_OPT__(, __VA_ARGS__), w.mask(), w.repeats<T>(), \
              {1, w.blockStride(), 8, w.repeatStride()});                                         \
     }}

template <class To, class From>
Family cast(const char* name, RoundMode mode) {
    return {name, sizeof(To) + sizeof(From), typeOf<From>, true, [mode](W w) {
                if (w.layout == Layout::Contiguous) return Cast(w.tensor<To>(0), w.tensor<From>(1), mode, w.count);
                using Widest = std::conditional_t<(sizeof(To) > sizeof(From)), To, From>;
                const uint8_t srcRepeat = w.repeatStride() * sizeof(From) / sizeof(Widest);
                Cast(w.tensor<To>(0), w.tensor<From>(1), mode, w.mask(), w.repeats<Widest>(),
                     {1, w.blockStride(), 8 * sizeof(To) / sizeof(Widest), srcRepeat});
            }};
}

#define REDUCE(name, type, T)                                                                                 \
    {#name " " #type " " #T, sizeof(T), typeOf<T>, true, [](W w) {                                            \
         name<ReduceType::type>(w.tensor<T>(0), w.tensor<T>(1), w.mask(), w.repeats<T>(), 1, w.blockStride(), \
                                w.repeatStride());                                                            \
     }}

const bool added = addFamilies({
    BINARY(Add, float),
    BINARY(Add, half),
    BINARY(Add, int32_t),
    BINARY(Mul, float),
    BINARY(Div, float),
    BINARY(Max, float),
    BINARY(And, uint16_t),
    BINARY(MulAddDst, float),
    UNARY(Abs, float),
    UNARY(Relu, half),
    UNARY(Exp, float),
    UNARY(Ln, float),
    UNARY(Sqrt, float),
    UNARY(Rsqrt, float),
    UNARY(Reciprocal, float),
    UNARY(Muls, float, 1.5F),
    UNARY(Adds, half, half(1)),
    {"Duplicate float", 4, Type::F32, true,
     [](W w) { Duplicate(w.tensor<float>(0), 1.0F, w.mask(), w.repeats<float>(), w.blockStride(), w.repeatStride()); }},
    cast<float, half>("Cast half to float", RoundMode::CAST_NONE),
    cast<half, float>("Cast float to half", RoundMode::CAST_NONE),
    cast<half, float>("Cast float to half, ODD", RoundMode::CAST_ODD),
    cast<bfloat16_t, float>("Cast float to bfloat16_t", RoundMode::CAST_RINT),
    cast<int32_t, float>("Cast float to int32_t", RoundMode::CAST_ROUND),
    cast<int8_t, half>("Cast half to int8_t", RoundMode::CAST_RINT),
    REDUCE(ReduceRepeat, SUM, float),
    REDUCE(ReduceRepeat, MAX, float),
    REDUCE(ReduceDataBlock, SUM, float),
    REDUCE(ReducePairElem, SUM, half),
    {"ReduceSum float", 4, Type::F32, false,
     [](W w) { ReduceSum(w.tensor<float>(0), w.tensor<float>(1), w.tensor<float>(2), w.count); }},
    {"ReduceMax float", 4, Type::F32, false,
     [](W w) { ReduceMax(w.tensor<float>(0), w.tensor<float>(1), w.tensor<float>(2), w.count, true); }},
    {"DataCopy", 8, Type::F32, false,
     [](W w) {
         DataCopy(w.buffers[0], w.global, w.count * 4);
         PipeBarrier<PIPE_MTE2>();
     }},
    {"DataCopy, 32-byte bursts", 8, Type::F32, false,
     [](W w) {
         DataCopy(w.buffers[0], w.global, DataCopyParams(w.count / 8, 1, 1, 0));
         PipeBarrier<PIPE_MTE2>();
     }},
    {"DataCopyPad, 60-byte bursts", 8, Type::F32, false,
     [](W w) {
         DataCopyPad(w.buffers[0], w.global, DataCopyExtParams(w.count / 16, 60, 0, 0, 0), {true, 0, 4, 0});
         PipeBarrier<PIPE_MTE2>();
     }},
});

}  // namespace
}  // namespace ascsim::bench
