// Known findings that a run should leave out. One rule a line: KIND FILE[:LINE], where * matches anything.
#pragma once

#include "machine/diagnostic.h"

namespace ascsim {

class Suppressions {
public:
    Suppressions() = default;
    // Throws std::invalid_argument with the line and what is wrong with it.
    Suppressions(std::string_view text, const std::string& fileName);

    bool covers(const Diagnostic& diagnostic) const;

private:
    struct Rule {
        std::optional<Kind> kind;
        std::string file;
        unsigned line = 0;  // 0 for any
    };
    static Rule parseRule(const std::string& text);

    std::vector<Rule> rules_;
};

}  // namespace ascsim
