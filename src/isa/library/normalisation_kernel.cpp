#include "isa/library/normalisation_kernel.h"

#include <cstring>

#include "isa/simd/work_space.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/library/normalisation_kernel.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

// Padding in a plane's last block goes through the formula. Any more of it may lie outside the inputs, and becomes 0.
HWY_INLINE size_t computedColumns(const NormShape& shape, Type type) {
    return roundUp(shape.columns, blockBytes / bytesOf(type));
}

HWY_INLINE void clearPadding(uint8_t* plane, size_t computed, size_t pitch, size_t size) {
    if (computed < pitch) std::memset(plane + computed * size, 0, (pitch - computed) * size);
}

template <class Term>
HWY_INLINE float sumOfPlanes(const NormShape& shape, const uint8_t* x, Term term) {
    const bool dense = shape.columns == shape.pitch;
    const size_t count = dense ? shape.rowLength() : shape.columns;
    float sum = 0;
    for (size_t left = dense ? 1 : shape.planes; left != 0; --left, x += shape.pitch * sizeof(float)) {
        sum += sumOfRow(count, [=](size_t i) HWY_ATTR { return term(load<Type::F32>(FloatTag(), x, i)); });
    }
    return sum;
}

struct Moments {
    float mean;
    float variance;
};

// The variance comes from a second pass, because E[x^2] - E[x]^2 cancels where the mean is large.
HWY_INLINE Moments momentsOf(const NormWork& work, size_t row, const uint8_t* x) {
    if (work.form.kind == NormKind::Normalize)
        return {readStatistic(work.mean, row), readStatistic(work.variance, row)};
    const float scale = work.scalars.reciprocal;
    const float mean = work.form.kind == NormKind::Rms
                           ? 0
                           : scale * sumOfPlanes(work.shape, x, [](Floats value) HWY_ATTR { return value; });
    const float variance =
        scale * sumOfPlanes(work.shape, x, [centre = hn::Set(FloatTag(), mean)](Floats value) HWY_ATTR {
            const Floats deviation = hn::Sub(value, centre);
            return hn::Mul(deviation, deviation);
        });
    writeStatistic(work.mean, row, mean);
    writeStatistic(work.variance, row, variance);
    return {mean, variance};
}

// One row of the source as floats, with DeepNorm's residual added.
HWY_INLINE const uint8_t* sourceRow(const NormWork& work, size_t offset, size_t count, uint8_t* space) {
    const Type type = work.form.type;
    const uint8_t* src = work.src + offset;
    if (work.residual == nullptr) return asFloats(type, src, count, space);
    storeRow(Type::F32, space, count,
             [=, residual = work.residual + offset, alpha = hn::Set(FloatTag(), work.scalars.alpha)](size_t i)
                 HWY_ATTR { return hn::Add(hn::Mul(loadAs(type, src, i), alpha), loadAs(type, residual, i)); });
    return space;
}

HWY_NOINLINE void normaliseRows(const NormWork& work) {
    const FloatTag d;
    const NormShape shape = work.shape;
    const Type type = work.form.type;
    const size_t size = bytesOf(type);
    const size_t computed = computedColumns(shape, type);
    const size_t length = shape.rowLength();
    WorkSpace<float> space(type == Type::F32 && work.residual == nullptr ? 0 : length);
    for (size_t row = 0; row < shape.rows; ++row) {
        const uint8_t* x = sourceRow(work, row * length * size, length - shape.pitch + computed, space.bytes());
        const Moments moments = momentsOf(work, row, x);
        const float rstd = 1 / std::sqrt(moments.variance + work.scalars.epsilon);
        writeStatistic(work.rstd, row, rstd);
        for (size_t plane = 0; plane < shape.planes; ++plane, x += shape.pitch * sizeof(float)) {
            uint8_t* dst = work.dst + (row * length + plane * shape.pitch) * size;
            const auto normalised =
                [x, centre = hn::Set(d, moments.mean), scale = hn::Set(d, rstd)](size_t i)
                    HWY_ATTR { return hn::Mul(hn::Sub(load<Type::F32>(FloatTag(), x, i), centre), scale); };
            if (work.form.kind == NormKind::Group) {
                const size_t channel = row % shape.groups * shape.planes + plane;
                const Floats gamma = hn::Set(d, readStatistic(work.gamma, channel));
                const Floats beta = hn::Set(d, readStatistic(work.beta, channel));
                storeRow(type, dst, computed,
                         [=](size_t i) HWY_ATTR { return hn::Add(hn::Mul(normalised(i), gamma), beta); });
            } else {
                storeRow(type, dst, computed,
                         [=, weights = work.form.weightType, gamma = work.gamma.data, beta = work.beta.data](size_t i)
                             HWY_ATTR {
                                 Floats y = normalised(i);
                                 if (gamma != nullptr) y = hn::Mul(y, loadAs(weights, gamma, i));
                                 return beta != nullptr ? hn::Add(y, loadAs(weights, beta, i)) : y;
                             });
            }
            clearPadding(dst, computed, shape.pitch, size);
        }
    }
}

