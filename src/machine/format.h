// A format string that was checked against its arguments, as the text that fmt's type-erased functions take.
#pragma once

#include <fmt/format.h>

namespace ascsim {

template <class FormatString>
fmt::string_view patternOf(const FormatString& text) {
    // Older releases of fmt have only the conversion, which newer ones deprecate.
    if constexpr (requires { text.get(); }) return text.get();
    else return text;
}

}  // namespace ascsim
