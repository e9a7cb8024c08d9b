#include "isa/library/axis_reduce_kernel.h"

#include <bit>
#include <numeric>

#include "isa/simd/work_space.h"
#include "isa/vector/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/library/axis_reduce_kernel.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

struct Times {
    HWY_INLINE Floats operator()(Floats a, Floats b) const { return hn::Mul(a, b); }
};
struct Least {
    HWY_INLINE Floats operator()(Floats a, Floats b) const { return minimum(a, b); }
};

// Combines lanes that are ever further apart, which leaves the result in all of them.
template <class Combine>
HWY_INLINE float foldLanes(Floats value, Combine combine) {
    const FloatTag d;
    const hn::RebindToSigned<FloatTag> di;
    for (int distance = 1; distance < static_cast<int>(hn::Lanes(d)); distance *= 2) {
        const auto partners = hn::IndicesFromVec(d, hn::Xor(hn::Iota(di, 0), hn::Set(di, distance)));
        value = combine(value, hn::TableLookupLanes(value, partners));
    }
    return hn::GetLane(value);
}

// A maximum is the negated minimum of the negations.
template <Type type, class Combine>
HWY_NOINLINE void foldAxis(uint8_t* dst, const uint8_t* src, const AxisReduction& shape, float identity) {
    const FloatTag d;
    const size_t pitch = shape.pitchBytes();
    const size_t rows = shape.rows;
    const auto oriented = [signs = hn::Set(d, shape.op == AxisOp::Max ? -0.0F : 0.0F)](Floats value)
                              HWY_ATTR { return std::is_same_v<Combine, Least> ? hn::Xor(value, signs) : value; };
    const auto element = [=](size_t row, size_t i) HWY_ATTR { return oriented(load<type>(d, src + row * pitch, i)); };
    const auto result = [=, isMean = shape.op == AxisOp::Mean,
                         terms = hn::Set(d, static_cast<float>(shape.alongRows ? shape.columns : rows))](Floats folded)
                            HWY_ATTR { return isMean ? hn::Div(folded, terms) : oriented(folded); };
    if (!shape.alongRows) {
        return storeRow(type, dst, shape.columns, [=](size_t i) HWY_ATTR {
            // By reference, since GCC would copy a closure that holds a vector through the stack each time.
            return result(foldRows(rows, [&element, i](size_t row) HWY_ATTR { return element(row, i); }, Combine()));
        });
    }
    WorkSpace<float> folded(rows);
    for (size_t row = 0; row < rows; ++row) {
        const auto term = [=](size_t i) HWY_ATTR { return element(row, i); };
        folded[row] = foldLanes(foldRow(shape.columns, hn::Set(d, identity), term, Combine()), Combine());
    }
    storeRow(type, dst, rows,
             [=, values = folded.data()](size_t i) HWY_ATTR { return result(hn::LoadU(d, values + i)); });
}

// Bytes of 0 and 1. ReduceAll is the negation of ReduceAny over the negations.
HWY_NOINLINE void foldFlags(uint8_t* dst, const uint8_t* src, const AxisReduction& shape) {
    const TagOf<Type::U8> d;
    const size_t pitch = shape.pitchBytes();
    const size_t rows = shape.rows;
    const size_t columns = shape.columns;
    const uint8_t negate = shape.op == AxisOp::Min ? 1 : 0;
    const auto flip = hn::Set(d, negate);
    for (size_t row = 0; shape.alongRows && row < rows; ++row) {
        auto any = hn::Zero(d);
        for (size_t i = 0; i < columns; i += hn::Lanes(d))
            any = hn::Or(any, hn::Xor(loadOr<Type::U8>(d, src + row * pitch, i, columns, flip), flip));
        dst[row] = (hn::AllTrue(d, hn::Eq(any, hn::Zero(d))) ? 0 : 1) ^ negate;
    }
    for (size_t i = 0; !shape.alongRows && i < columns; i += hn::Lanes(d)) {
        auto any = hn::Zero(d);
        for (size_t row = 0; row < rows; ++row)
            any = hn::Or(any, hn::Xor(load<Type::U8>(d, src + row * pitch, i), flip));
        store<Type::U8>(d, hn::Xor(any, flip), dst, i, columns);
    }
}

void reduceAxis(uint8_t* dst, const uint8_t* src, const AxisReduction& shape) {
    if (shape.type == Type::U8) return foldFlags(dst, src, shape);
    if (shape.op == AxisOp::Sum || shape.op == AxisOp::Mean) foldAxis<Type::F32, Plus>(dst, src, shape, 0);
    else if (shape.op == AxisOp::Product) foldAxis<Type::F32, Times>(dst, src, shape, 1);
    else if (shape.type == Type::F32) foldAxis<Type::F32, Least>(dst, src, shape, INFINITY);
    else foldAxis<Type::F16, Least>(dst, src, shape, INFINITY);
}

