// The one device of a process: its memory, its cores and its streams.
#pragma once

#include <chrono>
#include <mutex>
#include <unordered_map>

#include "acl/acl_base.h"
#include "machine/scheduler.h"
#include "machine/settings.h"

namespace ascsim {

struct Profile;

struct Stream {
    aclError failure = ACL_SUCCESS;  // of a launch, until the stream is synchronised
};

struct StreamEvent {
    std::optional<std::chrono::steady_clock::time_point> recorded;
};

// Objects that the host holds by an opaque pointer, which may be stale or wrong.
template <class T>
class Handles {
public:
    void* create() {
        auto object = std::make_unique<T>();
        void* handle = object.get();
        objects_.emplace(handle, std::move(object));
        return handle;
    }
    T* find(void* handle) const { return objects_.contains(handle) ? static_cast<T*>(handle) : nullptr; }
    bool destroy(void* handle) { return objects_.erase(handle) != 0; }
    const auto& all() const { return objects_; }

private:
    std::unordered_map<void*, std::unique_ptr<T>> objects_;
};

struct Device {
    // Starts as the process's settings. Code that embeds the library may change it between launches.
    Settings settings = ascsim::settings();
    GlobalMemory memory{settings.soc->memoryBytes};
    Scheduler scheduler;
    Handles<Stream> streams;
    Handles<StreamEvent> events;
    Stream defaultStream;
    MaskRegisters maskLeft;
    LaunchObserver* observer = nullptr;  // watches every launch, beside the checker, unless profiling is on
    std::shared_ptr<const Profile> lastProfile;

    Stream* findStream(void* handle) { return handle == nullptr ? &defaultStream : streams.find(handle); }
};

// Holds the device for as long as it lives. Launches from several host threads take turns.
class DeviceLock {
public:
    DeviceLock();
    Device* operator->() const { return device_; }
    Device& operator*() const { return *device_; }

private:
    std::unique_lock<std::mutex> lock_;
    Device* device_;
};

// As launchKernel, for a caller that holds the device already. The diagnostics have gone to Findings.
LaunchOutcome launchOn(Device& device, const LaunchRequest& request);

// Keeps the text for aclGetRecentErrMsg, and returns the code.
aclError failWith(aclError code, std::string message);

}  // namespace ascsim
