#include "driver/missing_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace ascsim {
namespace {

struct MissingNames {
    const char* reason;
    const char* names;
};
constexpr MissingNames missingNames[] = {
#define ASCSIM_MISSING(reason, names) {reason, names},
#include "driver/missing_names.def"
#undef ASCSIM_MISSING
};

// How clang and g++ put it, in the C locale.
constexpr const char* complaints[] = {"undeclared identifier '{}'",
                                      "no member named '{}' in namespace",
                                      "template named '{}'",
                                      "type name '{}'",
                                      "no type named '{}'",
                                      "function '{}' that is neither",
                                      "'{}' was not declared",
                                      "{}' has not been declared",
                                      "'{}' is not a member of 'AscendC'",
                                      "'{}' does not name a type",
                                      "no arguments to '{}'"};

}  // namespace

std::string explainMissingNames(std::string_view messages) {
    std::string notes;
    for (const MissingNames& group : missingNames) {
        std::istringstream names(group.names);
        for (std::string name; names >> name;) {
            const auto made = [&](const char* complaint) {
                return messages.find(fmt::format(fmt::runtime(complaint), name)) != std::string_view::npos;
            };
            if (std::ranges::any_of(complaints, made))
                notes += fmt::format("ascsim: note: {}: {}\n", name, group.reason);
        }
    }
    return notes;
}

}  // namespace ascsim
