#include "report/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <filesystem>

#include "machine/sources.h"

namespace ascsim {

std::string printable(std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return text;
}

std::string placeText(const Location& location) {
    std::error_code gone;
    const std::string folder = std::filesystem::current_path(gone) / "";
    const size_t skipped = location.file.starts_with(folder) ? folder.size() : 0;
    return fmt::format("{}:{}", printable(location.file.substr(skipped)), location.line);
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
