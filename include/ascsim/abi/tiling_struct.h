// What every tiling struct offers the host: accessors, its size and its bytes.
#pragma once

#include <cstddef>

namespace ascsim {
// Logs an error and copies nothing when the capacity is too small.
void saveTilingData(const char* name, const void* data, size_t bytes, void* buffer, size_t capacity);
}  // namespace ascsim

#define ASCSIM_TILING_ACCESSORS(type, name)                   \
    void set_##name(type ascsimValue) { name = ascsimValue; } \
    type get_##name() const { return name; }

#define ASCSIM_TILING_FIELD(type, name) \
    ASCSIM_TILING_ACCESSORS(type, name) \
    type name = 0

#define ASCSIM_TILING_METHODS(name)                                                         \
    size_t GetDataSize() const { return (sizeof(*this) + 7) / 8 * 8; }                      \
    void SaveToBuffer(void* ascsimBuffer, size_t ascsimCapacity) const {                    \
        ::ascsim::saveTilingData(#name, this, sizeof(*this), ascsimBuffer, ascsimCapacity); \
    }

// One type serves as optiling::name on the host and as the plain struct in a kernel.
#define ASCSIM_PUBLISH_TILING(name) \
    namespace optiling {            \
    using AscendC::tiling::name;    \
    }                               \
    using AscendC::tiling::name
