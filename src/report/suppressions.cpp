#include "report/suppressions.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <boost/algorithm/string.hpp>
#include <charconv>

namespace ascsim {
namespace {

// A pattern names a file by its whole path or by any number of its last components.
bool matchesPath(const std::string& pattern, const std::string& path) {
    const std::string rooted = "/" + path;
    return pattern == path || fnmatch(pattern.c_str(), path.c_str(), 0) == 0 || rooted.ends_with("/" + pattern) ||
           fnmatch(("*/" + pattern).c_str(), rooted.c_str(), 0) == 0;
}

}  // namespace

Suppressions::Rule Suppressions::parseRule(const std::string& text) {
    const size_t gap = text.find_first_of(" \t");
    if (gap == std::string::npos)
        throw std::invalid_argument(fmt::format("'{}' should be a kind and a file, such as 'race add.asc:31'", text));
    const std::string kind = boost::to_lower_copy(text.substr(0, gap));
    Rule rule{kindNamed(kind), boost::trim_copy(text.substr(gap))};
    if (!rule.kind && kind != "*") throw std::invalid_argument(fmt::format("'{}' is not a kind of diagnostic", kind));
    if (const size_t colon = rule.file.rfind(':'); colon != std::string::npos) {
        const std::string line = boost::trim_copy(rule.file.substr(colon + 1));
        const char* end = line.data() + line.size();
        if (line != "*" && (std::from_chars(line.data(), end, rule.line).ptr != end || rule.line == 0)) {
            throw std::invalid_argument(fmt::format("'{}' is not a line number", line));
        }
        rule.file = boost::trim_copy(rule.file.substr(0, colon));
    }
    return rule;
}

Suppressions::Suppressions(std::string_view text, const std::string& fileName) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (text.contains('\0')) throw std::invalid_argument(fileName + ": this is not UTF-8 text; save it as UTF-8");
    std::vector<std::string> lines;
    boost::split(lines, boost::replace_all_copy(std::string(text), "\r\n", "\n"), boost::is_any_of("\r\n"));
    for (size_t index = 0; index < lines.size(); ++index) {
        const std::string rule = boost::trim_copy(lines[index].substr(0, lines[index].find('#')));
        try {
            if (!rule.empty()) rules_.push_back(parseRule(rule));
        } catch (const std::invalid_argument& error) {
            throw std::invalid_argument(fmt::format("{}:{}: {}", fileName, index + 1, error.what()));
        }
    }
}

bool Suppressions::covers(const Diagnostic& diagnostic) const {
    for (const Rule& rule : rules_) {
        if (rule.kind && rule.kind != diagnostic.kind) continue;
        for (const Location& location : diagnostic.locations) {
            if ((rule.line == 0 || rule.line == location.line) && matchesPath(rule.file, location.file)) return true;
        }
    }
    return false;
}

}  // namespace ascsim
