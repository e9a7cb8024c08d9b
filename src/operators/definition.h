// An operator's signature, as its OpDef states it for the chip in use.
#pragma once

#include "operators/values.h"

namespace ascsim {

enum class Presence : uint8_t { Required, Optional, List };

struct Parameter {
    std::string name;
    Presence presence = Presence::Required;
    // One entry for each of the operator's type combinations.
    std::vector<ge::DataType> types{};
    std::vector<ge::Format> formats{};
    // For an output that has an input's name: that input, which it updates in place.
    std::optional<size_t> updates{};
};

struct Attribute {
    std::string name;
    bool required = true;
    AttributeValue value{};  // the default; for a required attribute, only its type counts
};

struct OperatorDefinition {
    std::string name;
    std::vector<Parameter> inputs;
    std::vector<Parameter> outputs;
    std::vector<Attribute> attributes;
    size_t combinations = 0;
};

}  // namespace ascsim
