// The largest launches and tensors, long runs, and several host threads.
#include <malloc.h>

#include <numeric>
#include <thread>

#include "support/harness.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

void addToEach(__gm__ float* values, float addend) {
    GlobalTensor<float> own;
    own.SetGlobalBuffer(values + 8 * GetBlockIdx());
    Ub ub;
    const auto tile = ub.tensor<float>(8);
    DataCopy(tile, own, 8);
    PipeBarrier<PIPE_ALL>();
    Adds(tile, tile, addend, 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(own, tile, 8);
}

void launchAdd(const DeviceArray<float>& values, uint32_t blocks, float addend, aclrtStream stream = nullptr) {
    prepareLaunch(ASCSIM_KERNEL(false, addToEach), blocks, nullptr, stream)(values.data(), addend);
}

TEST(Limits, TheMostBlocksEachRunOnce) {
    constexpr size_t blocks = 65535;
    const DeviceArray<float> values{std::vector<float>(8 * blocks)};
    launchAdd(values, blocks, 1);
    EXPECT_EQ(values.toHost(), std::vector<float>(8 * blocks, 1));
    EXPECT_TRUE(isClean(takeDiagnostics()));
}

TEST(Limits, ATensorMayExceedFourGibibytes) {
    constexpr uint64_t far = (5ULL << 30) + 64;
    const DeviceArray<uint8_t> huge(far + 64);
    const auto store = [&](uint64_t offset) {
        Ub ub;
        DataCopy(huge.tensor()[offset], ub.tensor(std::vector<uint8_t>(64, 1 + GetBlockIdx())), 64);
    };
    // The two offsets agree in their low 32 bits.
    runClean([&] { store(far - (GetBlockIdx() << 32)); }, {.blocks = 2});
    runClean(
        [&] { EXPECT_EQ(huge.tensor().GetValue(far + 63) * 10 + huge.tensor().GetValue(far - (4ULL << 30)), 12); });
    EXPECT_TRUE(hasOnly(launch([&] { store(far); }, {.blocks = 2}), Kind::CoreRace));
    EXPECT_TRUE(hasOnly(launch([&] { store(far + 32); }), Kind::OutOfBounds));
}

// Under ASan, which has its own heap, LeakSanitizer is the judge.
TEST(Limits, AHundredThousandLaunchesLeakNothing) {
    const DeviceArray<float> values{std::vector<float>(8)};
    const auto heapAfter = [&](int launches) {
        for (int i = 0; i < launches; ++i) launchAdd(values, 1, 1);
        return static_cast<int64_t>(mallinfo2().uordblks + mallinfo2().hblkhd);
    };
    const int64_t warm = heapAfter(100);
    EXPECT_LT(heapAfter(100000) - warm, 16384);
    EXPECT_EQ(values.toHost().back(), 100100);
}

TEST(Limits, HostThreadsLaunchOnTheirOwnStreams) {
    std::vector<std::jthread> hosts;
    hosts.reserve(4);
    for (int host = 1; host <= 4; ++host) {
        hosts.emplace_back([host] {
            aclrtStream stream = nullptr;
            ASSERT_EQ(aclrtCreateStream(&stream), ACL_SUCCESS);
            const DeviceArray<float> values{std::vector<float>(80)};
            for (int i = 0; i < 50; ++i) launchAdd(values, 10, static_cast<float>(host), stream);
            EXPECT_EQ(aclrtSynchronizeStream(stream), ACL_SUCCESS);
            EXPECT_EQ(values.toHost(), std::vector<float>(80, 50.0F * host));
            aclrtDestroyStream(stream);
        });
    }
    hosts.clear();
    EXPECT_TRUE(isClean(takeDiagnostics()));
}

}  // namespace
}  // namespace ascsim::test
