// ascsim._core.Operator.
#include <fmt/core.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "binding.h"
#include "operators/attribute_text.h"
#include "operators/npy.h"
#include "operators/state.h"

namespace ascsim::python {
namespace {

using Arguments = std::vector<std::vector<std::tuple<std::string, std::vector<int64_t>, Bytes>>>;

const char* annotationOf(const AttributeValue& value) {
    constexpr const char* names[] = {"bool",       "int",       "float",       "str",
                                     "list[bool]", "list[int]", "list[float]", "list[list[int]]"};
    static_assert(std::size(names) == std::variant_size_v<AttributeValue>);
    return names[value.index()];
}

nb::list listOf(const std::vector<Parameter>& parameters) {
    constexpr const char* presences[] = {"required", "optional", "list"};
    nb::list list;
    for (const Parameter& parameter : parameters) {
        nb::list types;
        for (const ge::DataType type : parameter.types) types.append(nameOf(type));
        list.append(
            nb::make_tuple(parameter.name, presences[static_cast<int>(parameter.presence)], types, parameter.updates));
    }
    return list;
}

nb::tuple definitionOf(const Operator& op) {
    const OperatorDefinition& definition = op.definition();
    nb::list attributes;
    for (const Attribute& attribute : definition.attributes) {
        attributes.append(nb::make_tuple(attribute.name, annotationOf(attribute.value), attribute.required,
                                         attribute.required ? nb::none() : nb::cast(attribute.value)));
    }
    return nb::make_tuple(definition.name, listOf(definition.inputs), listOf(definition.outputs), attributes,
                          op.state().functions.inferShape != nullptr);
}

std::vector<Argument> tensorsOf(const Arguments& given, const std::vector<Parameter>& parameters,
                                const std::string& owner) {
    std::vector<Argument> arguments(given.size());
    for (size_t index = 0; index < given.size(); ++index) {
        for (const auto& [typeName, shape, data] : given[index]) {
            const std::optional<ge::DataType> type = dataTypeNamed(typeName);
            if (!type) {
                throw std::invalid_argument(fmt::format("{}: '{}' holds {}, which no operator takes", owner,
                                                        parameters.at(index).name, typeName));
            }
            arguments[index].push_back({*type, shape, data.data()});
        }
    }
    return arguments;
}

AttributeValue convert(nb::handle given, const Attribute& attribute, const std::string& owner) {
    AttributeValue value = attribute.value;
    // Conversions are allowed only where nothing is lost: from int to float.
    const bool wantsFloats = std::holds_alternative<float>(value) || std::holds_alternative<std::vector<float>>(value);
    if (std::visit([&](auto& slot) { return nb::try_cast(given, slot, wantsFloats); }, value)) return value;
    throw std::invalid_argument(fmt::format("{}: attribute '{}' takes {}, not {:.80}", owner, attribute.name,
                                            annotationOf(attribute.value), nb::repr(given).c_str()));
}

OperatorCall callOf(const Operator& op, const Arguments& inputs, const nb::list& attributes, const Arguments& outputs) {
    const OperatorDefinition& definition = op.definition();
    OperatorCall call{.inputs = tensorsOf(inputs, definition.inputs, definition.name),
                      .outputs = tensorsOf(outputs, definition.outputs, definition.name)};
    for (const nb::handle given : attributes) {
        const Attribute& attribute = definition.attributes.at(call.attributes.size());
        call.attributes.push_back(given.is_none() ? std::nullopt
                                                  : std::optional(convert(given, attribute, definition.name)));
    }
    return call;
}

// The arrays share the memory that the kernel wrote.
Arguments arraysOf(const std::vector<Argument>& outputs) {
    Arguments arrays(outputs.size());
    for (size_t index = 0; index < outputs.size(); ++index) {
        for (const Tensor& tensor : outputs[index]) {
            const nb::capsule owner(new Tensor(tensor), [](void* kept) noexcept { delete static_cast<Tensor*>(kept); });
            arrays[index].emplace_back(nameOf(tensor.type), tensor.shape, Bytes(tensor.data, {tensor.bytes()}, owner));
        }
    }
    return arrays;
}

void load(Operator* self, const Settings& settings, const std::filesystem::path& directory, const std::string& name,
          const std::vector<std::string>& flags) {
    onDevice(settings, [&] { new (self) Operator(Operator::load(directory, {.name = name, .compilerFlags = flags})); });
}

Tiling prepare(const Operator& op, const Settings& settings, const Arguments& inputs, const nb::list& attributes,
               const Arguments& outputs) {
    OperatorCall call = callOf(op, inputs, attributes, outputs);
    Tiling tiling;
    onDevice(settings, [&] { tiling = op.prepare(call); });
    return tiling;
}

std::tuple<Arguments, Tiling, Report> launch(const Operator& op, const Settings& settings, const Arguments& inputs,
                                             const nb::list& attributes, const Arguments& outputs) {
    OperatorCall call = callOf(op, inputs, attributes, outputs);
    Tiling tiling;
    Report report = onDevice(settings, [&] {
        tiling = op.prepare(call);
        op.launch(call, tiling);
    });
    return {arraysOf(call.outputs), std::move(tiling), std::move(report)};
}

AttributeValue parseAttribute(const Operator& op, const std::string& name, const std::string& text) {
    const OperatorDefinition& definition = op.definition();
    const auto attribute = std::ranges::find(definition.attributes, name, &Attribute::name);
    if (attribute == definition.attributes.end())
        throw std::invalid_argument(fmt::format("{} has no attribute '{}'", definition.name, name));
    return parseLike(attribute->value, text);
}

nb::list describe(const Operator& op, const Tiling& tiling) {
    nb::list fields;
    for (const TilingField& field : op.describe(tiling)) fields.append(nb::make_tuple(field.name, asText(field.value)));
    return fields;
}

}  // namespace

void bindOperators(nb::module_& module) {
    module.def("read_npy", [](const std::filesystem::path& path) { return arraysOf({{readNpy(path)}})[0][0]; });
    nb::class_<Tiling>(module, "Tiling")
        .def_ro("key", &Tiling::key)
        .def_ro("blocks", &Tiling::blocks)
        .def_ro("workspace_bytes", &Tiling::workspaceBytes)
        .def_prop_ro("data", [](const Tiling& tiling) { return nb::bytes(tiling.data.data(), tiling.data.size()); });
    nb::class_<Operator>(module, "Operator")
        .def("__init__", load)
        .def("definition", definitionOf)
        .def("prepare", prepare)
        .def("compile", &Operator::compile, nb::call_guard<nb::gil_scoped_release>())
        .def("launch", launch)
        .def("parse_attribute", parseAttribute)
        .def("describe", describe);
}

}  // namespace ascsim::python
