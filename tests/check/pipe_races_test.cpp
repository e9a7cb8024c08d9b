// Races inside one core.
#include "check/kernels.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

class PipeRaces : public testing::Test {
protected:
    const DeviceArray<float> x{ones(48 * 1024)};
    const DeviceArray<float> y{ones(48 * 1024)};
};

TEST_F(PipeRaces, OneMissingFlagIsOneReportForAllTilesAndCores) {
    const Diagnostic found = expectTwins({Kind::Race, Severity::Error, {.blocks = 48}}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor<float>(256);
        for (int64_t at = GetBlockIdx() * 1024; at < (GetBlockIdx() + 1) * 1024; at += 256) {
            AT(lines.first, DataCopy(tile, x.tensor()[at], 256));
            if (mended) sync<HardEvent::MTE2_V>();
            AT(lines.second, Muls(tile, tile, 2.0F, 256));
            Adds(tile, tile, 1.0F, 256);
            sync<HardEvent::V_MTE3>();
            DataCopy(y.tensor()[at], tile, 256);
            sync<HardEvent::MTE3_MTE2>();
        }
    });
    EXPECT_EQ(found.count, 48U * 4);
    EXPECT_NE(found.fix.find("SetFlag<HardEvent::MTE2_V>"), std::string::npos);
    EXPECT_NE(found.message.find("UB bytes 0 to 1024"), std::string::npos);
    EXPECT_EQ(found.core, "block 0");
}

TEST_F(PipeRaces, AreFoundOnTheLastCoreAlone) {
    const Diagnostic found =
        expectTwins({Kind::Race, Severity::Error, {.blocks = 200}}, [&](bool mended, Lines& lines) {
            Ub ub;
            const auto tile = ub.tensor<float>(64);
            AT(lines.first, Duplicate(tile, 1.0F, 64));
            if (mended || GetBlockIdx() != 199) sync<HardEvent::V_MTE3>();
            AT(lines.second, DataCopy(y.tensor()[GetBlockIdx() * 64], tile, 64));
        });
    EXPECT_EQ(found.core, "block 199");
}

TEST_F(PipeRaces, AreExactAmongThousandsOfOverlappingOperands) {
    expectTwins({Kind::Race}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor<float>(4096);
        for (int32_t count = 4096; count > 0; --count) {
            if (count == 2048) SetFlag<HardEvent::V_MTE3>(0);
            AT(lines.first, Duplicate(tile, 1.0F, count));
        }
        WaitFlag<HardEvent::V_MTE3>(0);
        AT(lines.second, DataCopy(y.tensor(), tile[mended ? 2048 : 2040], 1024));
    });
}

TEST_F(PipeRaces, OneScalarWriteIsFoundInALongOperand) {
    expectTwins({Kind::Race, Severity::Error, manualSync}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor(ones(4096));
        tile.SetValue(0, 2.0F);
        tile.SetValue(4095, 2.0F);
        AT(lines.first, tile.SetValue(mended ? 4088 : 4087, 2.0F));
        AT(lines.second, DataCopy(y.tensor(), tile[8], 4080));
    });
}

TEST_F(PipeRaces, AreExactToTheLanesOfAMask) {
    expectTwins({Kind::Race, Severity::Error, manualSync}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto shared = ub.tensor(ones(256));
        const auto out = ub.tensor<float>(256);
        const uint64_t even[] = {0x5555555555555555, 0};
        const uint64_t odd[] = {0xAAAAAAAAAAAAAAAA | (mended ? 0 : 1ULL << 62), 0};
        AT(lines.first, Duplicate(shared, 1.0F, even, 4, 1, 8));
        AT(lines.second, Abs(out, shared, odd, 4, {}));
    });
}

TEST_F(PipeRaces, TwoLoadsIntoOneBufferNeedABarrier) {
    const Diagnostic found = expectTwins({Kind::Race}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor<float>(128);
        AT(lines.first, DataCopy(tile, x.tensor(), 72));
        if (mended) PipeBarrier<PIPE_MTE2>();
        AT(lines.second, DataCopy(tile[64], x.tensor(), 64));
    });
    EXPECT_NE(found.fix.find("PipeBarrier<PIPE_MTE2>"), std::string::npos);
}

