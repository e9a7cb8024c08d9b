#include <cstring>

#include "ascsim/abi/base.h"
#include "ascsim/abi/tiling_struct.h"
#include "tiling/arguments.h"

namespace ascsim {

void saveTilingData(const char* name, const void* data, size_t bytes, void* buffer, size_t capacity) {
    const size_t padded = roundUp(bytes, 8);
    if (!checkArgument(buffer != nullptr && padded <= capacity, "SaveToBuffer",
                       "{} needs {} bytes, but the buffer has {}", name, padded, buffer != nullptr ? capacity : 0))
        return;
    std::memmove(buffer, data, bytes);
    std::memset(static_cast<char*>(buffer) + bytes, 0, padded - bytes);
}

}  // namespace ascsim
