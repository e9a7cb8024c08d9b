// The bounds-checked C functions that host code written for Ascend takes for granted.
#pragma once

#include <cerrno>
#include <cstring>

#ifndef EOK
#define EOK 0
#endif

using errno_t = int;

inline errno_t memcpy_s(void* dst, size_t capacity, const void* src, size_t count) {
    if (dst == nullptr || src == nullptr) return EINVAL;
    if (capacity == 0 || count > capacity) return ERANGE;
    std::memmove(dst, src, count);
    return EOK;
}

inline errno_t memset_s(void* dst, size_t capacity, int value, size_t count) {
    if (dst == nullptr) return EINVAL;
    std::memset(dst, value, count < capacity ? count : capacity);
    return capacity == 0 || count > capacity ? ERANGE : EOK;
}
