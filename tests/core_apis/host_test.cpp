// The host side: tiling data's bytes, shapes, edge cases of the size functions, and the platform.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "register/tilingdata_base.h"
#include "tiling/tiling_api.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(Loose)
TILING_DATA_FIELD_DEF(uint8_t, a);
TILING_DATA_FIELD_DEF(uint32_t, b);
TILING_DATA_FIELD_DEF(uint8_t, c);
TILING_DATA_FIELD_DEF(uint32_t, d);
TILING_DATA_FIELD_DEF(uint32_t, e);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(WithoutSemicolon, Loose)

BEGIN_TILING_DATA_DEF(Tight)
TILING_DATA_FIELD_DEF(uint8_t, a)
TILING_DATA_FIELD_DEF(uint8_t, c)
TILING_DATA_FIELD_DEF_ARR(uint32_t, 3, values)
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(WithSemicolon, Tight);

BEGIN_TILING_DATA_DEF(Selecting)
TILING_DATA_FIELD_DEF_ARR(int32_t, 3, lengths);
TILING_DATA_FIELD_DEF(bool, largest);
TILING_DATA_FIELD_DEF(bool, givenIndices);
TILING_DATA_FIELD_DEF(bool, finished);
TILING_DATA_FIELD_DEF(uint32_t, tempBytes);
TILING_DATA_FIELD_DEF_ARR(int32_t, 5, more);
TILING_DATA_FIELD_DEF_STRUCT(TopkTiling, topk);
END_TILING_DATA_DEF;

}  // namespace optiling

