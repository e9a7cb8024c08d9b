// What the examples' host code shares: the device, arrays in its memory, inputs and the final check.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "acl/acl.h"

inline void mustSucceed(aclError error) {
    if (error == ACL_SUCCESS) return;
    std::fprintf(stderr, "acl error %d: %s\n", error, aclGetRecentErrMsg());
    std::exit(1);
}

struct Device {
    aclrtStream stream = nullptr;

    Device() {
        mustSucceed(aclInit(nullptr));
        mustSucceed(aclrtSetDevice(0));
        mustSucceed(aclrtCreateStream(&stream));
    }
    ~Device() {
        aclrtDestroyStream(stream);
        aclrtResetDevice(0);
        aclFinalize();
    }
    void wait() const { mustSucceed(aclrtSynchronizeStream(stream)); }
};

template <class T>
class DeviceArray {
public:
    explicit DeviceArray(size_t count) : bytes_(count * sizeof(T)) {
        mustSucceed(aclrtMalloc(&data_, bytes_, ACL_MEM_MALLOC_HUGE_FIRST));
    }
    explicit DeviceArray(const std::vector<T>& values) : DeviceArray(values.size()) {
        mustSucceed(aclrtMemcpy(data_, bytes_, values.data(), bytes_, ACL_MEMCPY_HOST_TO_DEVICE));
    }
    DeviceArray(const DeviceArray&) = delete;
    ~DeviceArray() { aclrtFree(data_); }

    uint8_t* address() const { return static_cast<uint8_t*>(data_); }
    std::vector<T> toHost() const {
        std::vector<T> values(bytes_ / sizeof(T));
        mustSucceed(aclrtMemcpy(values.data(), bytes_, data_, bytes_, ACL_MEMCPY_DEVICE_TO_HOST));
        return values;
    }

private:
    void* data_ = nullptr;
    size_t bytes_;
};

inline std::vector<float> randomFloats(size_t count, float low, float high, unsigned seed = 1) {
    std::mt19937 generator(seed);
    std::uniform_real_distribution<float> distribution(low, high);
    std::vector<float> values(count);
    for (float& value : values) value = distribution(generator);
    return values;
}

// Prints the first results, and whether all are within a relative tolerance of the host's.
template <class T>
bool check(const char* name, const std::vector<T>& actual, const std::vector<double>& expected, double tolerance = 0) {
    size_t wrong = 0;
    for (size_t i = 0; i < expected.size(); ++i) {
        const double error = std::fabs(static_cast<double>(actual[i]) - expected[i]);
        if (!(error <= tolerance * std::fabs(expected[i]))) ++wrong;
    }
    std::printf("%s =", name);
    for (size_t i = 0; i < 4; ++i) std::printf(" %g", static_cast<double>(actual[i]));
    std::printf(" ...\n%s: %zu of %zu values match the host's\n", wrong == 0 ? "PASSED" : "FAILED",
                expected.size() - wrong, expected.size());
    return wrong == 0;
}
