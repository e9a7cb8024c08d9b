// Faults that kernel authors have shipped, each cut down to a few lines.
#include "check/kernels.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

constexpr Fault manualRace{Kind::Race, Severity::Error, manualSync};

class FieldBugs : public testing::Test {
protected:
    const DeviceArray<float> x{ones(4096)};
    const DeviceArray<float> y{ones(4096)};
};

TEST_F(FieldBugs, AFlagRaisedWhileAnAliasIsStillInUse) {
    expectTwins({Kind::Race}, [&](bool mended, Lines& lines) {
        InitSocState();
        const LocalTensor<float> loaded(TPosition::VECIN, 0, 256);
        const LocalTensor<float> alias(TPosition::VECCALC, 512, 128);
        const LocalTensor<float> result(TPosition::VECOUT, 4096, 256);
        for (int tile = 0; tile < 2; ++tile) {
            AT(lines.first, DataCopy(loaded, x.tensor(), 256));
            sync<HardEvent::MTE2_V>();
            Abs(result, loaded, 256);
            if (!mended) sync<HardEvent::V_MTE2>();
            AT(lines.second, Exp(result, alias, 128));
            if (mended) sync<HardEvent::V_MTE2>();
        }
    });
}

TEST_F(FieldBugs, DependentVectorCallsWithAutomaticSynchronisationOff) {
    const auto kernel = [&](bool mended, Lines& lines) {
        Ub ub;
        const auto values = ub.tensor<float>(64);
        AT(lines.first, Duplicate(values, 1.0F, 64));
        if (mended) PipeBarrier<PIPE_V>();
        AT(lines.second, Cast(ub.tensor<int32_t>(64), values, RoundMode::CAST_RINT, 64));
    };
    const Diagnostic found = expectTwins(manualRace, kernel);
    EXPECT_NE(found.notes.back().find("automatic synchronisation"), std::string::npos);
    Lines unused;
    runClean([&] { kernel(false, unused); });
}

TEST_F(FieldBugs, AFlagThatNamesTheWrongPipe) {
    expectTwins({Kind::Race}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto values = ub.tensor<float>(64);
        AT(lines.first, Duplicate(values, 1.0F, 64));
        if (mended) sync<HardEvent::V_S>();
        sync<HardEvent::S_MTE3>();
        AT(lines.second, DataCopy(y.tensor(), values, 64));
    });
}

template <class Queue>
void passThrough(const GlobalTensor<float>& from, const GlobalTensor<float>& to, Lines& lines) {
    TPipe pipe;
    Queue queue;
    pipe.InitBuffer(queue, 1, 256);
    for (int tile = 0; tile < 2; ++tile) {
        const auto values = queue.template AllocTensor<float>();
        AT(lines.first, DataCopy(values, from, 64));
        queue.EnQue(values);
        queue.template DeQue<float>();
        sync<HardEvent::MTE2_MTE3>();
        AT(lines.second, DataCopy(to[tile * 64], values, 64));
        queue.FreeTensor(values);
    }
}

TEST_F(FieldBugs, CopyingOutOfAnInputQueue) {
    expectTwins({Kind::Race}, [&](bool mended, Lines& lines) {
        if (mended) passThrough<TQueBind<TPosition::VECIN, TPosition::VECOUT, 1>>(x.tensor(), y.tensor(), lines);
        else passThrough<TQue<TPosition::VECIN, 1>>(x.tensor(), y.tensor(), lines);
    });
}

TEST_F(FieldBugs, ABarrierAfterAnAtomicCopyOrdersOnlyItsPipe) {
    expectTwins({Kind::Race}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto values = ub.tensor(ones(64));
        SetAtomicAdd<float>();
        AT(lines.first, DataCopy(y.tensor(), values, 64));
        SetAtomicNone();
        if (mended) sync<HardEvent::MTE3_S>();
        else PipeBarrier<PIPE_MTE3>();
        AT(lines.second, DataCopy(values, x.tensor(), 64));
    });
}

void clampToUnit(const LocalTensor<float>& values, bool mended, Lines& lines) {
    AT(lines.first, Mins(values, values, 1.0F, 64));
    if (mended) PipeBarrier<PIPE_V>();
}

TEST_F(FieldBugs, AHelperThatReturnsWithoutABarrier) {
    expectTwins(manualRace, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto values = ub.tensor(ones(64));
        clampToUnit(values, mended, lines);
        AT(lines.second, Sqrt(ub.tensor<float>(64), values, 64));
    });
}

TEST_F(FieldBugs, ABarrierInABranchThatOneCoreSkips) {
    expectTwins({Kind::Race, Severity::Error, {.blocks = 2, .autoSync = false}}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto values = ub.tensor<float>(64);
        AT(lines.first, Duplicate(values, 1.0F, 64));
        if (mended || GetBlockIdx() == 0) PipeBarrier<PIPE_V>();
        AT(lines.second, Exp(ub.tensor<float>(64), values, 64));
    });
}

