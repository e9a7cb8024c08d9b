// The high-level ReduceSum.
#include "ascsim/abi/axis_reduce.h"

#include "isa/library/library_call.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/library/axis_reduce.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

// Halving keeps the rounding error logarithmic in the rows, as the device's tree does.
Floats sumDown(const uint8_t* src, size_t pitch, size_t rows) {
    const FloatTag d;
    if (rows > 16)
        return hn::Add(sumDown(src, pitch, rows / 2), sumDown(src + rows / 2 * pitch, pitch, rows - rows / 2));
    Floats even = load<Type::F32>(d, src, 0);
    Floats odd = hn::Zero(d);
    for (size_t row = 1; row < rows; row += 2) {
        odd = hn::Add(odd, load<Type::F32>(d, src + row * pitch, 0));
        if (row + 1 < rows) even = hn::Add(even, load<Type::F32>(d, src + (row + 1) * pitch, 0));
    }
    return hn::Add(even, odd);
}

void sumAxis(uint8_t* dst, const uint8_t* src, size_t pitch, const AxisReduction& shape) {
    const FloatTag d;
    if (!shape.alongRows) {
        for (size_t i = 0; i < shape.columns; i += hn::Lanes(d)) {
            store<Type::F32>(d, sumDown(src + i * sizeof(float), pitch, shape.rows), dst, i, shape.columns);
        }
        return;
    }
    for (size_t row = 0; row < shape.rows; ++row, src += pitch) {
        reinterpret_cast<float*>(dst)[row] =
            sumOfRow(shape.columns, [=](size_t i) HWY_ATTR { return load<Type::F32>(d, src, i); });
    }
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(sumAxis);

void runAxisSum(const AxisReduceCall& reduce) {
    LibraryCall call(reduce.call);
    const AxisReduction shape = reduce.shape;
    call.require(reduce.paddedRows, "srcInnerPad must be true on Atlas A2: pad each row to 32 bytes");
    call.require(shape.rows != 0 && shape.columns != 0, "the shape is {} x {}, and neither may be 0", shape.rows,
                 shape.columns);
    const uint64_t rowBytes = uint64_t{shape.columns} * sizeof(float);
    const uint64_t pitch = roundUp(rowBytes, blockBytes);
    call.require(pitch <= capacityOf(Memory::UB), "a row of {} elements does not fit in UB", shape.columns);
    const uint8_t* src = call.read(*reduce.src, "src", Footprint::strided(rowBytes, shape.rows, pitch));
    uint8_t* dst = call.write(*reduce.dst, "dst", shape.alongRows ? shape.rows * sizeof(float) : rowBytes);
    call.forbidOverlap();
    call.temp(reduce.temp, reduceSumTempBytes(shape));
    if (shape.reuseSource) call.destroy(*reduce.src, (shape.rows - 1) * pitch + rowBytes);
    call.groups = shape.alongRows ? shape.rows : 0;
    call.recipe(1, uint64_t{shape.rows} * shape.columns);
    call.run([=] { HWY_DYNAMIC_DISPATCH(sumAxis)(dst, src, pitch, shape); });
}

}  // namespace ascsim
#endif
