// Sizes and names of element types and layouts.
#pragma once

#include <string>

#include "graph/ascend_string.h"
#include "graph/types.h"

namespace ge {

class TypeUtils {
public:
    // "DT_FLOAT16" and "ND".
    static std::string DataTypeToSerialString(DataType type);
    static std::string FormatToSerialString(Format format);
    static AscendString DataTypeToAscendString(DataType type) { return DataTypeToSerialString(type).c_str(); }
    static AscendString FormatToAscendString(Format format) { return FormatToSerialString(format).c_str(); }

    static bool GetDataTypeLength(DataType type, uint32_t& bytes) {
        if (GetSizeByDataType(type) < 0) return false;
        bytes = GetSizeByDataType(type);
        return true;
    }
};

}  // namespace ge
