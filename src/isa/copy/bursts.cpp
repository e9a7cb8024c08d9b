#include "isa/copy/bursts.h"

#include <cstring>

#include "isa/vector/kernels.h"

namespace ascsim {
namespace {

Memory memoryOf(const CopyEnd& end) { return end.isGlobal ? Memory::GM : end.local.memory; }

[[gnu::always_inline]] inline uint8_t* addEnd(Instruction& copy, const CopyEnd& end, const char* role, Mode mode,
                                              Type type, const Footprint& footprint) {
    return end.isGlobal ? copy.global(end.global, role, mode, type, footprint)
                        : copy.local(end.local, role, mode, footprint);
}

// The usual copy: one burst between two memories.
void copyRun(Instruction& copy, const CopyEnd& dst, const CopyEnd& src, Type type, uint64_t bytes) {
    const uint8_t* from = addEnd(copy, src, "src", Mode::Read, type, Footprint::contiguous(bytes));
    uint8_t* to = addEnd(copy, dst, "dst", Mode::Write, type, Footprint::contiguous(bytes));
    copy.groups = bytes;
    if (bytes != 0) copy.run([=] { std::memcpy(to, from, bytes); });
}

}  // namespace

Pipe pipeBetween(const CopyEnd& dst, const CopyEnd& src, const Call& call) {
    const Memory to = memoryOf(dst);
    const Memory from = memoryOf(src);
    if (src.isGlobal && (to == Memory::UB || to == Memory::L1)) return Pipe::MTE2;
    if (dst.isGlobal && (from == Memory::UB || from == Memory::L1)) return Pipe::MTE3;
    if (to == Memory::UB && from == Memory::UB) return Pipe::V;
    if (to == Memory::L1 && from == Memory::UB) return Pipe::MTE3;
    Core& core = Core::current();
    core.require(dst.isGlobal || dst.local.valid(), call, "dst is a tensor that was never given memory");
    core.require(src.isGlobal || src.local.valid(), call, "src is a tensor that was never given memory");
    core.fail(Kind::Unsupported, call, "ascsim has no such copy from {} to {}", nameOf(from), nameOf(to));
}

CopyEnd advanced(const CopyEnd& end, uint64_t bytes) {
    if (end.isGlobal) return {end.global + bytes, {}, true};
    return {nullptr, end.local.advanced(static_cast<uint32_t>(std::min<uint64_t>(bytes, INT32_MAX))), false};
}

uint8_t* copySource(Instruction& copy, const CopyEnd& src, Type type, const Footprint& footprint) {
    return addEnd(copy, src, "src", Mode::Read, type, footprint);
}

uint8_t* copyDestination(Instruction& copy, const CopyEnd& dst, Type type, const Footprint& footprint) {
    const bool atomic = dst.isGlobal && copy.core.registers.atomicOp != AtomicOp::None;
    return addEnd(copy, dst, "dst", atomic ? Mode::Atomic : Mode::Write, type, footprint);
}

BurstMover::BurstMover(const Instruction& copy)
    : core_(&copy.core), target_(nullptr), op_(copy.core.registers.atomicOp), type_(copy.core.registers.atomicType) {
    if (copy.accessCount != 0 && copy.accesses().back().mode == Mode::Atomic)
        target_ = copy.accesses().back().allocation;
}

void BurstMover::operator()(uint8_t* dst, const uint8_t* src, const BurstLayout& layout) const {
    if (target_ != nullptr) return accumulate(dst, src, layout);
    if (layout.count == 1 || (layout.dstPitch == layout.length && layout.srcPitch == layout.length)) {
        std::memmove(dst, src, layout.length * layout.count);
    } else {
        moveBursts(dst, src, layout);
    }
}

void BurstMover::accumulate(uint8_t* dst, const uint8_t* src, const BurstLayout& layout) const {
    // The kernel is free to reuse its buffer before the round ends.
    std::vector<uint8_t> values(layout.length * layout.count + repeatBytes);
    moveBursts(values.data(), src, {layout.length, layout.count, layout.length, layout.srcPitch});
    const uint64_t begin = dst - target_->base;
    core_->global.commitLater(
        *target_, {begin, begin + (layout.count - 1) * layout.dstPitch + layout.length},
        [dst, layout, values = std::move(values), kernel = atomicKernel(op_, type_), size = bytesOf(type_)] {
            kernel({.dst = dst,
                    .src0 = dst,
                    .src1 = values.data(),
                    .count = layout.length / size,
                    .rows = layout.count,
                    .dstPitch = layout.dstPitch,
                    .src0Pitch = layout.dstPitch,
                    .src1Pitch = layout.length});
        });
}

void copyBursts(const CopyEnd& dst, const CopyEnd& src, Type type, const BurstLayout& layout, const Call& call) {
    if (isTable(dst) && !src.isGlobal) return copyTableBursts(dst.local, src.local, type, type, layout, call);
    Instruction copy(call, pipeBetween(dst, src, call));
    if (layout.count == 1 && copy.pipe != Pipe::V && copy.core.registers.atomicOp == AtomicOp::None)
        return copyRun(copy, dst, src, type, layout.length);
    const uint8_t* from = copySource(copy, src, type, Footprint::strided(layout.length, layout.count, layout.srcPitch));
    uint8_t* to = copyDestination(copy, dst, type, Footprint::strided(layout.length, layout.count, layout.dstPitch));
    copy.groups = layout.length * layout.count;
    if (copy.groups == 0) return;
    if (copy.pipe == Pipe::V) {
        copy.cost.repeatCycles = ceilDiv(copy.groups, repeatBytes);
        // A copy towards lower addresses reads each byte before it is overwritten.
        if (to > from) copy.forbidOverlap();
    }
    copy.run([to, from, layout, move = BurstMover(copy)] { move(to, from, layout); });
}

}  // namespace ascsim
