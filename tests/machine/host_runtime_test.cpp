// The aclrt calls, and half and bfloat16_t as host code uses them.
#include <iomanip>
#include <sstream>

#include "support/harness.h"

namespace ascsim::test {
namespace {

static_assert(half(1.5) + half(2) == 3.5F && sizeof(half) == 2);
static_assert(bfloat16_t(3.0F) * 2 == 6 && std::is_trivial_v<bfloat16_t>);

TEST(ShortFloats, RoundToNearestEven) {
    EXPECT_EQ(static_cast<float>(half(2049)), 2048);
    EXPECT_EQ(static_cast<float>(half(2051)), 2052);
    EXPECT_TRUE(std::isinf(half(65520)));
    EXPECT_EQ(aclFloatToFloat16(-2), 0xC000);
    EXPECT_EQ(aclFloat16ToFloat(0x0001), 0x1p-24F);
    EXPECT_EQ(bfloat16_t(257), 256);
    EXPECT_EQ(bfloat16_t(259), 260);
    EXPECT_TRUE(std::isnan(bfloat16_t(scalarFromBits<float>(0x7F800001))));
    EXPECT_TRUE(std::isinf(bfloat16_t(3.4e38)));
}

TEST(ShortFloats, WorkWithStreamsAndCmath) {
    std::ostringstream text;
    text << std::setprecision(3) << half(0.1) << ' ' << bfloat16_t(half(2.5)) << ' ' << std::sqrt(half(9)) << ' '
         << std::abs(bfloat16_t(-4)) << ' ' << std::fabs(half(-1) - half(1)) << ' ' << std::max(half(1), half(2));
    EXPECT_EQ(text.str(), "0.1 2.5 3 4 2 2");
    EXPECT_EQ(std::pow(half(2), 3), 8);
    EXPECT_EQ(std::sin(half(0)) + std::log2(half(8)) + std::trunc(half(1.5)), 4);
    EXPECT_TRUE(std::signbit(half(-1)));
}

TEST(DeviceMemory, IsCopiedAndSetInParts) {
    const DeviceArray<uint8_t> a(std::vector<uint8_t>{1, 2, 3, 4, 5, 6});
    const DeviceArray<uint8_t> b(6);
    aclrtStream stream = nullptr;
    ASSERT_EQ(aclrtCreateStream(&stream), ACL_SUCCESS);
    EXPECT_EQ(aclrtMemsetAsync(b.data(), 6, 9, 6, stream), ACL_SUCCESS);
    EXPECT_EQ(aclrtMemcpyAsync(b.data() + 1, 5, a.data() + 3, 3, ACL_MEMCPY_DEVICE_TO_DEVICE, stream), ACL_SUCCESS);
    EXPECT_EQ(aclrtSynchronizeStream(stream), ACL_SUCCESS);
    EXPECT_EQ(aclrtDestroyStream(stream), ACL_SUCCESS);
    EXPECT_NE(aclrtSynchronizeStream(stream), ACL_SUCCESS);
    EXPECT_EQ(b.toHost(), (std::vector<uint8_t>{9, 4, 5, 6, 9, 9}));
    EXPECT_TRUE(isClean(takeDiagnostics()));
}

TEST(DeviceMemory, IsLimitedToWhatTheChipHas) {
    size_t before = 0;
    size_t after = 0;
    size_t total = 0;
    aclrtGetMemInfo(ACL_HBM_MEM, &before, &total);
    const DeviceArray<uint8_t> held(1 << 20);
    aclrtGetMemInfo(ACL_HBM_MEM, &after, &total);
    EXPECT_GE(before - after, 1 << 20);
    void* pointer = nullptr;
    for (const size_t bytes : {size_t{0}, total, SIZE_MAX})
        EXPECT_NE(aclrtMalloc(&pointer, bytes, ACL_MEM_MALLOC_HUGE_FIRST), ACL_SUCCESS) << bytes;
    EXPECT_NE(aclGetRecentErrMsg(), nullptr);
}

TEST(Events, CompleteWhenRecorded) {
    aclrtEvent start = nullptr;
    aclrtEvent end = nullptr;
    aclrtCreateEvent(&start);
    aclrtCreateEvent(&end);
    aclrtEventRecordedStatus status{};
    float milliseconds = -1;
    EXPECT_EQ(aclrtRecordEvent(start, nullptr), ACL_SUCCESS);
    EXPECT_NE(aclrtEventElapsedTime(&milliseconds, start, end), ACL_SUCCESS);
    EXPECT_EQ(aclrtRecordEvent(end, nullptr), ACL_SUCCESS);
    EXPECT_EQ(aclrtSynchronizeEvent(end), ACL_SUCCESS);
    aclrtQueryEventStatus(end, &status);
    EXPECT_EQ(status, ACL_EVENT_RECORDED_STATUS_COMPLETE);
    EXPECT_EQ(aclrtEventElapsedTime(&milliseconds, start, end), ACL_SUCCESS);
    EXPECT_GE(milliseconds, 0);
    for (aclrtEvent event : {start, end}) EXPECT_EQ(aclrtDestroyEvent(event), ACL_SUCCESS);
    EXPECT_NE(aclrtDestroyEvent(end), ACL_SUCCESS);
}

#define EXPECT_REFUSED(kind, ...)          \
    EXPECT_NE((__VA_ARGS__), ACL_SUCCESS); \
    EXPECT_TRUE(hasOnly(takeDiagnostics(), Kind::kind, __LINE__))

TEST(HostCalls, AreRefusedWhenTheyWouldLeaveDeviceMemory) {
    const DeviceArray<uint8_t> device(std::vector<uint8_t>(100));
    uint8_t host[200] = {};
    EXPECT_REFUSED(OutOfBounds, aclrtMemcpy(device.data(), 200, host, 101, ACL_MEMCPY_HOST_TO_DEVICE));
    EXPECT_REFUSED(OutOfBounds, aclrtMemcpy(host, 200, device.data() + 1, 100, ACL_MEMCPY_DEVICE_TO_HOST));
    EXPECT_REFUSED(OutOfBounds, aclrtMemset(device.data() - 1, 100, 0, 2));
    EXPECT_REFUSED(BadParameter, aclrtMemcpy(device.data(), 99, host, 100, ACL_MEMCPY_HOST_TO_DEVICE));
    EXPECT_REFUSED(BadParameter, aclrtMemcpy(nullptr, 100, host, 100, ACL_MEMCPY_HOST_TO_DEVICE));
    EXPECT_REFUSED(BadParameter, aclrtFree(host));
    EXPECT_REFUSED(BadParameter, aclrtFree(device.data() + 32));

    uint8_t* freed = DeviceArray<uint8_t>(100).data();
    EXPECT_REFUSED(UseAfterFree, aclrtMemset(freed, 100, 0, 100));
    EXPECT_REFUSED(UseAfterFree, aclrtFree(freed));
}

TEST(HostCalls, AreRefusedWhenTheyWouldCorruptTheHostsHeap) {
    const DeviceArray<uint8_t> device(std::vector<uint8_t>(200));
    uint8_t* host = nullptr;
    ASSERT_EQ(aclrtMallocHost(reinterpret_cast<void**>(&host), 100), ACL_SUCCESS);
    EXPECT_REFUSED(OutOfBounds, aclrtMemcpy(host, 200, device.data(), 200, ACL_MEMCPY_DEVICE_TO_HOST));
    EXPECT_REFUSED(OutOfBounds, aclrtMemcpy(device.data(), 200, host + 1, 100, ACL_MEMCPY_HOST_TO_DEVICE));
    EXPECT_REFUSED(BadParameter, aclrtFreeHost(device.data()));
    EXPECT_REFUSED(BadParameter, aclrtFreeHost(host + 8));
    EXPECT_EQ(aclrtFreeHost(host), ACL_SUCCESS);
    EXPECT_REFUSED(BadParameter, aclrtFreeHost(host));
}

}  // namespace
}  // namespace ascsim::test
