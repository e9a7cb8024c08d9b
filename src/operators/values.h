// What an operator is given and returns.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "graph/types.h"

namespace ascsim {

// Contiguous, in C order. The data is in host memory or in device memory.
struct Tensor {
    ge::DataType type = ge::DT_UNDEFINED;
    std::vector<int64_t> shape{};
    void* data = nullptr;
    std::shared_ptr<void> owner{};  // keeps `data` alive, where the caller does not
    ge::Format format = ge::FORMAT_ND;
    bool absent = false;  // an optional output that the caller does not want; the kernel gets a null pointer

    // UINT64_MAX if the shape or the type is impossible.
    uint64_t bytes() const;
};

// One tensor, none for an optional argument that is left out, or any number for a list.
using Argument = std::vector<Tensor>;

using AttributeValue = std::variant<bool, int64_t, float, std::string, std::vector<bool>, std::vector<int64_t>,
                                    std::vector<float>, std::vector<std::vector<int64_t>>>;

// Such as "a list of integers".
const char* kindOf(const AttributeValue& value);

// NumPy's name for the type: "float16", "bfloat16", "int32".
const char* nameOf(ge::DataType type);
std::optional<ge::DataType> dataTypeNamed(std::string_view name);

}  // namespace ascsim
