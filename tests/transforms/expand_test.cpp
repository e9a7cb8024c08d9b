#include "transforms/support.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

constexpr double untouched = 99;

template <class T, int axis>
void expectBroadcast(uint32_t srcRows, uint32_t srcColumns, uint32_t rows, uint32_t columns) {
    const auto values = counting<T>(srcRows * srcColumns);
    auto expected = filled<double>(rows * columns + 64, untouched);
    for (size_t i = 0; i < rows * columns; ++i)
        expected[i] = values[i / columns % srcRows * srcColumns + i % srcColumns];
    const uint32_t least = leastTemp(GetBroadCastMaxMinTmpSize, platform, ge::Shape{srcRows, srcColumns},
                                     ge::Shape{rows, columns}, sizeof(T), false);
    withLeastTemp(least, [&](Ub& ub, const Temp& temp) {
        const uint32_t srcShape[] = {srcRows, srcColumns};
        const uint32_t dstShape[] = {rows, columns};
        const auto dst = ub.tensor(filled<T>(expected.size(), untouched));
        Broadcast<T, 2, axis>(dst, ub.tensor(values), dstShape, srcShape, temp);
        EXPECT_EQ(valuesOf(dst), expected);
    });
}

TEST(Broadcast, RepeatsColumnsRowsAndSingleElements) {
    for (const uint32_t columns : {1, 3, 16, 33, 130}) {
        expectBroadcast<float, 1>(9, 1, 9, columns);
        expectBroadcast<half, 1>(9, 1, 9, columns);
        expectBroadcast<int8_t, 1>(9, 1, 9, columns);
    }
    expectBroadcast<half, 0>(1, 48, 5, 48);
    expectBroadcast<float, 0>(1, 1, 7, 3);
}

TEST(Broadcast, TakesOneDimensionAndReportsBadShapes) {
    const uint32_t one[] = {1, 5};
    const uint32_t many[] = {11, 5};
    runClean([&] {
        Ub ub;
        const auto data = ub.tensor(counting<float>(11));
        BroadCast<float, 1, 0>(data, data, many, one);
        EXPECT_EQ(valuesOf(data), filled<double>(11, 1));
    });
    EXPECT_TRUE(reports(Kind::BadParameter,
                        [&](Ub& ub) { Broadcast<float, 2, 0>(ub.tensor<float>(64), ub.tensor<float>(8), many, one); }));
    EXPECT_TRUE(reports(Kind::BadParameter,
                        [&](Ub& ub) { Broadcast<float, 2, 1>(ub.tensor<float>(64), ub.tensor<float>(8), many, one); }));
    const uint32_t huge[] = {UINT32_MAX, UINT32_MAX};
    EXPECT_TRUE(reports(Kind::OutOfBounds,
                        [&](Ub& ub) { Broadcast<float, 2, 1>(ub.tensor<float>(64), ub.tensor<float>(8), huge, one); }));
}

template <class T>
void expectPad(uint32_t width, uint32_t used, PadParams parameters, bool inPlace) {
    constexpr uint32_t height = 16;
    const uint32_t padded = roundUp(width, 32 / sizeof(T));
    const auto values = counting<T>(height * padded);
    auto expected = filled<double>(height * padded, parameters.padValue);
    for (size_t row = 0; row < height; ++row)
        std::copy_n(&values[row * width], used, &expected[row * padded + parameters.leftPad]);
    PadTiling tiling;
    const uint32_t least = leastTemp(GetPadMaxMinTmpSize, ge::Shape{height, width}, sizeof(T));
    PadTilingFunc({height, width}, {height, used}, least, sizeof(T), tiling);
    withLeastTemp(least, [&](Ub& ub, const Temp& temp) {
        const auto src = ub.tensor(values);
        const auto dst = inPlace ? src : ub.tensor<T>(expected.size());
        Pad(dst, src, parameters, temp, tiling);
        EXPECT_EQ(valuesOf(dst), expected);
    });
}

TEST(Pad, CompletesRowsToWholeBlocks) {
    expectPad<half>(11, 11, {2, 3, 321}, false);
    expectPad<int32_t>(31, 31, {0, 1, -5}, true);
    expectPad<float>(16, 14, {0, 2, 7}, true);
    EXPECT_TRUE(reports(Kind::BadParameter,
                        [](Ub& ub) { Pad(ub.tensor<float>(64), ub.tensor<float>(64), {1, 1, 0}, {8, 7, 8, 7}); }));
    EXPECT_TRUE(
        reports(Kind::BadParameter, [](Ub& ub) { Pad(ub.tensor<float>(64), ub.tensor<float>(64), {0, 1, 0}, {}); }));
}

TEST(UnPad, DropsColumnsOnTheRight) {
    UnPadTiling tiling;
    UnPadTilingFunc({5, 32}, 0, 2, tiling);
    auto expected = counting<double>(160);
    for (size_t i = 0; i < 5 * 19; ++i) expected[i] = expected[i / 19 * 32 + i % 19];
    runClean([&] {
        Ub ub;
        const auto data = ub.tensor(counting<half>(160));
        UnPad(data, data, {0, 13}, tiling);
        EXPECT_EQ(valuesOf(data), expected);
    });
    EXPECT_TRUE(reports(Kind::BadParameter,
                        [&](Ub& ub) { UnPad(ub.tensor<half>(160), ub.tensor<half>(160), {0, 16}, tiling); }));
}

