// Devices, memory, streams and events. Work runs when it is submitted, so a stream is always idle afterwards.
#pragma once

#include "acl/acl_base.h"
#include "ascsim/abi/site.h"

enum aclrtRunMode : int { ACL_DEVICE, ACL_HOST };
enum aclrtMemcpyKind : int {
    ACL_MEMCPY_HOST_TO_HOST,
    ACL_MEMCPY_HOST_TO_DEVICE,
    ACL_MEMCPY_DEVICE_TO_HOST,
    ACL_MEMCPY_DEVICE_TO_DEVICE,
    ACL_MEMCPY_DEFAULT
};
enum aclrtMemMallocPolicy : int { ACL_MEM_MALLOC_HUGE_FIRST, ACL_MEM_MALLOC_HUGE_ONLY, ACL_MEM_MALLOC_NORMAL_ONLY };
enum aclrtMemAttr : int { ACL_DDR_MEM, ACL_HBM_MEM };
enum aclrtEventRecordedStatus : int { ACL_EVENT_RECORDED_STATUS_NOT_READY, ACL_EVENT_RECORDED_STATUS_COMPLETE };
enum aclrtDevAttr : int {
    ACL_DEV_ATTR_AICORE_CORE_NUM = 101,
    ACL_DEV_ATTR_CUBE_CORE_NUM = 102,
    ACL_DEV_ATTR_VECTOR_CORE_NUM = 201
};

extern "C" {
aclError aclrtSetDevice(int32_t device);
aclError aclrtResetDevice(int32_t device);
aclError aclrtGetDevice(int32_t* device);
aclError aclrtGetDeviceCount(uint32_t* count);
aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t* value);
aclError aclrtGetRunMode(aclrtRunMode* mode);
aclError aclrtSynchronizeDevice();

aclError aclrtCreateContext(aclrtContext* context, int32_t device);
aclError aclrtDestroyContext(aclrtContext context);
aclError aclrtSetCurrentContext(aclrtContext context);
aclError aclrtGetCurrentContext(aclrtContext* context);

aclError aclrtCreateStream(aclrtStream* stream);
aclError aclrtDestroyStream(aclrtStream stream);
aclError aclrtSynchronizeStream(aclrtStream stream);
aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t milliseconds);

aclError aclrtCreateEvent(aclrtEvent* event);
aclError aclrtDestroyEvent(aclrtEvent event);
aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream);
aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream);
aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status);
aclError aclrtSynchronizeEvent(aclrtEvent event);
aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event);
// The host's own time between the two records, not the device's.
aclError aclrtEventElapsedTime(float* milliseconds, aclrtEvent start, aclrtEvent end);

aclError aclrtMallocHost(void** pointer, size_t bytes);
aclError aclrtFreeHost(void* pointer);
aclError aclrtGetMemInfo(aclrtMemAttr attribute, size_t* free, size_t* total);

aclError aclrtMalloc(void** pointer, size_t bytes, aclrtMemMallocPolicy policy);
aclError aclrtFree(void* pointer);
aclError aclrtMemcpy(void* dst, size_t capacity, const void* src, size_t bytes, aclrtMemcpyKind kind);
aclError aclrtMemcpyAsync(void* dst, size_t capacity, const void* src, size_t bytes, aclrtMemcpyKind kind,
                          aclrtStream stream);
aclError aclrtMemset(void* dst, size_t capacity, int32_t value, size_t bytes);
aclError aclrtMemsetAsync(void* dst, size_t capacity, int32_t value, size_t bytes, aclrtStream stream);

// A call goes to the twin that knows the caller's line. The functions above remain, for taking their address.
aclError ascsimMalloc(void** pointer, size_t bytes, aclrtMemMallocPolicy policy, ASCSIM_SITE);
aclError ascsimFree(void* pointer, ASCSIM_SITE);
aclError ascsimFreeHost(void* pointer, ASCSIM_SITE);
aclError ascsimMemcpy(void* dst, size_t capacity, const void* src, size_t bytes, aclrtMemcpyKind kind,
                      aclrtStream stream = nullptr, ASCSIM_SITE);
aclError ascsimMemset(void* dst, size_t capacity, int32_t value, size_t bytes, aclrtStream stream = nullptr,
                      ASCSIM_SITE);
}

#define aclrtMalloc(...) ascsimMalloc(__VA_ARGS__)
#define aclrtFree(...) ascsimFree(__VA_ARGS__)
#define aclrtFreeHost(...) ascsimFreeHost(__VA_ARGS__)
#define aclrtMemcpy(...) ascsimMemcpy(__VA_ARGS__)
#define aclrtMemcpyAsync(...) ascsimMemcpy(__VA_ARGS__)
#define aclrtMemset(...) ascsimMemset(__VA_ARGS__)
#define aclrtMemsetAsync(...) ascsimMemset(__VA_ARGS__)
