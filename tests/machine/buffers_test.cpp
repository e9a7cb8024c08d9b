// TPipe, TQue, TBuf, static tensors and scalar access, used correctly.
#include <numeric>

#include "support/harness.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

TEST(TPipe, LaysBuffersOutInOrderAndRoundsThemTo32Bytes) {
    runClean([] {
        TPipe pipe;
        TBuf<> first;
        TQue<TPosition::VECIN, 1> queue;
        pipe.InitBuffer(first, 33);
        pipe.InitBuffer(queue, 2, 100);
        const auto base = first.Get<uint8_t>();
        const auto a = queue.AllocTensor<float>();
        const auto b = queue.AllocTensor<half>();
        EXPECT_EQ(GetTPipePtr(), &pipe);
        EXPECT_EQ(base.GetSize(), 64);
        EXPECT_EQ(std::pair(a.GetSize(), b.GetSize()), std::pair(32U, 64U));
        EXPECT_EQ(a.GetPhyAddr() - base.GetPhyAddr(), 64);
        EXPECT_EQ(b[8].GetPhyAddr() - a.GetPhyAddr(), 128 + 16);
        EXPECT_EQ(a.GetPosition(), static_cast<int32_t>(TPosition::VECIN));
        EXPECT_EQ(first.GetWithOffset<float>(4, 32).GetPhyAddr(), base.GetPhyAddr(32));
        queue.FreeTensor(a);
        queue.FreeTensor(b);
    });
}

TEST(TPipe, HandsOutAllOfUbAndStartsAgainAfterResetOrDestroy) {
    runClean([] {
        TBuf<> buffer;
        TPipe first;
        first.InitBuffer(buffer, 192 * 1024);
        first.Reset();
        first.InitBuffer(buffer, 192 * 1024);
        first.Destroy();
        TPipe second;
        second.InitBuffer(buffer, 192 * 1024);
        Duplicate(buffer.Get<float>(), 3.0F, 48 * 1024);
        EXPECT_EQ(buffer.Get<float>().GetValue(48 * 1024 - 1), 3);
    });
}

TEST(TPipe, HoldsAnAllocatedEventIdButNotAFetchedOne) {
    runClean([] {
        TPipe pipe;
        const TEventID held = pipe.AllocEventID<HardEvent::V_S>();
        EXPECT_NE(pipe.FetchEventID(HardEvent::V_S), held);
        EXPECT_EQ(pipe.FetchEventID(HardEvent::V_S), pipe.FetchEventID<HardEvent::V_S>());
        pipe.ReleaseEventID<HardEvent::V_S>(held);
        EXPECT_EQ(pipe.FetchEventID(HardEvent::V_S), held);
    });
}

TEST(TQue, IsFirstInFirstOutAndKnowsItsState) {
    runClean([] {
        TPipe pipe;
        TQue<TPosition::VECOUT, 2> queue;
        pipe.InitBuffer(queue, 2, 32);
        for (int round = 0; round < 20; ++round) {
            EXPECT_TRUE(queue.VacantInQue() && queue.HasIdleBuffer() && !queue.HasTensorInQue());
            const auto a = queue.AllocTensor<float>();
            const auto b = queue.AllocTensor<float>();
            EXPECT_TRUE(queue.EnQue(b) && queue.EnQue(a));
            EXPECT_FALSE(queue.VacantInQue() || queue.HasIdleBuffer());
            EXPECT_EQ(queue.GetTensorCountInQue(), 2);
            EXPECT_EQ(queue.DeQue<float>().view.offset, b.view.offset);
            EXPECT_EQ(queue.DeQue<float>().view.offset, a.view.offset);
            queue.FreeTensor(a);
            queue.FreeTensor(b);
        }
    });
}

TEST(TQueBind, CarriesDataFromGmToGm) {
    const auto values = randomValues<int32_t>(640, -1e6, 1e6);
    const DeviceArray<int32_t> x(values);
    const DeviceArray<int32_t> y(values.size());
    runClean(
        [&] {
            TPipe pipe;
            TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
            pipe.InitBuffer(queue, 2, 256);
            for (size_t at = 0; at < values.size(); at += 64) {
                auto tile = queue.AllocTensor<int32_t>();
                DataCopy(tile, x.tensor()[at], 64);
                queue.EnQue(tile);
                tile = queue.DeQue<int32_t>();
                DataCopy(y.tensor()[at], tile, 64);
                queue.FreeTensor(tile);
            }
        },
        {.autoSync = false});
    EXPECT_EQ(y.toHost(), values);
}

