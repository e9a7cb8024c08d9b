#include "transforms/support.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

using Matrices = std::function<int32_t(size_t matrix, size_t row, size_t column)>;

// Columns are padded to 16 with zeros; so are the rows of NZ matrices.
std::vector<int32_t> laidOut(bool nz, size_t matrices, size_t rows, size_t columns, const Matrices& at) {
    const size_t height = nz ? roundUp(rows, 16) : rows;
    const size_t width = roundUp(columns, 16);
    std::vector<int32_t> values(matrices * height * width);
    for (size_t i = 0; i < matrices * rows * columns; ++i) {
        const size_t matrix = i / (rows * columns), row = i / columns % rows, column = i % columns;
        const size_t place = nz ? (column / 16 * height + row) * 16 + column % 16 : row * width + column;
        values[matrix * height * width + place] = at(matrix, row, column);
    }
    return values;
}

template <class T>
void expectTranspose(TransposeType type, const ge::Shape& shape, const std::vector<int32_t>& in,
                     const std::vector<int32_t>& out) {
    const auto scenario = static_cast<uint32_t>(type);
    SCOPED_TRACE(scenario);
    const uint32_t least = leastTemp(GetTransposeMaxMinTmpSize, shape, sizeof(T), scenario);
    ConfusionTransposeTiling tiling;
    GetTransposeTilingInfo(shape, least, sizeof(T), scenario, tiling);
    withLeastTemp(least, [&](Ub& ub, const Temp& temp) {
        const auto dst = ub.tensor<T>(out.size());
        Transpose(dst, ub.tensor(std::vector<T>(in.begin(), in.end())), temp, type, tiling);
        EXPECT_EQ(valuesOf(dst), asDoubles(out));
    });
}

template <class T>
void expectHeadTransposes(uint32_t d) {
    using enum TransposeType;
    constexpr uint32_t b = 2, n = 3, s = 32;
    const auto at = [=](size_t batch, size_t head, size_t row, size_t column) {
        return static_cast<int32_t>(((batch * n + head) * s + row) * d + column + 1);
    };
    const Matrices split = [&](size_t m, size_t row, size_t column) { return at(m / n, m % n, row, column); };
    const Matrices swapped = [&](size_t m, size_t row, size_t column) { return at(m / s, row, m % s, column); };
    const Matrices merged = [&](size_t m, size_t row, size_t column) { return at(m, column / d, row, column % d); };
    const auto splitNz = laidOut(true, b * n, s, d, split);
    const auto mergedNz = laidOut(true, b, s, n * d, merged);
    const ge::Shape shape{b, n, s, d};
    expectTranspose<T>(TRANSPOSE_NZ2ND_0213, shape, splitNz, laidOut(false, b * s, n, d, swapped));
    expectTranspose<T>(TRANSPOSE_NZ2NZ_0213, shape, splitNz, laidOut(true, b * s, n, d, swapped));
    expectTranspose<T>(TRANSPOSE_NZ2NZ_012_WITH_N, shape, mergedNz, splitNz);
    expectTranspose<T>(TRANSPOSE_NZ2ND_012_WITH_N, shape, mergedNz, laidOut(false, b * n, s, d, split));
    expectTranspose<T>(TRANSPOSE_NZ2ND_012_WITHOUT_N, shape, splitNz, laidOut(false, b, s, n * d, merged));
    expectTranspose<T>(TRANSPOSE_NZ2NZ_012_WITHOUT_N, shape, splitNz, mergedNz);
    expectTranspose<T>(TRANSPOSE_ND2ND_ONLY, {48, s},
                       laidOut(false, 1, 48, s, [](size_t, size_t row, size_t column) { return row * s + column; }),
                       laidOut(false, 1, s, 48, [](size_t, size_t row, size_t column) { return column * s + row; }));
}

TEST(LayoutTranspose, SwapsSplitsAndMergesHeads) {
    expectHeadTransposes<int16_t>(32);
    expectHeadTransposes<uint16_t>(20);
    expectHeadTransposes<float>(9);
}

