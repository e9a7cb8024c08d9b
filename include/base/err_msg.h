// Error reports from host code, which join its log.
#pragma once

#include <string>
#include <vector>

#include "ascsim/host_log.h"

namespace ascsim {

inline std::string describeFields(const std::vector<const char*>& names, const std::vector<const char*>& values) {
    std::string text;
    for (size_t i = 0; i < names.size() && i < values.size(); ++i)
        text.append("; ").append(names[i]).append(": ").append(values[i]);
    return text;
}

}  // namespace ascsim

#define REPORT_INNER_ERR_MSG(code, ...) ASCSIM_HOST_LOG(3, __VA_ARGS__)
#define REPORT_INNER_ERROR REPORT_INNER_ERR_MSG
#define REPORT_CALL_ERROR REPORT_INNER_ERR_MSG
#define REPORT_PREDEFINED_ERR_MSG(code, ...) \
    ASCSIM_HOST_LOG(3, "%s%s", code, ::ascsim::describeFields(__VA_ARGS__).c_str())
