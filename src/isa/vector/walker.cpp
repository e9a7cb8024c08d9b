#include "isa/vector/walker.h"

#include "isa/simd/blocks.h"

namespace ascsim {
namespace {

constexpr uint32_t batchRepeats = 16;

struct Stream {
    uint8_t* data = nullptr;
    uint32_t bits = 0;
    Strides strides;

    size_t pitch() const { return size_t{strides.repeat} * blockBytes; }
    uint8_t* repeat(size_t index) const { return data + index * pitch(); }
    bool sameAs(const Stream& other) const {
        return data == other.data && bits == other.bits && strides.block == other.strides.block &&
               strides.repeat == other.strides.repeat;
    }
    // Whether a later repeat can land among the blocks of an earlier one.
    bool revisits(const Lanes& lanes) const {
        const uint32_t blocks = ceilDiv((lanes.prefix != 0 ? lanes.prefix : lanes.width) * bits / 8, blockBytes);
        return lanes.repeats > 1 && strides.repeat <= (blocks - 1) * strides.block;
    }
};

// An operand as the kernel sees it: in place when its blocks are adjacent, else through a dense copy.
class Staged {
public:
    Staged(const Stream& stream, const Lanes& lanes, bool forceCopy) : stream_(stream) {
        const bool adjacent =
            stream.strides.block == 1 || (lanes.prefix != 0 && lanes.prefix * stream.bits <= blockBytes * 8);
        if (stream.data != nullptr && (forceCopy || !adjacent))
            mask_.emplace(byteLanes(lanes.mask, stream.bits), std::max(stream.bits / 8, 1U));
    }

    bool copied() const { return mask_.has_value(); }
    size_t pitch() const { return mask_ ? repeatBytes : stream_.pitch(); }
    uint8_t* rows(size_t first, size_t count, bool read) {
        if (!mask_) return stream_.repeat(first);
        if (read) gatherRepeats(dense_, stream_.repeat(first), stream_.strides, *mask_, count);
        return dense_;
    }
    void writeBack(size_t first, size_t count) const {
        if (mask_) scatterRepeats(stream_.repeat(first), dense_, stream_.strides, *mask_, count);
    }

private:
    const Stream& stream_;
    std::optional<BlockMask> mask_;
    alignas(64) uint8_t dense_[batchRepeats * repeatBytes];
};

struct Walk {
    SpanKernel kernel;
    uint64_t scalar;
    Lanes lanes;
    Stream dst;
    Stream src0;
    Stream src1;
    WalkOptions options;
    bool shifted = false;  // a source overlaps dst without being dst
    bool serial = false;   // a repeat may read what the one before wrote

    void operator()() const {
        run(lanes.body(), 0);
        if (lanes.tail != 0) run(lanes.shortRepeat(), lanes.repeats - 1);
    }

