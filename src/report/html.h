// One self-contained page that shows a report.
#pragma once

#include <string>

namespace ascsim {

// The page draws itself from the report's JSON text, and leaves out the sections for which that has nothing.
std::string toHtml(std::string_view reportJson);

}  // namespace ascsim
