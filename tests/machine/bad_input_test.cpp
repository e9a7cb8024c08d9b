// Bad input gets its diagnostic at the user's line, and never harms the host.
#include "machine/scene.h"

namespace ascsim::test {
namespace {

// The statement must fit on its line.
#define EXPECT_FAULT(kind, ...) \
    EXPECT_TRUE(hasOnly(launchScene([&]([[maybe_unused]] Scene& s) { __VA_ARGS__; }), Kind::kind, __LINE__))

TEST(BadInput, BuffersBeyondAMemorysCapacity) {
    EXPECT_FAULT(BufferOverflow, s.ub.pipe.InitBuffer(s.buffer, 192 * 1024 - 4096 + 1));
    EXPECT_FAULT(BufferOverflow, s.ub.pipe.InitBuffer(s.buffer, UINT32_MAX));
    EXPECT_FAULT(BufferOverflow, s.ub.pipe.InitBuffer(s.queue, 2, 96 * 1024));
    EXPECT_FAULT(BufferOverflow, LocalTensor<float>(TPosition::VECCALC, 192 * 1024 - 32, 9));
    EXPECT_FAULT(BufferOverflow, LocalTensor<float>(TPosition::VECCALC, 0, 1 << 30));
    EXPECT_FAULT(BufferOverflow, LocalMemAllocator<>().Alloc<half>(96 * 1024 + 1));
    EXPECT_FAULT(BufferOverflow, LocalTensor<half>(TPosition::A2, 0, 32 * 1024 + 1));
}

TEST(BadInput, OperandsOutsideTheirBuffer) {
    EXPECT_FAULT(OutOfBounds, Add(s.x, s.x, s.y[8], 256));
    EXPECT_FAULT(OutOfBounds, Abs(s.y[-8], s.z, 8));
    EXPECT_FAULT(OutOfBounds, Abs(s.x[-8], s.z, 8));
    EXPECT_FAULT(OutOfBounds, Duplicate(s.z, 1.0F, 64, 2, 1, 255));
    EXPECT_FAULT(OutOfBounds, Duplicate(s.z, 1.0F, 64, 1, 65535, 8));
    EXPECT_FAULT(OutOfBounds, WholeReduceSum(s.z, s.x, 64, 2, 256, 1, 8));
    EXPECT_FAULT(OutOfBounds, s.x.GetValue(256));
    EXPECT_FAULT(OutOfBounds, s.x(256) = 1);
    EXPECT_FAULT(OutOfBounds, for (uint32_t i = 0; i <= 256; ++i) s.z.SetValue(i, 1));
    EXPECT_FAULT(OutOfBounds, DataCopy(s.z[8], s.gm, 256));
    EXPECT_FAULT(OutOfBounds, s.ub.pipe.InitBuffer(s.buffer, 64), s.buffer.Get<float>(17));
    EXPECT_FAULT(OutOfBounds, SoftMax(s.z[8], s.x, s.rows, {2, 128, 2, 128}));
    EXPECT_FAULT(OutOfBounds, DumpTensor(s.x, 0, 1 << 20));
}

TEST(BadInput, OperandsOutsideTheirAllocation) {
    EXPECT_FAULT(OutOfBounds, DataCopy(s.x, s.gm[1024], 256));
    EXPECT_FAULT(OutOfBounds, DataCopy(s.gm[8], s.x, 256));
    EXPECT_FAULT(OutOfBounds, DataCopy(s.gm[-8], s.x, 8));
    EXPECT_FAULT(OutOfBounds, DataCopyPad(s.gm, s.x, Extents(2, 4, 0, UINT32_MAX, 0)));
    EXPECT_FAULT(OutOfBounds, s.gm.SetValue(256, 1));
    EXPECT_FAULT(OutOfBounds, s.gm.GetValue(uint64_t{1} << 40));
    EXPECT_FAULT(OutOfBounds, for (uint32_t i = 0; i <= 256; ++i) s.gm.SetValue(i, 1));
}

TEST(BadInput, PointersThatAreNotDeviceMemory) {
    std::vector<float> host(8, 5);
    float* freed = DeviceArray<float>(8).data();
    EXPECT_FAULT(OutOfBounds, s.gm.SetGlobalBuffer(host.data()), DataCopy(s.gm, s.x, 8));
    EXPECT_FAULT(OutOfBounds, s.gm.SetGlobalBuffer(host.data()), s.gm.SetValue(0, 1));
    EXPECT_FAULT(OutOfBounds, DataCopy(s.x, GlobalTensor<float>(), 8));
    EXPECT_FAULT(UseAfterFree, s.gm.SetGlobalBuffer(freed), DataCopy(s.gm, s.x, 8));
    EXPECT_EQ(host, std::vector<float>(8, 5));
}

TEST(BadInput, Misalignment) {
    EXPECT_FAULT(Misaligned, Add(s.z, s.x[4], s.y, 8));
    EXPECT_FAULT(Misaligned, DataCopy(s.z[1], s.gm, 8));
    EXPECT_FAULT(Misaligned, DataCopyPad(s.gm, s.x[7], Extents(1, 4, 0, 0, 0)));
    EXPECT_FAULT(Misaligned, WholeReduceMax(s.z[1], s.x, 64, 1, 1, 1, 8));
    EXPECT_FAULT(Misaligned, SoftMax(s.z[2], s.x, s.rows, {1, 8, 1, 8}));
}

TEST(BadInput, BasicParametersOutsideTheirRange) {
    EXPECT_FAULT(BadParameter, Abs(s.z, s.x, -1));
    EXPECT_FAULT(BadParameter, Abs(s.z, s.x, -1, 1, {}));
    EXPECT_FAULT(BadParameter, Abs(s.z, s.x, 64, 1, {0, 1, 8, 8}));
    EXPECT_FAULT(BadParameter, Abs(s.z, LocalTensor<float>(), 8));
    EXPECT_FAULT(BadParameter, Abs(s.z, LocalTensor<float>(TPosition::A1, 0, 8), 8));
    EXPECT_FAULT(BadParameter, LocalTensor<float>().GetValue(0));
    EXPECT_FAULT(BadParameter, WholeReduceSum(s.z, s.x, 64, 256, 1, 1, 0));
    EXPECT_FAULT(BadParameter, WholeReduceSum(s.z, s.x, 64, 2, 1, 1, -8));
    EXPECT_FAULT(BadParameter, DataCopy(s.z, s.gm, DataCopyParams(4096, 0, 0, 0)));
    EXPECT_FAULT(BadParameter, DataCopyPad(s.gm, s.x, Extents(1, 6, 0, 0, 0)));
    EXPECT_FAULT(BadParameter, DataCopyPad(s.z, s.gm, Extents(1, 4, 0, 0, 0), Padding(true, 9, 0, 0)));
    EXPECT_FAULT(BadParameter, s.buffer.Get<float>());
    EXPECT_FAULT(BadParameter, s.ub.pipe.InitBuffer(s.queue, 0, 32));
    EXPECT_FAULT(BadParameter, s.ub.pipe.InitBuffer(s.queue, 61, 32));
    EXPECT_FAULT(BadParameter, Trap());
}

TEST(BadInput, HighLevelParametersOutsideTheirRange) {
    const uint32_t shape[] = {2, 8, 0};
    EXPECT_FAULT(BadParameter, TopK(s.z, s.integers, s.x, {}, {}, 1, s.tiling, {1, 40, 40}));
    EXPECT_FAULT(BadParameter, TopK(s.z, s.integers, s.x, {}, {}, 1, s.tiling, {1, 8192, 8192}));
    EXPECT_FAULT(BadParameter, TopK(s.z, s.integers, s.x, {}, {}, 33, s.tiling, {1, 32, 32}));
    EXPECT_FAULT(BadParameter, TopK(s.z, s.integers, s.x, {}, {}, 0, s.tiling, {1, 32, 32}));
    EXPECT_FAULT(BadParameter, TopK(s.z, s.integers, s.x, {}, {}, 1, {}, {1, 32, 32}));
    EXPECT_FAULT(BadParameter, TopK<float, true>(s.z, s.integers, s.x, {}, {}, 1, s.tiling, {1, 32, 32}));
    EXPECT_FAULT(BadParameter, WelfordUpdate(s.y, s.z, s.y, s.z, s.x, {2, 8, 8, 1}));
    EXPECT_FAULT(BadParameter, WelfordUpdate(s.y, s.z, s.y, s.z, s.x, {1, 8, 9, 1}));
    EXPECT_FAULT(BadParameter, WelfordFinalize(s.z, s.z[8], s.x, s.y, {1, 16, 1, 8, 1, 0, 1, 1}));
    EXPECT_FAULT(BadParameter, ReduceSum<float, AR>(s.z, s.x, shape, false));
    EXPECT_FAULT(BadParameter, ReduceSum<float, AR>(s.z, s.x, shape + 1, true));
    EXPECT_FAULT(BadParameter, SoftMax(s.z, s.x, s.rows, {2, 12, 2, 12}));
    EXPECT_FAULT(BadParameter, SoftMax(s.z, s.x, s.rows, {2, 8, 2, 9}));
    EXPECT_FAULT(BadParameter, SoftMax(s.z, s.x, s.rows));
}

TEST(BadInput, OverlappingOperands) {
    const uint32_t shape[] = {2, 8};
    EXPECT_FAULT(Overlap, Abs(s.x[8], s.x, 64));
    EXPECT_FAULT(Overlap, Abs(s.x[64], s.x, 64, 2, {}));
    EXPECT_FAULT(Overlap, ReduceSum<float, AR>(s.x, s.x, shape, true));
    EXPECT_FAULT(Overlap, SoftMax(s.z, s.x, s.x.ReinterpretCast<uint8_t>(), s.rows, {1, 8, 1, 8}));
}

TEST(BadInput, ALaunchWithNoBlocksOrTooMany) {
    for (const uint32_t blocks : {0, 65536})
        EXPECT_TRUE(hasOnly(launch([] { ADD_FAILURE(); }, {.blocks = blocks}), Kind::BadParameter, __LINE__));
}

}  // namespace
}  // namespace ascsim::test
