#include "report/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "machine/sources.h"

namespace ascsim {

std::string printable(std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return text;
}

std::string sourceLine(const Location& location) {
    constexpr size_t longest = 200;
    std::ifstream file = openSource(location.file);
    std::string line;
    for (unsigned number = 0; number < location.line; ++number) {
        if (!std::getline(file, line)) return {};
    }
    return boost::trim_copy(printable(line)).substr(0, longest);
}

std::string counted(uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace ascsim
