// Cast, the calls that end in a conversion, and the registers that govern them.
#include <cstring>

#include "isa/simd/blocks.h"
#include "isa/vector/kernels.h"
#include "isa/vector/walker.h"

namespace ascsim {
namespace {

// What SetDeqScale set, or null after reporting that it was not the form that this call needs.
template <class Form>
const Form* deqScale(Core& core, const Call& call, const char* arguments) {
    const Form* set = std::get_if<Form>(&core.registers.deqScale);
    if (set != nullptr) return set;
    const bool stale = std::holds_alternative<std::monostate>(core.registers.deqScale);
    if (Diagnostic* found =
            core.error(Kind::StaleState, call, "scales its results by {}",
                       stale ? "whatever the previous kernel left" : "what another form of SetDeqScale left")) {
        found->fix = fmt::format("call SetDeqScale({}) first", arguments);
    }
    return nullptr;
}

VectorCall withScalar(VectorCall call, uint64_t scalar) {
    call.scalar = scalar;
    return call;
}

VectorCall withDeqFactor(const VectorCall& call) {
    const auto* factor = deqScale<float>(Core::current(), call.call, "scale");
    return withScalar(call, scalarBits(factor != nullptr ? *factor : 1.0F));
}

bool& saturationFlag(Saturation kind) {
    Registers& registers = Core::current().registers;
    return kind == Saturation::Floats ? registers.saturatesFloats : registers.saturatesIntegers;
}

}  // namespace

void runCast(Rounding mode, const VectorCall& call) {
    Core& core = Core::current();
    const Type from = call.src0.type;
    const Type to = call.dst.type;
    const SpanKernel kernel = castKernel(from, to, mode);
    if (castModes(from, to) == 0)
        core.fail(Kind::Unsupported, call.call, "Atlas A2 does not convert {} to {}", nameOf(from), nameOf(to));
    if (kernel == nullptr) {
        constexpr const char* names[] = {"NONE", "RINT", "FLOOR", "CEIL", "ROUND", "TRUNC", "ODD", "HYBRID"};
        if (Diagnostic* found =
                core.error(Kind::BadParameter, call.call, "Atlas A2 does not convert {} to {} in mode CAST_{}",
                           nameOf(from), nameOf(to), names[static_cast<size_t>(mode) % std::size(names)])) {
            found->fix = "use one of";
            for (size_t other = 0; other < std::size(names); ++other) {
                if ((castModes(from, to) >> other & 1U) != 0) found->fix += fmt::format(" CAST_{}", names[other]);
            }
        }
        core.stop();
    }
    if (const SpanKernel wrapping = core.registers.saturatesIntegers ? nullptr : wrappingCastKernel(from, to))
        return walk(withScalar(call, static_cast<uint64_t>(mode)), wrapping, {});
    const WalkOptions options{.finish = saturationKernel(to)};
    if (from == Type::I32 && to == Type::F16) walk(withDeqFactor(call), kernel, options);
    else walk(call, kernel, options);
}

void runFusedCast(FusedCast op, const VectorCall& call) {
    const Type from = call.src0.type;
    const Type to = call.dst.type;
    Instruction instruction(call.call, Pipe::V);
    if (!hasFusedCast(op, from, to))
        instruction.core.fail(Kind::Unsupported, call.call, "Atlas A2 does not have it from {} to {}", nameOf(from),
                              nameOf(to));
    const bool scales = op == FusedCast::AddDeqRelu;
    if (scales) instruction.useHiddenScratch();
    walk(instruction, resolveLanes(instruction, call.extent, bitsOf(from)), scales ? withDeqFactor(call) : call,
         fusedCastKernel(op, from, to), {.cyclesPerRepeat = scales ? 4U : 2U, .finish = saturationKernel(to)});
}

void quantiseToBytes(const VectorCall& call, bool perLane, bool highHalf) {
    constexpr uint32_t halfBlock = blockBytes / 2;
    Instruction instruction(call.call, Pipe::V);
    const Lanes lanes = resolveLanes(instruction, call.extent, 16);
    if (lanes.repeats == 0) return;
    std::array<uint64_t, deqTableLength> same{};
    const uint8_t* table = nullptr;
    if (perLane) {
        if (const auto* view = deqScale<LocalRef>(instruction.core, call.call, "vdeq, vdeqInfo"))
            table = instruction.read(*view, "the table given to SetDeqScale", sizeof(same));
    } else if (const auto* packed = deqScale<uint64_t>(instruction.core, call.call, "scale, offset, signMode")) {
        same.fill(*packed);
    }
    const Strides from = call.src0.strides;
    const uint8_t* src = instruction.read(*call.src0.view, "src", footprintOf(lanes, 16, from));
    const Footprint results{.start = highHalf ? halfBlock : 0,
                            .run = halfBlock,
                            .runs = blocksPerRepeat,
                            .rows = lanes.repeats,
                            .runStride = uint64_t{call.dst.strides.block} * blockBytes,
                            .rowStride = uint64_t{call.dst.strides.repeat} * blockBytes,
                            .laneBytes = lanes.prefix == lanes.width ? 0U : 1U,
                            .lastRow = lanes.tail,
                            .lanes = lanes.prefix == lanes.width ? 0 : lanes.mask};
    uint8_t* dst = instruction.write(*call.dst.view, "dst", results);
    if (!perLane) instruction.groups = lanes.count();
    instruction.cost.repeatCycles = uint64_t{lanes.repeats} * (perLane ? 7 : 1);
    instruction.run([=] {
        constexpr size_t batch = 16;
        alignas(64) uint8_t dense[batch * repeatBytes];
        alignas(64) uint8_t bytes[batch * repeatBytes / 2];
        const auto convert = [&](const Lanes& part, size_t first, size_t count) {
            gatherRepeats(dense, src + first * from.repeat * blockBytes, from, BlockMask(part.mask, 2), count);
            quantiseKernel()({.dst = bytes,
                              .src0 = dense,
                              .count = count * lanes.width,
                              .side = table != nullptr ? table : reinterpret_cast<const uint8_t*>(same.data())});
            for (size_t i = 0; i < count; ++i) {
                if (part.prefix == part.width) {
                    uint8_t* row = dst + results.start + (first + i) * results.rowStride;
                    for (size_t block = 0; block < blocksPerRepeat; ++block)
                        std::memcpy(row + block * results.runStride, bytes + i * lanes.width + block * halfBlock,
                                    halfBlock);
                    continue;
                }
                LaneMask left = part.mask;
                results.forEachRunOfRow(first + i, [&](ByteRange run) {
                    const uint32_t lane = lowestLane(left);
                    std::memcpy(dst + run.begin, bytes + i * lanes.width + lane, run.size());
                    left &= ~firstLanes(lane + run.size());
                });
            }
        };
        const Lanes body = lanes.body();
        for (size_t first = 0; first < body.repeats; first += batch)
            convert(body, first, std::min(batch, body.repeats - first));
        if (lanes.tail != 0) convert(lanes.shortRepeat(), body.repeats, 1);
    });
}

void setDeqScale(float scale) { Core::current().registers.deqScale = scale; }
void setDeqParameters(uint64_t packed) { Core::current().registers.deqScale = packed; }
void setDeqTable(const LocalRef& table) { Core::current().registers.deqScale = table; }

void setSaturation(Saturation kind, bool enabled) { saturationFlag(kind) = enabled; }
bool saturates(Saturation kind) { return saturationFlag(kind); }

}  // namespace ascsim
