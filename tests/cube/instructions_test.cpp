// LoadData, Mmad and Fixpipe, each against the layout or formula of the manual.
#include "cube/matrices.h"
#include "isa/cube/gemm.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

// Fractals in rows, as L0A holds them.
Matrix inZz(const Matrix& matrix, uint32_t width) {
    const uint32_t across = ceilDiv(matrix.columns, width);
    Matrix fractals(roundUp(matrix.rows, 16) * across, width);
    for (uint32_t row = 0; row < matrix.rows; ++row) {
        for (uint32_t column = 0; column < matrix.columns; ++column)
            fractals((row / 16 * across + column / width) * 16 + row % 16, column % width) = matrix(row, column);
    }
    return fractals;
}

template <class T>
std::vector<double> contents(const LocalTensor<T>& tensor) {
    PipeBarrier<PIPE_ALL>();
    return asDoubles(Ub::read(tensor));
}

template <class T>
void expectTransposedSquares() {
    constexpr uint32_t width = 32 / sizeof(T);
    constexpr uint32_t side = std::max(width, 16U);
    const Matrix first(side, side, 1), second(side, side, 2);
    runClean(
        [&] {
            placed(TPosition::A1, inZz(first, width).as<T>());
            placed(TPosition::A1, inZz(second, width).as<T>(), side * side * sizeof(T));
            const LocalTensor<T> both(TPosition::A1, 0, 2 * side * side), turned(TPosition::B2, 0, 2 * side * side);
            LoadDataWithTranspose(turned, both, {1, 2, 1, side * side * sizeof(T) / 512 - 1, 0, 1});
            std::vector<double> expected = inZz(second.transposed(), width).values;
            std::ranges::copy(inZz(first.transposed(), width).values, std::back_inserter(expected));
            EXPECT_EQ(contents(turned), expected);
        },
        onCube);
}

TEST(LoadData, TransposesSquaresOfEverySize) {
    forEachTarget([] {
        expectTransposedSquares<int8_t>();
        expectTransposedSquares<half>();
        expectTransposedSquares<float>();
    });
}

TEST(LoadData, SkipsAndTransposesFractals) {
    const Matrix matrix(48, 32, 1);
    runClean(
        [&] {
            const auto source = placed(TPosition::A1, matrix.inStrips(16).as<half>());
            const LocalTensor<half> plain(TPosition::A2, 0, 48 * 32), turned(TPosition::B2, 0, 48 * 32);
            for (uint16_t row = 0; row < 3; ++row) {
                LoadData(plain[row * 512], source, {row, 2, 3, 0, 0, false, 0});
                LoadData(turned[row * 256], source, {row, 2, 3, 0, 2, true, 0});
            }
            EXPECT_EQ(contents(plain), inZz(matrix, 16).values);
            EXPECT_EQ(contents(turned), inZz(matrix.transposed(), 16).values);
        },
        onCube);
}

TEST(LoadData, UnfoldsAFeatureMap) {
    forAll(20, [] {
        const uint32_t height = draw(5, 9), width = draw(5, 9), filter = draw(1, 3), stride = draw(1, 2);
        const uint32_t dilation = draw(1, 2), pad = draw(0, 2), channels = drawFrom({4U, 16U, 32U, 24U});
        const bool transpose = drawFlag();
        const auto outputs = [&](uint32_t size) { return (size + 2 * pad - (filter - 1) * dilation - 1) / stride + 1; };
        const Matrix image(height * width, channels, drawSeed());
        Matrix expected(roundUp(outputs(height) * outputs(width), 16), roundUp(channels * filter * filter, 16));
        std::ranges::fill(expected.values, 7);
        std::vector<half> planes;
        for (uint32_t first = 0; first < channels; first += 16) {
            const uint32_t depth = std::min(16U, channels - first);
            for (uint32_t i = 0; i < image.rows * depth; ++i) planes.push_back(image(i / depth, first + i % depth));
            for (uint32_t row = 0; row < outputs(height) * outputs(width); ++row) {
                for (uint32_t i = 0; i < filter * filter * depth; ++i) {
                    const uint32_t y = row / outputs(width) * stride + i / depth / filter * dilation - pad;
                    const uint32_t x = row % outputs(width) * stride + i / depth % filter * dilation - pad;
                    if (y < height && x < width)
                        expected(row, first * filter * filter + i) = image(y * width + x, first + i % depth);
                }
            }
        }
        if (expected.values.size() > 32768) return testing::AssertionSuccess();
        std::vector<double> actual;
        REQUIRE(isClean(launch(
            [&] {
                LoadData3DParamsV2<half> p;
                std::fill_n(p.padList, 4, pad);
                p.l1H = height;
                p.l1W = width;
                p.channelSize = channels;
                p.mExtension = outputs(height) * outputs(width);
                p.kExtension = channels * filter * filter;
                p.strideW = p.strideH = stride;
                p.filterW = p.filterH = filter;
                p.dilationFilterW = p.dilationFilterH = dilation;
                p.enTranspose = transpose;
                p.padValue = 7;
                const LocalTensor<half> matrix(TPosition::A2, 0, expected.values.size());
                LoadData(matrix, placed(TPosition::A1, planes), p);
                actual = contents(matrix);
            },
            onCube)));
        return allClose(actual, inZz(expected.transposed(transpose), 16).values, 0);
    });
}

