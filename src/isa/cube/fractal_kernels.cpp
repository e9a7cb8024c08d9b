#include "isa/cube/fractal_kernels.h"

#include <cstring>

#include "isa/simd/work_space.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/cube/fractal_kernels.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ascsim::HWY_NAMESPACE {

using RowTag = hn::CappedTag<float, fractalSide>;
using WholeTag = hn::RebindToSigned<RowTag>;

template <class T, size_t rows, size_t columns, size_t srcPitch = blockBytes>
HWY_NOINLINE void transpose(uint8_t* dst, size_t dstPitch, const uint8_t* src) {
    transposeMatrix<T, rows, columns>(dst, dstPitch, [src](size_t row) { return src + row * srcPitch; });
}

// 16 columns of 64 rows. Each pair of rows first becomes one row of bytes.
void transposeNibbles(uint8_t* dst, const uint8_t* src) {
    const hn::Full128<uint8_t> d;
    const auto low = hn::Set(d, 0x0F);
    uint8_t pairs[blockBytes][fractalSide];
    for (size_t pair = 0; pair < blockBytes; ++pair) {
        const auto even = hn::LoadU(d, src + 2 * pair * blockBytes);
        const auto odd = hn::LoadU(d, src + (2 * pair + 1) * blockBytes);
        hn::StoreU(hn::InterleaveLower(d, hn::Or(hn::And(even, low), hn::ShiftLeft<4>(odd)),
                                       hn::Or(hn::ShiftRight<4>(even), hn::AndNot(low, odd))),
                   d, pairs[pair]);
    }
    transpose<uint8_t, 32, 16, sizeof pairs[0]>(dst, blockBytes, pairs[0]);
}

void transposeGrid(uint8_t* dst, const FractalGrid& grid, const uint8_t* src, uint64_t srcPitch, Type type) {
    const uint32_t bits = bitsOf(type);
    const uint32_t perBlock = elementsPerBlock(type);
    for (uint32_t line = 0; line < grid.lines; ++line) {
        const uint32_t columnByte = line * fractalSide * bits / 8;
        const uint8_t* in = src + columnByte / blockBytes * srcPitch + columnByte % blockBytes;
        for (uint32_t depth = 0; depth < grid.depths; ++depth, in += perBlock * blockBytes) {
            uint8_t* out = dst + grid.offset(line, depth);
            if (bits == 16) {
                transpose<uint16_t, 16, 16>(out, blockBytes, in);
            } else if (bits == 8) {
                transpose<uint8_t, 32, 16>(out, blockBytes, in);
            } else if (bits == 4) {
                transposeNibbles(out, in);
            } else {
                transpose<uint32_t, 8, 8>(out, blockBytes, in);
                transpose<uint32_t, 8, 8>(out + fractalBytes / 2, blockBytes, in + srcPitch);
            }
        }
    }
}

template <Type type>
HWY_NOINLINE void widenFractal(float* dst, size_t pitch, const uint8_t* src) {
    const hn::CappedTag<float, elementsPerBlock(type)> d;
    HWY_UNROLL(4)
    for (size_t row = 0; row < fractalSide; ++row) {
        for (size_t i = 0; i < elementsPerBlock(type); i += hn::Lanes(d))
            hn::StoreU(load<type>(d, src + row * blockBytes, i), d, dst + row * pitch + i);
    }
}

// HF32 keeps 11 of the 23 mantissa bits.
void roundToHf32(float* values, size_t count, Hf32 mode) {
    const RowTag d;
    const hn::RebindToUnsigned<RowTag> du;
    for (size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto value = hn::LoadU(d, values + i);
        const auto bits = hn::BitCast(du, value);
        const auto tie = mode == Hf32::TiesAway ? hn::Set(du, 1) : hn::And(hn::ShiftRight<12>(bits), hn::Set(du, 1));
        const auto rounded = hn::AndNot(hn::Set(du, 0xFFF), hn::Add(hn::Add(bits, tie), hn::Set(du, 0x7FF)));
        hn::StoreU(hn::IfThenElse(hn::IsNaN(value), value, hn::BitCast(d, rounded)), d, values + i);
    }
}