TEST(LayoutTranspose, ReportsBadTypesShapesAndOverlap) {
    using enum TransposeType;
    const auto transpose = [](Kind kind, TransposeType type, ConfusionTransposeTiling tiling, uint32_t distance) {
        return reports(kind, [&](Ub& ub) {
            const auto data = ub.tensor<half>(1024);
            ConfusionTranspose(data[distance], data, type, tiling);
        });
    };
    EXPECT_TRUE(transpose(Kind::BadParameter, TRANSPOSE_NCHW2NHWC, {1, 1, 16, 16}, 512));
    EXPECT_TRUE(transpose(Kind::BadParameter, TRANSPOSE_NZ2ND_0213, {}, 512));
    EXPECT_TRUE(transpose(Kind::BadParameter, TRANSPOSE_ND2ND_ONLY, {1, 1, 16, 24}, 512));
    EXPECT_TRUE(transpose(Kind::Overlap, TRANSPOSE_ND2ND_ONLY, {1, 1, 16, 32}, 0));
}

template <class... Dims>
ge::Shape hostShape(const Shape<Dims...>& shape) {
    return std::apply([](auto... dim) { return ge::Shape{dim...}; }, shape);
}

template <DataFormat from, DataFormat to, class Src, class Dst>
void expectTransData(const Src& srcShape, const Dst& dstShape, const std::vector<int16_t>& in,
                     const std::vector<int16_t>& out) {
    static constexpr TransDataConfig config{from, to};
    const TransDataParams<Layout<Src, Stride<>>, Layout<Dst, Stride<>>> layouts{srcShape, dstShape};
    withLeastTemp(
        leastTemp(GetTransDataMaxMinTmpSize, platform, hostShape(srcShape), hostShape(dstShape), ge::DT_INT16, config),
        [&](Ub& ub, const Temp& temp) {
            const auto dst = ub.tensor<int16_t>(out.size());
            TransData<config>(dst, ub.tensor(in), temp, layouts);
            EXPECT_EQ(valuesOf(dst), asDoubles(out));
        });
}

TEST(TransData, PacksAndUnpacksChannels) {
    using enum DataFormat;
    constexpr int n = 3, c = 19, d = 2, plane = 3 * 5, c1 = 2;
    std::vector<int16_t> plain(n * c * d * 16);
    std::vector<int16_t> blocked(n * d * c1 * plane * 16);
    std::vector<int16_t> fractal(d * c1 * plane * 256);
    for (int i = 0; i < n * c * d * plane; ++i) {
        const int sample = i / (c * d * plane), channel = i / (d * plane) % c, depth = i / plane % d;
        const int pixel = (depth * c1 + channel / 16) * plane + i % plane;
        plain[i / plane * 16 + i % plane] = blocked[(sample * d * c1 * plane + pixel) * 16 + channel % 16] =
            fractal[(pixel * 16 + sample) * 16 + channel % 16] = static_cast<int16_t>(i + 1);
    }
    const auto plainShape = MakeShape(n, c, d, 3, 5);
    const auto blockedShape = MakeShape(n, d, c1, 3, 5, 16);
    const auto fractalShape = MakeShape(d, c1, 3, 5, 1, 16, 16);
    expectTransData<NCDHW, NDC1HWC0>(plainShape, blockedShape, plain, blocked);
    expectTransData<NDC1HWC0, NCDHW>(blockedShape, plainShape, blocked, plain);
    expectTransData<NCDHW, FRACTAL_Z_3D>(plainShape, fractalShape, plain, fractal);
    expectTransData<FRACTAL_Z_3D, NCDHW>(fractalShape, plainShape, fractal, plain);

    static constexpr TransDataConfig mismatched{NCDHW, FRACTAL_Z_3D};
    const auto src = MakeLayout(plainShape, MakeStride());
    const auto dst = MakeLayout(blockedShape, MakeStride());
    EXPECT_TRUE(reports(Kind::BadParameter, [&](Ub& ub) {
        TransData<mismatched>(ub.tensor(blocked), ub.tensor(plain),
                              TransDataParams<decltype(src), decltype(dst)>{src, dst});
    }));
}

}  // namespace
}  // namespace ascsim::test
