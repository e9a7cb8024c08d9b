// Logging from host code, to standard error. ASCEND_GLOBAL_LOG_LEVEL is 0 for debug to 3 for errors, the default.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace ascsim {

inline bool logsLevel(int level) {
    const char* lowest = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
    return level >= (lowest != nullptr ? std::strtol(lowest, nullptr, 10) : 3);
}

}  // namespace ascsim

#define ASCSIM_LOG(level, label, ...)                                                     \
    do {                                                                                  \
        if (::ascsim::logsLevel(level)) {                                                 \
            std::fprintf(stderr, "[" label "] %s:%d %s: ", __FILE__, __LINE__, __func__); \
            std::fprintf(stderr, __VA_ARGS__);                                            \
            std::fputc('\n', stderr);                                                     \
        }                                                                                 \
    } while (false)

#define ASC_CPU_LOG_DEBUG(...) ASCSIM_LOG(0, "DEBUG", __VA_ARGS__)
#define ASC_CPU_LOG_INFO(...) ASCSIM_LOG(1, "INFO", __VA_ARGS__)
#define ASC_CPU_LOG_WARNING(...) ASCSIM_LOG(2, "WARNING", __VA_ARGS__)
#define ASC_CPU_LOG_ERROR(...) ASCSIM_LOG(3, "ERROR", __VA_ARGS__)
