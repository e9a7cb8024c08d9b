#include "transforms/support.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

double asHalf(double value) { return static_cast<half>(value); }

double quantized(double x, double scale, double offset) {
    return std::clamp(std::nearbyint(asHalf(asHalf(asHalf(x) * asHalf(scale)) + asHalf(offset))), -128.0, 127.0);
}

template <class T>
void expectQuant() {
    const auto values = randomValues<T>(192, -90, 90);
    const auto scales = randomValues<T>(64, -2, 2, 2);
    const auto offsets = randomValues<T>(64, -9, 9, 3);
    withLeastTemp(leastTemp(GetAscendQuantMaxMinTmpSize, ge::Shape{192}, sizeof(T)), [&](Ub& ub, const Temp& temp) {
        const auto src = ub.tensor(values);
        const auto scale = ub.tensor(scales);
        const auto expect = [&](const LocalTensor<int8_t>& dst, auto scaleAt, auto offsetAt) {
            const auto actual = valuesOf(dst);
            for (size_t i = 0; i < values.size(); ++i)
                EXPECT_EQ(actual[i], quantized(values[i], scaleAt(i), offsetAt(i))) << i;
        };
        const auto dst = ub.tensor<int8_t>(192);
        AscendQuant(dst, src, temp, scale, ub.tensor(offsets));
        expect(dst, [&](size_t i) { return scales[i % 64]; }, [&](size_t i) { return offsets[i % 64]; });
        AscendQuant(dst, src, scale, 3, 32, 192);
        expect(dst, [&](size_t i) { return scales[i % 32]; }, [](size_t) { return 3; });
        const auto inPlace = src.template ReinterpretCast<int8_t>();
        AscendQuant(inPlace, src, 1.7F, 0.9F);
        expect(inPlace, [](size_t) { return 1.7F; }, [](size_t) { return 0.9F; });
    });
}

TEST(AscendQuant, WorksInHalfAndSaturates) {
    expectQuant<half>();
    expectQuant<float>();
    EXPECT_TRUE(reports(Kind::BadParameter, [](Ub& ub) {
        AscendQuant(ub.tensor<int8_t>(96), ub.tensor<half>(96), ub.tensor<half>(64), 0);
    }));
}

template <class T, class Scale>
void expectDequant(DequantParams shape, uint32_t rows, uint32_t srcPitch, uint32_t dstPitch) {
    const auto values = randomValues<int32_t>(rows * srcPitch, -3000, 3000);
    std::vector<Scale> scales;
    auto expected = filled<double>(rows * dstPitch, 5);
    for (uint32_t column = 0; column < shape.calCount; ++column) {
        const float scale = 0.125F * static_cast<float>(column + 1);
        if constexpr (std::is_same_v<Scale, uint64_t>) scales.push_back(scalarBits(scale) | 0xABULL << 40);
        else scales.push_back(scale);
        for (size_t row = 0; row < rows; ++row)
            expected[row * dstPitch + column] = static_cast<T>(values[row * srcPitch + column] * double{scale});
    }
    withLeastTemp(leastTemp(GetAscendDequantMaxMinTmpSize, ge::Shape{rows, srcPitch}, 4),
                  [&](Ub& ub, const Temp& temp) {
                      const auto dst = ub.tensor(filled<T>(expected.size(), 5));
                      AscendDequant(dst, ub.tensor(values), ub.tensor(scales), temp, shape);
                      EXPECT_EQ(valuesOf(dst), expected);
                  });
}

TEST(AscendDequant, ScalesTheLeadingColumnsOfPaddedRows) {
    expectDequant<bfloat16_t, float>({4, 8, 4}, 4, 8, 16);
    expectDequant<half, uint64_t>({3, 40, 37}, 3, 40, 48);
    expectDequant<float, bfloat16_t>({1, 48, 16}, 3, 16, 16);
    EXPECT_TRUE(reports(Kind::BadParameter,
                        [](Ub& ub) { AscendDequant(ub.tensor<float>(64), ub.tensor<int32_t>(64), 1.0F, {2, 8, 9}); }));
}

