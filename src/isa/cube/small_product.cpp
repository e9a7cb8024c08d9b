#include "isa/cube/small_product.h"

#include "ascsim/abi/cube.h"
#include "isa/simd/work_space.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/cube/small_product.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

// The sums of `rows` rows by `vectors` vectors stay in registers.
template <int64_t rows, size_t vectors>
HWY_INLINE void multiplyTile(const GemmShape& shape, int64_t row, const float* a, const float* b, float* c) {
    a += row * shape.aPitch;
    c += row * shape.cPitch;
    const FloatTag d;
    const size_t lanes = hn::Lanes(d);
    Floats sums[rows * vectors];
    const auto place = [&](size_t i) HWY_ATTR { return c + i / vectors * shape.cPitch + i % vectors * lanes; };
    HWY_UNROLL(16)
    for (size_t i = 0; i < rows * vectors; ++i) sums[i] = shape.accumulate ? hn::LoadU(d, place(i)) : hn::Zero(d);
    for (int64_t depth = 0; depth < shape.k; ++depth) {
        HWY_UNROLL(16)
        for (size_t i = 0; i < rows * vectors; ++i) {
            sums[i] = hn::MulAdd(hn::Set(d, a[i / vectors * shape.aPitch + depth]),
                                 hn::LoadU(d, b + depth * shape.bPitch + i % vectors * lanes), sums[i]);
        }
    }
    HWY_UNROLL(16)
    for (size_t i = 0; i < rows * vectors; ++i) hn::StoreU(sums[i], d, place(i));
}

template <size_t vectors>
HWY_NOINLINE void multiplyStrip(const GemmShape shape, const float* a, const float* b, float* c) {
    int64_t row = 0;
    for (; row + 6 <= shape.m; row += 6) multiplyTile<6, vectors>(shape, row, a, b, c);
    for (; row + 4 <= shape.m; row += 4) multiplyTile<4, vectors>(shape, row, a, b, c);
    for (; row < shape.m; ++row) multiplyTile<1, vectors>(shape, row, a, b, c);
}

void multiplyStrips(const GemmShape& shape, const float* a, const float* b, float* c) {
    const auto lanes = static_cast<int64_t>(hn::Lanes(FloatTag()));
    int64_t column = 0;
    for (; column + 2 * lanes <= shape.n; column += 2 * lanes) multiplyStrip<2>(shape, a, b + column, c + column);
    if (column < shape.n) multiplyStrip<1>(shape, a, b + column, c + column);
}

// Turns 16 rows of `b` into a strip of 16 columns.
void transposeStrip(const GemmShape& shape, const float* b, float* strip) {
    for (int64_t depth = 0; depth < shape.k; depth += fractalSide) {
        transposeMatrix<float, fractalSide, fractalSide>(reinterpret_cast<uint8_t*>(strip + depth * fractalSide),
                                                         fractalSide * sizeof(float),
                                                         [&](size_t row) { return b + row * shape.bPitch + depth; });
    }
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(multiplyStrips);
HWY_EXPORT(transposeStrip);

void multiplySmall(const GemmShape& shape, const float* a, const float* b, bool transposed, float* c) {
    if (!transposed) return HWY_DYNAMIC_DISPATCH(multiplyStrips)(shape, a, b, c);
    WorkSpace<float> strip(roundUp(shape.k, fractalSide) * fractalSide);
    GemmShape part = shape;
    part.n = part.bPitch = fractalSide;
    for (int64_t column = 0; column < shape.n; column += fractalSide) {
        HWY_DYNAMIC_DISPATCH(transposeStrip)(shape, b + column * shape.bPitch, strip.data());
        HWY_DYNAMIC_DISPATCH(multiplyStrips)(part, a, strip.data(), c + column);
    }
}

}  // namespace ascsim
#endif
