// Races between cores, and the scalar cache.
#include "check/kernels.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

constexpr Fault coreRace{Kind::CoreRace, Severity::Error, {.blocks = 8}};
constexpr Fault staleCache{Kind::StaleCache, Severity::Error, {.blocks = 2}};

template <class T>
void cleanLine(const GlobalTensor<T>& tensor) {
    DataCacheCleanAndInvalid<T, CacheLine::SINGLE_CACHE_LINE>(tensor);
}

class Cores : public testing::Test {
protected:
    // Block 0 writes, `handOver` runs on every block, and the others read.
    void expectHandOver(const std::function<void(Ub&)>& handOver, ASCSIM_SITE) {
        expectTwins(
            coreRace,
            [&](bool mended, Lines& lines) {
                Ub ub;
                const auto tile = ub.tensor(ones(2048));
                if (GetBlockIdx() == 0) AT(lines.first, DataCopy(data.tensor(), tile, 2048));
                PipeBarrier<PIPE_ALL>();
                if (mended) handOver(ub);
                if (GetBlockIdx() != 0) AT(lines.second, DataCopy(tile, data.tensor(), 2048));
            },
            site);
    }

    const DeviceArray<float> data{ones(1 << 18)};
    const DeviceArray<int32_t> flags{std::vector<int32_t>(4096)};
};

TEST_F(Cores, SyncAllOrdersThem) {
    expectHandOver([](Ub&) { SyncAll(); });
    expectHandOver([&](Ub& ub) { SyncAll(flags.tensor(), ub.tensor<int32_t>(64)); });
}

TEST_F(Cores, ThatAllDoTheWholeJobAreOnlyWarnedOf) {
    const auto copy = [&](uint32_t from, float value) {
        Ub ub;
        const auto tile = ub.tensor<int32_t>(64);
        DataCopy(tile, flags.tensor()[from], 64);
        DataCopy(data.tensor(), ub.tensor(std::vector<float>(64, value)), 64);
    };
    EXPECT_TRUE(hasOnly(launch([&] { copy(0, 1); }, coreRace.options), Kind::CoreRace, 0, Severity::Warning));
    // Other values, or equal ones that happen to come from other inputs.
    EXPECT_TRUE(hasOnly(launch([&] { copy(0, GetBlockIdx()); }, coreRace.options), Kind::CoreRace));
    EXPECT_TRUE(hasOnly(launch([&] { copy(64 * GetBlockIdx(), 1); }, coreRace.options), Kind::CoreRace));
}

TEST_F(Cores, IBSetOrdersTheCoreThatWaits) {
    expectHandOver([&](Ub& ub) {
        const auto space = ub.tensor<int32_t>(8);
        const auto self = static_cast<int32_t>(GetBlockIdx());
        if (self != 0) IBWait(flags.tensor(), space, self - 1, 0);
        if (self != 7) IBSet(flags.tensor(), space, self, 0);
    });
}

TEST_F(Cores, ACrossCoreFlagCoversOnlyItsPipe) {
    expectTwins(coreRace, [&](bool mended, Lines& lines) {
        Ub ub;
        if (GetBlockIdx() == 0) AT(lines.first, DataCopy(data.tensor(), ub.tensor(ones(64)), 64));
        if (mended) CrossCoreSetFlag<0, PIPE_MTE3>(1);
        else CrossCoreSetFlag<0, PIPE_V>(1);
        CrossCoreWaitFlag(1);
        if (GetBlockIdx() != 0) AT(lines.second, DataCopy(ub.tensor<float>(64), data.tensor(), 64));
    });
}

TEST_F(Cores, PollingThroughTheCacheOrdersThem) {
    expectHandOver([&](Ub&) {
        const auto flag = flags.tensor();
        if (GetBlockIdx() == 0) {
            flag.SetValue(0, 1);
            return cleanLine(flag);
        }
        while (flag.GetValue(0) == 0) cleanLine(flag);
    });
}

TEST_F(Cores, PollingPastTheCacheOrdersAChainOfThem) {
    expectHandOver([&](Ub&) {
        const auto self = static_cast<int32_t>(GetBlockIdx());
        for (int tries = 0; tries < INT32_MAX && ReadGmByPassDCache(flags.data()) != self; ++tries) continue;
        WriteGmByPassDCache(flags.data(), self + 1);
    });
}

TEST_F(Cores, PollingAnAtomicCounterByCopiesOrdersThem) {
    expectHandOver([&](Ub& ub) {
        const auto counter = ub.tensor(ones<int32_t>(8));
        SetAtomicAdd<int32_t>();
        DataCopy(flags.tensor(), counter, 8);
        SetAtomicNone();
        do {
            PipeBarrier<PIPE_ALL>();
            DataCopy(counter, flags.tensor(), 8);
        } while (counter.GetValue(0) != 8);
    });
}

TEST_F(Cores, OneReadOfSmallResultsIsNotAPoll) {
    expectTwins(coreRace, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto counts = ub.tensor(ones<int32_t>(64));
        AT(lines.first, DataCopy(flags.tensor()[GetBlockIdx() * 8], counts, 8));
        if (mended) SyncAll();
        PipeBarrier<PIPE_ALL>();
        AT(lines.second, DataCopy(counts, flags.tensor(), 64));
        EXPECT_EQ(counts.GetValue(GetBlockIdx() * 8), 1);
    });
}