TEST_F(FieldBugs, ACrossCoreCounterPassesFifteen) {
    expectTwins({Kind::FlagMisuse, Severity::Error, {.type = {1, 1}}}, [](bool mended, Lines& lines) {
        for (int expert = 0; expert < 20; ++expert) {
            const uint16_t id = mended ? expert / 15 : 0;
            if ASCEND_IS_AIV
                AT(lines.first, CrossCoreSetFlag<2, PIPE_MTE3>(id));
            else CrossCoreWaitFlag(id);
        }
    });
}

TEST_F(FieldBugs, ABarrierThatHalfTheCoresNeverReach) {
    const Diagnostic found =
        expectTwins({Kind::Deadlock, Severity::Error, {.blocks = 48}}, [](bool mended, Lines& lines) {
            if (mended || GetBlockIdx() < 24) AT(lines.first, SyncAll());
        });
    EXPECT_NE(found.notes.at(0).find("already ended: block 24"), std::string::npos);
}

TEST_F(FieldBugs, APrefetchWaitsForAStepThatWaitsForIt) {
    expectTwins({Kind::Deadlock}, [](bool mended, Lines& lines) {
        if (mended) SetFlag<HardEvent::MTE3_MTE2>(0);
        AT(lines.first, WaitFlag<HardEvent::MTE3_MTE2>(0));
        SetFlag<HardEvent::MTE2_MTE3>(0);
        AT(lines.second, WaitFlag<HardEvent::MTE2_MTE3>(0));
        if (!mended) SetFlag<HardEvent::MTE3_MTE2>(0);
    });
}

TEST_F(FieldBugs, BuffersThatTogetherExceedUb) {
    const Diagnostic found = expectTwins({Kind::BufferOverflow}, [](bool mended, Lines& lines) {
        Ub ub;
        for (int i = 0; i < 3; ++i) AT(lines.first, ub.tensor<uint8_t>(mended ? 65536 : 65568));
    });
    EXPECT_EQ(found.notes.size(), 2U);
}

TEST_F(FieldBugs, DataLiesInTheScratchAtTheTopOfUb) {
    expectTwins({Kind::BufferOverflow}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto bits = ub.tensor(std::vector<uint8_t>(32));
        const auto values = ub.tensor(ones((mended ? 183 : 188) * 256));
        AT(lines.first, Select(values, bits, values, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64));
    });
}

TEST_F(FieldBugs, AnEmptyMaskAtTheEndOfUb) {
    expectTwins({Kind::OutOfBounds}, [](bool mended, Lines& lines) {
        InitSocState();
        const LocalTensor<float> all(TPosition::VECCALC, 0, 49152);
        AT(lines.first, Duplicate(all[mended ? 49144 : 49152], 0.0F, uint64_t{0}, 1, 1, 8));
    });
}

TEST_F(FieldBugs, ATensorDeclaredWithItsByteSize) {
    expectTwins({Kind::BufferOverflow}, [](bool mended, Lines& lines) {
        constexpr uint32_t elements = 32 * 512;
        AT(lines.first, LocalTensor<float>(TPosition::VECIN, 0, mended ? elements : elements * sizeof(float)));
    });
}

TEST_F(FieldBugs, ACountedCopyDropsItsTail) {
    expectTwins({Kind::TruncatedCopy, Severity::Warning}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto values = ub.tensor(std::vector<float>(16, 7));
        if (mended) DataCopyPad(y.tensor()[16], values, DataCopyExtParams(1, 48, 0, 0, 0));
        else AT(lines.first, DataCopy(y.tensor(), values, 12));
    });
    EXPECT_EQ(y.toHost()[8], 1);
    EXPECT_EQ(y.toHost()[16 + 11], 7);
}

TEST_F(FieldBugs, TheLastRowGroupIsLoadedInFull) {
    expectTwins({Kind::OutOfBounds}, [&](bool mended, Lines& lines) {
        Ub ub;
        AT(lines.first,
           DataCopy(ub.tensor<float>(512), x.tensor()[14 * 256], DataCopyParams(mended ? 2 : 8, 8, 24, 0)));
    });
}

TEST_F(FieldBugs, PaddedRowsAreTakenForPacked) {
    const DeviceArray<half> rows(ones<half>(18));
    expectTwins({Kind::Uninitialised, Severity::Warning}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor<half>(32);
        DataCopyPad(tile, rows.tensor(), DataCopyExtParams(2, 18, 0, 0, 0), {});
        AT(lines.first, tile.GetValue(mended ? 16 : 9));
    });
}

TEST_F(FieldBugs, ReductionScratchOfHalfTheSize) {
    expectTwins({Kind::TempTooSmall}, [](bool mended, Lines& lines) {
        Ub ub;
        const uint32_t shape[] = {4, 200};
        const auto temp = ub.tensor<uint8_t>(mended ? 3200 : 1600);
        AT(lines.first,
           ReduceSum<float, Pattern::Reduce::AR>(ub.tensor<float>(8), ub.tensor(ones(800)), temp, shape, true));
    });
}

