// Registers an instruction family with the benchmark that ranks them all by their distance from memcpy.
#pragma once

#include <functional>

#include "kernel_operator.h"

namespace ascsim::bench {

enum class Layout : uint8_t { Contiguous, Masked, Strided };

// What one timed call works on: `count` elements, 64 or 8192.
struct Workload {
    uint32_t count;
    Layout layout;
    AscendC::LocalTensor<uint8_t> buffers[3];  // 64 KiB, 64 KiB and 56 KiB
    AscendC::GlobalTensor<uint8_t> global;     // 128 KiB

    template <class T>
    AscendC::LocalTensor<T> tensor(int index) const {
        return buffers[index].ReinterpretCast<T>();
    }

    // Arguments of a strided call whose widest type is T. Masked takes every other lane; strided, every other block.
    template <class T>
    uint8_t repeats() const {
        return static_cast<uint8_t>(ceilDiv(count * sizeof(T), repeatBytes));
    }
    const uint64_t* mask() const {
        static constexpr uint64_t masks[2][2] = {{~0ULL, ~0ULL}, {0x5555555555555555, 0x5555555555555555}};
        return masks[layout == Layout::Masked ? 1 : 0];
    }
    uint8_t blockStride() const { return layout == Layout::Strided ? 2 : 1; }
    uint8_t repeatStride() const { return 8 * blockStride(); }
};

struct Family {
    const char* name;
    // The bytes that the call reads and writes for each element. The memcpy that it is compared with moves half as
    // many.
    double bytesPerElement;
    // The buffers hold values of this type, from 1 to 2 if it is a floating one and from 0 to 63 otherwise.
    Type filledWith;
    bool hasMasksAndStrides;
    std::function<void(const Workload&)> call;
};

// Returns true, so that a file can register its families as it is initialised.
bool addFamilies(std::initializer_list<Family> families);

}  // namespace ascsim::bench
