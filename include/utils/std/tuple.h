// AscendC::Std: tuples and sequences.
#pragma once

#include <tuple>
#include <utility>

namespace AscendC::Std {

using std::declval, std::forward, std::move;
using std::forward_as_tuple, std::get, std::make_tuple, std::tie, std::tuple, std::tuple_element, std::tuple_size,
    std::tuple_size_v;
using std::index_sequence, std::integer_sequence, std::make_index_sequence, std::make_integer_sequence;

template <class T>
struct is_tuple : std::false_type {};
template <class... Elements>
struct is_tuple<tuple<Elements...>> : std::true_type {};
template <class T>
constexpr bool is_tuple_v = is_tuple<T>::value;

}  // namespace AscendC::Std