// BatchNorm has statistics for each column, and weights for each row.
HWY_NOINLINE void normaliseColumns(const NormWork& work) {
    const FloatTag d;
    const Type type = work.form.type;
    const size_t rows = work.shape.rows;
    const size_t columns = work.shape.pitch;
    const size_t padded = roundUp(columns, hn::Lanes(d));
    WorkSpace<float> space(2 * padded);
    float* means = space.data();
    float* scales = means + padded;
    const Floats reciprocal = hn::Set(d, work.scalars.reciprocal);
    for (size_t i = 0; i < columns; i += hn::Lanes(d)) {
        const auto x = [=, src = work.src](size_t row) HWY_ATTR { return loadAs(type, src, row * columns + i); };
        const Floats mean = hn::Mul(sumOfRows(rows, x), reciprocal);
        const auto square = [=](size_t row) HWY_ATTR { return hn::Mul(hn::Sub(x(row), mean), hn::Sub(x(row), mean)); };
        const Floats variance = hn::Mul(sumOfRows(rows, square), reciprocal);
        storeAs(type, mean, work.mean.data, i, columns);
        storeAs(type, variance, work.variance.data, i, columns);
        hn::StoreU(mean, d, means + i);
        hn::StoreU(hn::Div(hn::Set(d, 1), hn::Sqrt(hn::Add(variance, hn::Set(d, work.scalars.epsilon)))), d,
                   scales + i);
    }
    for (size_t row = 0; row < rows; ++row) {
        const size_t offset = row * columns * bytesOf(type);
        const Floats gamma = hn::Set(d, readStatistic(work.gamma, row));
        const Floats beta = hn::Set(d, readStatistic(work.beta, row));
        storeRow(type, work.dst + offset, columns, [=, src = work.src + offset](size_t i) HWY_ATTR {
            const Floats deviation = hn::Sub(loadAs(type, src, i), hn::LoadU(d, means + i));
            return hn::Add(hn::Mul(hn::Mul(deviation, hn::LoadU(d, scales + i)), gamma), beta);
        });
    }
}

void normalise(const NormWork& work) {
    if (work.form.kind == NormKind::Batch) normaliseColumns(work);
    else normaliseRows(work);
}

HWY_NOINLINE void inputGradient(const NormGradientWork& work) {
    const FloatTag d;
    const Type type = work.type;
    const size_t size = bytesOf(type);
    const size_t columns = work.shape.columns;
    const size_t computed = computedColumns(work.shape, type);
    const float reciprocal = 1 / static_cast<float>(columns);
    for (size_t row = 0; row < work.shape.rows; ++row) {
        const size_t offset = row * work.shape.pitch * size;
        const float rstd = 1 / std::sqrt(readStatistic(work.variance, row) + work.epsilon);
        const auto deviation = [=, x = work.x + offset, mean = hn::Set(d, readStatistic(work.mean, row))](size_t i)
                                   HWY_ATTR { return hn::Sub(loadAs(type, x, i), mean); };
        const auto weighted = [=, dy = work.dy + offset, gamma = work.gamma](size_t i)
                                  HWY_ATTR { return hn::Mul(loadAs(type, dy, i), loadAs(type, gamma, i)); };
        const float dVariance = -0.5F * rstd * rstd * rstd * sumOfRow(columns, [=](size_t i) HWY_ATTR {
            return hn::Mul(weighted(i), deviation(i));
        });
        const float dMean =
            -rstd * sumOfRow(columns, weighted) - 2 * dVariance * reciprocal * sumOfRow(columns, deviation);

        const Floats scale = hn::Set(d, rstd);
        const Floats slope = hn::Set(d, 2 * dVariance * reciprocal);
        const Floats shift = hn::Set(d, dMean * reciprocal);
        uint8_t* normalised = work.normalised + offset;
        uint8_t* dx = work.dx + offset;
        // Either output may be either input, so both are loaded before one is stored.
        storeRow(type, dx, computed, [=](size_t i) HWY_ATTR {
            const Floats centred = deviation(i);
            const Floats direct = hn::Mul(weighted(i), scale);
            storeAs(type, hn::Mul(centred, scale), normalised, i, computed);
            return hn::Add(hn::Add(hn::Mul(centred, slope), shift), direct);
        });
        for (uint8_t* output : {normalised, dx}) clearPadding(output, computed, work.shape.pitch, size);
    }
}

HWY_NOINLINE void weightGradient(const NormGradientWork& work) {
    const Type type = work.type;
    const size_t pitch = work.shape.pitch;
    const size_t computed = computedColumns(work.shape, type);
    for (size_t i = 0; i < computed; i += hn::Lanes(FloatTag())) {
        const auto dy = [=, data = work.dy](size_t row) HWY_ATTR { return loadAs(type, data, row * pitch + i); };
        const Floats dBeta = sumOfRows(work.shape.rows, dy);
        const Floats dGamma = sumOfRows(work.shape.rows, [=, data = work.normalised](size_t row) HWY_ATTR {
            return hn::Mul(dy(row), loadAs(type, data, row * pitch + i));
        });
        storeAs(type, dGamma, work.dGamma, i, computed);
        storeAs(type, dBeta, work.dBeta, i, computed);
    }
    for (uint8_t* output : {work.dGamma, work.dBeta}) clearPadding(output, computed, pitch, bytesOf(type));
}

void normGradient(const NormGradientWork& work) {
    if (work.dx != nullptr) inputGradient(work);
    else weightGradient(work);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(normalise);
HWY_EXPORT(normGradient);

void computeNorm(const NormWork& work) { HWY_DYNAMIC_DISPATCH(normalise)(work); }
void computeNormGradient(const NormGradientWork& work) { HWY_DYNAMIC_DISPATCH(normGradient)(work); }

}  // namespace ascsim
#endif
