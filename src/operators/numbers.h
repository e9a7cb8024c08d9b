// Converting elements between the types of an operator's tensors, on the host.
#pragma once

#include "graph/types.h"

namespace ascsim {

// As a C++ cast would. Throws std::invalid_argument for a type that is not a plain number.
void convertElements(void* dst, ge::DataType to, const void* src, ge::DataType from, uint64_t count);
void fillWith(void* dst, uint64_t bytes, ge::DataType type, double value);

}  // namespace ascsim
