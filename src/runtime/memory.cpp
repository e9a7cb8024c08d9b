// The host's side of device memory: allocating, freeing, copying and setting.
#include <cstring>
#include <map>

#include "acl/acl_rt.h"
#include "check/host_transfers.h"
#include "runtime/device.h"
#include "runtime/findings.h"

namespace ascsim {
namespace {

constexpr Site unknownSite{"", 0};

aclError reject(Kind kind, const Call& call, const std::string& problem) {
    Findings::instance().addError(kind, call, problem);
    return failWith(ACL_ERROR_INVALID_PARAM, problem);
}

// The size of each block that aclrtMallocHost has handed out, by its address. The device's lock guards it.
std::map<uintptr_t, size_t>& hostBlocks() {
    static auto* const blocks = new std::map<uintptr_t, size_t>;
    return *blocks;
}

aclError checkHostRange(const void* pointer, size_t bytes, const char* role, const Call& call) {
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    const auto after = hostBlocks().upper_bound(address);
    if (after == hostBlocks().begin()) return ACL_SUCCESS;
    const auto [base, size] = *std::prev(after);
    const size_t offset = address - base;
    if (offset >= size || bytes <= size - offset) return ACL_SUCCESS;
    return reject(Kind::OutOfBounds, call,
                  fmt::format("{} covers {} bytes from byte {} of a {}-byte block from aclrtMallocHost", role, bytes,
                              offset, size));
}

// One side of a transfer. It has no allocation when it is host memory.
struct Side {
    Allocation* allocation = nullptr;
    ByteRange range;
    aclError error = ACL_SUCCESS;
};

Side resolve(Device& device, const void* pointer, size_t bytes, bool mustBeDevice, const char* role, const Call& call) {
    Allocation* allocation = device.memory.find(pointer);
    if (pointer == nullptr)
        return {.range = {}, .error = reject(Kind::BadParameter, call, fmt::format("{} is null", role))};
    if (allocation == nullptr) {
        return {.range = {},
                .error = mustBeDevice ? reject(Kind::BadParameter, call, fmt::format("{} is not device memory", role))
                                      : checkHostRange(pointer, bytes, role, call)};
    }
    if (!allocation->live()) {
        return {.range = {},
                .error = reject(Kind::UseAfterFree, call,
                                fmt::format("{} is in {}, which has been freed", role, allocation->describe()))};
    }
    const auto offset = static_cast<uint64_t>(static_cast<const uint8_t*>(pointer) - allocation->base);
    if (offset <= allocation->size && bytes <= allocation->size - offset) return {allocation, {offset, offset + bytes}};
    return {.range = {},
            .error = reject(Kind::OutOfBounds, call,
                            fmt::format("{} covers {} bytes from byte {} of {}", role, bytes,
                                        static_cast<int64_t>(offset), allocation->describe()))};
}

aclError checkTransfer(Device& device, size_t capacity, size_t bytes, aclrtStream stream, const Call& call) {
    if (device.findStream(stream) == nullptr)
        return reject(Kind::BadParameter, call, "the stream was never created, or has been destroyed");
    if (bytes > capacity)
        return reject(Kind::BadParameter, call,
                      fmt::format("{} bytes exceed the destination's stated size of {}", bytes, capacity));
    return ACL_SUCCESS;
}

aclError release(void* pointer, const Call& call) {
    if (pointer == nullptr) return failWith(ACL_ERROR_INVALID_PARAM, "the pointer is null");
    const DeviceLock device;
    Allocation* allocation = device->memory.find(pointer);
    if (allocation == nullptr || allocation->base != pointer)
        return reject(Kind::BadParameter, call, "the pointer is not the start of a device allocation");
    if (!allocation->live())
        return reject(Kind::UseAfterFree, call, allocation->describe() + " has been freed already");
    device->memory.release(*allocation, call);
    return ACL_SUCCESS;
}

}  // namespace

void* allocateShared(size_t bytes, const Call& call) {
    const DeviceLock device;
    Allocation* allocation = device->memory.allocate(bytes, call);
    if (allocation == nullptr) return nullptr;
    allocation->exposed = true;
    return allocation->base;
}

void freeShared(void* pointer, const Call& call) { release(pointer, call); }

}  // namespace ascsim

using namespace ascsim;

aclError ascsimMalloc(void** pointer, size_t bytes, aclrtMemMallocPolicy /*policy*/, Site site) {
    if (pointer == nullptr || bytes == 0)
        return failWith(ACL_ERROR_INVALID_PARAM, "aclrtMalloc needs a place for the pointer, and a size above 0");
    const DeviceLock device;
    Allocation* allocation = device->memory.allocate(bytes, {"aclrtMalloc", site});
    if (allocation != nullptr && device->settings.check) trackAllocation(*allocation);
    *pointer = allocation != nullptr ? allocation->base : nullptr;
    if (allocation != nullptr) return ACL_SUCCESS;
    return failWith(ACL_ERROR_RT_MEMORY_ALLOCATION,
                    fmt::format("cannot allocate {} bytes: {} of the device's {} are in use, or the host has too few",
                                bytes, device->memory.used(), device->memory.capacity()));
}

