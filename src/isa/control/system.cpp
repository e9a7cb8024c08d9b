// System registers, a kernel's arguments in GM, and on-chip memory reached by pointer.
#include "ascsim/abi/system.h"

#include <cstring>

#include "ascsim/abi/intrinsics.h"
#include "ascsim/abi/vector.h"
#include "machine/core.h"

namespace ascsim {
namespace {

constexpr uint64_t keepsInfinities = 1ULL << 48;
constexpr uint64_t counterMode = 1ULL << 56;

// A TPosition in each memory.
Place placeIn(Memory memory) {
    static constexpr uint8_t positions[memoryCount] = {0, 11, 1, 2, 4, 7, 6, 14};
    return {memory, positions[static_cast<int>(memory)]};
}

}  // namespace

uint64_t tilingKey = 0;

SystemRegisters& systemRegisters() { return Core::current().registers.system; }

int64_t systemCycle() {
    constexpr int64_t cyclesPerMicrosecond = 50;
    Core& core = Core::current();
    core.spend();
    return core.registers.system.cycle += cyclesPerMicrosecond;
}

uint64_t controlRegister() {
    const Registers& registers = Core::current().registers;
    return (registers.saturatesFloats ? 0 : keepsInfinities) | (registers.mask.counter ? counterMode : 0);
}

void setControlRegister(uint64_t value, const Call& call) {
    const uint64_t changed = value ^ controlRegister();
    if (const uint64_t unknown = changed & ~(counterMode | keepsInfinities); unknown != 0)
        Core::current().fail(Kind::Unsupported, call, "ascsim does not model bit {} of the CTRL register",
                             std::countr_zero(unknown));
    Core::current().registers.saturatesFloats = (value & keepsInfinities) == 0;
    if ((changed & counterMode) != 0) setMaskMode((value & counterMode) != 0, call);
}

void readArguments(void* dst, const void* src, size_t bytes, const Call& call) {
    if (Core* core = Core::currentOrNull())
        core->global.locate(static_cast<const uint8_t*>(src), bytes, Mode::Read, "the data", call);
    std::memcpy(dst, src, bytes);
}

void* placeArray(Memory memory, uint64_t bytes, const void* declaration, Site site) {
    Core& core = Core::current();
    for (const DeclaredArray& array : core.registers.arrays) {
        if (array.declaration == declaration) return baseOf(memory) + array.view.offset;
    }
    const LocalRef view = core.buffers.reserve(placeIn(memory), bytes, {"an array declaration", site});
    core.registers.arrays.push_back({declaration, view});
    return exposeLocal(view);
}

LocalRef viewAt(const void* pointer, Memory memory, const Call& call) {
    Core& core = Core::current();
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    const auto base = reinterpret_cast<uintptr_t>(baseOf(memory));
    // Addresses are small on the device, so kernels also keep them in 32 bits.
    const uint64_t offset = address <= capacityOf(memory) ? address
                            : address <= UINT32_MAX       ? static_cast<uint32_t>(address - base)
                                                          : address - base;
    if (offset > capacityOf(memory)) {
        if (Diagnostic* found = core.error(Kind::OutOfBounds, call, "a pointer does not point into {}", nameOf(memory)))
            found->fix = "an on-chip array must be a local variable with no initialiser, in a file that ascsim builds";
        core.stop();
    }
    for (const DeclaredArray& array : core.registers.arrays) {
        if (array.view.memory == memory && array.view.begin <= offset && offset < array.view.end)
            return array.view.advanced(offset - array.view.begin);
    }
    return wholeMemory(placeIn(memory)).advanced(offset);
}

int64_t lastKeptCount() { return static_cast<int64_t>(Core::current().registers.lastKept); }

int64_t maskCount() {
    const MaskRegisters& mask = Core::current().registers.mask;
    return mask.counter ? static_cast<uint32_t>(mask.value) : int64_t{-1};
}

void failUnsupported(const char* what, const Call& call) {
    Core::current().fail(Kind::Unsupported, call, "ascsim does not implement {}", what);
}

Memory memoryAt(const void* pointer) {
    for (size_t index = 1; index < memoryCount; ++index) {
        const auto memory = static_cast<Memory>(index);
        if (Core::current().memory(memory).mapping().guards(pointer)) return memory;
    }
    return reinterpret_cast<uintptr_t>(pointer) < capacityOf(Memory::UB) ? Memory::UB : Memory::GM;
}

}  // namespace ascsim