TEST_F(Cores, InterleavedTilesRaceOnlyWhereTheyOverlap) {
    expectTwins({Kind::CoreRace, Severity::Error, {.blocks = 48}}, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor(ones(32));
        const uint32_t bytes = !mended && GetBlockIdx() == 40 ? 104 : 100;
        for (int64_t index = GetBlockIdx(); index < 48 * 200; index += 48) {
            AT(lines.first, DataCopyPad(data.tensor()[index * 25], tile, DataCopyExtParams(1, bytes, 0, 0, 0)));
        }
    });
}

TEST_F(Cores, AtomicsRaceOnlyWithPlainAccesses) {
    expectTwins(coreRace, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor(ones(64));
        if (GetBlockIdx() == 0) AT(lines.first, DataCopy(data.tensor(), tile, 64));
        if (mended) SyncAll();
        PipeBarrier<PIPE_ALL>();
        SetAtomicAdd<float>();
        AT(lines.second, DataCopy(data.tensor(), tile, 64));
        SetAtomicNone();
    });
}

TEST_F(Cores, OneMissingBarrierAmongThousandsIsFound) {
    expectTwins(coreRace, [&](bool mended, Lines& lines) {
        Ub ub;
        const auto tile = ub.tensor(ones(1024));
        for (int step = 0; step < 1000; ++step) {
            AT(lines.first, DataCopy(data.tensor()[GetBlockIdx() * 128], tile, 128));
            SyncAll();
            AT(lines.second, DataCopy(tile, data.tensor(), 1024));
            PipeBarrier<PIPE_ALL>();
            if (mended || step != 777) SyncAll();
        }
    });
}

TEST_F(Cores, AScatteredReadOfAnotherCoresOutputIsFound) {
    expectTwins(coreRace, [&](bool mended, Lines& lines) {
        Ub ub;
        if (GetBlockIdx() == 0)
            return AT(lines.first,
                      DataCopyPad(data.tensor()[200001], ub.tensor(ones(8)), DataCopyExtParams(1, 4, 0, 0, 0)));
        float sum = 0;
        for (uint32_t i = 0; i < 3000; ++i)
            sum += AT(lines.second, data.tensor().GetValue(i == 2500 && !mended ? 200001 : i * i * 2 % (1 << 18)));
        EXPECT_EQ(sum, 3000);
    });
}

TEST_F(Cores, StoringToOneElementIsARaceAndNotJustTheCache) {
    expectTwins(coreRace, [&](bool mended, Lines& lines) {
        AT(lines.first, data.tensor().SetValue(mended ? GetBlockIdx() * 16 : 0, 1));
    });
}

TEST_F(Cores, AStoreMustBeCleanedBeforeABarrier) {
    expectTwins(staleCache, [&](bool mended, Lines& lines) {
        if (GetBlockIdx() == 0) AT(lines.first, data.tensor().SetValue(0, 1));
        if (mended) cleanLine(data.tensor());
        SyncAll();
        if (GetBlockIdx() == 1) AT(lines.second, data.tensor().GetValue(0));
    });
}

TEST_F(Cores, ALineCachedBeforeABarrierMustBeInvalidated) {
    expectTwins(staleCache, [&](bool mended, Lines& lines) {
        Ub ub;
        if (GetBlockIdx() == 1) data.tensor().GetValue(0);
        if (GetBlockIdx() == 0) AT(lines.first, DataCopy(data.tensor()[8], ub.tensor(ones(8)), 8));
        SyncAll();
        if (mended) cleanLine(data.tensor());
        if (GetBlockIdx() == 1) AT(lines.second, data.tensor().GetValue(8));
    });
}

TEST_F(Cores, ACopyDoesNotSeeTheCoresOwnCache) {
    expectTwins({Kind::StaleCache}, [&](bool mended, Lines& lines) {
        Ub ub;
        AT(lines.first, data.tensor().SetValue(3, 1));
        if (mended) cleanLine(data.tensor());
        AT(lines.second, DataCopy(ub.tensor<float>(8), data.tensor(), 8));
    });
    expectTwins({Kind::StaleCache}, [&](bool mended, Lines& lines) {
        Ub ub;
        data.tensor().GetValue(3);
        AT(lines.first, DataCopy(data.tensor(), ub.tensor(ones(8)), 8));
        if (mended) cleanLine(data.tensor());
        AT(lines.second, data.tensor().GetValue(3));
    });
}

TEST_F(Cores, TheReportIsTheSameOnAnyNumberOfThreads) {
    const auto findings = [&](uint32_t threads) {
        const Diagnostics found = launch(
            [&] {
                Ub ub;
                DataCopy(data.tensor()[GetBlockIdx() * 60], ub.tensor(ones(64)), 64);
            },
            {.blocks = 300, .threads = threads});
        EXPECT_TRUE(hasOnly(found, Kind::CoreRace));
        return found.empty() ? std::pair<std::string, uint64_t>() : std::pair(found[0].message, found[0].count);
    };
    EXPECT_EQ(findings(1), findings(2));
    EXPECT_EQ(findings(1), findings(7));
}

}  // namespace
}  // namespace ascsim::test
