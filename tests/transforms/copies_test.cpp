#include "transforms/support.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

template <class T>
std::vector<T> asNz(const std::vector<T>& nd, const Nd2NzParams& p, size_t count, T background) {
    constexpr size_t c0 = 32 / sizeof(T);
    std::vector<T> nz(count, background);
    for (size_t matrix = 0; matrix < p.ndNum; ++matrix) {
        for (size_t row = 0; row < p.nValue; ++row) {
            for (size_t column = 0; column < roundUp(p.dValue, c0); ++column) {
                const size_t block = column / c0 * p.dstNzC0Stride + row * p.dstNzNStride;
                nz.at(matrix * p.dstNzMatrixStride + block * c0 + column % c0) =
                    column < p.dValue ? nd.at(matrix * p.srcNdMatrixStride + row * p.srcDValue + column) : 0;
            }
        }
    }
    return nz;
}

template <class T>
void expectNdToNz(const Nd2NzParams& parameters) {
    const auto nd = counting<T>(4096);
    const DeviceArray<T> source(nd);
    runClean([&] {
        Ub ub;
        const auto dst = ub.tensor(std::vector<T>(8192, 77));
        DataCopy(dst, source.tensor(), parameters);
        drain();
        EXPECT_EQ(Ub::read(dst), asNz<T>(nd, parameters, 8192, 77));
    });
}

TEST(NdToNz, PlacesBlocksAndPadsRowsWithZeros) {
    expectNdToNz<int16_t>({2, 2, 24, 144, 48, 11, 2, 96});
    expectNdToNz<int16_t>({1, 32, 64, 0, 64, 32, 1, 0});
    expectNdToNz<int8_t>({3, 19, 70, 1000, 41, 20, 1, 2048});
    expectNdToNz<float>({1, 21, 5, 0, 9, 1, 3, 0});
    expectNdToNz<float>({0, 21, 5, 0, 9, 1, 3, 0});
}

TEST(NdToNz, ReachesL1FromGmAndComesBack) {
    const auto nd = counting<int16_t>(48 * 32);
    const DeviceArray<int16_t> source(nd);
    const DeviceArray<int16_t> result(nd.size());
    runClean(
        [&] {
            const LocalTensor<int16_t> l1(TPosition::A1, 0, nd.size());
            DataCopy(l1, source.tensor(), Nd2NzParams{1, 48, 32, 0, 32, 48, 1, 0});
            drain();
            DataCopy(result.tensor(), l1, Nz2NdParamsFull{1, 48, 32, 1, 48, 32, 1});
        },
        {.type = {1, 0}});
    EXPECT_EQ(result.toHost(), nd);
}

TEST(NdToNz, ReachesL1FromUb) {
    const auto nd = counting<int16_t>(3 * 112);
    runClean([&] {
        Ub ub;
        const auto src = ub.tensor(nd);
        const LocalTensor<int16_t> l1(TPosition::TSCM, 0, 288);
        const auto expected = asNz<int16_t>(nd, {1, 3, 90, 0, 112, 3, 1, 0}, 288, 0);
        DataCopy(l1, src, Nd2NzParams{1, 3, 90, 0, 112, 3, 1, 0});
        drain();
        EXPECT_EQ(Ub::read(l1), expected);
        DataCopy(l1, src, 288);
        drain();
        EXPECT_EQ(Ub::read(l1), std::vector(nd.begin(), nd.begin() + 288));
        DataCopyPad(l1, src, {3, 180, 1, 76, 0}, {1, 3, 90, 0, 128, 3, 1, 0});
        drain();
        EXPECT_EQ(Ub::read(l1), expected);
    });
    EXPECT_TRUE(reports(Kind::TempTooSmall, [](Ub& ub) {
        const LocalTensor<half> l1(TPosition::TSCM, 0, 256 * 256);
        DataCopy(l1, ub.tensor<half>(256 * 256), Nd2NzParams{1, 256, 256, 0, 256, 256, 1, 0});
    }));
}

TEST(NdToNz, ReportsBadShapes) {
    const DeviceArray<half> source(counting<half>(1024));
    const auto copy = [&](const Nd2NzParams& parameters) {
        return launch([&] { DataCopy(Ub().tensor<half>(512), source.tensor(), parameters); });
    };
    EXPECT_TRUE(hasOnly(copy({1, 16, 32, 0, 32, 0, 1, 0}), Kind::BadParameter));
    EXPECT_TRUE(hasOnly(copy({1, 16, 32, 0, 32, 17, 1, 0}), Kind::OutOfBounds));
    EXPECT_TRUE(hasOnly(copy({1, 16, 32, 0, 640, 16, 1, 0}), Kind::OutOfBounds));
    EXPECT_TRUE(hasOnly(copy({2, 1, 16, 0, 16, 1, 1, 24}), Kind::Misaligned));
}

