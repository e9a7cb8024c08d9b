// Bytes that were never written.
#include "check/kernels.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

constexpr Fault uninitialised{Kind::Uninitialised, Severity::Warning};

// Loads 10 floats, computes on 16, and stores `stored` of them.
void squareWithPadding(const DeviceArray<float>& x, const DeviceArray<float>& y, uint32_t stored, unsigned& line) {
    Ub ub;
    const auto tile = ub.tensor<float>(16);
    const auto narrow = ub.tensor<half>(16);
    DataCopyPad(tile, x.tensor(), DataCopyExtParams(1, 40, 0, 0, 0), {});
    sync<HardEvent::MTE2_V>();
    Cast(narrow, tile, RoundMode::CAST_NONE, 16);
    Mul(narrow, narrow, narrow, 16);
    Cast(tile, narrow, RoundMode::CAST_NONE, 16);
    sync<HardEvent::V_MTE3>();
    AT(line, DataCopyPad(y.tensor(), tile, DataCopyExtParams(1, stored * 4, 0, 0, 0)));
}

TEST(Uninitialised, PaddingIsSilentUntilItReachesTheHost) {
    const DeviceArray<float> x(ones(10));
    for (const uint32_t stored : {10, 11}) {
        const DeviceArray<float> y(stored);
        unsigned line = 0;
        runClean([&] { squareWithPadding(x, y, stored, line); });
        y.toHost();
        const Diagnostics found = takeDiagnostics();
        EXPECT_TRUE(stored == 10 ? isClean(found) : hasOnly(found, Kind::Uninitialised, line, Severity::Warning));
    }
}

TEST(Uninitialised, GarbageThatIsOverwrittenIsForgotten) {
    const DeviceArray<float> x(ones(10));
    const DeviceArray<float> y(16);
    unsigned line = 0;
    runClean([&] { squareWithPadding(x, y, 16, line); });
    runClean([&] {
        for (int i = 10; i < 16; ++i) y.tensor().SetValue(i, 1);
    });
    EXPECT_EQ(y.toHost(), ones(16));
    EXPECT_TRUE(isClean(takeDiagnostics()));
}

TEST(Uninitialised, ReachesAScalarReadThroughAReduction) {
    expectTwins(uninitialised, [](bool mended, Lines& lines) {
        Ub ub;
        const auto values = ub.tensor<float>(128);
        const auto sums = ub.tensor<float>(8);
        Duplicate(values, 1.0F, 127);
        WholeReduceSum(sums, values, 64, 2, 1, 1, 8);
        AT(lines.first, sums.GetValue(mended ? 0 : 1));
    });
}

TEST(Uninitialised, TemporarySpaceIsLeftUndefined) {
    expectTwins(uninitialised, [](bool mended, Lines& lines) {
        Ub ub;
        const auto rows = ub.tensor(ones(256));
        const auto temp = ub.tensor<float>(256);
        const uint32_t shape[] = {2, 128};
        Duplicate(temp, 0.0F, 256);
        ReduceSum<float, Pattern::Reduce::RA>(ub.tensor<float>(128), rows, temp.ReinterpretCast<uint8_t>(), shape,
                                              true);
        AT(lines.first, temp.GetValue(mended ? 200 : 0));
    });
}

TEST(Uninitialised, AFreshAllocationIsUndefined) {
    const DeviceArray<float> fresh(64);
    const DeviceArray<float> filled(ones(64));
    expectTwins(uninitialised, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor<float>(64);
        DataCopy(tile, (mended ? filled : fresh).tensor(), 64);
        AT(lines.first, tile.GetValue(5));
    });
}

TEST(Uninitialised, AccumulatingIntoMemoryThatWasNeverZeroed) {
    const DeviceArray<float> total(8);
    unsigned line = 0;
    runClean([&] {
        Ub ub;
        SetAtomicAdd<float>();
        AT(line, DataCopy(total.tensor(), ub.tensor(ones(8)), 8));
        SetAtomicNone();
    });
    total.toHost();
    EXPECT_TRUE(hasOnly(takeDiagnostics(), Kind::Uninitialised, line, Severity::Warning));
}

TEST(Uninitialised, WhatAnotherCoreWroteIsDefined) {
    const DeviceArray<float> workspace(128);
    runClean(
        [&] {
            Ub ub;
            const auto tile = ub.tensor(ones(64));
            DataCopy(workspace.tensor()[GetBlockIdx() * 64], tile, 64);
            SyncAll();
            DataCopy(tile, workspace.tensor()[64 - GetBlockIdx() * 64], 64);
            EXPECT_EQ(tile.GetValue(0), 1);
        },
        {.blocks = 2});
}

void zeroByPointer(float* values) { std::fill_n(values, 8, 0.0F); }

TEST(Uninitialised, RawPointersGetTheBenefitOfTheDoubt) {
    const DeviceArray<float> values(8);
    prepareLaunch(ASCSIM_KERNEL(false, zeroByPointer), 1)(values.data());
    runClean([&] { EXPECT_EQ(values.tensor().GetValue(0), 0); });
    values.toHost();
    EXPECT_TRUE(isClean(takeDiagnostics()));
}

}  // namespace
}  // namespace ascsim::test
