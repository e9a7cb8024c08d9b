// What any estimate must obey.
#include <sys/resource.h>

#include "tiling/tiling_api.h"
#include "timing/estimates.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

TEST(Model, TheEstimateDoesNotDependOnTheThreads) {
    EXPECT_EQ(Scale{.threads = 1}.profile().estimatedUs, Scale{.threads = 2}.profile().estimatedUs);
}

TEST(Model, BlocksBeyondTheCoresRunInWaves) {
    const double one = Scale{.tiles = 4, .passes = 128}.profile().estimatedUs;
    EXPECT_GT((Scale{.blocks = 49, .tiles = 4, .passes = 128}.profile().estimatedUs), 1.6 * one);
}

TEST(Model, CoresShareTheMemorysBandwidth) {
    const Profile one = Scale{.blocks = 1, .tiles = 64, .passes = 1}.profile();
    const Profile all = Scale{.tiles = 64, .passes = 1}.profile();
    EXPECT_GT(all.estimatedUs, 1.3 * one.estimatedUs);
    EXPECT_EQ(all.traffic.readBytes, 48.0 * 64 * 4096 * sizeof(float));
    EXPECT_LE(all.traffic.readBytes / all.estimatedUs / 1000, all.traffic.memoryGbPerSecond);
    EXPECT_EQ(all.peakBytes[static_cast<size_t>(Memory::UB)], sizeof(float) * 4 * 4096);
}

TEST(Model, ABarrierAmongCoresWaitsForTheSlowest) {
    const auto estimate = [](bool barrier) {
        const auto kernel = [=] {
            const LocalTensor<float> tile(TPosition::VECCALC, 0, 8192);
            for (int64_t turn = 0; turn < 2; ++turn) {
                for (int pass = 0; pass < 200 && GetBlockIdx() == turn; ++pass) Duplicate(tile, 1.0F, 8192);
                if (barrier) SyncAll();
            }
        };
        return profileOf(kernel, {.blocks = 2}).estimatedUs;
    };
    EXPECT_GT(estimate(true), 1.8 * estimate(false));
}

TEST(Model, MoreTemporarySpaceIsFaster) {
    const auto estimate = [](uint32_t tempBytes) {
        const auto kernel = [=] {
            Ub ub;
            const auto x = ub.tensor(std::vector<float>(4096, 1)), y = ub.tensor<float>(4096);
            Tanh(y, x, ub.tensor<uint8_t>(tempBytes), 4096);
        };
        return profileOf(kernel).estimatedUs;
    };
    uint32_t most = 0, least = 0;
    GetTanhMaxMinTmpSize(ge::Shape(std::vector<int64_t>{4096}), sizeof(float), false, most, least);
    EXPECT_GT(estimate(least), 2 * estimate(most));
}

TEST(Model, MemoryDoesNotGrowWithTheInstructions) {
    const auto peakKibAfter = [](int instructions) {
        const auto kernel = [=] {
            const LocalTensor<float> tile(TPosition::VECCALC, 0, 64);
            for (int i = 0; i < instructions; ++i) Duplicate(tile, 1.0F, 64);
        };
        EXPECT_GT(profileOf(kernel, {.blocks = 2}).estimatedUs, instructions / 100);
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        return usage.ru_maxrss;
    };
    const long few = peakKibAfter(300'000);
    EXPECT_LT(peakKibAfter(3'000'000) - few, 32 << 10);
}

}  // namespace
}  // namespace ascsim::test
