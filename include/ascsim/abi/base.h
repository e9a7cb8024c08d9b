// The vocabulary that programs and the library share.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ascsim/abi/site.h"

namespace ascsim {

// An API call as the user wrote it.
struct Call {
    const char* name;
    Site site;
};

enum class Type : uint8_t { Bool, I4, I8, U8, I16, U16, I32, U32, I64, U64, F16, BF16, F32, F64, Other };

constexpr size_t typeCount = static_cast<size_t>(Type::Other) + 1;

// Inside the function, g++ would build the table anew at each call.
inline constexpr uint8_t bitsByType[] = {8, 4, 8, 8, 16, 16, 32, 32, 64, 64, 16, 16, 32, 64, 8};
constexpr uint32_t bitsOf(Type type) { return bitsByType[static_cast<int>(type)]; }
constexpr uint32_t bytesOf(Type type) { return bitsOf(type) / 8; }

constexpr const char* nameOf(Type type) {
    constexpr const char* names[] = {"bool",     "int4b_t",    "int8_t",   "uint8_t", "int16_t",
                                     "uint16_t", "int32_t",    "uint32_t", "int64_t", "uint64_t",
                                     "half",     "bfloat16_t", "float",    "double",  "other"};
    return names[static_cast<int>(type)];
}

// The types that an instruction accepts.
struct TypeSet {
    uint32_t bits;
    constexpr bool has(Type type) const { return (bits >> static_cast<int>(type) & 1U) != 0; }
    constexpr TypeSet operator|(TypeSet other) const { return {bits | other.bits}; }
};

namespace types {
constexpr TypeSet only(Type type) { return {1U << static_cast<int>(type)}; }
constexpr TypeSet i8 = only(Type::I8), u8 = only(Type::U8), i16 = only(Type::I16), u16 = only(Type::U16);
constexpr TypeSet i32 = only(Type::I32), u32 = only(Type::U32), i64 = only(Type::I64), u64 = only(Type::U64);
constexpr TypeSet f16 = only(Type::F16), bf16 = only(Type::BF16), f32 = only(Type::F32);
constexpr TypeSet floats = f16 | f32;
}  // namespace types

// Numbered as Ascend C's pipe_t, apart from Fix and All.
enum class Pipe : uint8_t { S, V, M, MTE1, MTE2, MTE3, Fix, All };
enum class Memory : uint8_t { GM, UB, L1, L0A, L0B, L0C, Bias, FixBuffer };
enum class CoreKind : uint8_t { Vector, Cube };

constexpr uint32_t blockBytes = 32;
constexpr uint32_t blocksPerRepeat = 8;
constexpr uint32_t repeatBytes = blockBytes * blocksPerRepeat;

constexpr uint64_t ceilDiv(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit; }
constexpr uint64_t roundUp(uint64_t value, uint64_t unit) { return ceilDiv(value, unit) * unit; }
constexpr uint64_t roundDown(uint64_t value, uint64_t unit) { return value / unit * unit; }

// A view of on-chip memory. Offsets count from the start of that memory.
struct LocalRef {
    uint32_t offset = 0;
    uint32_t bytes = 0;
    uint32_t begin = 0;  // [begin, end) is the buffer that the view must stay in
    uint32_t end = 0;
    uint16_t buffer = 0;  // a queue buffer's number, 0 for any other
    uint16_t lease = 0;   // which allocation of that buffer the view came from
    uint16_t shape = 0;
    Memory memory = Memory::GM;  // GM means that the tensor was never given memory
    uint8_t position = 0;

    constexpr bool valid() const { return memory != Memory::GM; }
    constexpr LocalRef advanced(uint32_t distance) const {
        LocalRef moved = *this;
        moved.offset += distance;
        moved.bytes = distance < bytes ? bytes - distance : 0;
        return moved;
    }
};

// The bit pattern of a scalar operand, in the low bytes.
template <class T>
uint64_t scalarBits(const T& value) {
    static_assert(sizeof(T) <= sizeof(uint64_t));
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof(T));
    return bits;
}

template <class T>
T scalarFromBits(uint64_t bits) {
    T value;
    __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof(T));
    return value;
}

}  // namespace ascsim