namespace {

// The macros work in any namespace, and names stay unambiguous however the namespaces are opened.
using namespace AscendC;
using namespace AscendC::tiling;
using namespace optiling;
using namespace platform_ascendc;

BEGIN_TILING_DATA_DEF(Byte)
TILING_DATA_FIELD_DEF(uint8_t, value);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(Nesting)
TILING_DATA_FIELD_DEF(uint8_t, before);
TILING_DATA_FIELD_DEF_STRUCT(Byte, inner);
TILING_DATA_FIELD_DEF(uint16_t, after);
TILING_DATA_FIELD_DEF(int64_t, wide);
TILING_DATA_FIELD_DEF(float, scale);
END_TILING_DATA_DEF;

template <class Data>
std::vector<uint8_t> bytesOf(Data& data) {
    std::vector<uint8_t> bytes(data.GetDataSize(), 0xEE);
    data.SaveToBuffer(bytes.data(), bytes.size());
    return bytes;
}

std::vector<uint8_t> zerosBut(size_t size, std::initializer_list<std::pair<size_t, uint8_t>> others) {
    std::vector<uint8_t> bytes(size);
    for (const auto& [offset, value] : others) bytes.at(offset) = value;
    return bytes;
}

TEST(TilingData, AlignsEachFieldToItsSizeAndTheWholeTo8) {
    Loose loose;
    loose.set_a(1);
    loose.set_b(0x0302);
    loose.set_c(4);
    loose.set_e(5);
    EXPECT_EQ(bytesOf(loose), zerosBut(24, {{0, 1}, {4, 2}, {5, 3}, {8, 4}, {16, 5}}));

    Tight tight;
    uint32_t rest[] = {6, 7, 8, 9};
    tight.set_c(1);
    tight.set_values(rest);
    EXPECT_EQ(tight.get_values()[2], 8);
    EXPECT_EQ(bytesOf(tight), zerosBut(16, {{1, 1}, {4, 6}, {8, 7}, {12, 8}}));
}

TEST(TilingData, GivesANestedStructWholeMultiplesOf8) {
    Nesting data;
    data.set_before(1);
    data.inner.set_value(2);
    data.set_after(3);
    data.set_wide(4);
    data.set_scale(2);
    EXPECT_EQ(bytesOf(data), zerosBut(40, {{0, 1}, {8, 2}, {16, 3}, {24, 4}, {35, 0x40}}));
}

TEST(TilingData, TakesBoolsAndALibraryTiling) {
    Selecting data;
    data.set_givenIndices(true);
    data.set_tempBytes(2);
    data.topk.set_tmpLocalSize(3);
    data.topk.set_vreducehalfValMask7(4);
    EXPECT_EQ(data.givenIndices, data.get_givenIndices());
    EXPECT_EQ(bytesOf(data), zerosBut(152, {{13, 1}, {16, 2}, {40, 3}, {150, 4}}));
}

TEST(TilingData, IsNotSavedIntoTooSmallABuffer) {
    uint8_t buffer[24] = {7};
    testing::internal::CaptureStderr();
    Loose().SaveToBuffer(buffer, 23);
    EXPECT_NE(testing::internal::GetCapturedStderr().find("Loose"), std::string::npos);
    EXPECT_EQ(buffer[0], 7);
}

TEST(Shape, TakesEverySpellingOfItsDimensions) {
    const uint32_t rows = 16;
    const int columns = 32;
    const std::vector<int64_t> dims = {rows, columns};
    for (const ge::Shape& shape :
         {ge::Shape({16, 32}), ge::Shape(dims), ge::Shape({rows, columns}), ge::Shape{{16, 32}}})
        EXPECT_EQ(shape.GetDims(), dims);
    EXPECT_EQ(ge::Shape({rows}).GetDims(), std::vector<int64_t>{16});
    EXPECT_EQ(ge::Shape(dims).GetShapeSize(), 512);
}

TEST(HostFunctions, GiveTheResultsOfTheManualsExamples) {
    uint32_t max = 1;
    uint32_t min = 1;
    GetReduceSumMaxMinTmpSize(ge::Shape({16, 32}), ge::DataType::DT_FLOAT, ReducePattern::AR, true, false, max, min);
    EXPECT_EQ(std::pair(max, min), std::pair(0U, 0U));

    const auto platform = PlatformAscendC(nullptr);
    Selecting data;
    AscendC::tiling::TopkTiling plain;
    EXPECT_TRUE(GetTopKMaxMinTmpSize(platform, 32, 2, false, true, TopKMode::TOPK_NSMALL, true, 4, max, min));
    EXPECT_EQ(min, 576);
    EXPECT_TRUE(TopKTilingFunc(platform, 32, 2, 8, 4, true, TopKMode::TOPK_NSMALL, true, data.topk));
    EXPECT_TRUE(TopKTilingFunc(platform, 32, 2, 8, 4, true, TopKMode::TOPK_NSMALL, true, plain));
    EXPECT_EQ(plain.vreduceIdxMask0, 0xAAAA);
    EXPECT_EQ(std::memcmp(&plain, bytesOf(data).data() + 40, 112), 0);
}

TEST(HostFunctions, PlanOneRowPerPassWithExactlyTheMinimum) {
    const ge::Shape shape({24, 200});
    const uint32_t bytes = GetSoftMaxFlashMinTmpSize(shape, 4, true, false);
    optiling::SoftMaxTiling result;
    SoftMaxFlashTilingFunc(shape, 4, bytes, result, true);
    const uint32_t fields[] = {24, 200, 4800, 24, 8, 192, 1, 200, 200, 1, 8, 8, 24, 0, 0, 0};
    static_assert(sizeof(SoftMaxTiling) == sizeof fields);
    EXPECT_EQ(std::memcmp(&result, fields, sizeof fields), 0);
    SoftMaxFlashTilingFunc(shape, 4, bytes - 1, result, true);
    EXPECT_EQ(result.get_splitM(), 0);
}

TEST(HostFunctions, LogBadArgumentsAndLeaveTheirOutputsAlone) {
    uint32_t max = 7;
    uint32_t min = 7;
    TopkTiling topk;
    testing::internal::CaptureStderr();
    GetReduceSumMaxMinTmpSize(ge::Shape({16, 32}), ge::DT_FLOAT16, ReducePattern::AR, true, false, max, min);
    GetReduceSumMaxMinTmpSize(ge::Shape(), ge::DT_FLOAT, ReducePattern::AR, true, false, max, min);
    GetWelfordUpdateMaxMinTmpSize(ge::Shape({64}), 4, 4, false, false, max, min);
    GetWelfordFinalizeMaxMinTmpSize(ge::Shape({12}), 4, false, max, min);
    EXPECT_FALSE(TopKTilingFunc(PlatformAscendC(nullptr), 32, 1, 1, 0, true, TopKMode::TOPK_NORMAL, true, topk));
    EXPECT_EQ(GetSoftMaxMinTmpSize(ge::Shape({8, 0}), 4, false), 0);
    EXPECT_EQ(std::ranges::count(testing::internal::GetCapturedStderr(), '\n'), 6);
    EXPECT_EQ(std::pair(max, min), std::pair(7U, 7U));
    EXPECT_EQ(topk.allDataSize, 0);
}

uint64_t sizeOf(const PlatformAscendC& platform, CoreMemType memory) {
    uint64_t bytes = 0;
    platform.GetCoreMemSize(memory, bytes);
    return bytes;
}

TEST(Platform, ReportsTheOnChipMemories) {
    PlatformAscendC platform(nullptr);
    EXPECT_EQ(sizeOf(platform, CoreMemType::UB), 196352);
    EXPECT_EQ(sizeOf(platform, CoreMemType::L0_A), 65536);
    EXPECT_EQ(sizeOf(platform, CoreMemType::L0_C), 131072);
    platform.ReserveLocalMemory(ReservedSize::RESERVED_SIZE_32K);
    platform.ReserveLocalMemory(ReservedSize::RESERVED_SIZE_16K);
    EXPECT_EQ(sizeOf(platform, CoreMemType::UB), 196352 - 16384);
    EXPECT_EQ(platform.CalcTschBlockDim(47, 24, 48), 24);
    EXPECT_EQ(platform.CalcTschBlockDim(47, 0, 48), 47);
}

}  // namespace
