// Faulty cube and mixed kernels, each beside its mended twin.
#include "adv_api/matmul/matmul_intf.h"
#include "cube/matrices.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

constexpr Fault race{Kind::Race, Severity::Error, onCube};

// The steps of a product of two square matrices. Each records its line.
struct Steps {
    Steps(const DeviceArray<half>& input, const DeviceArray<float>& output, uint16_t side = 64)
        : side(side), in(input.tensor()), out(output.tensor()) {}

    void copyIn(ASCSIM_SITE) const { DataCopy(l1, in, side * side, site); }
    void load(ASCSIM_SITE) const {
        for (const auto& l0 : {a, b}) LoadData(l0, l1, LoadData2DParams(0, side * side / 256, 1, 0, 0, false, 0), site);
    }
    void prepare() const {
        copyIn();
        sync<HardEvent::MTE2_MTE1>();
        load();
        sync<HardEvent::MTE1_M>();
    }
    void multiply(bool fromZero = true, uint8_t unitFlag = 0, ASCSIM_SITE) const {
        Mmad(sums, a, b, {side, side, side, unitFlag, false, fromZero}, site);
    }
    void copyOut(uint8_t unitFlag = 0, uint32_t offset = 0, ASCSIM_SITE) const {
        Fixpipe(out[offset], sums, {side, side, side, side, false, NoQuant, 0, 1, 0, 0, unitFlag}, site);
    }

    uint16_t side;
    GlobalTensor<half> in;
    GlobalTensor<float> out;
    LocalTensor<half> l1{TPosition::A1, 0, 4096}, a{TPosition::A2, 0, 4096}, b{TPosition::B2, 0, 4096};
    LocalTensor<float> sums{TPosition::CO1, 0, 4096};
};

class CubeFaults : public testing::Test {
protected:
    const DeviceArray<half> input{ones<half>(4096)};
    const DeviceArray<float> output{ones(8192)};
};

TEST_F(CubeFaults, EachHandOverNeedsItsFlag) {
    const std::vector<std::function<void()>> flags{[] { sync<HardEvent::MTE2_MTE1>(); },
                                                   [] { sync<HardEvent::MTE1_M>(); }, [] { sync<HardEvent::M_FIX>(); }};
    for (size_t missing = 0; missing < flags.size(); ++missing) {
        expectTwins(race, [&](bool mended, Lines& lines) {
            const Steps steps(input, output);
            unsigned at[4];
            const auto flag = [&](size_t index) { mended || index != missing ? flags[index]() : void(); };
            AT(at[0], steps.copyIn());
            flag(0);
            AT(at[1], steps.load());
            flag(1);
            AT(at[2], steps.multiply());
            flag(2);
            AT(at[3], steps.copyOut());
            lines.first = at[missing];
            lines.second = at[missing + 1];
        });
    }
}

TEST_F(CubeFaults, AnOperandIsReloadedWhileMmadReadsIt) {
    expectTwins(race, [&](bool mended, Lines& lines) {
        const Steps steps(input, output);
        steps.prepare();
        AT(lines.first, steps.multiply());
        mended ? sync<HardEvent::M_MTE1>() : PipeBarrier<PIPE_MTE1>();
        AT(lines.second, steps.load());
    });
}

TEST_F(CubeFaults, ASecondLoadIsHarmlessOnlyFromTheSameSource) {
    for (const uint16_t start : {0, 1}) {
        const auto kernel = [&] {
            const Steps steps(input, output);
            LoadData(steps.a, steps.l1, LoadData2DParams(0, 2, 1, 0, 0, false, 0));
            LoadData(steps.a, steps.l1, LoadData2DParams(start, 2, 1, 0, 0, false, 0));
        };
        EXPECT_TRUE(hasOnly(launch(kernel, onCube), Kind::Race, 0, start == 0 ? Severity::Warning : Severity::Error));
    }
}

TEST_F(CubeFaults, AResultIsOverwrittenWhileFixpipeReadsIt) {
    expectTwins(race, [&](bool mended, Lines& lines) {
        const Steps steps(input, output);
        steps.prepare();
        steps.multiply();
        sync<HardEvent::M_FIX>();
        AT(lines.first, steps.copyOut());
        if (mended) sync<HardEvent::FIX_M>();
        AT(lines.second, steps.multiply());
    });
}

TEST_F(CubeFaults, OnlySmallMmadsNeedABarrier) {
    expectTwins({Kind::Race, Severity::Warning, onCube}, [&](bool mended, Lines& lines) {
        const Steps steps(input, output, mended ? 64 : 48);
        steps.prepare();
        AT(lines.first, steps.multiply());
        AT(lines.second, steps.multiply(false));
    });
}

