// A core's system registers, the tiling key, and on-chip memory reached by pointer.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

struct SystemRegisters {
    uint8_t* workspace = nullptr;
    uint64_t syncBase = 0;
    int64_t cycle = 0;
    uint8_t storeAtomicType = 0;
};
SystemRegisters& systemRegisters();

// Not a measure of time: every reading is one microsecond after the last, so that runs repeat and delay loops end.
int64_t systemCycle();

template <int first, int last>
constexpr uint64_t bitRange() {
    static_assert(0 <= first && first <= last && last < 64, "the bits must be in order, within 0 to 63");
    return ~uint64_t{0} >> (63 - last) & ~uint64_t{0} << first;
}
uint64_t controlRegister();
void setControlRegister(uint64_t value, const Call& call);

// Of the launches that follow.
extern uint64_t tilingKey;

// Reads what the host prepared for the kernel, such as tiling data.
void readArguments(void* dst, const void* src, size_t bytes, const Call& call);
template <class T>
T loadArguments(const void* src, const Call& call) {
    T value;
    readArguments(&value, src, sizeof(T), call);
    return value;
}

// The same declaration gets the same bytes each time that it is reached.
void* placeArray(Memory memory, uint64_t bytes, const void* declaration, Site site);
// The view that starts at a pointer, which holds a host address or an offset in that memory.
LocalRef viewAt(const void* pointer, Memory memory, const Call& call);
// GM for any address outside the core's own memories.
Memory memoryAt(const void* pointer);

}  // namespace ascsim
