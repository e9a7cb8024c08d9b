// DataCopy, DataCopyPad and filling GM.
#include "isa/copy/bursts.h"

namespace ascsim {
namespace {

constexpr uint32_t maxBursts = 4095;
constexpr uint32_t maxBurstBytes = 2097151;

}  // namespace

void checkPaddedBursts(Core& core, const Bursts& bursts, Type type, const Call& call) {
    core.require(bursts.count <= maxBursts, call, "blockCount is {}, above its limit of {}", bursts.count, maxBursts);
    core.require(bursts.length <= maxBurstBytes, call, "blockLen is {}, above its limit of {}", bursts.length,
                 maxBurstBytes);
    core.require(bytesOf(type) == 0 || bursts.length % bytesOf(type) == 0, call,
                 "blockLen is {} bytes, which is not a whole number of {} elements", bursts.length, nameOf(type));
}

BurstLayout outboundLayout(const Bursts& bursts) {
    const uint64_t length = bursts.length;
    return {length, bursts.count, length + bursts.dstGap,
            roundUp(length, blockBytes) + uint64_t{bursts.srcGap} * blockBytes};
}

void copyCounted(const CopyEnd& dst, const CopyEnd& src, Type type, uint64_t bytes, const Call& call) {
    const uint64_t moved = roundDown(bytes, blockBytes);
    if (moved != bytes) {
        if (Diagnostic* found = Core::current().warn(
                Kind::TruncatedCopy, call, "moves whole 32-byte blocks, so it copies {} of the {} bytes asked for",
                moved, bytes)) {
            found->fix = "use DataCopyPad, which moves any length, or round the count up";
        }
    }
    copyBursts(dst, src, type, {moved, 1, moved, moved}, call);
}

void copyStrided(const CopyEnd& dst, const CopyEnd& src, Type type, const Bursts& bursts, const Call& call) {
    Core::current().require(bursts.count <= maxBursts, call, "blockCount is {}, above its limit of {}", bursts.count,
                            maxBursts);
    if (isTable(dst) && !src.isGlobal) return copyToTable(dst.local, src.local, type, type, bursts, call);
    const uint64_t length = uint64_t{bursts.length} * blockBytes;
    copyBursts(dst, src, type,
               {length, bursts.count, length + uint64_t{bursts.dstGap} * blockBytes,
                length + uint64_t{bursts.srcGap} * blockBytes},
               call);
}

void copyEnhanced(const CopyEnd& dst, const CopyEnd& src, Type type, const Bursts& bursts, bool converts,
                  const Call& call) {
    if (converts || src.local.memory == Memory::L0C || dst.local.memory == Memory::L0C) {
        Core::current().fail(Kind::Unsupported, call,
                             "Atlas A2 neither reaches L0C nor converts with DataCopyEnhancedParams: use Fixpipe");
    }
    copyStrided(dst, src, type, bursts, call);
}

void copyOutExact(uint8_t* dst, const LocalRef& src, Type type, const Bursts& bursts, const Call& call) {
    checkPaddedBursts(Core::current(), bursts, type, call);
    copyBursts({dst, {}, true}, {nullptr, src, false}, type, outboundLayout(bursts), call);
}

void copyInPadded(const LocalRef& dst, uint8_t* src, Type type, const Bursts& bursts, const Padding& padding,
                  const Call& call) {
    Core& core = Core::current();
    checkPaddedBursts(core, bursts, type, call);
    const uint32_t size = std::max(bytesOf(type), 1U);
    const uint64_t left = uint64_t{padding.left} * size;
    const uint64_t right = uint64_t{padding.right} * size;
    core.require(left <= blockBytes && right <= blockBytes, call,
                 "the padding is {} bytes on the left and {} on the right, and each may be at most 32", left, right);
    const bool padded = left + right != 0;
    core.require(size < 8 || !padded || !padding.enabled || padding.value == 0, call,
                 "64-bit types can be padded only with 0");

    const uint64_t length = bursts.length;
    const uint64_t row = length == 0 ? 0 : roundUp(left + length + right, blockBytes);
    const BurstLayout layout{length, bursts.count, row + uint64_t{bursts.dstGap} * blockBytes, length + bursts.srcGap};
    const CopyEnd from{src, {}, true};
    const CopyEnd to{nullptr, dst, false};
    if (row == length) return copyBursts(to, from, type, layout, call);

    Instruction copy(call, pipeBetween(to, from, call), core);
    const uint8_t* data = copySource(copy, from, type, Footprint::strided(length, layout.count, layout.srcPitch));
    // Filler that the kernel did not choose is written, but counts as undefined.
    std::optional<uint64_t> filler;
    if (padded) filler = padding.enabled ? padding.value : core.registers.padValue;
    const PaddedRows rows{layout, left, row, size};
    uint8_t* first = rows.addDestination(copy, dst, filler ? Mode::Fill : Mode::Scratch);
    if (padded && !filler) filler = repeatedElement(LocalMemory::poison, 1);
    copy.groups = length * layout.count;
    if (copy.groups != 0) copy.run([=] { rows.move(first, data, filler); });
}

void fillGlobal(uint8_t* dst, Type type, uint64_t count, uint64_t value, const Call& call) {
    Instruction fill(call, Pipe::MTE3);
    // The values come from UB, which only a vector core has.
    if (count == 0 || fill.core.kind() == CoreKind::Cube) return;
    fill.require(count >> 40 == 0, "size is {}, which is more than any device holds", count);
    const uint64_t bytes = count * bytesOf(type);
    uint8_t* to = copyDestination(fill, {dst, {}, true}, type, Footprint::contiguous(bytes));
    fill.run([=, move = BurstMover(fill)] {
        std::array<uint64_t, 512> words;
        words.fill(repeatedElement(value, bytesOf(type)));
        const auto* chunk = reinterpret_cast<const uint8_t*>(words.data());
        const auto whole = static_cast<uint32_t>(bytes / sizeof words);
        const uint64_t rest = bytes % sizeof words;
        if (whole != 0) move(to, chunk, {sizeof words, whole, sizeof words, 0});
        if (rest != 0) move(to + bytes - rest, chunk, {rest, 1, rest, rest});
    });
}

void setPadValue(uint64_t bits) { Core::current().registers.padValue = bits; }

void setAtomicOp(AtomicOp op, const Call& call) {
    Registers& registers = Core::current().registers;
    registers.atomicOp = op;
    registers.atomicSetBy = call;
}

void setAtomicType(Type type) { Core::current().registers.atomicType = type; }

}  // namespace ascsim