TEST_F(PipeRaces, ALoopThatReloadsOneBufferIsAnErrorOnlyIfTheBufferIsRead) {
    enum Reader { Nobody, Vector, Scalar };
    for (const Reader reader : {Nobody, Vector, Scalar}) {
        expectTwins({Kind::Race, reader == Nobody ? Severity::Warning : Severity::Error},
                    [&](bool mended, Lines& lines) {
                        Ub ub;
                        const auto tile = ub.tensor<float>(64);
                        for (int row = 0; row < 4; ++row) {
                            AT(lines.first, DataCopy(tile, x.tensor()[row * 64], 64));
                            if (mended) PipeBarrier<PIPE_MTE2>();
                        }
                        sync<HardEvent::MTE2_V>();
                        if (reader == Vector) Abs(tile, tile, 8);
                        if (reader == Scalar) tile.GetValue(5);
                    });
    }
}

TEST_F(PipeRaces, OverlappingStoresOfALoopNeedABarrier) {
    expectTwins({Kind::Race}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor(ones(32));
        for (int row = 0; row < 50; ++row) {
            AT(lines.first, DataCopy(y.tensor()[row * 30], tile, 32));
            if (mended) PipeBarrier<PIPE_MTE3>();
        }
    });
}

TEST_F(PipeRaces, ReadingBackFromGmWaitsForThatTileOnly) {
    expectTwins({Kind::Race}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto out = ub.tensor(ones(64));
        const auto in = ub.tensor<float>(64);
        for (int tile = 0; tile < 10; ++tile) {
            AT(lines.first, DataCopy(y.tensor()[tile * 64], out, 64));
            if (tile == 6) sync<HardEvent::MTE3_MTE2>();
        }
        AT(lines.second, DataCopy(in, y.tensor()[mended ? 6 * 64 : 7 * 64], 64));
    });
}

TEST_F(PipeRaces, AnAtomicCopyMayOvertakeAPlainOneButNotAnotherAtomic) {
    expectTwins({Kind::Race}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor(ones(64));
        AT(lines.first, DataCopy(y.tensor(), tile, 64));
        if (mended) PipeBarrier<PIPE_MTE3>();
        SetAtomicAdd<float>();
        for (int i = 0; i < 3; ++i) AT(lines.second, DataCopy(y.tensor(), tile, 64));
        SetAtomicNone();
    });
}

TEST_F(PipeRaces, OverwritingAVectorSourceIsOnlyAWarning) {
    expectTwins({Kind::Race, Severity::Warning, manualSync}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto a = ub.tensor(ones(64));
        AT(lines.first, Abs(ub.tensor<float>(64), a, 64));
        if (mended) PipeBarrier<PIPE_V>();
        AT(lines.second, Duplicate(a, 0.0F, 64));
    });
}

TEST_F(PipeRaces, ScalarAccessNeedsFlagsOnlyWithoutAutomaticSynchronisation) {
    const auto kernel = [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor<float>(64);
        for (int i = 0; i < 64; ++i) AT(lines.first, tile.SetValue(i * 5 % 64, 1.0F));
        if (mended) sync<HardEvent::S_V>();
        AT(lines.second, Abs(tile, tile, 64));
        sync<HardEvent::V_S>();
        EXPECT_EQ(tile.GetValue(3), 1.0F);
    };
    expectTwins({Kind::Race, Severity::Error, manualSync}, kernel);
    Lines unused;
    runClean([&] { kernel(false, unused); });
}

TEST_F(PipeRaces, AnInsertedScalarWaitOrdersLaterCallsToo) {
    expectTwins({Kind::Race}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor<float>(64);
        const auto other = ub.tensor(ones(64));
        AT(lines.first, DataCopy(tile, x.tensor(), 64));
        const float scale = (mended ? tile : other).GetValue(0);
        AT(lines.second, Muls(other, tile, scale, 64));
    });
}

TEST_F(PipeRaces, ThousandsOfFootprintsStillShowARecentRace) {
    expectTwins({Kind::Race}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor<float>(40000);
        for (int i = 0; i < 10000; ++i) AT(lines.first, Duplicate(tile[i % 4000 * 8], 1.0F, 1 + i % 700));
        if (mended) sync<HardEvent::V_MTE3>();
        AT(lines.second, DataCopy(y.tensor(), tile[1999 * 8], 8));
    });
}

}  // namespace
}  // namespace ascsim::test