TEST(NzToNd, GathersColumnsOfSixteenAndFollowsTheAtomicMode) {
    const auto nz = counting<float>(1024);
    const DeviceArray<float> result(std::vector<float>(12 * 144));
    runClean([&] {
        Ub ub;
        const auto src = ub.tensor(nz);
        const Nz2NdParamsFull parameters{2, 11, 32, 2, 12, 144, 40};
        DataCopy(result.tensor(), src, parameters);
        drain();
        SetAtomicAdd<float>();
        DataCopy(result.tensor(), src, parameters);
        SetAtomicNone();
    });
    std::vector<float> expected(12 * 144);
    for (size_t i = 0; i < 2 * 11 * 32; ++i) {
        const size_t matrix = i / 352, row = i / 32 % 11, column = i % 32;
        expected[matrix * 40 + row * 144 + column] = 2 * nz[matrix * 512 + (column / 16 * 12 + row) * 16 + column % 16];
    }
    EXPECT_EQ(result.toHost(), expected);
    EXPECT_TRUE(
        hasOnly(launch([&] { DataCopy(result.tensor(), Ub().tensor(nz), Nz2NdParamsFull{1, 4, 24, 1, 4, 32, 1}); }),
                Kind::BadParameter));
}

TEST(SlicedCopy, TakesPiecesOfEachDimensionAndPutsThemBack) {
    const auto whole = counting<float>(2 * 3 * 87);
    const DeviceArray<float> source(whole);
    const DeviceArray<float> result(std::vector<float>(whole.size()));
    const SliceInfo scattered[] = {{16, 70, 7, 3, 87}, {0, 2, 1, 1, 3}, {0, 1, 0, 1, 2}};
    const SliceInfo dense[] = {{0, 23, 0, 3, 24}, {0, 3, 0, 1, 4}, {0, 1, 0, 1, 2}};
    std::vector<double> pieces;
    std::vector<float> expected(whole.size());
    for (size_t i = 0; i < whole.size(); ++i) {
        const size_t column = i % 87;
        if (i / 87 % 3 == 1 || column < 16 || column > 70 || (column - 16) % 31 >= 24) continue;
        pieces.push_back(expected[i] = whole[i]);
    }
    runClean([&] {
        Ub ub;
        const auto local = ub.tensor<float>(192);
        DataCopy(local, source.tensor(), dense, scattered, 3);
        EXPECT_EQ(valuesOf(local), pieces);
        DataCopy(result.tensor(), local, scattered, dense, 3);
    });
    EXPECT_EQ(result.toHost(), expected);

    const auto copy = [&](Kind kind, SliceInfo to, SliceInfo from) {
        return reports(kind, [&](Ub& ub) { DataCopy(ub.tensor<float>(192), source.tensor(), &to, &from); });
    };
    EXPECT_TRUE(copy(Kind::BadParameter, dense[0], scattered[0]));
    EXPECT_TRUE(copy(Kind::BadParameter, dense[0], {0, 24, 0, 3, 87}));
    EXPECT_TRUE(copy(Kind::Misaligned, {0, 54, 7, 3, 87}, scattered[0]));
}

TEST(EnhancedCopy, IsAPlainCopyUnlessItConverts) {
    const DeviceArray<half> source(counting<half>(64));
    DataCopyEnhancedParams enhanced;
    const auto copy = [&] {
        Ub ub;
        const auto dst = ub.tensor<half>(64);
        DataCopy(dst, source.tensor(), {1, 4, 0, 0}, enhanced);
        EXPECT_EQ(valuesOf(dst), counting<double>(64));
    };
    runClean(copy);
    enhanced.isRelu = true;
    EXPECT_TRUE(hasOnly(launch(copy), Kind::Unsupported));
}

TEST(PaddedCopy, MovesBurstsOfEveryShortLength) {
    const auto bytes = counting<uint8_t>(3 * 80);
    const DeviceArray<uint8_t> source(bytes);
    runClean([&] {
        Ub ub;
        const auto dst = ub.tensor<uint8_t>(3 * 128);
        for (uint32_t length = 1; length <= 70; ++length) {
            const uint32_t row = roundUp(length + 5 + 30, 32);
            DataCopyPad(dst, source.tensor(), {3, length, 80 - length, 0, 0}, {true, 5, 30, 200});
            auto expected = filled<double>(3 * row, 200);
            for (size_t i = 0; i < 3; ++i) std::copy_n(&bytes[i * 80], length, &expected[i * row + 5]);
            auto actual = valuesOf(dst);
            actual.resize(expected.size());
            EXPECT_EQ(actual, expected) << length;
        }
    });
}

TEST(FillGlobal, WritesExactlyTheElementsAskedFor) {
    const DeviceArray<half> result(filled<half>(5000, 1));
    runClean([&] {
        Fill(result.tensor()[1], 4500, half(2.5));
        InitOutput(result.tensor()[4600], 3);
        InitGlobalMemory(result.tensor()[4999], 1, half(7));
    });
    auto expected = filled<double>(5000, 1);
    std::fill_n(&expected[1], 4500, 2.5);
    std::fill_n(&expected[4600], 3, 0);
    expected.back() = 7;
    EXPECT_EQ(asDoubles(result.toHost()), expected);
    EXPECT_TRUE(hasOnly(launch([&] { Fill(result.tensor(), 9000, half(0)); }), Kind::OutOfBounds));
}

}  // namespace
}  // namespace ascsim::test
