#include "machine/buffers.h"

#include "machine/core.h"

namespace ascsim {
namespace {

constexpr uint32_t maxReserved = 64;
// Kernels may place tensors in a loop; these records serve messages only.
constexpr size_t maxRecords = 192;

LocalRef viewOf(Place place, ByteRange range, uint64_t bytes) {
    const auto begin = static_cast<uint32_t>(range.begin);
    return {.offset = begin,
            .bytes = static_cast<uint32_t>(bytes),
            .begin = begin,
            .end = static_cast<uint32_t>(range.end),
            .memory = place.memory,
            .position = place.position};
}

}  // namespace

std::string Buffer::describe() const {
    return fmt::format("the {}-byte buffer at {} offset {}, made by {} at {}:{}", range.size(), nameOf(memory),
                       range.begin, created.name, created.site.file, created.site.line);
}

void Buffers::reset() {
    buffers_.clear();
    reserved_ = 0;
    std::ranges::fill(tops_, 0);
}

LocalRef Buffers::reserve(Place place, uint64_t bytes, const Call& call) {
    core_.require(place.memory != Memory::GM, call, "this position has no on-chip memory on Atlas A2");
    if (++reserved_ > maxReserved)
        core_.error(Kind::BadParameter, call, "a kernel can have at most {} buffers", maxReserved);
    uint32_t& top = tops_[static_cast<int>(place.memory)];
    const ByteRange range{top, top + roundUp(bytes, blockBytes)};
    if (range.end > capacityOf(place.memory)) overflow(place.memory, range, call);
    top = range.end;
    buffers_.push_back({place.memory, range, call});
    return viewOf(place, range, range.size());
}

LocalRef Buffers::place(Place place, uint32_t offset, uint64_t bytes, const Call& call) {
    core_.require(place.memory != Memory::GM, call, "this position has no on-chip memory on Atlas A2");
    const ByteRange range{offset, roundUp(offset + bytes, blockBytes)};
    if (range.end > capacityOf(place.memory)) overflow(place.memory, range, call);
    const auto same = [&](const Buffer& buffer) { return buffer.range == range && buffer.memory == place.memory; };
    if (buffers_.size() < maxRecords && std::ranges::none_of(buffers_, same))
        buffers_.push_back({place.memory, range, call});
    return viewOf(place, range, bytes);
}

LocalRef Buffers::unallocated() const {
    constexpr uint8_t calculationPosition = 11;
    const ByteRange range{std::min(tops_[static_cast<int>(Memory::UB)], unallocatedUbEnd), unallocatedUbEnd};
    return viewOf({Memory::UB, calculationPosition}, range, range.size());
}

void Buffers::noteUse(std::array<uint32_t, memoryCount>& bytesUsed) const {
    for (const Buffer& buffer : buffers_) {
        uint32_t& used = bytesUsed[static_cast<int>(buffer.memory)];
        used = std::max<uint32_t>(used, buffer.range.end);
    }
}

const Buffer* Buffers::find(Memory memory, ByteRange range) const {
    for (size_t i = buffers_.size(); i-- > 0;) {
        if (buffers_[i].memory == memory && buffers_[i].range.overlaps(range)) return &buffers_[i];
    }
    return nullptr;
}

void Buffers::overflow(Memory memory, ByteRange range, const Call& call) {
    if (Diagnostic* found =
            core_.error(Kind::BufferOverflow, call, "{} bytes at offset {} do not fit in {}, which has {}",
                        range.size(), range.begin, nameOf(memory), capacityOf(memory))) {
        for (const Buffer& buffer : buffers_) {
            if (buffer.memory == memory) found->notes.push_back("already in use: " + buffer.describe());
        }
        found->fix = fmt::format("free {} bytes with smaller tiles or fewer buffers", range.end - capacityOf(memory));
    }
    core_.stop();
}

}  // namespace ascsim
