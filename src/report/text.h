// Pieces of text that the outputs share.
#pragma once

#include "machine/diagnostic.h"

namespace ascsim {

// A user's text must not steer the terminal.
std::string printable(std::string text);
// FILE:LINE, without the current folder.
std::string placeText(const Location& location);
// Trimmed and printable. Empty if the file cannot be read.
std::string sourceLine(const Location& location);
std::string counted(uint64_t count, std::string_view noun);

}  // namespace ascsim
