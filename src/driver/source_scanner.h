// Splits C++ into just enough tokens to find launches and kernels. Comments and system headers yield none.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace ascsim {

struct SourceToken {
    enum class Kind : uint8_t { Word, Literal, Symbol, DirectiveStart, DirectiveEnd };

    Kind kind;
    std::string_view text;  // a symbol is one character
};

std::vector<SourceToken> scanSource(std::string_view source);

}  // namespace ascsim
