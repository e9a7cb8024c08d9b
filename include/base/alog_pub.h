// The system log's entry points, on which operator libraries build their own log macros.
#pragma once

#include "ascsim/host_log.h"

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3
#define DLOG_EVENT 1
#define DLOG_TYPE_DEBUG 0
#define MSG_LENGTH 1024

// The log's modules.
enum { OP = 63 };

inline int AlogCheckDebugLevel(int /*module*/, int level) { return ascsim::hostLogWants(level) ? 1 : 0; }
// Not inline, since some projects define their own.
extern "C" int CheckLogLevel(int module, int level);

#define AlogRecord(module, type, level, ...) ::ascsim::hostLog(level, nullptr, 0, __VA_ARGS__)
#define DlogRecord(module, level, ...) ::ascsim::hostLog(level, nullptr, 0, __VA_ARGS__)
#define DlogSub(module, part, level, ...) ASCSIM_HOST_LOG(level, __VA_ARGS__)
#define OpLogSub(module, level, op, ...) ASCSIM_HOST_LOG(level, __VA_ARGS__)

// The build scripts of operator libraries define these for their log macros.
#ifndef OPS_UTILS_LOG_SUB_MOD_NAME
#define OPS_UTILS_LOG_SUB_MOD_NAME ""
#endif
#ifndef OPS_UTILS_LOG_PACKAGE_TYPE
#define OPS_UTILS_LOG_PACKAGE_TYPE ""
#endif