template <class T>
void multiply(const LocalTensor<float>& sums, const Matrix& a, const Matrix& b, bool fromZero = true) {
    constexpr uint32_t width = 32 / sizeof(T);
    const auto left = placed(TPosition::A2, (a.rows == 1 ? a : inZz(a, width)).as<T>());
    const auto right = placed(TPosition::B2, b.transposed().inStrips(width).as<T>());
    Mmad(sums, left, right, MmadParams(a.rows, b.columns, a.columns, 0, false, fromZero));
    PipeBarrier<PIPE_ALL>();
}

TEST(Mmad, AKernelSeesFractalsInL0C) {
    const Matrix a(32, 24, 1), b(24, 48, 2);
    runClean(
        [&] {
            const LocalTensor<float> sums(TPosition::CO1, 0, 32 * 48);
            multiply<bfloat16_t>(sums, a, b);
            EXPECT_EQ(contents(sums), (a * b).inStrips(16).values);
            multiply<float>(sums, a, b, false);
            EXPECT_EQ(sums.GetValue(32 * 16 + 1), 2 * (a * b)(0, 17));
        },
        onCube);
}

TEST(Mmad, OneRowIsAPlainVector) {
    const Matrix a(1, 300, 1), b(300, 20, 2);
    const DeviceArray<float> c(20);
    runClean(
        [&] {
            const LocalTensor<float> sums(TPosition::CO1, 0, 16 * 32);
            multiply<half>(sums, a, b);
            Fixpipe(c.tensor(), sums, {20, 1, 16, 20, false});
        },
        onCube);
    EXPECT_TRUE(holds(c, a * b));
}

TEST(Mmad, Hf32RoundsItsOperands) {
    Matrix a(2, 1), one(1, 1);
    a.values = {1 + 0x1p-12, 1 + 0x3p-13};
    one.values = {1};
    forEachTarget([&] {
        runClean(
            [&] {
                const LocalTensor<float> sums(TPosition::CO1, 0, 256);
                SetHF32Mode(HF32Mode::ENABLE);
                multiply<float>(sums, a, one);
                EXPECT_EQ(sums.GetValue(0), 1);
                EXPECT_EQ(sums.GetValue(16), 1 + 0x1p-11);
                SetHF32TransMode(HF32TransMode::NEAREST_ZERO);
                multiply<float>(sums, a, one);
                EXPECT_EQ(sums.GetValue(0), 1 + 0x1p-11);
            },
            onCube);
    });
}

TEST(Mmad, BytesAreExactAtTheirLimitsOnEveryPath) {
    constexpr int64_t k = 2048;
    std::vector<int8_t> b(16 * k, -127);
    b[k - 1] = 1;
    // The fewer rows make a small product, and the more go to oneDNN.
    for (const int64_t m : {11, 64}) {
        const std::vector<int8_t> a(m * k, -128);
        std::vector<int32_t> expected(m * 16, 128 * 127 * k + 5);
        for (int64_t row = 0; row < m; ++row) expected[row * 16] -= 128 * 128;
        for (const auto product : {multiplyBytes, multiplyBytesAsFloats}) {
            std::vector<int32_t> c(m * 16, 5);
            product({m, 16, k, k, k, 16, true}, a.data(), b.data(), c.data());
            EXPECT_EQ(c, expected);
        }
    }
}

TEST(Gemm, MatchesAPlainLoopAtEverySize) {
    for (const auto [m, n, k] : {std::array<int64_t, 3>{1, 16, 1}, {11, 48, 37}, {64, 128, 128}, {65, 128, 128}}) {
        const int64_t aPitch = k + 3;
        std::vector<float> a(m * aPitch);
        std::vector<float> b(k * n);
        std::ranges::generate(a, [next = 0] mutable { return static_cast<float>(next++ % 7 - 3); });
        std::ranges::generate(b, [next = 0] mutable { return static_cast<float>(next++ % 11 - 5); });
        std::vector<float> expected(m * n, 1);
        for (int64_t at = 0; at < m * n; ++at) {
            for (int64_t depth = 0; depth < k; ++depth)
                expected[at] += a[at / n * aPitch + depth] * b[depth * n + at % n];
        }
        forEachTarget([&] {
            std::vector<float> c(m * n, 1);
            multiplyFloats({m, n, k, aPitch, n, n, true}, a.data(), b.data(), c.data());
            EXPECT_EQ(c, expected);
        });
    }
}

