#include "machine/local_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <bit>
#include <cstring>
#include <new>

namespace ascsim {
namespace {
constexpr size_t guardBytes = 1 << 20;
}

GuardedMapping::GuardedMapping(size_t bytes) : size_(roundUp(bytes, getpagesize())) {
    void* start = mmap(nullptr, size_ + 2 * guardBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    data_ = static_cast<uint8_t*>(start) + guardBytes;
    if (mprotect(data_, size_, PROT_READ | PROT_WRITE) != 0) throw std::bad_alloc();
}

GuardedMapping::~GuardedMapping() { munmap(data_ - guardBytes, size_ + 2 * guardBytes); }

bool GuardedMapping::guards(const void* address) const {
    return address >= data_ - guardBytes && address < data_ + size_ + guardBytes;
}

ByteRange LocalMemory::wholeChunks(ByteRange range) const {
    const uint64_t chunk = 1ULL << chunkShift_;
    return {roundUp(range.begin, chunk), roundDown(range.end, chunk)};
}

void LocalMemory::lay(ByteRange range, bool overwritten) {
    if (const ByteRange whole = wholeChunks(range); overwritten && !whole.empty()) laid_ |= chunksTouching(whole);
    for (uint64_t missing = chunksTouching(range) & ~laid_; missing != 0; missing &= missing - 1) {
        std::memset(data() + (size_t{1} << chunkShift_) * std::countr_zero(missing), poison, size_t{1} << chunkShift_);
    }
    laid_ |= chunksTouching(range);
}

void LocalMemory::expose(ByteRange range) {
    exposed_ = true;
    if (!range.empty()) prepare(range, false);
}

void LocalMemory::clobber(ByteRange range) {
    const ByteRange whole = wholeChunks(range);
    if (exposed_ || whole.empty()) {
        std::memset(data() + range.begin, poison, range.size());
        return;
    }
    std::memset(data() + range.begin, poison, whole.begin - range.begin);
    std::memset(data() + whole.end, poison, range.end - whole.end);
    laid_ &= ~chunksTouching(whole);
}

}  // namespace ascsim