void widenGrid(float* dst, const uint8_t* src, const FractalGrid& grid, Type type, bool transposed, Hf32 hf32) {
    const size_t perBlock = elementsPerBlock(type);
    const size_t pitch = transposed ? grid.lines * fractalSide : grid.depths * perBlock;
    const auto widen = type == Type::F16    ? widenFractal<Type::F16>
                       : type == Type::BF16 ? widenFractal<Type::BF16>
                                            : widenFractal<Type::F32>;
    // A strip at a time, so that a fractal's stores have retired before it is loaded in wider pieces.
    WorkSpace<uint8_t> strip(transposed ? grid.lines * fractalBytes : 0);
    for (uint32_t depth = 0; depth < grid.depths; ++depth) {
        float* out = dst + depth * perBlock * (transposed ? pitch : 1);
        for (uint32_t line = 0; line < grid.lines; ++line) {
            const uint8_t* in = src + grid.offset(line, depth);
            if (!transposed) {
                widen(out + line * fractalSide * pitch, pitch, in);
            } else if (type == Type::F32) {
                transpose<uint32_t, 16, 8>(reinterpret_cast<uint8_t*>(out + line * fractalSide), pitch * sizeof(float),
                                           in);
            } else {
                transpose<uint16_t, 16, 16>(&strip[line * fractalBytes], blockBytes, in);
            }
        }
        for (uint32_t line = 0; transposed && type != Type::F32 && line < grid.lines; ++line)
            widen(out + line * fractalSide, pitch, &strip[line * fractalBytes]);
    }
    if (type == Type::F32 && hf32 != Hf32::Off)
        roundToHf32(dst, grid.lines * fractalSide * grid.depths * perBlock, hf32);
}

void unpackGrid(int8_t* dst, const uint8_t* src, const FractalGrid& grid, Type type) {
    const hn::Full128<int8_t> d;
    const size_t perBlock = elementsPerBlock(type);
    for (uint32_t row = 0; row < grid.lines * fractalSide; ++row) {
        const uint8_t* in = src + row / fractalSide * grid.lineStride + row % fractalSide * blockBytes;
        for (uint32_t depth = 0; depth < grid.depths; ++depth, in += grid.depthStride, dst += perBlock) {
            if (type == Type::I8) {
                std::memcpy(dst, in, blockBytes);
                continue;
            }
            for (size_t i = 0; i < blockBytes; i += hn::Lanes(d)) {
                const auto pairs = hn::LoadU(d, reinterpret_cast<const int8_t*>(in) + i);
                const auto even = hn::ShiftRight<4>(hn::ShiftLeft<4>(pairs));
                const auto odd = hn::ShiftRight<4>(pairs);
                hn::StoreU(hn::InterleaveLower(d, even, odd), d, dst + 2 * i);
                hn::StoreU(hn::InterleaveUpper(d, even, odd), d, dst + 2 * i + hn::Lanes(d));
            }
        }
    }
}

void widenByteRun(float* dst, const int8_t* src, size_t count) {
    const RowTag d;
    for (size_t i = 0; i < count; i += hn::Lanes(d))
        hn::StoreU(load<Type::I8>(d, reinterpret_cast<const uint8_t*>(src), i), d, dst + i);
}

void addWholeRun(int32_t* sums, const float* values, size_t count) {
    const WholeTag d;
    for (size_t i = 0; i < count; i += hn::Lanes(d))
        hn::StoreU(hn::Add(hn::LoadU(d, sums + i), hn::ConvertTo(d, hn::LoadU(RowTag(), values + i))), d, sums + i);
}

// Stores convert(source row, column). A row in GM may end where another core's begins, so its tail is copied exactly.
template <class Convert>
HWY_INLINE void convertEach(const ResultRows& given, Convert convert) {
    const ResultRows at = given;
    const size_t lanes = hn::Lanes(RowTag());
    const size_t size = bytesOf(at.dstType);
    for (size_t row = 0; row < at.rows; ++row) {
        const uint8_t* in = at.src + row * at.srcPitch;
        uint8_t* out = at.dst + row * at.dstPitch;
        size_t i = 0;
        for (; i + lanes <= at.columns; i += lanes) storeAll(convert(in, i), out + i * size);
        if (i == at.columns) continue;
        uint8_t tail[fractalSide * sizeof(float)];
        storeAll(convert(in, i), tail);
        std::memcpy(out + i * size, tail, (at.columns - i) * size);
    }
}

template <class V>
HWY_INLINE V rectified(V value, bool relu) {
    return relu ? hn::IfThenZeroElse(hn::Lt(value, hn::Xor(value, value)), value) : value;
}

template <Type dstType, Type srcType>
void convertPlain(const ResultRows& rows) {
    const hn::Rebind<Value<srcType>, RowTag> d;
    convertEach(rows, [d, relu = rows.relu](const uint8_t* row, size_t i)
                          HWY_ATTR { return pack<dstType>(d, rectified(load<srcType>(d, row, i), relu)); });
}