TEST_F(CubeFaults, UnitFlagsOrderMmadAndFixpipeOrHang) {
    expectTwins({Kind::Deadlock, Severity::Error, onCube}, [&](bool mended, Lines& lines) {
        const Steps steps(input, output);
        steps.prepare();
        // The second Fixpipe is issued before its Mmad, and waits for it.
        steps.multiply(true, 3);
        steps.copyOut(3);
        AT(lines.first, steps.copyOut(3, 4096));
        steps.multiply(true, 2);
        steps.multiply(false, mended ? 3 : 2);
    });
    const std::vector<float> results = output.toHost();
    EXPECT_EQ(results.front(), 64);
    EXPECT_EQ(results.back(), 128);
}

TEST_F(CubeFaults, TPipeHoldsThreeFlags) {
    expectTwins({Kind::FlagMisuse, Severity::Error, onCube}, [&](bool mended, Lines& lines) {
        TPipe pipe;
        const TEventID id = mended ? pipe.AllocEventID<HardEvent::M_MTE1>() : 2;
        AT(lines.first, SetFlag<HardEvent::M_MTE1>(id));
        WaitFlag<HardEvent::M_MTE1>(id);
    });
}

TEST_F(CubeFaults, TheFlagToTheVectorCoresFollowsTheWrongPipe) {
    expectTwins({Kind::CoreRace, Severity::Error, onBoth}, [&](bool mended, Lines& lines) {
        if ASCEND_IS_AIV {
            Ub ub;
            CrossCoreWaitFlag(8);
            return AT(lines.first, DataCopy(ub.tensor<float>(4096), output.tensor(), 4096));
        }
        const Steps steps(input, output);
        steps.prepare();
        steps.multiply();
        sync<HardEvent::M_FIX>();
        AT(lines.second, steps.copyOut());
        mended ? CrossCoreSetFlag<2, PIPE_FIX>(8) : CrossCoreSetFlag<2, PIPE_M>(8);
    });
}

TEST_F(CubeFaults, OneFlagIsSetForEachOfSeventeenExperts) {
    expectTwins({Kind::FlagMisuse, Severity::Error, onBoth}, [&](bool mended, Lines& lines) {
        for (uint16_t expert = 0; expert < 17; ++expert) {
            const uint16_t id = mended ? expert / 15 : 0;
            if ASCEND_IS_AIC
                AT(lines.first, CrossCoreSetFlag<2, PIPE_FIX>(id));
            else CrossCoreWaitFlag(id);
        }
    });
}

TEST_F(CubeFaults, HalfTheVectorCoresMissTheBarrier) {
    expectTwins({Kind::Deadlock, Severity::Error, {.blocks = 4, .type = {1, 2}}}, [&](bool mended, Lines& lines) {
        if (mended || GetSubBlockIdx() == 0) AT(lines.first, SyncAll<false>());
    });
}

TEST_F(CubeFaults, APrefetchWaitsForTheLoadThatWaitsForIt) {
    expectTwins({Kind::Deadlock, Severity::Error, onCube}, [&](bool mended, Lines& lines) {
        const Steps steps(input, output);
        const auto prefetch = [&] {
            AT(lines.first, WaitFlag<HardEvent::MTE1_MTE2>(0));
            steps.copyIn();
        };
        steps.copyIn();
        if (mended) SetFlag<HardEvent::MTE2_MTE1>(0);
        prefetch();
        if (!mended) SetFlag<HardEvent::MTE2_MTE1>(0);
        WaitFlag<HardEvent::MTE2_MTE1>(0);
        steps.load();
        SetFlag<HardEvent::MTE1_MTE2>(0);
    });
}

TEST_F(CubeFaults, AnAccumulatorIsDeclaredWithItsByteSize) {
    expectTwins({Kind::BufferOverflow, Severity::Error, onCube}, [&](bool mended, Lines& lines) {
        AT(lines.first, LocalTensor<float>(TPosition::CO1, 0, 64 * 512 * (mended ? 1 : sizeof(float))));
    });
}

TEST_F(CubeFaults, AnAsynchronousProductIsReadBeforeItsWait) {
    using Halves = MatmulType<TPosition::GM, CubeFormat::ND, half>;
    using Floats = MatmulType<TPosition::GM, CubeFormat::ND, float>;
    static constexpr auto tiling = GetMatmulApiTiling<Halves, Halves, Floats, Floats>(
        GetMMConfig<MatmulConfigMode::CONFIG_NORM>(MatmulShapeParams{64, 64, 64, 64, 64, 64}));
    expectTwins({Kind::Race, Severity::Error, {.type = {1, 1}}}, [&](bool mended, Lines& lines) {
        Ub ub;
        Matmul<Halves, Halves, Floats, Floats, tiling> product;
        REGIST_MATMUL_OBJ(&ub.pipe, GetSysWorkSpacePtr(), product);
        product.SetTensorA(input.tensor());
        product.SetTensorB(input.tensor());
        AT(lines.first, product.IterateAll<false>(output.tensor(), 0, false, true));
        if (mended) product.WaitIterateAll();
        AT(lines.second, DataCopy(ub.tensor<float>(4096), output.tensor(), 4096));
    });
}

}  // namespace
}  // namespace ascsim::test
