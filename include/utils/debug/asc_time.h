// Time stamps, and the marks that the vendor's profiler reads.
#pragma once

#include "ascsim/abi/system.h"
#include "utils/debug/asc_printf.h"

inline void asc_time_stamp([[maybe_unused]] uint32_t id) {
#ifdef ASCENDC_TIME_STAMP_ON
    std::printf("descId is %u, rsv is 0, timeStamp is %lld, pcPtr is 0, entry is 0.\n", id,
                static_cast<long long>(ascsim::systemCycle()));
#endif
}

// These only tell that profiler where to look, so they have no effect here.
inline void asc_prof_start() {}
inline void asc_prof_stop() {}
#define TRACE_START(...)
#define TRACE_STOP(...)

namespace AscendC {

inline void PrintTimeStamp(uint32_t id) { asc_time_stamp(id); }
inline void MetricsProfStart() {}
inline void MetricsProfStop() {}

}  // namespace AscendC
