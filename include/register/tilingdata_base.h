// Tiling data that the host fills and a kernel reads. The class has the device's byte layout, so it serves both.
#pragma once

#include <cstdint>
#include <cstring>

#include "ascsim/abi/tiling_struct.h"

#ifdef ASCSIM_OPERATOR_HOST
#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "ascsim/tiling_layout.h"
#include "graph/types.h"

// Host code opens this without including anything else.
namespace AscendC {}
// It also names these without std::.
using std::map, std::string, std::vector;

namespace optiling {

// What a function that takes any tiling struct by reference gets. The structs themselves can have no base.
struct TilingDef {
    size_t GetDataSize() const { return bytes; }
    void SaveToBuffer(void* buffer, size_t capacity) const { save(data, buffer, capacity); }

    void* data;
    size_t bytes;
    void (*save)(void* data, void* buffer, size_t capacity);
};

}  // namespace optiling

#define ASCSIM_AS_TILING_DEF(name)                                                         \
    operator ::optiling::TilingDef&() {                                                    \
        static thread_local ::optiling::TilingDef view;                                    \
        return view = {this, sizeof(name), [](void* data, void* buffer, size_t capacity) { \
                           static_cast<name*>(data)->SaveToBuffer(buffer, capacity);       \
                       }};                                                                 \
    }
#else
#define ASCSIM_AS_TILING_DEF(name)
#define ASCSIM_NOTE_TILING_STRUCT(name)
#define ASCSIM_NOTE_TILING_FIELD(name)
#define ASCSIM_NOTE_TILING_USE(op, name)
#endif

// Fields that are never set, and padding, are zero.
#define BEGIN_TILING_DATA_DEF(name)                                         \
    class alignas(8) name {                                                 \
    public:                                                                 \
        name() { std::memset(static_cast<void*>(this), 0, sizeof(*this)); } \
        ASCSIM_NOTE_TILING_STRUCT(name)                                     \
        ASCSIM_AS_TILING_DEF(name)                                          \
        ASCSIM_TILING_METHODS(name)

#define TILING_DATA_FIELD_DEF(type, name) \
    ASCSIM_TILING_ACCESSORS(type, name)   \
    type name;                            \
    ASCSIM_NOTE_TILING_FIELD(name)

#define TILING_DATA_FIELD_DEF_ARR(type, length, name)                                            \
    void set_##name(const type* ascsimValues) { std::memmove(name, ascsimValues, sizeof name); } \
    type* get_##name() { return name; }                                                          \
    const type* get_##name() const { return name; }                                              \
    type name[length];                                                                           \
    ASCSIM_NOTE_TILING_FIELD(name)

// A nested struct starts on a multiple of 8, and so does whatever follows it.
#define TILING_DATA_FIELD_DEF_STRUCT(type, name)         \
    alignas(8) type name;                                \
    __extension__ alignas(8) char ascsimAfter_##name[0]; \
    ASCSIM_NOTE_TILING_FIELD(name)

#define END_TILING_DATA_DEF \
    }                       \
    ;

#define REGISTER_TILING_DATA_CLASS(op, name) \
    ASCSIM_NOTE_TILING_USE(op, name)         \
    static_assert(sizeof(name) % 8 == 0, #name " is not tiling data");