TEST_F(FieldBugs, TheMaskIsNotResetOnEntry) {
    expectTwins({Kind::StaleState}, [](bool mended, Lines& lines) {
        if (mended) InitSocState();
        AT(lines.first,
           Duplicate<float, false>(LocalTensor<float>(TPosition::VECCALC, 0, 64), 1.0F, MASK_PLACEHOLDER, 1, 1, 8));
    });
}

TEST_F(FieldBugs, ARoutineReturnsInCounterMode) {
    expectTwins({Kind::StaleState}, [](bool mended, Lines& lines) {
        Ub ub;
        const auto indices = ub.tensor<int32_t>(64);
        AT(lines.first, SetMaskCount());
        SetVectorMask<int32_t, MaskMode::COUNTER>(64);
        Duplicate<int32_t, false>(indices, 1, MASK_PLACEHOLDER, 1, 1, 8);
        if (mended) SetMaskNorm();
        AT(lines.second, Cast(ub.tensor<float>(64), indices, RoundMode::CAST_RINT, 64, 1, {}));
    });
}

TEST_F(FieldBugs, AtomicModeIsNeverSwitchedOff) {
    expectTwins({Kind::StaleState}, [&](bool mended, Lines& lines) {
        Ub ub;
        AT(lines.first, SetAtomicAdd<float>());
        DataCopy(y.tensor(), ub.tensor(ones(8)), 8);
        if (mended) SetAtomicNone();
    });
}

TEST_F(FieldBugs, AHandComputedOffsetAdvancesByFourBytes) {
    expectTwins({Kind::Misaligned}, [](bool mended, Lines& lines) {
        const LocalTensor<float> next(TPosition::VECCALC, mended ? 32 : 4, 64);
        AT(lines.first, Duplicate(next, 0.0F, 64));
    });
}

TEST_F(FieldBugs, CoresStoreToWordsOfOneLineAndFlush) {
    expectTwins({Kind::StaleCache, Severity::Error, {.blocks = 16}}, [&](bool mended, Lines& lines) {
        const auto slot = y.tensor()[GetBlockIdx() * (mended ? 16 : 1)];
        AT(lines.first, slot.SetValue(0, 2));
        DataCacheCleanAndInvalid<float, CacheLine::SINGLE_CACHE_LINE>(slot);
    });
}

TEST_F(FieldBugs, ARepeatCountWrapsInEightBits) {
    for (const uint32_t repeats : {255, 260}) {
        const DeviceArray<float> out(size_t{repeats} * 64);
        unsigned line = 0;
        runClean([&] {
            Ub ub;
            const auto values = ub.tensor<float>(size_t{repeats} * 64);
            Duplicate(values, 1.0F, 64, static_cast<uint8_t>(repeats), 1, 8);
            sync<HardEvent::V_MTE3>();
            AT(line, DataCopy(out.tensor(), values, repeats * 64));
        });
        out.toHost();
        const Diagnostics found = takeDiagnostics();
        EXPECT_TRUE(repeats == 255 ? isClean(found) : hasOnly(found, Kind::Uninitialised, line, Severity::Warning));
    }
}

TEST_F(FieldBugs, AWorkspaceSizedForAnotherChip) {
    const DeviceArray<float> forForty(ones(40 * 256));
    const DeviceArray<float> forAll(ones(48 * 256));
    expectTwins({Kind::OutOfBounds, Severity::Error, {.blocks = 48}}, [&](bool mended, Lines& lines) {
        Ub ub;
        AT(lines.first,
           DataCopy((mended ? forAll : forForty).tensor()[GetBlockIdx() * 256], ub.tensor(ones(256)), 256));
    });
}

TEST_F(FieldBugs, TheSizeOfATensorThatWasGivenNone) {
    expectTwins({Kind::Uninitialised, Severity::Warning}, [&](bool mended, Lines& lines) {
        GlobalTensor<float> tensor = x.tensor();
        if (!mended) tensor.SetGlobalBuffer(x.data());
        AT(lines.first, tensor.GetSize());
    });
}

// No diagnostic here: the result itself is as coarse as the device's, so the author's own test fails.
TEST_F(FieldBugs, RsqrtIsTooCoarseForAFloatTolerance) {
    runClean([] {
        Ub ub;
        const auto values = ub.tensor(std::vector<float>(8, 2.2F));
        const auto coarse = ub.tensor<float>(8);
        Rsqrt(coarse, values, 8);
        Sqrt(values, values, 8);
        Div(values, ub.tensor(ones(8)), values, 8);
        const double exact = 1 / std::sqrt(2.2);
        EXPECT_GT(std::abs(coarse.GetValue(0) / exact - 1), 1e-3);
        EXPECT_LT(std::abs(values.GetValue(0) / exact - 1), 1e-6);
    });
}

}  // namespace
}  // namespace ascsim::test
