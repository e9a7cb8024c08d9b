#include "isa/matmul/multiplier.h"

#include "isa/copy/bursts.h"

namespace ascsim {
namespace {

constexpr uint64_t signedResult = 1ULL << 46;

using OperandKind = MatmulOperand::Kind;

uint64_t accumulatorBytes(const TCubeTiling& t) { return uint64_t{sizeof(float)} * t.baseM * t.baseN; }

// The columns of one strip of an NZ result.
uint32_t stripWidth(const MatmulTraits& traits) {
    return traits.splitChannels && traits.c.type == Type::F32 ? 8
                                                              : std::max(elementsPerBlock(traits.c.type), fractalSide);
}

uint64_t paddedColumns(const MatmulTraits& traits, uint64_t columns) {
    return traits.c.format == MatrixFormat::NdAligned ? roundUp(columns, elementsPerBlock(traits.c.type)) : columns;
}

}  // namespace

ProductSteps::ProductSteps(const MatmulState& state)
    : state_(state),
      rows_(ceilDiv(state.tiling.singleCoreM, state.tiling.baseM)),
      columns_(ceilDiv(state.tiling.singleCoreN, state.tiling.baseN)),
      tiles_(ceilDiv(state.tiling.singleCoreK, state.tiling.baseK)),
      parts_(state.traits->partialOutput ? tiles_ : std::min(tiles_, 1U)) {}

ProductStep ProductSteps::at(uint64_t number) const {
    const TCubeTiling& t = state_.tiling;
    const uint64_t block = number / parts_;
    const uint32_t part = number % parts_;
    const bool alongN = t.iterateOrder == 1;
    return {Extent::of(alongN ? block / columns_ : block % rows_, t.baseM, t.singleCoreM),
            Extent::of(alongN ? block % columns_ : block / rows_, t.baseN, t.singleCoreN), part,
            parts_ == 1 ? tiles_ : part + 1};
}

uint64_t ProductSteps::firstFrom(uint64_t number) const {
    for (const Triangle kept = state_.traits->triangle; kept != Triangle::Whole && number < count(); ++number) {
        const ProductStep step = at(number);
        if (kept == Triangle::Upper ? step.rows.index <= step.columns.index : step.rows.index >= step.columns.index)
            break;
    }
    return std::min(number, count());
}

void checkTiling(Core& core, const MatmulState& state, const Call& call) {
    const TCubeTiling& t = state.tiling;
    core.require(t.baseM > 0 && t.baseN > 0 && t.baseK > 0, call,
                 "the base block is {} by {} by {}: give REGIST_MATMUL_OBJ or Init a tiling that GetTiling has filled",
                 t.baseM, t.baseN, t.baseK);
    core.require(t.baseM % fractalSide == 0 && t.baseN % fractalSide == 0 &&
                     t.baseK % std::min(elementsPerBlock(state.traits->a.type), fractalSide) == 0,
                 call, "the base block is {} by {} by {}, which is not a whole number of fractals", t.baseM, t.baseN,
                 t.baseK);
    core.require(t.singleCoreM >= 0 && t.singleCoreN >= 0 && t.singleCoreK >= 0, call,
                 "this core's share is {} by {} by {}: a core beyond usedCoreNum has none, and must return early",
                 t.singleCoreM, t.singleCoreN, t.singleCoreK);
    core.require(t.depthA1 > 0 && t.depthB1 > 0 && t.stepKa > 0 && t.stepKb > 0, call,
                 "depthA1, depthB1, stepKa and stepKb are {}, {}, {} and {}, and each must be at least 1", t.depthA1,
                 t.depthB1, t.stepKa, t.stepKb);
}

uint64_t sequentialBytes(const MatmulState& state, uint32_t rows, uint32_t columns) {
    const MatmulTraits& traits = *state.traits;
    const uint64_t elements = traits.c.format == MatrixFormat::Nz
                                  ? roundUp(rows, fractalSide) * roundUp(columns, stripWidth(traits))
                                  : rows * paddedColumns(traits, columns);
    return elements * bytesOf(traits.c.type);
}

Multiplier::Multiplier(Core& core, MatmulState& state, const Call& call)
    : a(core, state, Memory::L0A, call),
      b(core, state, Memory::L0B, call),
      core_(core),
      state_(state),
      call_(call),
      biased_(state.bias.kind != OperandKind::Unset && state.tiling.isBias != 0),
      l0Slots_(state.tiling.dbL0A != 1 && state.tiling.dbL0B != 1 &&
                       2 * std::max(a.l0Bytes(), b.l0Bytes()) <= capacityOf(Memory::L0A)
                   ? 2
                   : 1),
      accumulators_(state.tiling.dbL0C == 2 && 2 * accumulatorBytes(state.tiling) <= capacityOf(Memory::L0C) ? 2 : 1),
      l0_(core, {Pipe::MTE1, Pipe::M}, l0Slots_, call),
      l0c_(core, {Pipe::M, Pipe::Fix}, accumulators_, call) {
    const TCubeTiling& t = state.tiling;
    const auto requireFit = [&](const char* what, double bytes, Memory memory) {
        if (bytes <= capacityOf(memory)) return;
        core.fail(Kind::BufferOverflow, call, "with a base block of {} by {} by {}, {} takes {} bytes, and {} has {}",
                  t.baseM, t.baseN, t.baseK, what, bytes, nameOf(memory), capacityOf(memory));
    };
    requireFit("a block of C", accumulatorBytes(t), Memory::L0C);
    requireFit("a tile of A", a.l0Bytes(), Memory::L0A);
    requireFit("a tile of B", b.l0Bytes(), Memory::L0B);
    if (biased_) requireFit("the bias", t.baseN * sizeof(float), Memory::Bias);
    requireFit("what depthA1 and depthB1 ask for",
               (a.l1Bytes() != 0 ? t.depthA1 * a.l0Bytes() : 0) + (b.l1Bytes() != 0 ? t.depthB1 * b.l0Bytes() : 0),
               Memory::L1);
    if (state.bias.kind != OperandKind::Unset && !biased_ && state.bias.tensor.global != nullptr)
        core.warn(Kind::BadParameter, call,
                  "the bias is ignored, because the tiling was made without EnableBias(true)");
    divideL1();
}

// The object works above the kernel's own buffers.
void Multiplier::divideL1() {
    const uint32_t capacity = capacityOf(Memory::L1);
    uint32_t begin = 0;
    while (const Buffer* taken = core_.buffers.find(Memory::L1, {begin, capacity})) begin = taken->range.end;
    const uint32_t biasBytes = biased_ ? state_.tiling.baseN * sizeof(float) : 0;
    const uint32_t quantisationBytes =
        state_.quantisation.kind == OperandKind::Tensor ? state_.tiling.baseN * sizeof(uint64_t) : 0;
    const uint32_t panels = begin + biasBytes + quantisationBytes;
    while (panels + a.l1Bytes() + b.l1Bytes() > capacity) {
        if (a.l1Bytes() > b.l1Bytes() ? a.shrink() || b.shrink() : b.shrink() || a.shrink()) continue;
        core_.fail(Kind::BufferOverflow, call_, "needs {} bytes of L1, and the kernel's own buffers leave {}",
                   panels - begin + a.l1Bytes() + b.l1Bytes(), capacity - begin);
    }
    biasSpace_ = wholeMemory(Memory::L1).advanced(begin);
    quantisationSpace_ = biasSpace_.advanced(biasBytes);
    a.place(panels);
    b.place(panels + a.l1Bytes());

    MatmulProgress& progress = state_.progress;
    const bool moved = std::exchange(progress.l1Begin, panels) != panels;
    if (std::exchange(core_.cube.lastMatmul, &state_) != &state_ || moved) progress.panels[0] = progress.panels[1] = {};
}

void Multiplier::copyRowToL1(const LocalRef& dst, const CopyEnd& src, Type type, uint32_t count, Pipe reader) {
    const Pipe writer = inboundPipe(src);
    fence(core_, {reader, writer}, call_);
    copyNdToNz({nullptr, dst, false}, src, type, {1, 1, count, 0, count, 1, 1, 0}, call_);
    fence(core_, {writer, reader}, call_);
}

void Multiplier::loadBias(Extent columns) {
    if (std::exchange(biasColumn_, columns.index) == columns.index) return;
    const Type type = state_.traits->bias;
    const Type wide = accumulatorOf(state_.traits->a.type);
    core_.require(type == wide || (type == Type::F16 && wide == Type::F32), call_,
                  "a product of {} cannot take a bias of {}", nameOf(state_.traits->a.type), nameOf(type));
    const CopyEnd source = advanced(state_.bias.tensor, (biasOffset_ + columns.begin) * bytesOf(type));
    const bool inL1 = !source.isGlobal && source.local.memory == Memory::L1;
    if (!inL1) copyRowToL1(biasSpace_, source, type, columns.size, Pipe::MTE1);
    fence(core_, {Pipe::M, Pipe::MTE1}, call_);
    copyTableBursts(wholeMemory(Memory::Bias), inL1 ? source.local : biasSpace_, wide, type,
                    {roundUp(columns.size * bytesOf(type), blockBytes), 1, 0, 0}, call_);
}

LocalRef Multiplier::accumulatorAt(uint32_t slot) const {
    return wholeMemory(Memory::L0C).advanced(slot * capacityOf(Memory::L0C) / 2);
}

LocalRef Multiplier::takeAccumulator() {
    accumulator_ = taken_++ % accumulators_;
    l0c_.acquire(accumulator_);
    return accumulatorAt(accumulator_);
}

void Multiplier::compute(const ProductStep& step, const LocalRef& accumulator, bool partialSum) {
    const TCubeTiling& t = state_.tiling;
    MmadStart start = partialSum                       ? MmadStart::Accumulate
                      : biased_ && step.firstTile == 0 ? MmadStart::Bias
                                                       : MmadStart::Zero;
    if (start == MmadStart::Bias) loadBias(step.columns);
    for (uint32_t tile = step.firstTile; tile < step.endTile; ++tile, start = MmadStart::Accumulate) {
        const Extent depth = Extent::of(tile, t.baseK, t.singleCoreK);
        a.prefetch(step.rows, depth);
        b.prefetch(step.columns, depth);
        const uint32_t slot = nextL0_++ % l0Slots_;
        const LocalRef left = wholeMemory(Memory::L0A).advanced(slot * capacityOf(Memory::L0A) / 2);
        const LocalRef right = wholeMemory(Memory::L0B).advanced(slot * capacityOf(Memory::L0B) / 2);
        l0_.acquire(slot);
        a.load(left, slot, step.rows, depth);
        b.load(right, slot, step.columns, depth);
        l0_.publish();
        // With one row, Mmad would expect A as a plain vector.
        mmad(accumulator, left, right, nullptr, state_.traits->a.type,
             {std::max(step.rows.size, 2U), step.columns.size, depth.size, start, 0, false, state_.traits->sparse},
             call_);
        if (!ordersItself(step.rows.size, step.columns.size)) core_.pipes.barrier(Pipe::M, call_);
        l0_.release(slot);
    }
}

void Multiplier::quantise(ResultMove& move, Extent columns) {
    using namespace types;
    const bool wholeSums = move.srcType == Type::I32;
    core_.require((wholeSums ? i32 | f16 | i8 | u8 : floats | bf16 | i8 | u8).has(move.dstType), call_,
                  "a product of {} cannot be written as {}", nameOf(state_.traits->a.type), nameOf(move.dstType));
    if (move.dstType == move.srcType || (!wholeSums && bytesOf(move.dstType) == 2)) return;
    const MatmulOperand& parameters = state_.quantisation;
    core_.require(parameters.kind != OperandKind::Unset, call_,
                  "a result of {} needs SetQuantScalar or SetQuantVector first", nameOf(move.dstType));
    move.quantisation = parameters.kind == OperandKind::Scalar ? Quantisation::Scalar : Quantisation::PerColumn;
    move.scalar = parameters.scalar | (move.dstType == Type::I8 ? signedResult : 0);
    if (parameters.kind == OperandKind::Scalar) return;
    const CopyEnd source = advanced(parameters.tensor, columns.begin * sizeof(uint64_t));
    const bool inL1 = !source.isGlobal && source.local.memory == Memory::L1;
    move.perColumn = inL1 ? source.local : quantisationSpace_;
    if (!inL1) copyRowToL1(quantisationSpace_, source, Type::U64, columns.size, Pipe::Fix);
}

void Multiplier::emit(const ProductStep& step, const MatmulOutput& output, uint64_t pitch) {
    const MatmulTraits& traits = *state_.traits;
    const TCubeTiling& t = state_.tiling;
    const uint32_t size = bytesOf(traits.c.type);
    const auto paddedRows = static_cast<uint32_t>(roundUp(step.rows.size, fractalSide));
    ResultMove move{traits.c.type,
                    accumulatorOf(traits.a.type),
                    step.rows.size,
                    static_cast<uint32_t>(paddedColumns(traits, step.columns.size)),
                    paddedRows,
                    0,
                    ResultLayout::RowMajor};
    move.columns = std::min<uint32_t>(move.columns, roundUp(step.columns.size, fractalSide));
    // On the chip, C is only the core's own share.
    const bool global = output.dst.isGlobal;
    uint64_t offset = 0;
    if (traits.c.format == MatrixFormat::Nz) {
        const uint32_t width = stripWidth(traits);
        const uint64_t rows = output.sequential ? paddedRows : roundUp(global ? t.M : t.singleCoreM, fractalSide);
        move.layout = width < fractalSide ? ResultLayout::SplitChannels : ResultLayout::Fractal;
        move.dstStride = rows * width * size / blockBytes;
        offset = step.columns.begin * rows + uint64_t{step.rows.begin} * width;
    } else {
        const int32_t allColumns = state_.resultColumns != 0 ? state_.resultColumns : global ? t.N : t.singleCoreN;
        move.dstStride = output.sequential ? paddedColumns(traits, step.columns.size)
                         : pitch != 0      ? pitch
                                           : paddedColumns(traits, allColumns);
        offset = step.rows.begin * move.dstStride + step.columns.begin;
    }
    const CopyEnd dst = advanced(output.dst, output.sequential ? 0 : offset * size);
    quantise(move, step.columns);
    l0c_.publish();
    if (traits.copyC != nullptr) {
        constexpr uint32_t blocksPerRow = resultRowBytes / blockBytes;
        traits.copyC(
            state_, dst.global, accumulatorAt(accumulator_),
            {static_cast<uint16_t>(ceilDiv(move.columns, fractalSide)), static_cast<uint16_t>(move.rows * blocksPerRow),
             static_cast<uint16_t>((paddedRows - move.rows) * blocksPerRow), static_cast<uint32_t>(move.dstStride),
             static_cast<uint16_t>(move.columns), false, move.scalar, move.perColumn.offset});
    } else {
        moveResultAnywhere(dst, accumulatorAt(accumulator_), move, call_);
    }
    l0c_.release(accumulator_);
}

void Multiplier::computeAll(MatmulOutput output, uint64_t pitch, bool partialSum) {
    const ProductSteps steps(state_);
    for (uint64_t number = steps.firstFrom(0); number < steps.count(); number = steps.firstFrom(number + 1)) {
        const ProductStep step = steps.at(number);
        compute(step, takeAccumulator(), partialSum);
        emit(step, output, pitch);
        if (output.sequential)
            output.dst = advanced(output.dst, sequentialBytes(state_, step.rows.size, step.columns.size));
    }
}

void Multiplier::finish() {
    a.finish();
    b.finish();
    l0_.finish();
    l0c_.finish();
}

}  // namespace ascsim
