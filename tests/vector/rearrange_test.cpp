#include "vector/kernels.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

template <class T>
void gatherAtRandom(Ub& ub) {
    constexpr size_t width = repeatBytes / sizeof(T);
    const auto src = ub.tensor(counting<T>(1000));
    std::vector<uint32_t> offsets = randomValues<uint32_t>(384, 0, 989);
    const std::vector<uint32_t> picked = offsets;
    for (uint32_t& offset : offsets) offset *= sizeof(T);
    std::vector<T> expected(1024, 7);
    const auto dst = ub.tensor(expected);
    Gather(dst, src, ub.tensor(offsets), 10 * sizeof(T), 301);
    for (size_t i = 0; i < 301; ++i) expected[i] = picked[i] + 10;
    EXPECT_EQ(Ub::read(dst), expected);

    // The offsets of inactive lanes may be anything.
    for (size_t i = 0; i < offsets.size(); ++i) {
        if (i % width >= 64 || i % 2 != 0) offsets[i] = UINT32_MAX;
        else if (i < 3 * width) expected[placeOf<T>(i / width, i % width, 1, 9)] = picked[i];
    }
    const uint64_t even[2] = {0x5555555555555555, 0};
    Gather(dst, src, ub.tensor(offsets), 0, even, 3, 9);
    EXPECT_EQ(Ub::read(dst), expected);
}

TEST(Gather, ReadsAtByteOffsets) {
    onEveryTarget(gatherAtRandom<uint16_t>);
    onEveryTarget(gatherAtRandom<uint32_t>);
}

TEST(Gather, ReportsBadOffsets) {
    const auto gatherAt = [](uint32_t offset) {
        return [offset](Ub& ub) {
            Gather(ub.tensor<float>(8), ub.tensor(counting<float>(8)), ub.tensor(std::vector<uint32_t>(8, offset)), 0,
                   8);
        };
    };
    EXPECT_TRUE(draws(Kind::Misaligned, gatherAt(3)));
    EXPECT_TRUE(draws(Kind::OutOfBounds, gatherAt(32)));
    EXPECT_TRUE(draws(Kind::OutOfBounds, gatherAt(0xFFFFFFFC)));
    EXPECT_TRUE(draws(Kind::Overlap, [](Ub& ub) {
        const auto x = ub.tensor(counting<float>(128));
        Gather(x, x, ub.tensor(std::vector<uint32_t>(128, 4)), 0, 128);
    }));
}

TEST(Gather, WaitsBehindAFlagForItsOffsets) {
    onEveryTarget([](Ub& ub) {
        const auto offsets = ub.tensor(std::vector<uint32_t>(8, UINT32_MAX));
        const auto src = ub.tensor(counting<uint32_t>(8));
        const auto dst = ub.tensor<uint32_t>(8);
        WaitFlag<HardEvent::S_V>(EVENT_ID0);
        Duplicate(offsets, 20U, 8);
        Gather(dst, src, offsets, 0, 8);
        SetFlag<HardEvent::S_V>(EVENT_ID0);
        EXPECT_EQ(Ub::read(dst), std::vector<uint32_t>(8, 5));
    });
}

TEST(Blocks, AreGatheredAndBroadcast) {
    onEveryTarget([](Ub& ub) {
        const auto src = ub.tensor(counting<uint16_t>(256));
        std::vector<uint32_t> offsets(16);
        for (size_t i = 0; i < 16; ++i) offsets[i] = (15 - i) * 32;
        std::vector<uint16_t> gathered(512);
        std::vector<uint16_t> repeated(512);
        const auto first = ub.tensor(gathered);
        const auto second = ub.tensor(repeated);
        Gatherb(first, src, ub.tensor(offsets), 2, {2, 1});
        Brcb(second, src, 2, {2, 1});
        for (size_t i = 0; i < 256; ++i) {
            gathered[placeOf<uint16_t>(i / 128, i % 128, 2, 1)] = (15 - i / 16) * 16 + i % 16;
            repeated[placeOf<uint16_t>(i / 128, i % 128, 2, 1)] = i / 16;
        }
        EXPECT_EQ(Ub::read(first), gathered);
        EXPECT_EQ(Ub::read(second), repeated);

        const auto inPlace = ub.tensor(counting<float>(64));
        Brcb(inPlace, inPlace, 1, {1, 8});
        EXPECT_EQ(Ub::read(inPlace)[63], 7);
    });
}

