#include "isa/library/softmax_kernel.h"

#include "isa/simd/work_space.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/library/softmax_kernel.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/math-inl.h"
#include "isa/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

HWY_INLINE float readStatistic(const RowStatistic& statistic, size_t row) {
    const FloatTag d;
    const size_t index = row * statistic.copies;
    return hn::GetLane(statistic.type == Type::F16 ? load<Type::F16>(d, statistic.data, index)
                                                   : load<Type::F32>(d, statistic.data, index));
}

HWY_INLINE void writeStatistic(const RowStatistic& statistic, size_t row, float value) {
    if (statistic.data == nullptr) return;
    const FloatTag d;
    const size_t end = (row + 1) * statistic.copies;
    for (size_t i = row * statistic.copies; i < end; i += hn::Lanes(d)) {
        if (statistic.type == Type::F16) store<Type::F16>(d, hn::Set(d, value), statistic.data, i, end);
        else store<Type::F32>(d, hn::Set(d, value), statistic.data, i, end);
    }
}

template <Type type>
HWY_INLINE void softmaxRows(const SoftmaxWork& work) {
    const FloatTag d;
    const size_t pitch = work.pitch;
    WorkSpace<float> space(type == Type::F32 ? 0 : pitch);
    for (size_t row = 0; row < work.rows; ++row) {
        const uint8_t* src = work.src + row * pitch * bytesOf(type);
        uint8_t* dst = work.dst + row * pitch * bytesOf(type);
        uint8_t* powers = type == Type::F32 ? dst : space.bytes();

        const float ownMax = maxOfRow(work.columns, [=](size_t i) HWY_ATTR { return load<type>(d, src, i); });
        float max = ownMax;
        float rescale = 0;
        float carried = 0;
        if (work.inMax.data != nullptr) {
            const float oldMax = readStatistic(work.inMax, row);
            max = hn::GetLane(maximum(hn::Set(d, max), hn::Set(d, oldMax)));
            rescale = hn::GetLane(exponential(hn::Set(d, oldMax - max)));
            carried = rescale * readStatistic(work.inSum, row);
        }

        const auto power = [=, shift = hn::Set(d, max)](size_t i) HWY_ATTR {
            const Floats value = exponential(hn::Sub(load<type>(d, src, i), shift));
            store<Type::F32>(d, value, powers, i, pitch);
            return value;
        };
        const float sum = carried + sumOfRow(work.columns, power);
        // Padding goes through the same formula, so padding with -inf gives 0 as it does on the device.
        for (size_t i = roundUp(work.columns, hn::Lanes(d)); i < pitch; i += hn::Lanes(d)) power(i);

        if (work.normalise || type != Type::F32) {
            const Floats factor = hn::Set(d, work.normalise ? 1 / sum : 1);
            forEachVector<type>(d, {.dst = dst, .src0 = powers, .count = pitch}, [=](const Row& at, size_t i) HWY_ATTR {
                return pack<type>(d, hn::Mul(load<Type::F32>(d, at.src0, i), factor));
            });
        }
        writeStatistic(work.max, row, max);
        writeStatistic(work.sum, row, sum);
        writeStatistic(work.rowMax, row, ownMax);
        writeStatistic(work.expMax, row, work.normalise ? carried / sum : rescale);
    }
}

void softmax(const SoftmaxWork& work) {
    if (work.type == Type::F16) softmaxRows<Type::F16>(work);
    else softmaxRows<Type::F32>(work);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(softmax);
void computeSoftmax(const SoftmaxWork& work) { HWY_DYNAMIC_DISPATCH(softmax)(work); }

}  // namespace ascsim
#endif
