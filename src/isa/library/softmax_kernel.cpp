#include "isa/library/softmax_kernel.h"

#include <numbers>
#include <numeric>

#include "isa/simd/work_space.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/library/softmax_kernel.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/math-inl.h"
#include "isa/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

// What SoftmaxFlashV3 adds to this tile's maximum and to the incoming one, to make them comparable.
struct MaxShifts {
    float current = 0;
    float previous = 0;
};

// Shifts each eighth of a row by its local mean. As the manual defines them, local sum j is not that of eighth j: it
// takes repeat j of the first eight repeats, and block j of every later one.
HWY_NOINLINE MaxShifts shiftByLocalMeans(const SoftmaxWork& work, size_t row, float* x) {
    const FloatTag d;
    constexpr size_t parts = 8;
    constexpr size_t repeat = 64;
    const size_t length = work.shape.columns / parts;
    const size_t laterRepeats = work.shape.columns / repeat - parts;
    float later[repeat] = {};
    for (size_t i = 0; laterRepeats != 0 && i < repeat; i += hn::Lanes(d)) {
        const auto lanesOf = [=](size_t index) HWY_ATTR { return hn::LoadU(d, x + (parts + index) * repeat + i); };
        hn::StoreU(sumOfRows(laterRepeats, lanesOf), d, later + i);
    }
    float local[parts];
    for (size_t part = 0; part < parts; ++part) {
        const float first = sumOfRow(repeat, [=](size_t i) HWY_ATTR { return hn::LoadU(d, x + part * repeat + i); });
        local[part] = std::accumulate(later + 8 * part, later + 8 * part + 8, first) / static_cast<float>(length);
    }
    const float own = std::accumulate(local, local + parts, 0.0F) / parts;
    for (size_t part = 0; part < parts; ++part, x += length) {
        storeRow(Type::F32, reinterpret_cast<uint8_t*>(x), length,
                 [=, shift = hn::Set(d, (own - local[part]) * work.meanGain)](size_t i)
                     HWY_ATTR { return hn::Sub(hn::LoadU(d, x + i), shift); });
    }

    const bool update = work.inMean.data != nullptr;
    const float old = update ? readStatistic(work.inMean, row) : own;
    const float mean = update ? (own + old * (work.tilesSeen - 1)) / work.tilesSeen : own;
    writeStatistic(work.mean, row, mean);
    return {(own - mean) * work.meanGain, (old - mean) * work.meanGain};
}

// Stores exp(x - shift) as floats and returns their sum.
HWY_INLINE float exponentiate(uint8_t* powers, const uint8_t* x, float shift, const SoftmaxRows& shape) {
    const FloatTag d;
    const auto power = [=, pitch = size_t{shape.pitch}, shifts = hn::Set(d, shift)](size_t i) HWY_ATTR {
        const Floats value = exponential(hn::Sub(load<Type::F32>(d, x, i), shifts));
        store<Type::F32>(d, value, powers, i, pitch);
        return value;
    };
    const float sum = sumOfRow(shape.columns, power);
    // Padding goes through the same formula, so padding with -inf gives 0 as it does on the device.
    for (size_t i = roundUp(shape.columns, hn::Lanes(d)); i < shape.pitch; i += hn::Lanes(d)) power(i);
    return sum;
}

void softmax(const SoftmaxWork& work) {
    const FloatTag d;
    const SoftmaxRows shape = work.shape;
    const Type type = shape.type;
    const bool given = work.kind == SoftmaxKind::Simple;
    const bool divides = work.kind != SoftmaxKind::FlashV2 && work.kind != SoftmaxKind::FlashV3;
    WorkSpace<float> space(type == Type::F32 ? 0 : shape.pitch);
    for (size_t row = 0; row < shape.rows; ++row) {
        const size_t offset = row * shape.pitch * bytesOf(type);
        const uint8_t* x = asFloats(type, work.src + offset, shape.pitch, space.bytes());
        uint8_t* dst = work.dst + offset;
        uint8_t* powers = type == Type::F32 ? dst : space.bytes();
        const MaxShifts shifts =
            work.kind == SoftmaxKind::FlashV3 ? shiftByLocalMeans(work, row, space.data()) : MaxShifts{};

        const float ownMax = given
                                 ? readStatistic(work.inMax, row)
                                 : maxOfRow(shape.columns, [=](size_t i) HWY_ATTR { return load<Type::F32>(d, x, i); });
        float max = ownMax + shifts.current;
        float rescale = 0;
        float carried = 0;
        if (work.inMax.data != nullptr && !given) {
            const float oldMax = readStatistic(work.inMax, row) + shifts.previous;
            max = hn::GetLane(maximum(hn::Set(d, max), hn::Set(d, oldMax)));
            rescale = hn::GetLane(exponential(hn::Set(d, oldMax - max)));
            carried = rescale * readStatistic(work.inSum, row);
        }
        const float ownSum = exponentiate(powers, x, max - shifts.current, shape);
        const float sum = given ? readStatistic(work.inSum, row) : carried + ownSum;

        const auto share = [=, factor = hn::Set(d, divides ? 1 / sum : 1)](size_t i)
                               HWY_ATTR { return hn::Mul(load<Type::F32>(d, powers, i), factor); };
        if (work.kind == SoftmaxKind::Log) {
            storeRow(type, dst, shape.pitch, [=](size_t i) HWY_ATTR {
                return hn::Mul(logarithm(share(i)), hn::Set(d, std::numbers::log10e_v<float>));
            });
        } else if (divides || type != Type::F32) {
            storeRow(type, dst, shape.pitch, share);
        }
        writeStatistic(work.max, row, max);
        writeStatistic(work.sum, row, sum);
        writeStatistic(work.rowMax, row, ownMax);
        writeStatistic(work.expMax, row, divides ? carried / sum : rescale);
    }
}

void softmaxGrad(const SoftmaxGradWork& work) {
    const SoftmaxRows shape = work.shape;
    const Type type = shape.type;
    for (size_t row = 0; row < shape.rows; ++row) {
        const size_t offset = row * shape.pitch * bytesOf(type);
        const uint8_t* grad = work.grad + offset;
        const uint8_t* src = work.src + offset;
        const float dot = sumOfRow(
            shape.columns, [=](size_t i) HWY_ATTR { return hn::Mul(loadAs(type, grad, i), loadAs(type, src, i)); });
        writeStatistic(work.dot, row, dot);
        if (work.dst == nullptr) continue;
        storeRow(type, work.dst + offset, shape.pitch, [=, dots = hn::Set(FloatTag(), dot)](size_t i) HWY_ATTR {
            return hn::Mul(hn::Sub(loadAs(type, grad, i), dots), loadAs(type, src, i));
        });
    }
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(softmax);
HWY_EXPORT(softmaxGrad);

void computeSoftmax(const SoftmaxWork& work) { HWY_DYNAMIC_DISPATCH(softmax)(work); }
void computeSoftmaxGrad(const SoftmaxGradWork& work) { HWY_DYNAMIC_DISPATCH(softmaxGrad)(work); }

}  // namespace ascsim
#endif