TEST(Fixpipe, QuantisesEachColumn) {
    const auto parameter = [](float scale, int64_t offset, bool isSigned, uint64_t shift = 0) {
        return scalarBits(scale) | (offset & 0x1FF) << 37 | uint64_t{isSigned} << 46 |
               (shift != 0 ? (shift - 1) << 32 | 1ULL << 36 : 0);
    };
    const std::vector<uint64_t> parameters{parameter(0.5F, 0, true),    parameter(100, -3, true),
                                           parameter(1, -200, false),   parameter(2, 1, true, 3),
                                           parameter(1.0009F, 0, true), parameter(1, 4, true)};
    std::vector<int32_t> sums{5, 9, 300, 100, 100, -20};
    sums.resize(256);
    forEachTarget([&] {
        const DeviceArray<int8_t> c(6);
        runClean(
            [&] {
                Fixpipe(c.tensor(), placed(TPosition::CO1, sums), placed(TPosition::C1, parameters),
                        {6, 1, 16, 6, true, VREQ8});
            },
            onCube);
        EXPECT_EQ(c.toHost(), (std::vector<int8_t>{2, 127, 55, 25, 100, 4}));
    });
}

TEST(Fixpipe, WritesEveryLayoutFromAnyPartOfABlock) {
    const Matrix a(32, 16, 1), b(16, 64, 2), product = a * b;
    Matrix corner(16, 48);
    for (size_t i = 0; i < corner.values.size(); ++i) corner.values[i] = product(16 + i / 48, 16 + i % 48);
    const DeviceArray<half> rows(16 * 48);
    const DeviceArray<float> split(16 * 48), twoMatrices(32 * 64);
    const DeviceArray<int8_t> merged(16 * 48);
    runClean(
        [&] {
            const LocalTensor<float> sums(TPosition::CO1, 0, 32 * 64);
            multiply<half>(sums, a, b);
            const LocalTensor<float> part = sums[(32 + 16) * 16];
            Fixpipe(rows.tensor(), part, {48, 16, 32, 48, false, F322F16});
            Fixpipe<float, float, CFG_NZ>(split.tensor(), part, {48, 16, 32, 16, false, NoQuant, 0, 1, 0, 0, 0, true});
            Fixpipe<int8_t, float, CFG_NZ>(merged.tensor(), part,
                                           {48, 16, 32, 16, false, QF322B8_PRE, scalarBits(1.0F) | 1ULL << 46});
            SetFixpipeNz2ndFlag(2, 4, 32);
            DataCopy(twoMatrices.tensor(), sums, DataCopyCO12DstParams(32, 32, 64, 32, NoQuant, 0, false, true));
        },
        onCube);
    EXPECT_TRUE(holds(rows, corner));
    EXPECT_TRUE(holds(split, corner.inStrips(8)));
    EXPECT_TRUE(holds(twoMatrices, product));
    const std::vector<int8_t> bytes = merged.toHost();
    EXPECT_EQ(bytes[3 * 32 + 20], corner(3, 20));
    EXPECT_EQ(bytes[16 * 32 + 3 * 16 + 5], corner(3, 37));
}

TEST(CubeInstructions, BadParametersAreReported) {
    const DeviceArray<half> c(256);
    const auto kindOf =
        [&](const std::function<void(LocalTensor<float>, LocalTensor<half>, LocalTensor<half>)>& kernel) {
            const Diagnostics found = launch(
                [&] { kernel({TPosition::CO1, 0, 512}, {TPosition::A2, 0, 256}, {TPosition::B2, 0, 256}); }, onCube);
            return found.size() == 1 ? found[0].kind : Kind::Unsupported;
        };
    const MmadParams small(16, 16, 16, 0, false, true);
    EXPECT_EQ(kindOf([&](auto sums, auto a, auto b) { Mmad(sums, b, a, small); }), Kind::BadParameter);
    EXPECT_EQ(kindOf([&](auto sums, auto a, auto b) { Mmad(sums[16], a, b, small); }), Kind::Misaligned);
    EXPECT_EQ(kindOf([&](auto sums, auto a, auto b) { Mmad(sums, a, b, {16, 16, 4000, 0, false, true}); }),
              Kind::OutOfBounds);
    EXPECT_EQ(kindOf([&](auto sums, auto a, auto b) { Mmad(sums, a, b, {16, 16, 16, 1, false, true}); }),
              Kind::BadParameter);
    EXPECT_EQ(kindOf([&](auto sums, auto, auto) { Fixpipe(c.tensor(), sums, {16, 16, 16, 16, false}); }),
              Kind::BadParameter);
    EXPECT_EQ(kindOf([&](auto, auto a, auto) { LoadData(a, c.tensor(), {0, 2, 1, 0, 0, false, 1}); }),
              Kind::BadParameter);
}

}  // namespace
}  // namespace ascsim::test