    void run(const Lanes& part, size_t firstRepeat) const {
        // The device reads a whole repeat before it writes any of it.
        Staged out(dst, part, shifted || part.prefix == 0);
        Staged in0(src0, part, false);
        Staged in1(src1, part, false);
        const size_t batch = !out.copied() && !in0.copied() && !in1.copied() ? part.repeats : serial ? 1 : batchRepeats;
        for (size_t done = 0; done < part.repeats; done += batch) {
            const size_t first = firstRepeat + done;
            const size_t rows = std::min(batch, part.repeats - done);
            const Span span{out.rows(first, rows, options.readsDst),
                            in0.rows(first, rows, true),
                            in1.rows(first, rows, true),
                            part.prefix != 0 ? part.prefix : part.width,
                            rows,
                            out.pitch(),
                            in0.pitch(),
                            in1.pitch(),
                            scalar,
                            first,
                            options.side + first * options.sidePitch,
                            options.sidePitch};
            kernel(span);
            if (options.finish != nullptr) options.finish(span);
            out.writeBack(first, rows);
        }
    }
};

Footprint repeatsOf(const Lanes& lanes, const Stream& stream, uint64_t start, uint32_t first, uint32_t count) {
    Lanes part = first + 1 == lanes.repeats && lanes.tail != 0 ? lanes.shortRepeat() : lanes.body();
    part.repeats = count;
    Footprint footprint = footprintOf(part, stream.bits, stream.strides);
    footprint.start = start + first * stream.pitch();
    return footprint;
}

void checkOverlap(Instruction& instruction, const Walk& walk, const Stream& src, const Access& read) {
    const uint64_t dstStart = instruction.accesses().back().footprint.start;
    const bool accumulates = walk.options.mayAccumulate && (src.strides.repeat == 0 || walk.dst.strides.repeat == 0);
    for (uint32_t repeat = 0; repeat < std::min(walk.lanes.repeats, 1024U); ++repeat) {
        const Footprint source = repeatsOf(walk.lanes, src, read.footprint.start, repeat, 1);
        const Footprint target = repeatsOf(walk.lanes, walk.dst, dstStart, repeat, 1);
        const char* problem = nullptr;
        Severity severity = Severity::Error;
        if (repeat != 0 && commonBytes(source, repeatsOf(walk.lanes, walk.dst, dstStart, 0, repeat))) {
            if (accumulates && &src == &walk.src1) return;
            problem = "reads what an earlier repeat wrote";
            // The manual promises this for the second source only, but kernels do it with the first as well.
            if (accumulates) severity = Severity::Warning;
        } else if (src.bits == walk.dst.bits && source.start != target.start && commonBytes(source, target)) {
            problem = "overlaps dst in part, where the two must be identical or disjoint";
        }
        if (problem == nullptr) continue;
        if (Diagnostic* found = instruction.core.report(Kind::Overlap, severity, instruction.call,
                                                        "in repeat {}, {} {}", repeat, read.role, problem)) {
            instruction.core.noteBuffer(*found, Memory::UB, read.hull);
            found->fix = accumulates ? "pass the accumulator as src1" : "give dst a buffer of its own";
        }
        return;
    }
}

void checkAliases(Instruction& instruction, Walk& walk, size_t firstSource) {
    const Access& written = instruction.accesses().back();
    const bool revisits = walk.dst.revisits(walk.lanes);
    walk.serial = revisits && walk.options.readsDst;
    for (size_t i = firstSource; i + 1 < instruction.accessCount; ++i) {
        const Access& read = instruction.slots[i];
        const Stream& src = i == firstSource ? walk.src0 : walk.src1;
        if (!read.hull.overlaps(written.hull) || (src.sameAs(walk.dst) && !revisits) ||
            !commonBytes(read.footprint, written.footprint))
            continue;
        walk.shifted |= !src.sameAs(walk.dst);
        walk.serial = true;
        checkOverlap(instruction, walk, src, read);
    }
}

void checkLayout(Instruction& instruction, const VectorCall& call, const Lanes& lanes) {
    if (call.dst.type == Type::I4 || call.src0.type == Type::I4) {
        const LaneMask even = ~LaneMask{0} / 3;
        instruction.require((lanes.mask & even) == (lanes.mask >> 1 & even) && lanes.tail % 2 == 0,
                            "int4b_t elements must be chosen in pairs, which share a byte");
    }
    if (call.dst.strides.block == 0 && lanes.repeats != 0 &&
        lanes.mask >> blockBytes * 8 / bitsOf(call.dst.type) != 0) {
        instruction.core.error(Kind::BadParameter, instruction.call,
                               "the block stride of dst is 0, for which the result is undefined");
    }
}

Stream addOperand(Instruction& instruction, const VectorOperand& operand, const char* role, Mode mode,
                  const Lanes& lanes) {
    if (operand.view == nullptr) return {.strides = {1, 0}};
    const uint32_t bits = bitsOf(operand.type);
    return {instruction.local(*operand.view, role, mode, footprintOf(lanes, bits, operand.strides)), bits,
            operand.strides};
}

// A counted call whose operands are each dst itself or apart from it, as nearly all are, needs no walk.
bool isPlain(const VectorCall& call, const WalkOptions& options) {
    const uint64_t count = call.extent.low;
    if (call.extent.form != Extent::Form::Count || count - 1 >= capacityOf(Memory::UB) || options.byRepeat ||
        options.finish != nullptr)
        return false;
    const uint64_t start = call.dst.view->offset;
    const ByteRange written{start, start + count * bytesOf(call.dst.type)};
    const auto plain = [&](const VectorOperand& src) {
        if (src.view == nullptr) return true;
        const ByteRange read{src.view->offset, src.view->offset + count * bytesOf(src.type)};
        return !read.empty() && (read == written || !read.overlaps(written));
    };
    return !written.empty() && plain(call.src0) && plain(call.src1);
}

void runPlain(Instruction& instruction, const VectorCall& call, SpanKernel kernel, const WalkOptions& options) {
    const uint64_t count = call.extent.low;
    const auto add = [&](const VectorOperand& operand, const char* role, Mode mode) {
        return operand.view == nullptr
                   ? nullptr
                   : instruction.local(*operand.view, role, mode, Footprint::contiguous(count * bytesOf(operand.type)));
    };
    instruction.core.registers.mask.reset();
    const uint8_t* src0 = add(call.src0, call.src1.view != nullptr ? "src0" : "src", Mode::Read);
    const uint8_t* src1 = add(call.src1, "src1", Mode::Read);
    uint8_t* dst = add(call.dst, "dst", options.readsDst ? Mode::Update : Mode::Write);
    instruction.groups = count;
    instruction.cost.repeatCycles =
        ceilDiv(count * std::max(bytesOf(call.dst.type), bytesOf(call.src0.type)), repeatBytes) *
        options.cyclesPerRepeat;
    instruction.run([=, scalar = call.scalar] {
        kernel({.dst = dst, .src0 = src0, .src1 = src1, .count = count, .scalar = scalar});
    });
}

}  // namespace

void walk(const VectorCall& call, SpanKernel kernel, const WalkOptions& options) {
    Instruction instruction(call.call, Pipe::V);
    if (isPlain(call, options)) return runPlain(instruction, call, kernel, options);
    const Lanes lanes = resolveLanes(instruction, call.extent, std::max(bitsOf(call.dst.type), bitsOf(call.src0.type)));
    walk(instruction, lanes, call, kernel, options);
}

void walk(Instruction& instruction, const Lanes& lanes, const VectorCall& call, SpanKernel kernel,
          const WalkOptions& options) {
    const size_t firstSource = instruction.accessCount;
    checkLayout(instruction, call, lanes);
    const Stream src0 =
        addOperand(instruction, call.src0, call.src1.view != nullptr ? "src0" : "src", Mode::Read, lanes);
    const Stream src1 = addOperand(instruction, call.src1, "src1", Mode::Read, lanes);
    const Stream dst = addOperand(instruction, call.dst, "dst", options.readsDst ? Mode::Update : Mode::Write, lanes);
    if (lanes.repeats == 0) return;
    instruction.groups = options.byRepeat ? 0 : lanes.count();
    instruction.cost.repeatCycles = uint64_t{lanes.repeats} * options.cyclesPerRepeat;

    Walk general{kernel, call.scalar, lanes, dst, src0, src1, options};
    checkAliases(instruction, general, firstSource);
    const auto contiguous = [](const Access& access) { return access.footprint.isContiguous(); };
    if (general.serial || options.byRepeat || options.finish != nullptr ||
        !std::ranges::all_of(instruction.accesses(), contiguous))
        return instruction.run(general);
    instruction.run([kernel, span = Span{.dst = dst.data,
                                         .src0 = src0.data,
                                         .src1 = src1.data,
                                         .count = instruction.groups,
                                         .scalar = call.scalar}] { kernel(span); });
}

}  // namespace ascsim