TEST(AscendDequant, TakesAScalarOrJustACount) {
    runClean([] {
        Ub ub;
        const auto src = ub.tensor(filled<int32_t>(16, 3));
        const auto dst = ub.tensor(filled<float>(16, 0));
        AscendDequant<float, float, DeQuantMode::DEQUANT_WITH_MULTI_ROW>(dst, src, 2.0F, {1, 16, 8});
        auto expected = filled<double>(8, 6);
        expected.resize(16);
        EXPECT_EQ(valuesOf(dst), expected);
        AscendDequant(dst, src, ub.tensor(filled<float>(8, 0.5)));
        EXPECT_EQ(valuesOf(dst), filled<double>(16, 1.5));
    });
}

template <class Input, class T, bool transposed>
void expectAntiQuant(uint32_t groups) {
    constexpr uint32_t k = 64;
    constexpr uint32_t n = 128;
    constexpr bool nibbles = std::is_same_v<Input, int4b_t>;
    const auto bytes = randomValues<int8_t>(bytesFor<Input>(k * n), -128, 127);
    const auto scales = randomValues<T>(groups * n, -3, 3, 2);
    const auto offsets = randomValues<T>(groups * n, -9, 9, 3);
    std::vector<double> expected;
    for (size_t i = 0; i < k * n; ++i) {
        const size_t own = transposed ? i / (k / groups) : i / n / (k / groups) * n + i % n;
        const double shifted =
            (nibbles ? int{int4b_t(bytes[i / 2] >> i % 2 * 4)} : bytes[i]) + static_cast<double>(offsets[own]);
        expected.push_back(static_cast<T>((typeOf<T> == Type::F16 ? asHalf(shifted) : shifted) * scales[own]));
    }
    const uint32_t least =
        GetAscendAntiQuantMinTmpSize(transposed ? ge::Shape{n, k} : ge::Shape{k, n}, {n}, transposed, ge::DT_INT8,
                                     typeOf<T> == Type::F16 ? ge::DT_FLOAT16 : ge::DT_BF16);
    withLeastTemp(least, [&](Ub& ub, const Temp& temp) {
        const auto dst = ub.tensor<T>(k * n);
        const uint32_t height = transposed ? n : groups;
        const uint32_t width = transposed ? groups : n;
        AscendAntiQuant<Input, T, transposed>(
            dst, ub.tensor(bytes).template ReinterpretCast<Input>(), ub.tensor(offsets), ub.tensor(scales), temp, k,
            groups == 1 ? AntiQuantShapeInfo{} : AntiQuantShapeInfo{height, width, height, width});
        EXPECT_EQ(valuesOf(dst), expected);
    });
}

TEST(AscendAntiQuant, AppliesGroupsAlongK) {
    expectAntiQuant<int8_t, half, false>(1);
    expectAntiQuant<int4b_t, bfloat16_t, false>(4);
    expectAntiQuant<int8_t, bfloat16_t, true>(1);
    expectAntiQuant<int4b_t, half, true>(2);
    EXPECT_TRUE(reports(Kind::BadParameter, [](Ub& ub) {
        const auto scale = ub.tensor<half>(96);
        AscendAntiQuant<int8_t, half, false>(ub.tensor<half>(128), ub.tensor<int8_t>(128), scale, scale, 4,
                                             {3, 32, 3, 32});
    }));
}

TEST(AscendAntiQuant, TakesScalars) {
    runClean([] {
        Ub ub;
        const auto src = ub.tensor(filled<int8_t>(64, -7));
        const auto dst = ub.tensor<bfloat16_t>(64);
        AscendAntiQuant<int8_t, bfloat16_t, false>(dst, src, 2, 3, 2);
        EXPECT_EQ(valuesOf(dst), filled<double>(64, -15));
        AscendAntiQuant<int8_t, bfloat16_t, false>(dst, src, 3, ub.tensor<uint8_t>(256), 2);
        EXPECT_EQ(valuesOf(dst), filled<double>(64, -21));
    });
}

}  // namespace
}  // namespace ascsim::test