// The fields of the 64-bit quantisation parameters.
struct Quantisers {
    explicit Quantisers(const ResultRows& rows) : count(roundUp(rows.columns, fractalSide)), fields(count * 4) {
        for (size_t i = 0; i < count; ++i) {
            const uint64_t bits = rows.parameters[std::min(i, rows.columns - 1)];
            fields[i] = static_cast<int32_t>(bits & 0xFFFFE000);
            fields[count + i] = (bits >> 36 & 1) != 0 ? (bits >> 32 & 15) + 1 : 0;
            fields[2 * count + i] = static_cast<int32_t>((bits >> 37 & 0x1FF) ^ 0x100) - 0x100;
            fields[3 * count + i] = (bits >> 46 & 1) != 0 ? INT8_MIN : 0;
        }
    }
    HWY_INLINE hn::Vec<RowTag> scale(size_t i) { return hn::BitCast(RowTag(), hn::LoadU(WholeTag(), &fields[i])); }
    HWY_INLINE hn::Vec<WholeTag> shift(size_t i) { return hn::LoadU(WholeTag(), &fields[count + i]); }
    HWY_INLINE hn::Vec<WholeTag> offset(size_t i) { return hn::LoadU(WholeTag(), &fields[2 * count + i]); }
    HWY_INLINE hn::Vec<WholeTag> lowest(size_t i) { return hn::LoadU(WholeTag(), &fields[3 * count + i]); }

    size_t count;
    WorkSpace<int32_t> fields;
};

void convertQuantised(const ResultRows& rows) {
    const RowTag d;
    const WholeTag di;
    Quantisers of(rows);
    const auto scaled = [&](const uint8_t* row, size_t i) HWY_ATTR {
        auto value = load<Type::F32>(d, row, i);
        if (rows.srcType == Type::I32) {
            const auto sum = hn::BitCast(di, value);
            const auto shifted = hn::Clamp(sum >> of.shift(i), hn::Set(di, INT16_MIN), hn::Set(di, INT16_MAX));
            value = hn::ConvertTo(d, hn::IfThenElse(hn::Eq(of.shift(i), hn::Zero(di)), sum, shifted));
        }
        return hn::Mul(rectified(value, rows.relu), of.scale(i));
    };
    if (rows.dstType == Type::F16)
        return convertEach(rows,
                           [&](const uint8_t* row, size_t i) HWY_ATTR { return narrowToHalf(d, scaled(row, i)); });
    convertEach(rows, [&](const uint8_t* row, size_t i) HWY_ATTR {
        const auto value = scaled(row, i);
        const auto nineBits = hn::Clamp(hn::IfThenZeroElse(hn::IsNaN(value), value), hn::Set(d, -256), hn::Set(d, 255));
        const auto whole = hn::Clamp(hn::Add(hn::NearestInt(nineBits), of.offset(i)), of.lowest(i),
                                     hn::Add(of.lowest(i), hn::Set(di, UINT8_MAX)));
        return hn::DemoteTo(hn::Rebind<uint8_t, RowTag>(), hn::And(whole, hn::Set(di, UINT8_MAX)));
    });
}

void convertRows(const ResultRows& rows) {
    if (rows.parameters != nullptr) convertQuantised(rows);
    else if (rows.srcType == Type::I32) convertPlain<Type::I32, Type::I32>(rows);
    else if (rows.srcType == Type::F16) convertPlain<Type::F32, Type::F16>(rows);
    else if (rows.dstType == Type::F16) convertPlain<Type::F16, Type::F32>(rows);
    else if (rows.dstType == Type::BF16) convertPlain<Type::BF16, Type::F32>(rows);
    else convertPlain<Type::F32, Type::F32>(rows);
}

}  // namespace ascsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ascsim {

HWY_EXPORT(transposeGrid);
HWY_EXPORT(widenGrid);
HWY_EXPORT(unpackGrid);
HWY_EXPORT(widenByteRun);
HWY_EXPORT(addWholeRun);
HWY_EXPORT(convertRows);

void transposeFractals(uint8_t* dst, const FractalGrid& grid, const uint8_t* src, uint64_t srcPitch, Type type) {
    HWY_DYNAMIC_DISPATCH(transposeGrid)(dst, grid, src, srcPitch, type);
}

void widenFractals(float* dst, const uint8_t* src, const FractalGrid& grid, Type type, bool transpose, Hf32 hf32) {
    HWY_DYNAMIC_DISPATCH(widenGrid)(dst, src, grid, type, transpose, hf32);
}

void unpackFractals(int8_t* dst, const uint8_t* src, const FractalGrid& grid, Type type) {
    HWY_DYNAMIC_DISPATCH(unpackGrid)(dst, src, grid, type);
}

void widenBytes(float* dst, const int8_t* src, size_t count) { HWY_DYNAMIC_DISPATCH(widenByteRun)(dst, src, count); }

void addWholeNumbers(int32_t* sums, const float* values, size_t count) {
    HWY_DYNAMIC_DISPATCH(addWholeRun)(sums, values, count);
}

void convertResults(const ResultRows& rows) { HWY_DYNAMIC_DISPATCH(convertRows)(rows); }

}  // namespace ascsim
#endif
