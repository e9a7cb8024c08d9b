// The bare intrinsics and the C API.
#include "support/harness.h"
// After the harness, so that the file counts as one that uses tensors too.
#include "c_api/asc_simd.h"

using namespace ascsim::test;
using ascsim::Kind;

namespace {

template <class T>
T* pointerTo(const AscendC::LocalTensor<T>& tensor) {
    return reinterpret_cast<T*>(tensor.GetPhyAddr());
}

template <class T>
std::vector<T> counting(size_t count, int first = 0, int step = 1) {
    std::vector<T> values(count);
    for (size_t i = 0; i < count; ++i) values[i] = static_cast<T>(first + static_cast<int>(i) * step);
    return values;
}

TEST(Intrinsics, TakeOffsetsAsPointers) {
    const DeviceArray<float> x(counting<float>(70));
    const DeviceArray<float> y(70);
    runClean(
        [&] {
            auto* in = reinterpret_cast<float*>(0);
            auto* out = reinterpret_cast<float*>(1024);
            copy_gm_to_ubuf_align_b32(in, x.data(), 0, 1, 280, 0, 0, 0, 0);
            set_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
            wait_flag(PIPE_MTE2, PIPE_V, EVENT_ID0);
            set_mask_count();
            set_vector_mask(0, 70);
            vmuls(out, in, 2, 1, 1, 1, 8, 8);
            pipe_barrier(PIPE_V);
            vadd(out, out, in, 1, 1, 1, 1, 8, 8, 8);
            set_mask_norm();
            set_flag(PIPE_V, PIPE_MTE3, EVENT_ID0);
            wait_flag(PIPE_V, PIPE_MTE3, EVENT_ID0);
            copy_ubuf_to_gm_align_b32(y.data(), out, 0, 1, 280, 0, 0, 0, 0);
            pipe_barrier(PIPE_ALL);
        },
        {.autoSync = false});
    EXPECT_EQ(y.toHost(), counting<float>(70, 0, 3));
}

TEST(Intrinsics, RefuseBadPointersAndPipes) {
    float onStack[64] = {};
    unsigned line = 0;
    const Diagnostics found = launch([&] { AT(line, asc_abs(onStack, onStack, 64)); });
    EXPECT_TRUE(hasOnly(found, Kind::OutOfBounds, line));
    EXPECT_TRUE(hasOnly(launch([] { set_flag(PIPE_ALL, PIPE_V, EVENT_ID0); }), Kind::FlagMisuse));
}

TEST(CApi, ComputesAndConverts) {
    runClean([] {
        Ub ub;
        const auto values = ub.tensor(counting<float>(64));
        const auto whole = ub.tensor<int32_t>(64);
        const auto sum = ub.tensor<float>(1);
        asc_repeat_reduce_sum_sync(pointerTo(sum), pointerTo(values), 64);
        EXPECT_EQ(Ub::read(sum)[0], 2016);
        asc_sub_scalar_sync(pointerTo(values), pointerTo(values), 0.5F, 64);
        asc_float2int32_rd_sync(pointerTo(whole), pointerTo(values), 64);
        EXPECT_EQ(Ub::read(whole), counting<int32_t>(64, -1));
        asc_float2int32_ru(pointerTo(whole), pointerTo(values), 1, 1, 1, 8, 8);
        EXPECT_EQ(Ub::read(whole), counting<int32_t>(64));
    });
}

TEST(CApi, ComparesSelectsAndCompresses) {
    runClean([] {
        Ub ub;
        const auto up = ub.tensor(counting<float>(64));
        const auto down = ub.tensor(counting<float>(64, 63, -1));
        const auto out = ub.tensor<float>(64);
        const auto bits = ub.tensor<uint8_t>(32);
        asc_lt_sync(pointerTo(up), pointerTo(down), 1, 1, 1, 1, 8, 8, 8);
        asc_select_sync(pointerTo(out), pointerTo(up), pointerTo(down), 64);
        EXPECT_EQ(Ub::read(out)[10], 10);
        EXPECT_EQ(Ub::read(out)[60], 3);
        asc_ge_scalar_sync(pointerTo(bits), pointerTo(up), 60.0F, 1, 1, 1, 8, 8);
        const auto asWords = [](const auto& tensor) { return reinterpret_cast<uint32_t*>(tensor.GetPhyAddr()); };
        asc_reduce_sync(asWords(out), asWords(up), asWords(bits), 64);
        EXPECT_EQ(asc_get_rsvd_count(), 4);
        EXPECT_EQ(Ub::read(out)[3], 63);
    });
}

TEST(CApi, SortsAndEndsInConversions) {
    runClean([] {
        Ub ub;
        const auto values = ub.tensor(counting<float>(64, -32));
        const auto indices = ub.tensor(counting<uint32_t>(64));
        const auto runs = ub.tensor<float>(128);
        const auto merged = ub.tensor<float>(128);
        asc_bitsort_sync(pointerTo(runs), pointerTo(values), pointerTo(indices), 2);
        float* lists[] = {pointerTo(runs), pointerTo(runs) + 64, nullptr, nullptr};
        asc_mrgsort4_sync(pointerTo(merged), lists, 1, 32, 32, 0, 0, false, 3);
        EXPECT_EQ(Ub::read(merged)[0], 31);
        EXPECT_EQ(Ub::read(merged)[126], -32);

        const auto halves = ub.tensor<half>(64);
        asc_add_relu_sync(pointerTo(halves), pointerTo(values), pointerTo(values), 64);
        EXPECT_EQ(asDoubles(Ub::read(halves))[31], 0);
        EXPECT_EQ(asDoubles(Ub::read(halves))[63], 62);

        const auto bytes = ub.tensor<int8_t>(64);
        asc_set_deq_scale(2.0F, 1, true);
        asc_deq_int162b8_h_sync(pointerTo(bytes), pointerTo(ub.tensor(counting<int16_t>(32))), 32);
        EXPECT_EQ(Ub::read(bytes)[48], 33);
    });
}

TEST(CApi, GathersAndTransposes) {
    runClean([] {
        Ub ub;
        const auto square = ub.tensor(counting<uint16_t>(256));
        const auto out = ub.tensor<uint16_t>(256);
        const auto offsets = ub.tensor(counting<uint32_t>(128, 0, 4));
        vgather(pointerTo(out), pointerTo(offsets), static_cast<uint32_t>(square.GetPhyAddr()), 8, 1);
        EXPECT_EQ(Ub::read(out)[100], 200);
        uint16_t* rows[32];
        for (int i = 0; i < 32; ++i) rows[i] = pointerTo(i < 16 ? out : square) + i % 16 * 16;
        for (const ub_addr8_t which : {VA0, VA1, VA2, VA3}) asc_set_va_reg(which, rows + which * 8);
        asc_transto5hd_b16_sync(VA0, VA2, 1, 0, 0);
        EXPECT_EQ(Ub::read(out)[3 * 16 + 9], 9 * 16 + 3);
    });
}

}  // namespace
