#include "report/html.h"

#include <boost/algorithm/string/replace.hpp>

namespace ascsim {
namespace {

// The files of src/report/page, joined by cmake/Page.cmake.
constexpr std::string_view page =
#include "page.inc"
    ;

}  // namespace

std::string toHtml(std::string_view reportJson) {
    constexpr std::string_view marker = "%REPORT%";
    const size_t at = page.find(marker);
    // In JSON the character occurs only inside strings, where it could end the script element that holds them.
    return std::string(page.substr(0, at)) + boost::replace_all_copy(std::string(reportJson), "<", "\\u003c") +
           std::string(page.substr(at + marker.size()));
}

}  // namespace ascsim
