// The lower runtime's one setting that operators ask for.
#pragma once

#include <cstdint>

using rtError_t = int32_t;
constexpr rtError_t RT_ERROR_NONE = 0;
enum rtSysParamOpt { SYS_OPT_DETERMINISTIC };

// It is off by default on the device.
inline rtError_t rtCtxGetSysParamOpt(rtSysParamOpt /*option*/, int64_t* value) {
    *value = 0;
    return RT_ERROR_NONE;
}
