// DataCopy and DataCopyPad.
#include <cstring>

#include "isa/copy/bursts.h"
#include "isa/simd/blocks.h"

namespace ascsim {
namespace {

constexpr uint32_t maxBursts = 4095;
constexpr uint32_t maxBurstBytes = 2097151;

void fill(uint8_t* begin, uint64_t bytes, uint64_t pattern, uint32_t elementBytes) {
    for (uint32_t width = elementBytes * 8; width < 64; width *= 2) pattern |= pattern << width;
    const uint64_t block[8] = {pattern, pattern, pattern, pattern, pattern, pattern, pattern, pattern};
    std::memcpy(begin, block, bytes);
}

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
    const uint64_t length = uint64_t{bursts.length} * blockBytes;
    copyBursts(dst, src, type,
               {length, bursts.count, length + uint64_t{bursts.dstGap} * blockBytes,
                length + uint64_t{bursts.srcGap} * blockBytes},
               call);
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
    Footprint payload = Footprint::strided(length, layout.count, layout.dstPitch);
    payload.start = left;
    uint8_t* rows = copy.write(dst, "dst", payload);
    // Filler that the kernel did not choose is written, but counts as undefined.
    const std::optional<uint64_t> value = !padded           ? std::nullopt
                                          : padding.enabled ? padding.value
                                                            : core.registers.padValue;
    for (const ByteRange side : {ByteRange{0, left}, ByteRange{left + length, row}}) {
        Footprint filler = Footprint::strided(side.size(), side.empty() ? 0 : layout.count, layout.dstPitch);
        filler.start = side.begin;
        copy.local(dst, "the padding", value ? Mode::Fill : Mode::Scratch, filler);
    }
    if (layout.count == 0) return;
    copy.groups = length * layout.count;
    copy.run([=] {
        moveRows(rows + left, layout.dstPitch, data, layout.srcPitch, length, layout.count);
        for (uint8_t* burst = rows; burst != rows + layout.count * layout.dstPitch; burst += layout.dstPitch) {
            uint64_t pattern = value.value_or(padded ? ~0ULL >> (64 - size * 8) : 0);
            if (!padded) std::memcpy(&pattern, burst, size);
            fill(burst, left, pattern, size);
            fill(burst + left + length, row - left - length, pattern, size);
        }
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
