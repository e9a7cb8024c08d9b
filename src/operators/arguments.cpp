#include "operators/arguments.h"

#include <fmt/ranges.h>

namespace ascsim {
namespace {

using Cause = OperatorError::Cause;

constexpr const char* attributeKinds[] = {
    "a bool",          "an integer",         "a float",          "a string",
    "a list of bools", "a list of integers", "a list of floats", "a list of lists of integers"};

void checkTensors(const Operator::State& op, const char* role, const std::vector<Parameter>& parameters,
                  std::vector<Argument>& arguments) {
    const bool areInputs = &parameters == &op.definition.inputs;
    if (arguments.size() > parameters.size())
        op.fail(Cause::Arguments,
                fmt::format("it has {} {}s, but {} were given", parameters.size(), role, arguments.size()));
    arguments.resize(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
        const auto fail = [&](const std::string& problem) {
            op.fail(Cause::Arguments, fmt::format("{} {} {}", role, parameters[i].name, problem));
        };
        if (areInputs && arguments[i].empty() && parameters[i].presence == Presence::Required) fail("is missing");
        if (arguments[i].size() > 1 && parameters[i].presence != Presence::List)
            fail(fmt::format("is one tensor, but {} were given", arguments[i].size()));
        for (const Tensor& tensor : arguments[i]) {
            if (tensor.shape.size() > gert::Shape::kMaxDimNum)
                fail(fmt::format("has {} dimensions, and may have at most {}", tensor.shape.size(),
                                 gert::Shape::kMaxDimNum));
            if (!areInputs && tensor.type == ge::DT_UNDEFINED) continue;
            if (tensor.bytes() == UINT64_MAX) fail(fmt::format("cannot be {}{}", nameOf(tensor.type), tensor.shape));
            if (areInputs && tensor.data == nullptr && tensor.bytes() != 0) fail("has no data");
        }
    }
}

}  // namespace

size_t Operator::State::combinationFor(const OperatorCall& call) const {
    // Each argument in turn narrows the choice, so that a message can name the first one that does not fit.
    std::vector<size_t> possible(definition.combinations);
    for (size_t i = 0; i < possible.size(); ++i) possible[i] = i;
    std::vector<std::pair<const Parameter*, const Tensor*>> earlier;
    const auto narrow = [&](const char* role, const Parameter& parameter, const Tensor& tensor) {
        const auto misfits = [&](size_t i) { return parameter.types[i] != tensor.type; };
        if (!std::ranges::all_of(possible, misfits)) {
            if (std::erase_if(possible, misfits) != 0) earlier.emplace_back(&parameter, &tensor);
            return;
        }
        std::vector<std::string_view> expected;
        for (const size_t i : possible) {
            if (!std::ranges::contains(expected, nameOf(parameter.types[i])))
                expected.emplace_back(nameOf(parameter.types[i]));
        }
        std::string condition;
        for (const auto& [other, value] : earlier)
            condition +=
                fmt::format(" {} {} is {}", condition.empty() ? "when" : "and", other->name, nameOf(value->type));
        fail(Cause::Arguments, fmt::format("{} {} is {}, and should be {}{}", role, parameter.name, nameOf(tensor.type),
                                           fmt::join(expected, " or "), condition));
    };
    const auto forEachTensor = [&](const auto& visit) {
        for (const auto& [role, parameters, arguments] :
             {std::tuple{"input", &definition.inputs, &call.inputs}, {"output", &definition.outputs, &call.outputs}}) {
            for (size_t i = 0; i < arguments->size(); ++i) {
                for (const Tensor& tensor : (*arguments)[i]) {
                    if (tensor.type != ge::DT_UNDEFINED) visit(role, (*parameters)[i], tensor);
                }
            }
        }
    };
    forEachTensor(narrow);
    // Plain layouts differ only in name, so a layout chooses among combinations and never rules out the last.
    forEachTensor([&](const char* /*role*/, const Parameter& parameter, const Tensor& tensor) {
        const auto differs = [&](size_t i) { return parameter.formats[i] != tensor.format; };
        if (!std::ranges::all_of(possible, differs)) std::erase_if(possible, differs);
    });
    return possible.front();
}

void checkArguments(const Operator::State& op, OperatorCall& call) {
    checkTensors(op, "input", op.definition.inputs, call.inputs);
    checkTensors(op, "output", op.definition.outputs, call.outputs);
    const std::vector<Attribute>& attributes = op.definition.attributes;
    if (call.attributes.size() > attributes.size())
        op.fail(Cause::Arguments,
                fmt::format("it has {} attributes, but {} were given", attributes.size(), call.attributes.size()));
    call.attributes.resize(attributes.size());
    for (size_t i = 0; i < attributes.size(); ++i) {
        std::optional<AttributeValue>& value = call.attributes[i];
        if (!value && !attributes[i].required) value = attributes[i].value;
        if (value && value->index() == attributes[i].value.index()) continue;
        op.fail(Cause::Arguments, fmt::format("attribute {} is {}, and should be {}", attributes[i].name,
                                              value ? kindOf(*value) : "missing", kindOf(attributes[i].value)));
    }
}

const char* kindOf(const AttributeValue& value) { return attributeKinds[value.index()]; }

std::string describeArguments(const OperatorDefinition& definition, const OperatorCall& call) {
    std::vector<std::string> parts;
    for (size_t i = 0; i < call.inputs.size(); ++i) {
        for (const Tensor& tensor : call.inputs[i])
            parts.push_back(fmt::format("{}: {}{}", definition.inputs[i].name, nameOf(tensor.type), tensor.shape));
    }
    for (size_t i = 0; i < call.attributes.size(); ++i)
        std::visit(
            [&](const auto& value) { parts.push_back(fmt::format("{} = {}", definition.attributes[i].name, value)); },
            *call.attributes[i]);
    return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace ascsim
