// The log of an operator's host code. Errors become part of the message when a host function fails.
#pragma once

namespace ascsim {

// Levels run from 0 for debug to 3 for errors. ASCEND_GLOBAL_LOG_LEVEL, when set, prints them as well.
bool hostLogWants(int level);
void hostLog(int level, const char* file, int line, const char* format, ...);

}  // namespace ascsim

#define ASCSIM_HOST_LOG(level, ...)                                                                   \
    do {                                                                                              \
        if (::ascsim::hostLogWants(level)) ::ascsim::hostLog(level, __FILE__, __LINE__, __VA_ARGS__); \
    } while (false)
