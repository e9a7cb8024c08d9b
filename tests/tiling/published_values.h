// Connects the rows of tiling-values.tsv to host functions. Each family lists its own in a *_values.cpp file.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "graph/tensor.h"

namespace ascsim::test {

// One row's arguments. An accessor throws if the name is missing or its value is of another type.
class Arguments {
public:
    explicit Arguments(const std::string& list);

    const std::string& nameAt(size_t position) const { return entries_.at(position).first; }
    const std::string& text(const std::string& name) const;
    uint32_t number(const std::string& name) const;
    bool flag(const std::string& name) const;
    ge::Shape shape(const std::string& name = "srcShape") const;
    ge::DataType dataType(const std::string& name = "dataType") const;
    template <class Enum>
    Enum choice(const std::string& name, const std::map<std::string, Enum>& enumerators) const {
        return enumerators.at(text(name));
    }
    // The arguments that start with "from.", without that prefix.
    Arguments from() const;

private:
    std::vector<std::pair<std::string, std::string>> entries_;
};

using Outputs = std::map<std::string, int64_t>;
using Handler = std::function<Outputs(const Arguments&)>;

// Define one at namespace scope: `const PublishedFunctions functions{{"Name", handler}, ASCSIM_IN_ORDER(Other)};`
struct PublishedFunctions {
    PublishedFunctions(std::initializer_list<std::pair<const std::string, Handler>> handlers);
};

// For a call whose last two parameters are maxValue and minValue.
template <class Function, class... Values>
Outputs maxAndMin(Function function, const Values&... values) {
    uint32_t max = 0;
    uint32_t min = 0;
    function(values..., max, min);
    return {{"max", max}, {"min", min}};
}

template <class Parameter>
std::decay_t<Parameter> nextArgument(const Arguments& arguments, size_t& position) {
    using Value = std::decay_t<Parameter>;
    if constexpr (std::is_same_v<Parameter, uint32_t&>) return 0;
    else if constexpr (std::is_same_v<Value, ge::Shape>) return arguments.shape(arguments.nameAt(position++));
    else if constexpr (std::is_same_v<Value, ge::DataType>) return arguments.dataType(arguments.nameAt(position++));
    else if constexpr (std::is_same_v<Value, bool>) return arguments.flag(arguments.nameAt(position++));
    else return arguments.number(arguments.nameAt(position++));
}

// Passes the row's arguments in order: shapes, numbers, bools and data types. The result is the output "return", and
// two `uint32_t&` parameters are the outputs `first` and `second`.
template <class Result, class... Parameters>
Handler inOrder(Result (*function)(Parameters...), const char* first = "max", const char* second = "min") {
    return [=](const Arguments& arguments) {
        size_t position = 0;
        std::tuple<std::decay_t<Parameters>...> values{nextArgument<Parameters>(arguments, position)...};
        Outputs outputs;
        if constexpr (std::is_void_v<Result>) std::apply(function, values);
        else outputs["return"] = std::apply(function, values);
        const char* name = first;
        const auto keep = [&]<class Parameter>(const auto& value) {
            if constexpr (std::is_same_v<Parameter, uint32_t&>) outputs[std::exchange(name, second)] = value;
        };
        std::apply([&](const auto&... each) { (keep.template operator()<Parameters>(each), ...); }, values);
        return outputs;
    };
}

#define ASCSIM_IN_ORDER(function) {#function, ::ascsim::test::inOrder(AscendC::function)}
#define ASCSIM_FACTORS(function) {#function, ::ascsim::test::inOrder(AscendC::function, "maxLiveNodeCount", "extraBuf")}
// One entry of Outputs, named after a field of a tiling struct.
#define ASCSIM_FIELD(tiling, field) {#field, (tiling).field}

}  // namespace ascsim::test
