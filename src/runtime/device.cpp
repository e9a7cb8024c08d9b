// The device, its contexts and the rest of the runtime that is neither memory nor streams.
#include "runtime/device.h"

#include "acl/acl.h"

namespace ascsim {
namespace {

thread_local std::string recentError;
thread_local aclrtContext currentContext = nullptr;

aclError checkDevice(int64_t device) {
    return device == 0 ? ACL_SUCCESS
                       : failWith(ACL_ERROR_RT_INVALID_DEVICEID,
                                  fmt::format("there is no device {}; ascsim has only device 0", device));
}

template <class T>
aclError answer(T* result, T value) {
    if (result == nullptr) return failWith(ACL_ERROR_INVALID_PARAM, "the pointer for the result is null");
    *result = value;
    return ACL_SUCCESS;
}

// Contexts share everything, so one address stands for them all.
aclrtContext theContext() {
    static char context;
    return &context;
}

aclError checkContext(aclrtContext context) {
    return context == theContext()
               ? ACL_SUCCESS
               : failWith(ACL_ERROR_INVALID_PARAM, "the context did not come from aclrtCreateContext");
}

}  // namespace

DeviceLock::DeviceLock() {
    static std::mutex mutex;
    // Never destroyed: the program's own destructors may still free device memory.
    static auto* const device = new Device;
    if (Core* core = Core::currentOrNull())
        core->fail(Kind::Unsupported, {"a kernel", core->context().site},
                   "it launches a kernel or calls the host runtime");
    lock_ = std::unique_lock(mutex);
    device_ = device;
}

aclError failWith(aclError code, std::string message) {
    recentError = std::move(message);
    return code;
}

}  // namespace ascsim

using ascsim::answer;
using ascsim::checkDevice;

aclError aclInit(const char* /*configPath*/) { return ACL_SUCCESS; }
aclError aclFinalize() { return ACL_SUCCESS; }
const char* aclGetRecentErrMsg() { return ascsim::recentError.c_str(); }
const char* aclrtGetSocName() { return ascsim::DeviceLock()->settings.soc->name; }

float aclFloat16ToFloat(aclFloat16 value) { return static_cast<float>(ascsim::scalarFromBits<_Float16>(value)); }
aclFloat16 aclFloatToFloat16(float value) { return ascsim::scalarBits(static_cast<_Float16>(value)); }

aclError aclrtSetDevice(int32_t device) {
    ascsim::currentContext = ascsim::theContext();
    return checkDevice(device);
}
aclError aclrtResetDevice(int32_t device) { return checkDevice(device); }
aclError aclrtGetDevice(int32_t* device) { return answer(device, 0); }
aclError aclrtGetDeviceCount(uint32_t* count) { return answer(count, 1U); }
aclError aclrtGetRunMode(aclrtRunMode* mode) { return answer(mode, ACL_HOST); }

aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t* value) {
    if (const aclError error = checkDevice(device)) return error;
    const ascsim::Soc& soc = *ascsim::DeviceLock()->settings.soc;
    return answer<int64_t>(value, attribute == ACL_DEV_ATTR_VECTOR_CORE_NUM ? soc.vectorCores : soc.cubeCores);
}

aclError aclrtCreateContext(aclrtContext* context, int32_t device) {
    if (const aclError error = aclrtSetDevice(device)) return error;
    return answer(context, ascsim::currentContext);
}

aclError aclrtDestroyContext(aclrtContext context) { return ascsim::checkContext(context); }

aclError aclrtSetCurrentContext(aclrtContext context) {
    if (const aclError error = ascsim::checkContext(context)) return error;
    return answer(&ascsim::currentContext, context);
}

aclError aclrtGetCurrentContext(aclrtContext* context) { return answer(context, ascsim::currentContext); }
