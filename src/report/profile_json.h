// A profile as JSON, for the report and the page.
#pragma once

#include <nlohmann/json.hpp>

#include "machine/profile.h"

namespace ascsim {

using Json = nlohmann::ordered_json;

// To a tenth of a nanosecond, so that the numbers stay short.
double roundedUs(double us);
Json toJson(const Profile& profile, bool withTimeline);

}  // namespace ascsim
