// Pools, placed buffers, tensor fields, lists and workspaces.
#include "ascsim/tiling_loads.h"
#include "support/harness.h"

using namespace AscendC;
using namespace ascsim::test;
using ascsim::Kind;

namespace {

using Input = TQue<TPosition::VECIN, 1>;

template <class T>
uint32_t addressOf(const LocalTensor<T>& tensor) {
    return tensor.address_.bufferAddr;
}

TEST(Pools, ShareMemoryAndStartAgainAfterReset) {
    runClean([] {
        TPipe pipe;
        TBuf<> before;
        pipe.InitBuffer(before, 64);
        TBufPool<TPosition::VECCALC> first;
        TBufPool<TPosition::VECCALC> second;
        pipe.InitBufPool(first, 256);
        pipe.InitBufPool(second, 128, first);
        // More rounds than there are event IDs, and more buffers than a kernel may have.
        for (int round = 0; round < 100; ++round) {
            auto& pool = round % 2 == 0 ? first : second;
            Input queue;
            TBuf<> buffer;
            pool.InitBuffer(queue, 1, 33);
            pool.InitBuffer(buffer, 32);
            const auto tensor = queue.AllocTensor<float>();
            EXPECT_EQ(addressOf(tensor), 64U);
            EXPECT_EQ(addressOf(buffer.Get<float>()), 128U);
            queue.FreeTensor(tensor);
            pool.Reset();
        }
    });
}

TEST(Pools, ReportWhatDoesNotFit) {
    const auto withBuffers = [](uint8_t buffers, uint32_t bytes) {
        return launch([=] {
            TPipe pipe;
            TBufPool<TPosition::VECCALC> pool;
            pipe.InitBufPool(pool, 256);
            Input queue;
            pool.InitBuffer(queue, buffers, bytes);
        });
    };
    EXPECT_TRUE(isClean(withBuffers(4, 64)));
    EXPECT_TRUE(hasOnly(withBuffers(2, 160), Kind::BufferOverflow));
    EXPECT_TRUE(hasOnly(withBuffers(5, 32), Kind::BadParameter));
}

TEST(Pools, DoNotCountTheirSubPoolsAsBuffers) {
    runClean([] {
        TPipe pipe;
        TBufPool<TPosition::VECCALC> outer;
        TBufPool<TPosition::VECCALC> inner;
        pipe.InitBufPool(outer, 256);
        outer.InitBufPool(inner, 128);
        Input queue;
        outer.InitBuffer(queue, 4, 32);
        EXPECT_EQ(addressOf(queue.AllocTensor<float>()), 128U);
    });
}

TEST(Queues, TakeGivenAddressesAndCarryTags) {
    runClean([] {
        TPipe pipe;
        Input queue;
        pipe.InitBuffer(queue, Std::make_tuple(1024, 64), Std::make_tuple(4096U, 96U));
        auto first = queue.AllocTensor<half>();
        const auto second = queue.AllocTensor<half>();
        EXPECT_EQ(addressOf(first), 1024U);
        EXPECT_EQ(
            second.GetPhyAddr() - reinterpret_cast<uint64_t>(pipe.GetBaseAddr(static_cast<int8_t>(TPosition::VECIN))),
            4096U);
        EXPECT_EQ(second.GetSize(), 48U);
        first.SetUserTag(5);
        queue.EnQue(first);
        EXPECT_EQ(queue.DeQue<half>().GetUserTag(), 5);
        EXPECT_EQ(second.GetUserTag(), 0);
    });
}

TEST(Tensors, CanBeMadeFromTheirFields) {
    runClean([] {
        LocalTensor<int32_t> byField;
        byField.InitBuffer(64, 8);
        byField.address_.logicPos = static_cast<uint8_t>(TPosition::VECIN);
        TBuffAddr address;
        address.logicPos = static_cast<uint8_t>(TPosition::VECCALC);
        address.bufferAddr = 32;
        LocalTensor<int32_t> byAddress;
        byAddress.SetAddr(address);
        byField.SetValue(1, 77);
        EXPECT_EQ(byAddress.GetValue(9), 77);
        EXPECT_EQ(byField.GetSize(), 8U);
        EXPECT_EQ(byField.GetPosition(), static_cast<int32_t>(TPosition::VECIN));
    });
}

TEST(Spills, ComeBackUnchanged) {
    const auto values = randomValues<float>(16, -1, 1);
    const DeviceArray<float> workspace(32);
    runClean([&] {
        Ub ub;
        ub.pipe.InitSpmBuffer(workspace.tensor(), 128);
        ub.pipe.WriteSpmBuffer(ub.tensor(values), 16, 64);
        const auto back = ub.tensor<float>(16);
        ub.pipe.ReadSpmBuffer(back, 16, 64);
        EXPECT_EQ(Ub::read(back), values);
    });
}

TEST(Lists, DescribeTensorsOfDifferentRanks) {
    const DeviceArray<float> data(6);
    const auto pointer = reinterpret_cast<uint64_t>(data.data());
    const DeviceArray<uint64_t> words({48, 0, 0, 2 | 1ULL << 32, 2, 3, 0, pointer});
    runClean([&] {
        const ListTensorDesc list(words.data(), 64, 2);
        uint64_t dims[8];
        TensorDesc<float> desc;
        desc.SetShapeAddr(dims);
        list.GetDesc(desc, 1);
        EXPECT_EQ(desc.GetIndex(), 1U);
        EXPECT_EQ(desc.GetShape(1), 3U);
        EXPECT_EQ(desc.GetDataObj().GetSize(), 6U);
        EXPECT_EQ(list.GetDataPtr<float>(1), data.data());
    });
    EXPECT_TRUE(hasOnly(launch([&] { ListTensorDesc(words.data()).GetDataPtr<float>(999); }), Kind::OutOfBounds));
}

TEST(Workspaces, PutTheUserAfterTheSystem) {
    const DeviceArray<uint8_t> workspace(RESERVED_WORKSPACE + 32);
    runClean([&] {
        EXPECT_EQ(GetSysWorkSpacePtr(), nullptr);
        SetSysWorkspace(workspace.data());
        EXPECT_EQ(GetSysWorkSpacePtr(), workspace.data());
        EXPECT_EQ(GetUserWorkspace(workspace.data()), workspace.data() + (16 << 20));
    });
}

TEST(TilingData, IsCopiedFromGm) {
    struct Tiling {
        uint32_t length;
        uint32_t tiles[2];
    };
    const DeviceArray<uint32_t> bytes(std::vector<uint32_t>{7, 8, 9});
    runClean([&] {
        REGISTER_TILING_DEFAULT(Tiling);
        GET_TILING_DATA(whole, bytes.data());
        GET_TILING_DATA_MEMBER(Tiling, length, length, bytes.data());
        GET_TILING_DATA_PTR_WITH_STRUCT(Tiling, inPlace, bytes.data());
        COPY_TILING_WITH_ARRAY(uint32_t, 2, inPlace->tiles, tiles);
        EXPECT_EQ(whole.tiles[1], 9U);
        EXPECT_EQ(length, 7U);
        EXPECT_EQ((*tiles)[0], 8U);
    });
}

TEST(Turns, GoRoundTheCoresInOrder) {
    constexpr uint32_t blocks = 5;
    const DeviceArray<int32_t> workspace(blocks * 8);
    std::vector<int64_t> order;
    runClean(
        [&] {
            Ub ub;
            const auto local = ub.tensor<int32_t>(blocks * 8 + 8);
            InitDetermineComputeWorkspace(workspace.tensor(), local);
            for (int round = 0; round < 2; ++round) {
                WaitPreBlock(workspace.tensor(), local);
                order.push_back(GetBlockIdx());
                NotifyNextBlock(workspace.tensor(), local);
            }
        },
        {.blocks = blocks});
    EXPECT_EQ(order, (std::vector<int64_t>{0, 1, 2, 3, 4, 0, 1, 2, 3, 4}));
}

TEST(GroupBarriers, WaitForEveryArrival) {
    const DeviceArray<uint8_t> workspace(1024);
    const auto withArrivals = [&](int64_t arrivals) {
        return launch(
            [&] {
                GroupBarrier<PipeMode::MTE3_MODE> barrier(workspace.data(), 2, 2);
                if (GetBlockIdx() < 2) barrier.Wait(GetBlockIdx());
                else if (GetBlockIdx() - 2 < arrivals) barrier.Arrive(GetBlockIdx() - 2);
            },
            {.blocks = 4});
    };
    EXPECT_TRUE(isClean(withArrivals(2)));
    EXPECT_TRUE(hasOnly(withArrivals(1), Kind::Deadlock));
}

TEST(Assertions, StopTheKernelAtTheirLine) {
    unsigned line = 0;
    const Diagnostics found = launch([&] { AT(line, ascendc_assert(GetBlockNum() == 2, "blocks: %d\n", 1)); });
    EXPECT_TRUE(hasOnly(found, Kind::BadParameter, line));
}

TEST(Registers, RefuseModesThatAreNotModelled) {
    runClean([] {
        const int64_t before = GetSystemCycle();
        EXPECT_GT(GetSystemCycle(), before);
        EXPECT_EQ((GetCtrlSpr<48, 48>()), 1);
    });
    EXPECT_TRUE(hasOnly(launch([] { SetCtrlSpr<49, 49>(1); }), Kind::Unsupported));
}

}  // namespace
