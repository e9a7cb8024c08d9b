// Device memory for one call's tensors. Mapping memory costs more than a small launch, so it is used again.
#pragma once

#include "runtime/device.h"

namespace ascsim {

// Memory that reads as never written. It stays valid, with or without the device's lock, while the pointer lives.
// `label` says what it is for, and must outlive it. `room` is how far past the start a stray access is still traced
// to it. Throws std::runtime_error if the device is full.
std::shared_ptr<Allocation> freshDeviceMemory(Device& device, uint64_t bytes, const char* label, uint64_t room = 0);

// Reports what a kernel left undefined in such memory, as a copy to the host would.
void handToHost(Device& device, Allocation& allocation, const Call& call);

// Tells the checker that the host has written these bytes, if they are device memory.
void markWritten(Device& device, const void* data, uint64_t bytes);

// Makes data reachable for a kernel: as it is if it is in device memory, lent if it is large, or else as a copy.
// It must not outlive the device's lock.
class DeviceBuffer {
public:
    DeviceBuffer(Device& device, void* data, uint64_t bytes, const char* label);
    DeviceBuffer(const DeviceBuffer&) = delete;
    DeviceBuffer& operator=(const DeviceBuffer&) = delete;
    // What the kernel wrote to a copy reaches the original here.
    ~DeviceBuffer();

    uint8_t* address() const { return copy_ ? copy_->base : data_; }

private:
    Device& device_;
    uint8_t* data_;
    std::shared_ptr<Allocation> copy_;
    Allocation* lent_ = nullptr;
};

}  // namespace ascsim