TEST(StaticTensors, ShareMemoryByAddress) {
    runClean([] {
        InitSocState();
        LocalMemAllocator<> allocator;
        allocator.Alloc<half, 17>();
        EXPECT_EQ(allocator.GetCurAddr(), 64);
        Duplicate(allocator.Alloc<TPosition::VECIN, float>(8), 1.0F, 8);
        EXPECT_EQ(LocalTensor<uint32_t>(TPosition::VECCALC, 64, 8).GetValue(7), 0x3F800000);
        PipeBarrier<PIPE_ALL>();
    });
}

TEST(LocalMemory, HoldsPoisonAndNothingOfAnEarlierLaunch) {
    for (int launches = 0; launches < 2; ++launches) {
        runClean(
            [] {
                Ub ub;
                const auto values = ub.tensor<float>(30000);
                EXPECT_TRUE(std::isnan(values.GetValue(29999)));
                Duplicate(values, 1.0F, 30000);
            },
            {.check = false});
    }
}

TEST(ScalarAccess, ReadsAndWritesInAnyOrder) {
    constexpr uint32_t count = 5000;
    std::vector<int16_t> values(count);
    std::iota(values.begin(), values.end(), 0);
    const DeviceArray<int16_t> x(values);
    const DeviceArray<int64_t> y(count);
    runClean([&] {
        Ub ub;
        const auto staged = ub.tensor<int32_t>(count);
        const auto from = x.tensor();
        const auto to = y.tensor();
        for (uint32_t i = 0; i < count; ++i) staged.SetValue(i * 7 % count, from.GetValue(i));
        for (uint32_t i = count; i-- > 0;) to.SetValue(i, staged.GetValue(i * 7 % count));
        staged(3) += 1;
        EXPECT_EQ(staged.GetValue(3), staged(3));
    });
    EXPECT_EQ(y.toHost(), std::vector<int64_t>(values.begin(), values.end()));
}

TEST(ScalarAccess, PacksTwoInt4IntoAByte) {
    runClean([] {
        Ub ub;
        const auto bytes = ub.tensor(std::vector<uint8_t>(32));
        const auto nibbles = bytes.ReinterpretCast<int4b_t>();
        nibbles.SetValue(2, -3);
        nibbles.SetValue(3, 7);
        EXPECT_EQ(bytes.GetValue(1), 0x7D);
        EXPECT_EQ(static_cast<int32_t>(nibbles.GetValue(2)), -3);
        EXPECT_EQ(nibbles.GetSize(), 64);
    });
}

TEST(Blocks, EachRunsOnceWhenThereAreMoreThanCores) {
    constexpr uint32_t blocks = 1001;
    const DeviceArray<int32_t> seen(std::vector<int32_t>(size_t{blocks} * 8));
    runClean(
        [&] {
            Ub ub;
            const auto mark = ub.tensor(std::vector<int32_t>(8, GetBlockNum() + GetBlockIdx()));
            SetAtomicAdd<int32_t>();
            DataCopy(seen.tensor()[GetBlockIdx() * 8], mark, 8);
            SetAtomicNone();
        },
        {.blocks = blocks});
    const std::vector<int32_t> marks = seen.toHost();
    for (size_t i = 0; i < marks.size(); ++i) ASSERT_EQ(marks[i], blocks + i / 8);
}

std::string outputOf(const std::function<void()>& kernel, const LaunchOptions& options = {}) {
    testing::internal::CaptureStdout();
    const Diagnostics found = launch(kernel, options);
    std::string output = testing::internal::GetCapturedStdout();
    EXPECT_TRUE(isClean(found));
    return output;
}

TEST(Printf, PrintsShortFloatsAndKeepsCoresInOrder) {
    std::string expected;
    for (int block = 0; block < 48; ++block) expected += std::to_string(block) + " 1.50 -2.0\n";
    const auto kernel = [] { AscendC::printf("%ld %.2f %.1f\n", GetBlockIdx(), half(1.5), bfloat16_t(-2)); };
    for (const uint32_t threads : {1, 3}) EXPECT_EQ(outputOf(kernel, {.blocks = 48, .threads = threads}), expected);
}

TEST(DumpTensor, PrintsLocalAndGlobalTensorsByTheirShape) {
    const DeviceArray<half> x(std::vector<half>{0.5, -1, 2});
    EXPECT_EQ(outputOf([&] {
                  Ub ub;
                  const uint32_t dims[] = {2, 2};
                  DumpTensor(ub.tensor(std::vector<int8_t>{1, -2, 3, 4}), 7, 3, ShapeInfo(2, dims));
                  DumpTensor(x.tensor()[1], 8, 2);
              }),
              "DumpTensor: desc=7, addr=0x0, data_type=int8, position=UB, dump_size=3\n[[1, -2],\n[3, -]]\n"
              "DumpTensor: desc=8, addr=0x2, data_type=float16, position=GM, dump_size=2\n[-1.000000, 2.000000]\n");
}

}  // namespace
}  // namespace ascsim::test
