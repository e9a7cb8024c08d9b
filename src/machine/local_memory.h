// One on-chip memory of a core.
#pragma once

#include "machine/footprint.h"
#include "machine/soc.h"

namespace ascsim {

// Address space with an inaccessible region at each end.
class GuardedMapping {
public:
    explicit GuardedMapping(size_t bytes);
    GuardedMapping(const GuardedMapping&) = delete;
    GuardedMapping& operator=(const GuardedMapping&) = delete;
    ~GuardedMapping();

    uint8_t* data() const { return data_; }
    size_t size() const { return size_; }
    bool guards(const void* address) const;

private:
    uint8_t* data_;
    size_t size_;
};

// Unwritten bytes read as poison, which is NaN in every floating type. It is laid chunk by chunk, on first use.
class LocalMemory {
public:
    static constexpr uint8_t poison = 0xFF;

    // Whole vectors may be loaded past an operand's end, hence the spare repeats.
    explicit LocalMemory(Memory memory)
        : mapping_(capacityOf(memory) + 2 * repeatBytes), chunkShift_(memory == Memory::L1 ? 13 : 12) {}

    uint8_t* data() const { return mapping_.data(); }
    const GuardedMapping& mapping() const { return mapping_; }

    void forget() {
        laid_ = 0;
        exposed_ = false;
    }
    // Makes a range fit to read. `overwritten` spares the work for bytes that are about to be written.
    void prepare(ByteRange range, bool overwritten) {
        if ((chunksTouching(range) & ~laid_) != 0) lay(range, overwritten);
    }
    // Raw pointers may now see the range, so its poison can no longer wait.
    void expose(ByteRange range);
    void clobber(ByteRange range);
    // Whether the kernel has touched anything near the range.
    bool used(ByteRange range) const { return (chunksTouching(range) & laid_) != 0; }

private:
    uint64_t chunksTouching(ByteRange range) const {
        return (~0ULL << (range.begin >> chunkShift_)) & (~0ULL >> (63 - ((range.end - 1) >> chunkShift_)));
    }
    ByteRange wholeChunks(ByteRange range) const;
    void lay(ByteRange range, bool overwritten);

    GuardedMapping mapping_;
    uint32_t chunkShift_;
    uint64_t laid_ = 0;
    bool exposed_ = false;
};

}  // namespace ascsim
