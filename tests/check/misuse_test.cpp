// Deadlocks, and the misuse of flags, queues, buffers and state.
#include "check/kernels.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

struct Input {
    Input() { pipe.InitBuffer(queue, 1, 256); }

    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
};

TEST(Deadlock, AWaitWithAnotherIdNeverEnds) {
    const Diagnostic found = expectTwins({Kind::Deadlock}, [](bool mended, Lines& lines) {
        SetFlag<HardEvent::MTE2_V>(0);
        AT(lines.first, WaitFlag<HardEvent::MTE2_V>(mended ? 0 : 1));
        AT(lines.second, PipeBarrier<PIPE_ALL>());
    });
    EXPECT_NE(found.message.find("pipe V waits for flag MTE2_V 1"), std::string::npos);
}

TEST(Deadlock, ABarrierAmongMoreBlocksThanCores) {
    const auto barrier = [] { SyncAll(); };
    const Diagnostics found = launch(barrier, {.blocks = 49});
    ASSERT_TRUE(hasOnly(found, Kind::Deadlock, __LINE__ - 2));
    EXPECT_NE(found[0].fix.find("at most 48 blocks"), std::string::npos);
    runClean(barrier, {.blocks = 48});
}

TEST(Deadlock, AllocatingFromAQueueWithNoFreeBuffer) {
    expectTwins({Kind::Deadlock}, [](bool mended, Lines& lines) {
        Input in;
        const auto first = AT(lines.first, in.queue.AllocTensor<float>());
        if (mended) in.queue.FreeTensor(first);
        AT(lines.second, in.queue.AllocTensor<float>());
    });
}

TEST(Deadlock, PollingAFlagThatNobodySets) {
    const DeviceArray<int32_t> flag(std::vector<int32_t>(8));
    expectTwins({Kind::Deadlock, Severity::Error, {.blocks = 2, .threads = 1}}, [&](bool mended, Lines& lines) {
        if (GetBlockIdx() == 1) return WriteGmByPassDCache(flag.data() + (mended ? 0 : 1), 1);
        while (AT(lines.first, ReadGmByPassDCache(flag.data())) == 0) continue;
    });
}

TEST(FlagMisuse, SettingTwice) {
    expectTwins({Kind::FlagMisuse}, [](bool mended, Lines& lines) {
        AT(lines.first, SetFlag<HardEvent::V_MTE3>(0));
        AT(lines.second, SetFlag<HardEvent::V_MTE3>(mended ? 1 : 0));
        WaitFlag<HardEvent::V_MTE3>(0);
        WaitFlag<HardEvent::V_MTE3>(mended ? 1 : 0);
    });
}

TEST(FlagMisuse, LeftSetAtExit) {
    expectTwins({Kind::FlagMisuse}, [](bool mended, Lines& lines) {
        AT(lines.first, SetFlag<HardEvent::MTE3_MTE2>(2));
        if (mended) WaitFlag<HardEvent::MTE3_MTE2>(2);
    });
    expectTwins({Kind::FlagMisuse, Severity::Error, {.blocks = 2}}, [](bool mended, Lines& lines) {
        AT(lines.first, CrossCoreSetFlag<0, PIPE_MTE3>(2));
        if (mended) CrossCoreWaitFlag(2);
    });
}

TEST(FlagMisuse, AnIdOutOfRange) {
    expectTwins({Kind::FlagMisuse}, [](bool mended, Lines& lines) {
        AT(lines.first, SetFlag<HardEvent::V_S>(mended ? 7 : 8), WaitFlag<HardEvent::V_S>(mended ? 7 : 8));
    });
}

TEST(QueueMisuse, DequeuingFromAnEmptyQueue) {
    expectTwins({Kind::QueueMisuse}, [](bool mended, Lines& lines) {
        Input in;
        if (mended) in.queue.EnQue(in.queue.AllocTensor<float>());
        AT(lines.first, in.queue.DeQue<float>());
    });
}