template <class T>
void countUp(Ub& ub) {
    const auto dst = ub.tensor<T>(333);
    CreateVecIndex(dst, T(-5), 333);
    EXPECT_EQ(asDoubles(Ub::read(dst)), counting<double>(333, -5));
    CreateVecIndex(dst, T(0), 3, 2, 1, 1);
    EXPECT_EQ(static_cast<double>(Ub::read(dst)[blockBytes / sizeof(T) + 2]),
              static_cast<int>(repeatBytes / sizeof(T)) + 2);
}

TEST(CreateVecIndex, CountsInEveryType) {
    for (const auto kernel : {countUp<int16_t>, countUp<half>, countUp<int32_t>, countUp<float>}) onEveryTarget(kernel);
}

TEST(Copy, CountsEachRepeatInCounterMode) {
    onEveryTarget([](Ub& ub) {
        const auto src = ub.tensor(counting<uint32_t>(1024));
        std::vector<uint32_t> expected(512);
        const auto dst = ub.tensor(expected);
        for (const uint16_t blockStride : {1, 3}) {
            SetMaskCount();
            SetVectorMask<uint32_t, MaskMode::COUNTER>(75);
            Copy<uint32_t, false>(dst, src, MASK_PLACEHOLDER, 3, {1, blockStride, 10, 40});
            SetMaskNorm();
            for (size_t i = 0; i < 225; ++i)
                expected[i / 75 * 80 + i % 75] = placeOf<uint32_t>(i / 75, i % 75, blockStride, 40);
            EXPECT_EQ(Ub::read(dst), expected);
        }
        Copy(dst, src, 20, 2, {2, 0, 16, 1});
        for (size_t i = 0; i < 40; ++i) expected[placeOf<uint32_t>(i / 20, i % 20, 2, 16)] = i / 20 * 8 + i % 20 % 8;
        EXPECT_EQ(Ub::read(dst), expected);
    });
}

TEST(BilinearInterpolation, SumsWeightedBlocks) {
    const auto interpolate = [](Ub& ub, bool perBlock, size_t tempBytes) {
        std::vector<uint32_t> offsets(32);
        for (size_t i = 0; i < 32; ++i) offsets[i] = i % 2 * 32;
        const auto dst = ub.tensor<half>(256);
        BilinearInterpolation(dst, ub.tensor(counting<half>(32)), ub.tensor(offsets), ub.tensor(counting<half>(32, 1)),
                              128, 2, perBlock, 1, 128, 2, ub.tensor<uint8_t>(tempBytes));
        std::vector<double> expected(256);
        for (size_t i = 0; i < 256; ++i)
            expected[i] = i % 32 * (perBlock ? i / 128 * 32 + i % 128 / 16 * 2 + 10 : i / 128 * 4 + 3);
        EXPECT_EQ(asDoubles(Ub::read(dst)), expected);
    };
    onEveryTarget([&](Ub& ub) {
        interpolate(ub, false, 1152);
        interpolate(ub, true, 2048);
    });
    EXPECT_TRUE(draws(Kind::TempTooSmall, [&](Ub& ub) { interpolate(ub, true, 2016); }));
}

