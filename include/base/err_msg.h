// Error reports from host code, which join its log.
#pragma once

#include "ascsim/host_log.h"

#define REPORT_INNER_ERR_MSG(code, ...) ASCSIM_HOST_LOG(3, __VA_ARGS__)
#define REPORT_INNER_ERROR REPORT_INNER_ERR_MSG
#define REPORT_CALL_ERROR REPORT_INNER_ERR_MSG
