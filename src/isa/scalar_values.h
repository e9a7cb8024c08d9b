// Reading a scalar operand, which travels as a type and a bit pattern.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

constexpr bool isFloating(Type type) { return type >= Type::F16 && type <= Type::F64; }

inline double floatValue(Type type, uint64_t bits) {
    switch (type) {
        case Type::F16: return static_cast<float>(scalarFromBits<_Float16>(bits));
        case Type::BF16: return scalarFromBits<float>(bits << 16);
        case Type::F32: return scalarFromBits<float>(bits);
        default: return scalarFromBits<double>(bits);
    }
}

// For half and float.
inline uint64_t floatBits(Type type, float value) {
    return type == Type::F16 ? scalarBits(static_cast<_Float16>(value)) : scalarBits(value);
}

inline int64_t integerValue(Type type, uint64_t bits) {
    const bool isSigned = type == Type::I4 || type == Type::I8 || type == Type::I16 || type == Type::I32;
    const uint32_t spare = 64 - bitsOf(type);
    return isSigned ? static_cast<int64_t>(bits << spare) >> spare : static_cast<int64_t>(bits);
}

}  // namespace ascsim
