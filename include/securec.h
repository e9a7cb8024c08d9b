// The bounds-checked C functions that host code written for Ascend takes for granted.
#pragma once

#include <cerrno>
#include <cstdarg>
#include <cstdio>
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

// These return -1 if the text had to be cut.
inline int vsnprintf_s(char* dst, size_t capacity, size_t count, const char* format, va_list arguments) {
    const size_t room = count < capacity ? count + 1 : capacity;
    const int length = std::vsnprintf(dst, room, format, arguments);
    return static_cast<size_t>(length) < room ? length : -1;
}

inline int snprintf_s(char* dst, size_t capacity, size_t count, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf_s(dst, capacity, count, format, arguments);
    va_end(arguments);
    return length;
}

#define sprintf_s(dst, capacity, ...) snprintf_s(dst, capacity, capacity, __VA_ARGS__)
