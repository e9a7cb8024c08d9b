// Attribute values as they are typed on a command line.
#pragma once

#include "operators/values.h"

namespace ascsim {

// Gives a value of the same type. The text is JSON, except that a string needs no quotes and a list no brackets.
AttributeValue parseLike(AttributeValue value, const std::string& text);

}  // namespace ascsim