template <class T>
void expectArange(double first, double step) {
    for (const int32_t count : {1, 37, 300}) {
        auto expected = filled<double>(320, untouched);
        for (int32_t i = 0; i < count; ++i) expected[i] = first + step * i;
        withLeastTemp(0, [&](Ub& ub, const Temp& /*temp*/) {
            const auto dst = ub.tensor(filled<T>(320, untouched));
            Arange(dst, static_cast<T>(first), static_cast<T>(step), count);
            EXPECT_EQ(valuesOf(dst), expected);
        });
    }
}

TEST(Arange, CountsInEveryType) {
    expectArange<float>(-3.25, 0.5);
    expectArange<half>(-8, 0.25);
    expectArange<int16_t>(-700, 9);
    expectArange<int32_t>(100000001, 3);
    EXPECT_TRUE(reports(Kind::BadParameter, [](Ub& ub) { ArithProgression(ub.tensor<float>(8), 0, 1, -1); }));
}

template <class T, class Mask, bool reuseMask>
void expectSelect(uint32_t columns, uint32_t maskColumns, bool scalarFirst) {
    constexpr uint32_t rows = 3;
    const auto values = counting<T>(rows * columns);
    auto flags = randomValues<Mask>(rows * maskColumns, 0, 2);
    for (Mask& flag : flags) flag <<= 8 * sizeof(Mask) - 2;
    auto expected = asDoubles(values);
    for (size_t i = 0; i < expected.size(); ++i) {
        if ((flags[i / columns * maskColumns + i % columns] == 0) == scalarFirst) expected[i] = -2.5;
    }
    withLeastTemp(GetSelectMinTmpSize({rows, columns}, {1}, sizeof(T), {rows, maskColumns}, sizeof(Mask), reuseMask),
                  [&](Ub& ub, const Temp& temp) {
                      const auto data = ub.tensor(values);
                      const auto mask = ub.tensor(flags);
                      const SelectWithBytesMaskShapeInfo shape{{rows, columns, maskColumns}};
                      if (scalarFirst) SelectWithBytesMask<T, Mask, reuseMask>(data, -2.5, data, mask, temp, shape);
                      else Select<T, Mask, reuseMask>(data, data, -2.5, mask, temp, shape);
                      EXPECT_EQ(valuesOf(data), expected);
                      EXPECT_EQ(Ub::read(mask) == flags, !reuseMask || columns == maskColumns);
                  });
}

TEST(SelectByElements, TakesEitherOrderAndEveryMaskWidth) {
    expectSelect<half, uint8_t, true>(48, 64, false);
    expectSelect<float, int8_t, false>(8, 32, true);
    expectSelect<float, int16_t, true>(32, 32, false);
    expectSelect<half, uint32_t, false>(16, 32, true);
    EXPECT_TRUE(reports(Kind::BadParameter, [](Ub& ub) {
        Select(ub.tensor<float>(128), ub.tensor<float>(128), 0, ub.tensor<bool>(64), ub.tensor<uint8_t>(1024),
               {{2, 64, 32}});
    }));
}

template <class T, uint32_t mode>
void expectDropOut(uint32_t columns, uint32_t maskColumns, uint32_t maskPitch, bool bits) {
    constexpr uint32_t rows = 4;
    const auto values = counting<T>(rows * columns);
    const auto flags = randomValues<uint8_t>(rows * maskColumns, 0, bits ? 256 : 2);
    std::vector<double> expected;
    for (size_t i = 0; i < values.size(); ++i) {
        const uint8_t* row = &flags[i / columns * maskPitch];
        const size_t column = i % columns;
        const int kept = bits ? row[column / 8] >> column % 8 & 1 : row[column];
        expected.push_back(kept * 4.0 * values[i]);
    }
    withLeastTemp(GetDropOutMinTmpSize({rows, columns}, sizeof(T), false), [&](Ub& ub, const Temp& temp) {
        const auto dst = ub.tensor<T>(values.size());
        DropOut<T, false, mode>(dst, ub.tensor(values), ub.tensor(flags), temp, 0.25F, {{rows, columns, maskColumns}});
        EXPECT_EQ(valuesOf(dst), expected);
    });
}

TEST(DropOut, ReadsBytesOrBitsWithOrWithoutPadding) {
    expectDropOut<float, 0>(32, 32, 32, false);
    expectDropOut<half, 0>(48, 64, 64, false);
    expectDropOut<half, 0>(256, 32, 32, true);
    expectDropOut<float, 0>(80, 32, 32, true);
    expectDropOut<float, 4>(16, 32, 32, true);
    expectDropOut<half, 3>(16, 8, 2, true);
    EXPECT_TRUE(reports(Kind::BadParameter, [](Ub& ub) {
        DropOut(ub.tensor<float>(32), ub.tensor<float>(32), ub.tensor<uint8_t>(32), 0.0F, {{1, 32, 32}});
    }));
}

}  // namespace
}  // namespace ascsim::test