template <class T>
void transposeEveryWay(Ub& ub) {
    constexpr size_t channels = 19;
    constexpr size_t pixels = 96;
    const auto values = randomValues<T>(2 * channels * pixels, 0, 255);
    const auto src = ub.tensor(values);
    const auto dst = ub.tensor<T>(values.size());
    const auto back = ub.tensor<T>(values.size());
    constexpr size_t unit = sizeof(T) == 1 ? 1024 : 512;
    Transpose(dst, src, ub.tensor<uint8_t>((channels + 2) * unit),
              {2, channels, 3, 32, TransposeType::TRANSPOSE_NCHW2NHWC});
    std::vector<T> expected(values.size());
    for (size_t i = 0; i < values.size(); ++i)
        expected[(i / pixels / channels * pixels + i % pixels) * channels + i / pixels % channels] = values[i];
    EXPECT_EQ(Ub::read(dst), expected);
    Transpose(back, dst, ub.tensor<uint8_t>((2 * channels + 1) * unit),
              {2, channels, 3, 32, TransposeType::TRANSPOSE_NHWC2NCHW});
    EXPECT_EQ(Ub::read(back), values);

    // Source rows that are too unevenly spaced to be named together.
    constexpr size_t perBlock = blockBytes / sizeof(T);
    const auto rowAt = [](size_t i) { return i * (i + 1) / 2 * perBlock % 3072; };
    LocalTensor<T> sources[16];
    LocalTensor<T> targets[16];
    for (size_t i = 0; i < 16; ++i) {
        sources[i] = src[rowAt(i)];
        targets[i] = dst[i * perBlock];
    }
    TransDataTo5HD(targets, sources, {true, false, 3, 16, 1});
    constexpr size_t columns = std::min<size_t>(perBlock, 16);
    for (size_t i = 0; i < 3 * columns * 16; ++i) {
        const size_t column = i / 16;
        expected[sizeof(T) == 1 ? column * 32 + 16 + i % 16 : i] =
            values[rowAt(i % 16) + column / columns * perBlock + column % columns];
    }
    EXPECT_EQ(Ub::read(dst), expected);
}

TEST(Transpose, HandlesEverySizeOfElement) {
    for (const auto kernel : {transposeEveryWay<uint8_t>, transposeEveryWay<uint16_t>, transposeEveryWay<uint32_t>})
        onEveryTarget(kernel);
}

TEST(Transpose, WorksInPlaceAndFromAddresses) {
    onEveryTarget([](Ub& ub) {
        const auto square = ub.tensor(counting<uint16_t>(256));
        Transpose(square, square);
        EXPECT_EQ(Ub::read(square)[3 * 16 + 5], 5 * 16 + 3);
        std::vector<uint64_t> addresses(16);
        for (size_t i = 0; i < 16; ++i) addresses[i] = square[i * 16].GetPhyAddr();
        TransDataTo5HD<uint16_t>(addresses.data(), addresses.data(), {});
        EXPECT_EQ(Ub::read(square), counting<uint16_t>(256));

        // A single repeat starts one stride in.
        const auto dst = ub.tensor<uint16_t>(512);
        const auto sources = ub.tensor(addresses);
        for (size_t i = 0; i < 16; ++i) addresses[i] = dst[i * 16].GetPhyAddr();
        TransDataTo5HD<uint16_t>(ub.tensor(addresses), sources, {false, false, 1, 16, 0});
        EXPECT_EQ(Ub::read(dst)[256 + 1], 16);
    });
}

TEST(Transpose, ReportsBadOperands) {
    EXPECT_TRUE(draws(Kind::OutOfBounds, [](Ub&) {
        const uint64_t nowhere[16] = {};
        TransDataTo5HD<half>(nowhere, nowhere, {});
    }));
    EXPECT_TRUE(draws(Kind::TempTooSmall, [](Ub& ub) {
        Transpose(ub.tensor<float>(16), ub.tensor(counting<float>(16)), ub.tensor<uint8_t>(2016),
                  {1, 2, 1, 8, TransposeType::TRANSPOSE_NCHW2NHWC});
    }));
}

}  // namespace
}  // namespace ascsim::test