// The manual fixes the order: neighbours are added in pairs, and rounded to the accumulator's type at each level.
void sumRows(uint8_t* dst, const uint8_t* src, const RowSums& shape) {
    const FloatTag d;
    const Type type = shape.type;
    const Type accumulator = shape.accumulator;
    const size_t columns = shape.columns;
    const size_t leaves = std::bit_ceil(columns);
    const size_t treeBytes = leaves * bytesOf(accumulator);
    WorkSpace<uint8_t> trees(shape.rows * treeBytes);
    // The tree reads whole repeats. Other rows are first copied, and padded with zeros to a power of two.
    const bool direct =
        columns == leaves && shape.pitch == leaves && accumulator == type && shape.rows * treeBytes % repeatBytes == 0;
    const uint8_t* dense = direct ? src : trees.data();
    for (size_t row = 0; !direct && row < shape.rows; ++row, src += size_t{shape.pitch} * bytesOf(type)) {
        storeRow(accumulator, trees.data() + row * treeBytes, leaves, [=](size_t i) HWY_ATTR {
            if (i + hn::Lanes(d) <= columns) return loadAs(type, src, i);
            return i < columns ? hn::IfThenElseZero(hn::FirstN(d, columns - i), loadAs(type, src, i)) : hn::Zero(d);
        });
    }
    reduceTree(ReduceOp::Sum, accumulator, trees.data(), dense, shape.rows * leaves, std::countr_zero(leaves));
    const Floats divisor = hn::Set(d, shape.mean ? static_cast<float>(columns) : 1);
    storeRow(type, dst, shape.rows,
             [=, sums = trees.data()](size_t i) HWY_ATTR { return hn::Div(loadAs(accumulator, sums, i), divisor); });
}

HWY_INLINE Floats scanLanes(Floats value) {
    const FloatTag d;
    const hn::RebindToSigned<FloatTag> di;
    for (int distance = 1; distance < static_cast<int>(hn::Lanes(d)); distance *= 2) {
        const auto earlier = hn::IndicesFromVec(d, hn::Max(hn::Iota(di, -distance), hn::Zero(di)));
        value = hn::Add(value, hn::IfThenZeroElse(hn::FirstN(d, distance), hn::TableLookupLanes(value, earlier)));
    }
    return value;
}

// The totals are kept in float.
void runningSums(uint8_t* dst, const uint8_t* src, const RunningSums& shape) {
    const FloatTag d;
    const Type type = shape.type;
    const size_t pitch = size_t{shape.columns} * bytesOf(type);
    const auto lastLane =
        hn::IndicesFromVec(d, hn::Set(hn::RebindToSigned<FloatTag>(), static_cast<int>(hn::Lanes(d)) - 1));
    WorkSpace<float> space(shape.alongRows ? 0 : shape.columns);
    for (size_t row = 0; row < shape.rows; ++row, src += pitch, dst += pitch) {
        if (shape.alongRows) {
            Floats carried = hn::Zero(d);
            storeRow(type, dst, shape.columns, [&carried, type, src, lastLane](size_t i) HWY_ATTR {
                const Floats own = scanLanes(loadAs(type, src, i));
                const Floats sums = hn::Add(own, carried);
                carried = hn::Add(hn::TableLookupLanes(own, lastLane), carried);
                return sums;
            });
        } else {
            storeRow(type, dst, shape.columns, [=, totals = space.data()](size_t i) HWY_ATTR {
                const Floats sums =
                    row == 0 ? loadAs(type, src, i) : hn::Add(hn::LoadU(d, totals + i), loadAs(type, src, i));
                hn::StoreU(sums, d, totals + i);
                return sums;
            });
        }
    }
}

// No lane overflows: UB holds too few elements.
int64_t xorSum(const uint8_t* src0, const uint8_t* src1, size_t count) {
    const hn::ScalableTag<int32_t> d;
    const hn::Rebind<int16_t, decltype(d)> narrow;
    auto sums = hn::Zero(d);
    const auto term = [=](size_t i) HWY_ATTR {
        return hn::PromoteTo(d, hn::Xor(load<Type::I16>(narrow, src0, i), load<Type::I16>(narrow, src1, i)));
    };
    size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) sums = hn::Add(sums, term(i));
    if (i < count) sums = hn::Add(sums, hn::IfThenElseZero(hn::FirstN(d, count - i), term(i)));
    int32_t lanes[hn::MaxLanes(d)];
    hn::StoreU(sums, d, lanes);
    return std::accumulate(lanes, lanes + hn::Lanes(d), int64_t{0});
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(reduceAxis);
HWY_EXPORT(sumRows);
HWY_EXPORT(runningSums);
HWY_EXPORT(xorSum);

void computeAxisReduce(uint8_t* dst, const uint8_t* src, const AxisReduction& shape) {
    HWY_DYNAMIC_DISPATCH(reduceAxis)(dst, src, shape);
}

void computeRowSums(uint8_t* dst, const uint8_t* src, const RowSums& shape) {
    HWY_DYNAMIC_DISPATCH(sumRows)(dst, src, shape);
}

void computeRunningSums(uint8_t* dst, const uint8_t* src, const RunningSums& shape) {
    HWY_DYNAMIC_DISPATCH(runningSums)(dst, src, shape);
}

int64_t computeXorSum(const uint8_t* src0, const uint8_t* src1, size_t count) {
    return HWY_DYNAMIC_DISPATCH(xorSum)(src0, src1, count);
}

}  // namespace ascsim
#endif
