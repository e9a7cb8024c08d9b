// Runs kernels written as lambdas, and hands their diagnostics to the test.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <random>
#include <vector>

#include "acl/acl.h"
#include "kernel_operator.h"
#include "machine/diagnostic.h"

namespace ascsim::test {

struct LaunchOptions {
    uint32_t blocks = 1;
    bool autoSync = true;
    uint32_t threads = 2;
    bool check = true;
    KernelType type = {0, 1};
};

using Diagnostics = std::vector<Diagnostic>;

// Also returns what host calls have reported since the last launch. InitSocState is left to the kernel.
Diagnostics launch(const std::function<void()>& kernel, const LaunchOptions& options = {}, Site site = Site::here());
Diagnostics takeDiagnostics();

testing::AssertionResult isClean(const Diagnostics& found);
// Exactly one diagnostic, of this kind. Unless `line` is 0, its first location is that line.
testing::AssertionResult hasOnly(const Diagnostics& found, Kind kind, unsigned line = 0,
                                 Severity severity = Severity::Error);

// Fails the test if the kernel draws any diagnostic.
void runClean(const std::function<void()>& kernel, const LaunchOptions& options = {}, Site site = Site::here());

// Runs the body once for each SIMD target that this CPU has.
void forEachTarget(const std::function<void()>& body);

// Evaluates a statement and keeps its line, for hasOnly.
#define AT(line, ...) ((line) = __LINE__, __VA_ARGS__)

template <class T>
class DeviceArray {
public:
    // Left unwritten.
    explicit DeviceArray(size_t count, ASCSIM_SITE) : count_(count) {
        EXPECT_EQ(ascsimMalloc(reinterpret_cast<void**>(&data_), bytes(), ACL_MEM_MALLOC_HUGE_FIRST, site),
                  ACL_SUCCESS);
    }
    explicit DeviceArray(const std::vector<T>& values, ASCSIM_SITE) : DeviceArray(values.size(), site) {
        aclrtMemcpy(data_, bytes(), values.data(), bytes(), ACL_MEMCPY_HOST_TO_DEVICE);
    }
    DeviceArray(const DeviceArray&) = delete;
    DeviceArray& operator=(const DeviceArray&) = delete;
    ~DeviceArray() { aclrtFree(data_); }

    T* data() const { return data_; }
    AscendC::GlobalTensor<T> tensor() const {
        AscendC::GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(data_, count_);
        return tensor;
    }
    std::vector<T> toHost(ASCSIM_SITE) const {
        std::vector<T> values(count_);
        ascsimMemcpy(values.data(), bytes(), data_, bytes(), ACL_MEMCPY_DEVICE_TO_HOST, nullptr, site);
        return values;
    }

private:
    size_t bytes() const { return count_ * sizeof(T); }

    T* data_ = nullptr;
    size_t count_;
};

// Inside a kernel: UB tensors that are filled and read back directly, for tests of one instruction.
class Ub {
public:
    template <class T>
    AscendC::LocalTensor<T> tensor(size_t count, ASCSIM_SITE) {
        AscendC::TBuf<> buffer;
        pipe.InitBuffer(buffer, bytesFor<T>(count), site);
        return buffer.Get<T>(count);
    }
    template <class T>
    AscendC::LocalTensor<T> tensor(const std::vector<T>& values, ASCSIM_SITE) {
        const auto result = tensor<T>(values.size(), site);
        std::copy(values.begin(), values.end(), reinterpret_cast<T*>(result.GetPhyAddr()));
        return result;
    }
    // Frees a temporary at once, since a launch that is stopped never unwinds.
    template <class T>
    AscendC::LocalTensor<T> tensor(std::vector<T>&& values, ASCSIM_SITE) {
        const std::vector<T> owned = std::move(values);
        return tensor(owned, site);
    }
    template <class T>
    static std::vector<T> read(const AscendC::LocalTensor<T>& tensor) {
        const auto* data = reinterpret_cast<const T*>(tensor.GetPhyAddr());
        return {data, data + tensor.GetSize()};
    }

    AscendC::TPipe pipe;
};

template <class T>
std::vector<T> randomValues(size_t count, double low, double high, uint32_t seed = 1) {
    std::mt19937 generator(seed);
    std::uniform_real_distribution<double> distribution(low, high);
    std::vector<T> values(count);
    for (T& value : values) value = static_cast<T>(distribution(generator));
    return values;
}

// |actual - expected| <= tolerance * max(1, |expected|) for every element; NaN matches NaN.
testing::AssertionResult allClose(const std::vector<double>& actual, const std::vector<double>& expected,
                                  double tolerance);

template <class T>
std::vector<double> asDoubles(const std::vector<T>& values) {
    return {values.begin(), values.end()};
}

}  // namespace ascsim::test
