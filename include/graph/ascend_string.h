// The string type of the graph engine's interfaces.
#pragma once

#include <string>

namespace ge {

class AscendString {
public:
    AscendString(const char* text = nullptr) : text_(text != nullptr ? text : "") {}

    const char* GetString() const { return text_.c_str(); }
    size_t GetLength() const { return text_.size(); }
    bool operator==(const AscendString& other) const { return text_ == other.text_; }
    bool operator!=(const AscendString& other) const { return text_ != other.text_; }
    bool operator<(const AscendString& other) const { return text_ < other.text_; }

private:
    std::string text_;
};

// Only a graph compiler calls the functions that take one.
class Operator;  // NOLINT(bugprone-forward-declaration-namespace)

}  // namespace ge
