// How an operator's host module tells ascsim the layout of its tiling structs, from which the kernel's twins are made.
#pragma once

#include <cstddef>
#include <type_traits>
#include <typeinfo>

namespace ascsim {

// An enumeration counts as its underlying type.
bool noteTilingField(const std::type_info& owner, size_t ownerBytes, const char* name, size_t offset,
                     const std::type_info& element, size_t elementBytes, size_t arrayLength);
// `use` is an operator's name, with _KEY added if the struct serves one tiling key.
bool noteTilingUse(const char* use, const std::type_info& type);

template <class Field, class Element = std::remove_extent_t<Field>>
bool noteTilingField(const std::type_info& owner, size_t ownerBytes, const char* name, size_t offset) {
    using Stored = typename std::conditional_t<std::is_enum_v<Element>, std::underlying_type<Element>,
                                               std::remove_cv<Element>>::type;
    return noteTilingField(owner, ownerBytes, name, offset, typeid(Stored), sizeof(Element), std::extent_v<Field>);
}

}  // namespace ascsim

#define ASCSIM_NOTE_TILING_STRUCT(name) using AscsimSelf = name;

// Only within a function is the class complete.
#define ASCSIM_NOTE_TILING_FIELD(name)                                                                  \
    static bool ascsimNote_##name() {                                                                   \
        return ::ascsim::noteTilingField<decltype(name)>(typeid(AscsimSelf), sizeof(AscsimSelf), #name, \
                                                         offsetof(AscsimSelf, name));                   \
    }                                                                                                   \
    static inline const bool ascsimNoted_##name = ascsimNote_##name();

#define ASCSIM_NOTE_TILING_USE(op, name) \
    static const bool ascsimUse_##op##_##name = ::ascsim::noteTilingUse(#op, typeid(name));
