// How a kernel has divided a core's memories.
#pragma once

#include <vector>

#include "ascsim/abi/buffers.h"
#include "machine/events.h"
#include "machine/soc.h"

namespace ascsim {

struct Buffer {
    Memory memory;
    ByteRange range;
    Call created;

    std::string describe() const;
};

class Buffers {
public:
    explicit Buffers(Core& core) : core_(core) {}
    void reset();

    // Takes the next free bytes, as TPipe does.
    LocalRef reserve(Place place, uint64_t bytes, const Call& call);
    // Names bytes that the kernel chose itself.
    LocalRef place(Place place, uint32_t offset, uint64_t bytes, const Call& call);
    LocalRef unallocated() const;

    // Raises each memory's entry to the end of its last buffer.
    void noteUse(std::array<uint32_t, memoryCount>& bytesUsed) const;

    // The latest buffer that holds any of the range, or null.
    const Buffer* find(Memory memory, ByteRange range) const;
    std::span<const Buffer> all() const { return buffers_; }

private:
    [[noreturn]] void overflow(Memory memory, ByteRange range, const Call& call);

    Core& core_;
    std::vector<Buffer> buffers_;
    uint32_t reserved_ = 0;
    uint32_t tops_[memoryCount] = {};
};

}  // namespace ascsim