aclError ascsimFree(void* pointer, Site site) { return release(pointer, {"aclrtFree", site}); }

aclError ascsimMemcpy(void* dst, size_t capacity, const void* src, size_t bytes, aclrtMemcpyKind kind,
                      aclrtStream stream, Site site) {
    const Call call{"aclrtMemcpy", site};
    const DeviceLock device;
    if (const aclError error = checkTransfer(*device, capacity, bytes, stream, call);
        error != ACL_SUCCESS || bytes == 0)
        return error;
    // The device's runtime goes by the addresses rather than by `kind`, so a wrong direction still works.
    const Side from = resolve(*device, src, bytes, false, "src", call);
    if (from.error != ACL_SUCCESS) return from.error;
    const bool needsDevice = kind != ACL_MEMCPY_HOST_TO_HOST && kind != ACL_MEMCPY_DEFAULT;
    const Side to =
        resolve(*device, dst, bytes, needsDevice && kind != ACL_MEMCPY_DEVICE_TO_HOST && from.allocation == nullptr,
                "dst", call);
    if (to.error != ACL_SUCCESS) return to.error;
    if (device->settings.check)
        Findings::instance().add(checkHostCopy({to.allocation, to.range}, {from.allocation, from.range}, call));
    std::memmove(dst, src, bytes);
    return ACL_SUCCESS;
}

aclError ascsimMemset(void* dst, size_t capacity, int32_t value, size_t bytes, aclrtStream stream, Site site) {
    const Call call{"aclrtMemset", site};
    const DeviceLock device;
    if (const aclError error = checkTransfer(*device, capacity, bytes, stream, call);
        error != ACL_SUCCESS || bytes == 0)
        return error;
    const Side to = resolve(*device, dst, bytes, false, "dst", call);
    if (to.error != ACL_SUCCESS) return to.error;
    if (device->settings.check) checkHostCopy({to.allocation, to.range}, {}, call);
    std::memset(dst, value, bytes);
    return ACL_SUCCESS;
}

// The parentheses keep the macros of the same names from expanding.
aclError(aclrtMalloc)(void** pointer, size_t bytes, aclrtMemMallocPolicy policy) {
    return ascsimMalloc(pointer, bytes, policy, unknownSite);
}
aclError(aclrtFree)(void* pointer) { return ascsimFree(pointer, unknownSite); }
aclError(aclrtFreeHost)(void* pointer) { return ascsimFreeHost(pointer, unknownSite); }
aclError(aclrtMemcpy)(void* dst, size_t capacity, const void* src, size_t bytes, aclrtMemcpyKind kind) {
    return ascsimMemcpy(dst, capacity, src, bytes, kind, nullptr, unknownSite);
}
aclError(aclrtMemcpyAsync)(void* dst, size_t capacity, const void* src, size_t bytes, aclrtMemcpyKind kind,
                           aclrtStream stream) {
    return ascsimMemcpy(dst, capacity, src, bytes, kind, stream, unknownSite);
}
aclError(aclrtMemset)(void* dst, size_t capacity, int32_t value, size_t bytes) {
    return ascsimMemset(dst, capacity, value, bytes, nullptr, unknownSite);
}
aclError(aclrtMemsetAsync)(void* dst, size_t capacity, int32_t value, size_t bytes, aclrtStream stream) {
    return ascsimMemset(dst, capacity, value, bytes, stream, unknownSite);
}

// Zeroed like the fresh pages that the device's runtime hands out, which programs rely on.
aclError aclrtMallocHost(void** pointer, size_t bytes) {
    if (pointer == nullptr || bytes == 0)
        return failWith(ACL_ERROR_INVALID_PARAM, "aclrtMallocHost needs a place for the pointer, and a size above 0");
    *pointer = std::calloc(bytes, 1);
    if (*pointer == nullptr)
        return failWith(ACL_ERROR_RT_MEMORY_ALLOCATION, fmt::format("the host cannot allocate {} bytes", bytes));
    const DeviceLock device;
    hostBlocks()[reinterpret_cast<uintptr_t>(*pointer)] = bytes;
    return ACL_SUCCESS;
}

aclError ascsimFreeHost(void* pointer, Site site) {
    const DeviceLock device;
    if (pointer != nullptr && hostBlocks().erase(reinterpret_cast<uintptr_t>(pointer)) == 0) {
        return reject(Kind::BadParameter, {"aclrtFreeHost", site},
                      device->memory.find(pointer) != nullptr
                          ? "the pointer is device memory: use aclrtFree"
                          : "the pointer did not come from aclrtMallocHost, or has been freed already");
    }
    std::free(pointer);
    return ACL_SUCCESS;
}

aclError aclrtGetMemInfo(aclrtMemAttr /*attribute*/, size_t* free, size_t* total) {
    if (free == nullptr || total == nullptr)
        return failWith(ACL_ERROR_INVALID_PARAM, "the pointer for the result is null");
    const DeviceLock device;
    *total = device->memory.capacity();
    *free = *total - device->memory.used();
    return ACL_SUCCESS;
}
