#include "machine/instruction.h"

namespace ascsim {

void Instruction::complete(Allocation* allocation, const char* role, Memory memory, Mode mode, Type type) {
    Access& access = slots[accessCount++];
    access.allocation = allocation;
    access.role = role;
    access.memory = memory;
    access.mode = mode;
    access.type = type;
}

uint8_t* Instruction::addLocal(const LocalRef& view, const char* role, Mode mode, uint32_t alignment) {
    const Access& access = slots[accessCount];
    core.checkOperand(view, access.hull, role, call);
    if (alignment == 0) alignment = alignmentOf(view.memory);
    if ((view.offset & (alignment - 1)) != 0) [[unlikely]]
        failAlignment(view, role, alignment);
    if (pipe == Pipe::V && view.memory != Memory::UB) [[unlikely]]
        failMemory(view, role);
    LocalMemory& memory = core.memory(view.memory);
    if (!access.hull.empty()) {
        memory.prepare(access.hull, (mode == Mode::Write || mode == Mode::Scratch) && access.footprint.isContiguous());
        complete(nullptr, role, view.memory, mode, Type::Other);
    }
    return memory.data() + view.offset;
}

uint8_t* Instruction::addGlobal(uint8_t* address, const char* role, Mode mode, Type type) {
    Access& access = slots[accessCount];
    const uint64_t begin = access.hull.begin;
    const uint64_t size = access.hull.size();
    if (size == 0) return address;
    Allocation& allocation = core.global.locate(address + begin, size, mode, role, call);
    const uint64_t offset = address - allocation.base;
    if (bytesOf(type) > 1 && (offset & (bytesOf(type) - 1)) != 0) [[unlikely]] {
        core.error(Kind::Misaligned, call,
                   "{} starts at byte {} of its allocation, which is not a multiple of its {}-byte elements", role,
                   uint64_t{offset}, bytesOf(type));
    }
    access.footprint.start += offset;
    access.hull = {begin + offset, begin + offset + size};
    globals_ |= 1U << accessCount;
    complete(&allocation, role, Memory::GM, mode, type);
    return address;
}

bool Instruction::tempFits(const LocalRef* given, uint64_t minBytes) {
    const uint32_t bytes = given != nullptr ? given->bytes : core.buffers.unallocated().bytes;
    if (bytes >= minBytes) return true;
    if (Diagnostic* found =
            core.error(Kind::TempTooSmall, call, "needs {} bytes of temporary space, but {} has {}", minBytes,
                       given != nullptr ? "the temporary tensor" : "the unallocated UB", bytes)) {
        found->fix = fmt::format("{} at least the minimum that the call's Get...TmpSize function returns",
                                 given != nullptr ? "pass" : "leave unallocated");
    }
    return false;
}

void Instruction::temp(const LocalRef* given, uint64_t minBytes, uint64_t maxBytes) {
    // Without enough space the call still runs, which keeps later reports meaningful.
    if (minBytes == 0 || !tempFits(given, minBytes)) return;
    const size_t index = accessCount;
    const LocalRef space = given != nullptr ? *given : core.buffers.unallocated();
    if (space.bytes < maxBytes) passes = ceilDiv(maxBytes, roundDown(space.bytes, minBytes));
    local(space, "the temporary space", Mode::Scratch, Footprint::contiguous(minBytes));
    clobbered_ |= 1U << index;
    for (const Access& operand : accesses().first(index)) {
        if (operand.memory != Memory::UB || !commonBytes(operand.footprint, slots[index].footprint)) continue;
        core.error(Kind::Overlap, call, "the temporary space overlaps {}, which the call would destroy", operand.role);
    }
}

void Instruction::destroy(const LocalRef& source, uint64_t bytes) {
    const ByteRange range{source.offset, source.offset + bytes};
    const auto holdsResult = [&](const Access& access) { return access.writes() && access.hull.overlaps(range); };
    if (range.empty() || std::ranges::any_of(accesses(), holdsResult)) return;
    clobbered_ |= 1U << accessCount;
    stage(Footprint::contiguous(bytes), source.offset);
    complete(nullptr, "the reused source", source.memory, Mode::Scratch, Type::Other);
}

void Instruction::useHiddenScratch() {
    const ByteRange scratch{hiddenScratchBegin, capacityOf(Memory::UB)};
    const Buffer* victim = core.buffers.find(Memory::UB, scratch);
    if (victim == nullptr || !core.memory(Memory::UB).used(scratch)) return;
    if (Diagnostic* found = core.error(Kind::BufferOverflow, call,
                                       "works in the top 8 KiB of UB, from offset {}, where the kernel keeps data",
                                       hiddenScratchBegin)) {
        found->notes.push_back("in " + victim->describe());
        found->fix = "keep buffers within the first 184 KiB of UB in a kernel that makes this call";
    }
}

void Instruction::forbidOverlap(bool allowIdentical) {
    for (const Access& output : accesses()) {
        if (output.mode != Mode::Write && output.mode != Mode::Update) continue;
        for (const Access& other : accesses()) {
            if (&other == &output || other.mode == Mode::Scratch || other.memory != output.memory ||
                other.allocation != output.allocation || !other.hull.overlaps(output.hull))
                continue;
            if (allowIdentical && other.mode == Mode::Read && other.hull.begin == output.hull.begin) continue;
            if (!commonBytes(output.footprint, other.footprint)) continue;
            if (Diagnostic* found = core.error(Kind::Overlap, call, "{} overlaps {}, which this call does not allow",
                                               output.role, other.role)) {
                core.noteBuffer(*found, output.memory, output.hull & other.hull);
                found->fix = fmt::format("give {} a buffer of its own", output.role);
            }
            return;
        }
    }
}

bool Instruction::touchesUb() const {
    return std::ranges::any_of(accesses(), [](const Access& access) { return access.memory == Memory::UB; });
}

void Instruction::clobberScratch() const {
    for (size_t index = 0; index < accessCount; ++index) {
        if ((clobbered_ >> index & 1U) != 0) core.memory(slots[index].memory).clobber(slots[index].hull);
    }
}

void Instruction::failAlignment(const LocalRef& view, const char* role, uint32_t alignment) {
    if (Diagnostic* found =
            core.error(Kind::Misaligned, call, "{} starts at {} offset {}, which is not a multiple of {}", role,
                       nameOf(view.memory), view.offset, alignment)) {
        core.noteBuffer(*found, view.memory, {view.begin, view.end});
        found->fix = fmt::format("pad rows and offsets to multiples of {} bytes", alignment);
    }
    core.stop();
}

void Instruction::failMemory(const LocalRef& view, const char* role) {
    core.fail(Kind::BadParameter, call, "{} is in {}, but the vector unit reaches only UB", role, nameOf(view.memory));
}

}  // namespace ascsim
