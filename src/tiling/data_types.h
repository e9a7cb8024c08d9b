// Facts about the element types of an operator's tensors.
#pragma once

#include <span>

#include "graph/types.h"

namespace ascsim {

struct DataTypeInfo {
    ge::DataType type;
    const char* enumerator;
    int bits;
    const char* numpyName;
    const char* kernelName;
};

std::span<const DataTypeInfo> dataTypes();
// A type that no tensor can have gets the bits -1.
const DataTypeInfo& infoOf(ge::DataType type);

}  // namespace ascsim
