// Blocked pipes, rounds, and results that do not depend on the number of threads.
#include "support/harness.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

TEST(Pipes, AWaitMayBeIssuedBeforeItsSet) {
    const DeviceArray<float> x(std::vector<float>(64, 3));
    const DeviceArray<float> y(64);
    runClean([&] {
        Ub ub;
        const auto values = ub.tensor<float>(64);
        WaitFlag<HardEvent::V_MTE3>(0);
        DataCopy(y.tensor(), values, 64);
        WaitFlag<HardEvent::MTE2_V>(0);
        Muls(values, values, 2.0F, 64);
        SetFlag<HardEvent::V_MTE3>(0);
        DataCopy(values, x.tensor(), 64);
        SetFlag<HardEvent::MTE2_V>(0);
    });
    EXPECT_EQ(y.toHost(), std::vector<float>(64, 6));
}

TEST(Pipes, QueuedWorkKeepsTheMaskAndAtomicModeOfItsIssue) {
    const DeviceArray<float> y(std::vector<float>(8, 10));
    runClean([&] {
        Ub ub;
        const auto values = ub.tensor(std::vector<float>(8, 1));
        WaitFlag<HardEvent::MTE2_V>(0);
        SetVectorMask<float>(2);
        Duplicate<float, false>(values, 5.0F, MASK_PLACEHOLDER, 1, 1, 8);
        ResetMask();
        SetFlag<HardEvent::V_MTE3>(0);
        WaitFlag<HardEvent::V_MTE3>(0);
        SetAtomicAdd<float>();
        DataCopy(y.tensor(), values, 8);
        SetAtomicNone();
        SetFlag<HardEvent::MTE2_V>(0);
    });
    EXPECT_EQ(y.toHost(), (std::vector<float>{15, 15, 11, 11, 11, 11, 11, 11}));
}

// Each core adds its row to a total, waits for the others, and copies the total out.
std::vector<float> sumAndShare(const std::vector<float>& rows, uint32_t blocks, uint32_t threads) {
    constexpr size_t width = 64;
    const DeviceArray<float> x(rows);
    const DeviceArray<float> total(std::vector<float>(width, 0));
    const DeviceArray<float> shared(rows.size());
    runClean(
        [&] {
            Ub ub;
            const auto row = ub.tensor<float>(width);
            DataCopy(row, x.tensor()[GetBlockIdx() * width], width);
            PipeBarrier<PIPE_ALL>();
            SetAtomicAdd<float>();
            DataCopy(total.tensor(), row, width);
            SetAtomicNone();
            SyncAll();
            DataCopy(row, total.tensor(), width);
            PipeBarrier<PIPE_ALL>();
            DataCopy(shared.tensor()[GetBlockIdx() * width], row, width);
        },
        {.blocks = blocks, .threads = threads});
    return shared.toHost();
}

TEST(Rounds, FloatAtomicsAndSyncAllGiveTheSameBitsOnAnyNumberOfThreads) {
    constexpr uint32_t blocks = 48;
    const auto rows = randomValues<float>(size_t{blocks} * 64, -1e6, 1e6);
    std::vector<float> inCoreOrder(64);
    for (size_t i = 0; i < rows.size(); ++i) inCoreOrder[i % 64] += rows[i];
    for (const uint32_t threads : {1, 2, 5}) {
        const std::vector<float> shared = sumAndShare(rows, blocks, threads);
        for (size_t i = 0; i < shared.size(); ++i) ASSERT_EQ(shared[i], inCoreOrder[i % 64]) << threads << " threads";
    }
}

}  // namespace
}  // namespace ascsim::test
