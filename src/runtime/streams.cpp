// Streams and events. Work has finished by the time its call returns, so nothing here ever waits.
#include <utility>

#include "acl/acl_rt.h"
#include "runtime/device.h"

using ascsim::DeviceLock;
using ascsim::failWith;

namespace {

aclError unknownStream() {
    return failWith(ACL_ERROR_INVALID_PARAM, "the stream was never created, or has been destroyed");
}
aclError unknownEvent() {
    return failWith(ACL_ERROR_INVALID_PARAM, "the event was never created, or has been destroyed");
}
aclError nullResult() { return failWith(ACL_ERROR_INVALID_PARAM, "the pointer for the result is null"); }

aclError takeFailure(ascsim::Stream& stream) {
    const aclError failure = std::exchange(stream.failure, ACL_SUCCESS);
    return failure == ACL_SUCCESS
               ? failure
               : failWith(failure, "a kernel was stopped by an error; ascsim has described it on standard error");
}

template <class Action>
aclError withEvent(aclrtEvent handle, aclrtStream stream, Action action) {
    const DeviceLock device;
    if (device->findStream(stream) == nullptr) return unknownStream();
    ascsim::StreamEvent* event = device->events.find(handle);
    if (event == nullptr) return unknownEvent();
    action(*event);
    return ACL_SUCCESS;
}

}  // namespace

aclError aclrtCreateStream(aclrtStream* stream) {
    if (stream == nullptr) return nullResult();
    *stream = DeviceLock()->streams.create();
    return ACL_SUCCESS;
}

aclError aclrtDestroyStream(aclrtStream stream) {
    return DeviceLock()->streams.destroy(stream) ? ACL_SUCCESS : unknownStream();
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
    const DeviceLock device;
    ascsim::Stream* known = device->findStream(stream);
    return known != nullptr ? takeFailure(*known) : unknownStream();
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t /*milliseconds*/) {
    return aclrtSynchronizeStream(stream);
}

aclError aclrtSynchronizeDevice() {
    const DeviceLock device;
    aclError result = takeFailure(device->defaultStream);
    for (const auto& [handle, stream] : device->streams.all()) result = std::max(result, takeFailure(*stream));
    return result;
}

aclError aclrtCreateEvent(aclrtEvent* event) {
    if (event == nullptr) return nullResult();
    *event = DeviceLock()->events.create();
    return ACL_SUCCESS;
}

aclError aclrtDestroyEvent(aclrtEvent event) {
    return DeviceLock()->events.destroy(event) ? ACL_SUCCESS : unknownEvent();
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
    return withEvent(event, stream,
                     [](ascsim::StreamEvent& known) { known.recorded = std::chrono::steady_clock::now(); });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
    return withEvent(event, stream, [](ascsim::StreamEvent& known) { known.recorded.reset(); });
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
    if (status == nullptr) return nullResult();
    return withEvent(event, nullptr, [&](const ascsim::StreamEvent& known) {
        *status = known.recorded ? ACL_EVENT_RECORDED_STATUS_COMPLETE : ACL_EVENT_RECORDED_STATUS_NOT_READY;
    });
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
    return withEvent(event, stream, [](const ascsim::StreamEvent&) {});
}
aclError aclrtSynchronizeEvent(aclrtEvent event) { return aclrtStreamWaitEvent(nullptr, event); }

aclError aclrtEventElapsedTime(float* milliseconds, aclrtEvent start, aclrtEvent end) {
    const DeviceLock device;
    const ascsim::StreamEvent* first = device->events.find(start);
    const ascsim::StreamEvent* last = device->events.find(end);
    if (milliseconds == nullptr) return nullResult();
    if (first == nullptr || last == nullptr) return unknownEvent();
    if (!first->recorded || !last->recorded)
        return failWith(ACL_ERROR_INVALID_PARAM, "both events must have been recorded");
    *milliseconds = std::chrono::duration<float, std::milli>(*last->recorded - *first->recorded).count();
    return ACL_SUCCESS;
}
