// AscendC::Std: type traits, with their older spellings.
#pragma once

#include "basic_api/kernel_common.h"

namespace AscendC::Std {

using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_volatile, std::add_volatile_t;
using std::add_lvalue_reference, std::add_lvalue_reference_t, std::add_rvalue_reference, std::add_rvalue_reference_t;
using std::add_pointer, std::add_pointer_t, std::remove_pointer, std::remove_pointer_t;
using std::bool_constant, std::false_type, std::integral_constant, std::true_type;
using std::conditional, std::conditional_t, std::enable_if, std::enable_if_t, std::void_t;
using std::is_array, std::is_array_v, std::is_const, std::is_const_v, std::is_void, std::is_void_v;
using std::is_base_of, std::is_base_of_v, std::is_convertible, std::is_convertible_v, std::is_same, std::is_same_v;
using std::is_integral, std::is_integral_v, std::is_pointer, std::is_pointer_v, std::is_reference, std::is_reference_v;
using std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t, std::remove_volatile,
    std::remove_volatile_t;
using std::remove_reference, std::remove_reference_t, std::decay, std::decay_t;

template <class T>
using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;

template <size_t value>
using Int = integral_constant<size_t, value>;

template <class T>
struct is_floating_point : bool_constant<std::is_floating_point_v<T> || is_same_v<remove_cv_t<T>, half> ||
                                         is_same_v<remove_cv_t<T>, bfloat16_t>> {};
template <class T>
constexpr bool is_floating_point_v = is_floating_point<T>::value;

}  // namespace AscendC::Std

namespace AscendC {

using TrueType = std::true_type;
using FalseType = std::false_type;

template <class T, class U>
struct IsSameType : std::is_same<T, U> {};

template <bool condition, class Then, class Else>
struct Conditional : std::conditional<condition, Then, Else> {};

}  // namespace AscendC
