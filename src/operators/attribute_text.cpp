#include "operators/attribute_text.h"

#include <fmt/core.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <nlohmann/json.hpp>

namespace ascsim {
namespace {

template <class T>
bool parseValue(const nlohmann::json& json, T& value) {
    if constexpr (requires { value.emplace_back(); }) {
        value.clear();
        return json.is_array() && std::ranges::all_of(json, [&](const nlohmann::json& element) {
                   typename T::value_type parsed{};
                   const bool fits = parseValue(element, parsed);
                   value.push_back(parsed);
                   return fits;
               });
    } else {
        const bool fits = std::is_same_v<T, bool>    ? json.is_boolean()
                          : std::is_same_v<T, float> ? json.is_number()
                                                     : json.is_number_integer() && (!json.is_number_unsigned() ||
                                                                                    json.get<uint64_t>() <= INT64_MAX);
        if (fits) json.get_to(value);
        return fits;
    }
}

}  // namespace

AttributeValue parseLike(AttributeValue value, const std::string& text) {
    const std::string lower = boost::to_lower_copy(text);
    const auto parse = [&]<class T>(T& slot) {
        if constexpr (std::is_same_v<T, std::string>) {
            slot = text;
            return true;
        } else if constexpr (std::is_same_v<T, float>) {
            return boost::conversion::try_lexical_convert(text, slot);
        } else {
            return parseValue(nlohmann::json::parse(lower, nullptr, false), slot) ||
                   parseValue(nlohmann::json::parse("[" + lower + "]", nullptr, false), slot);
        }
    };
    if (!std::visit(parse, value)) throw std::invalid_argument(fmt::format("'{}' should be {}", text, kindOf(value)));
    return value;
}

}  // namespace ascsim
