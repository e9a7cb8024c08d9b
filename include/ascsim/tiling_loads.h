// Tiling data in a kernel. A project's own definition of any of these macros stands.
#pragma once

#include "ascsim/abi/system.h"

// The vendor's compiler has this built in, to make a constant tiling from its bytes.
template <class T>
constexpr T convert_from_bytes(const uint8_t* bytes) {
    uint8_t copy[sizeof(T)] = {};
    for (size_t i = 0; i < sizeof(T); ++i) copy[i] = bytes[i];
    return __builtin_bit_cast(T, copy);
}

#define ASCSIM_LOAD_TILING(Struct, name, address) \
    [[maybe_unused]] auto name = ::ascsim::loadArguments<Struct>(address, {"GET_TILING_DATA", ::ascsim::Site::here()})

#ifndef GET_TILING_DATA
// The struct is the one that REGISTER_TILING_DEFAULT named.
#define GET_TILING_DATA(name, tiling) ASCSIM_LOAD_TILING(AscsimRegisteredTiling, name, tiling);
#endif
#ifndef GET_TILING_DATA_WITH_STRUCT
#define GET_TILING_DATA_WITH_STRUCT(Struct, name, tiling) ASCSIM_LOAD_TILING(Struct, name, tiling);
#endif
#ifndef GET_TILING_DATA_MEMBER
#define GET_TILING_DATA_MEMBER(Struct, member, name, tiling)                                     \
    [[maybe_unused]] auto name = ::ascsim::loadArguments<decltype(((Struct*)(tiling))->member)>( \
        &((Struct*)(tiling))->member, {"GET_TILING_DATA_MEMBER", ::ascsim::Site::here()});
#endif
#ifndef GET_TILING_DATA_PTR_WITH_STRUCT
#define GET_TILING_DATA_PTR_WITH_STRUCT(Struct, name, tiling) [[maybe_unused]] auto* name = (Struct*)(tiling);
#endif
#ifndef COPY_TILING_WITH_STRUCT
#define COPY_TILING_WITH_STRUCT(Struct, source, name)  \
    ASCSIM_LOAD_TILING(Struct, name##Copy, &(source)); \
    Struct* name = &name##Copy;
#endif
#ifndef COPY_TILING_WITH_ARRAY
#define COPY_TILING_WITH_ARRAY(Element, count, source, name)                     \
    Element name##Copy[count];                                                   \
    ::ascsim::readArguments(name##Copy, source, sizeof name##Copy,               \
                            {"COPY_TILING_WITH_ARRAY", ::ascsim::Site::here()}); \
    auto* name = &name##Copy;
#endif