TEST(QueueMisuse, FreeingTwice) {
    expectTwins({Kind::QueueMisuse}, [](bool mended, Lines& lines) {
        Input in;
        const auto tensor = in.queue.AllocTensor<float>();
        AT(lines.first, in.queue.FreeTensor(tensor));
        if (!mended) AT(lines.second, in.queue.FreeTensor(tensor));
    });
}

TEST(QueueMisuse, NeverDequeuing) {
    expectTwins({Kind::QueueMisuse}, [](bool mended, Lines& lines) {
        Input in;
        AT(lines.first, in.queue.EnQue(in.queue.AllocTensor<float>()));
        if (mended) in.queue.DeQue<float>();
    });
}

TEST(QueueMisuse, MoreBuffersInFlightThanEventIds) {
    expectTwins({Kind::QueueMisuse}, [](bool mended, Lines& lines) {
        TPipe pipe;
        TQue<TPosition::VECIN, 1> queues[9];
        for (auto& queue : queues) {
            pipe.InitBuffer(queue, 1, 32);
            AT(lines.first, queue.FreeTensor(queue.AllocTensor<float>()));
            if (mended) queue.FreeAllEvent();
        }
    });
}

TEST(UseAfterFree, OfAQueuesTensor) {
    expectTwins({Kind::UseAfterFree}, [](bool mended, Lines& lines) {
        Input in;
        const auto tensor = in.queue.AllocTensor<float>();
        if (!mended) AT(lines.first, in.queue.FreeTensor(tensor));
        AT(lines.second, Duplicate(tensor[8], 1.0F, 8));
    });
}

TEST(UseAfterFree, OfDeviceMemory) {
    const DeviceArray<float> live(ones(8));
    float* freed = DeviceArray<float>(8).data();
    expectTwins({Kind::UseAfterFree}, [&](bool mended, Lines& lines) {
        GlobalTensor<float> tensor;
        tensor.SetGlobalBuffer(mended ? live.data() : freed);
        AT(lines.first, tensor.GetValue(0));
    });
}

TEST(Overlap, ALaterRepeatReadsWhatAnEarlierOneWrote) {
    expectTwins({Kind::Overlap}, [](bool mended, Lines& lines) {
        Ub ub;
        const auto values = ub.tensor(ones(512));
        AT(lines.first, Adds(values[mended ? 0 : 64], values[mended ? 64 : 0], 1.0F, 256));
    });
}

TEST(Overlap, OnlyTheSecondSourceMayAccumulate) {
    expectTwins({Kind::Overlap}, [](bool mended, Lines& lines) {
        Ub ub;
        const auto rows = ub.tensor(ones(256));
        const auto total = ub.tensor(ones(64));
        if (mended) Add(total, rows, total, 64, 4, {1, 1, 1, 0, 8, 0});
        else AT(lines.first, Div(total, rows, total, 64, 4, {1, 1, 1, 0, 8, 0}));
    });
}

TEST(StaleState, CounterModeOutlivesResetMask) {
    expectTwins({Kind::StaleState}, [](bool mended, Lines& lines) {
        Ub ub;
        const auto values = ub.tensor(ones(128));
        AT(lines.first, SetMaskCount());
        SetVectorMask<float, MaskMode::COUNTER>(100);
        Abs<float, false>(values, values, MASK_PLACEHOLDER, 1, {});
        ResetMask();
        if (mended) SetMaskNorm();
        AT(lines.second, Abs<float, false>(values, values, MASK_PLACEHOLDER, 2, {}));
    });
}

TEST(StaleState, CounterModeOutlivesItsKernel) {
    expectTwins({Kind::StaleState}, [](bool mended, Lines& lines) {
        if (!mended) AT(lines.first, SetMaskCount());
        AT(lines.second, Duplicate(LocalTensor<float>(TPosition::VECCALC, 0, 64), 1.0F, 64, 1, 1, 8));
    });
    runClean([] { SetMaskCount(); });
    const auto next = [] { Duplicate(LocalTensor<float>(TPosition::VECCALC, 0, 64), 1.0F, 64, 1, 1, 8); };
    EXPECT_TRUE(hasOnly(launch(next), Kind::StaleState, __LINE__ - 1));
}

}  // namespace
}  // namespace ascsim::test
