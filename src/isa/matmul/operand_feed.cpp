#include "isa/matmul/operand_feed.h"

#include "isa/copy/bursts.h"

namespace ascsim {
namespace {

constexpr uint32_t longestPanel = 8192;
constexpr uint32_t indexRowBytes = blockBytes / 4;

uint64_t tagOf(uint32_t line, uint32_t depth) { return (uint64_t{line} + 1) << 32 | depth; }

}  // namespace

OperandFeed::OperandFeed(Core& core, MatmulState& state, Memory target, const Call& call)
    : core_(core),
      state_(state),
      operand_(target == Memory::L0A ? state.a : state.b),
      panels_(state.progress.panels[target == Memory::L0B]),
      target_(target),
      call_(call),
      matrix_(operand_.tensor) {
    const bool isA = target == Memory::L0A;
    const char* name = isA ? "A" : "B";
    const TCubeTiling& t = state.tiling;
    kind_ = isA ? state.traits->a : state.traits->b;
    callback_ = isA ? state.traits->copyA : state.traits->copyB;
    rowsAreK_ = operand_.transposed == isA;
    packing_ = !isA && state.traits->sparse ? 2 : 1;
    perBlock_ = elementsPerBlock(kind_.type);
    rowUnit_ = rowsAreK_ ? std::max(perBlock_, fractalSide) : fractalSide;
    depthUnit_ = perBlock_ * packing_;
    lines_ = isA ? t.singleCoreM : t.singleCoreN;
    base_ = isA ? t.baseM : t.baseN;
    k_ = t.singleCoreK;
    baseK_ = t.baseK;
    core.require(operand_.kind != MatmulOperand::Kind::Unset, call, "call SetTensor{} first", name);
    core.require(packing_ == 1 ||
                     (!rowsAreK_ && state.sparseIndex.kind != MatmulOperand::Kind::Unset && baseK_ % depthUnit_ == 0),
                 call,
                 "a sparse B must be transposed, needs SetSparseIndex, and takes a baseK that is a multiple of 64");
    // The device has its own copy of an operand in UB, so the kernel may have freed the tensor.
    if (!matrix_.isGlobal && matrix_.local.memory == Memory::UB) matrix_.local.buffer = 0;

    const int32_t step = isA ? t.stepKa : t.stepKb;
    const int32_t depth = isA ? t.depthA1 : t.depthB1;
    const bool tileByTile = callback_ != nullptr || baseK_ % depthUnit_ != 0;
    tilesPerPanel_ = tileByTile ? 1 : std::clamp<uint32_t>(step, 1, std::max(longestPanel / baseK_, 1U));
    slots_ = passesThroughL1() ? std::clamp<uint32_t>(depth / tilesPerPanel_, 1, MatmulProgress::maxPanels) : 0;

    // On the chip, an operand is only the core's own share, unless the kernel says otherwise.
    const bool partOfWhole = matrix_.isGlobal || (state.wholeShapeGiven && matrix_.local.memory == Memory::UB);
    const int64_t allLines = !partOfWhole ? lines_ : isA ? t.M : t.N;
    const int64_t allK = (!partOfWhole ? k_ : isA ? t.Ka : t.Kb) / packing_;
    const bool fractal = kind_.format == MatrixFormat::Nz;
    pitch_ = fractal ? roundUp(rowsAreK_ ? allK : allLines, fractalSide) : rowsAreK_ ? allLines : allK;
    if (operand_.kind == MatmulOperand::Kind::Scalar) return;
    core.require(static_cast<int64_t>(pitch_) > 0, call, "the whole shape of {} is not known: set M, N, Ka and Kb",
                 name);
    core.require(fractal || passesThroughL1(), call, "{} is in L1, where its format must be NZ", name);
    core.require(kind_.type != Type::I4 || pitch_ % 2 == 0, call, "the rows of {} hold an odd number of int4b_t", name);
    const uint32_t columnStep = rowsAreK_ ? base_ : baseK_;
    core.require(!fractal || columnStep % perBlock_ == 0 || (rowsAreK_ ? lines_ : k_) <= columnStep, call,
                 "{} is NZ, so the base block must be a multiple of {} columns wide, and it has {}", name, perBlock_,
                 columnStep);
}

bool OperandFeed::passesThroughL1() const {
    return operand_.kind == MatmulOperand::Kind::Tensor && (matrix_.isGlobal || matrix_.local.memory != Memory::L1);
}

bool OperandFeed::shrink() {
    if (slots_ == 0 || slots_ * tilesPerPanel_ == 1) return false;
    if (slots_ > 2 || tilesPerPanel_ == 1) --slots_;
    else tilesPerPanel_ /= 2;
    return true;
}

void OperandFeed::place(uint32_t l1Offset) {
    l1Offset_ = l1Offset;
    handover_.emplace(core_, PipePair{inboundPipe(matrix_), Pipe::MTE1}, slots_, call_);
}

void OperandFeed::moveTo(uint64_t offset, uint64_t pitch) {
    matrix_ = advanced(operand_.tensor, offset * bitsOf(kind_.type) / 8);
    if (pitch != 0) pitch_ = pitch;
    panels_ = {};
    inL0_[0] = inL0_[1] = 0;
}

uint64_t OperandFeed::matrixElements() const {
    const Area all = areaOf({0, 0, lines_}, 0, k_);
    if (kind_.format != MatrixFormat::Nz) return uint64_t{all.rows} * all.columns;
    return roundUp(all.rows, fractalSide) * roundUp(all.columns, perBlock_);
}

OperandFeed::Area OperandFeed::areaOf(Extent lines, uint32_t kBegin, uint32_t kSize) const {
    if (rowsAreK_) return {kBegin, lines.begin, kSize, lines.size};
    return {lines.begin, kBegin / packing_, lines.size, static_cast<uint32_t>(ceilDiv(kSize, packing_))};
}

OperandFeed::Area OperandFeed::panelArea(Extent lines, Extent depth) const {
    const Extent panel = Extent::of(depth.index / tilesPerPanel_, tilesPerPanel_ * baseK_, k_);
    return areaOf(lines, panel.begin, panel.size);
}

uint64_t OperandFeed::valueBytes() const {
    const Area largest = panelArea({0, 0, std::min(base_, lines_)}, {});
    return columnBytes(largest.rows) * ceilDiv(roundUp(largest.columns, fractalSide), perBlock_);
}

void OperandFeed::copyPanel(const LocalRef& dst, const Area& area) {
    const uint32_t bits = bitsOf(kind_.type);
    const uint32_t dstPitch = columnBytes(area.rows);
    if (kind_.format == MatrixFormat::Nz) {
        return copyBursts({nullptr, dst, false},
                          advanced(matrix_, (area.column / perBlock_ * pitch_ + area.row) * blockBytes), kind_.type,
                          {area.rows * blockBytes, static_cast<uint32_t>(ceilDiv(area.columns, perBlock_)), dstPitch,
                           pitch_ * blockBytes},
                          call_);
    }
    // The copy counts int4b_t in pairs, and has 16 bits for the pitch.
    const uint32_t paired = bits == 4 ? 2 : 1;
    const uint32_t rows = pitch_ / paired > UINT16_MAX ? 1 : area.rows;
    for (uint32_t row = 0; row < area.rows; row += rows) {
        copyNdToNz({nullptr, dst.advanced(row * blockBytes), false},
                   advanced(matrix_, ((area.row + row) * pitch_ + area.column) * bits / 8), kind_.type,
                   {1, rows, static_cast<uint32_t>(ceilDiv(area.columns, paired)), 0,
                    static_cast<uint32_t>(pitch_ / paired), dstPitch / blockBytes, 1, 0},
                   call_);
    }
}

void OperandFeed::copyIndex(const LocalRef& dst, const Area& area) {
    const uint64_t allRows = roundUp(state_.tiling.N, fractalSide);
    const uint64_t length = roundUp(area.rows, fractalSide) * indexRowBytes;
    copyBursts(
        {nullptr, dst, false},
        advanced(state_.sparseIndex.tensor, (area.column / perBlock_ * allRows + area.row) * indexRowBytes), Type::U8,
        {length, static_cast<uint32_t>(ceilDiv(area.columns, perBlock_)), length, allRows * indexRowBytes}, call_);
}

void OperandFeed::prefetch(Extent lines, Extent depth) {
    if (slots_ == 0) return;
    const uint64_t tag = tagOf(lines.index, depth.index / tilesPerPanel_);
    slot_ = std::find(panels_.held, panels_.held + slots_, tag) - panels_.held;
    if (slot_ < slots_) return;
    slot_ = panels_.nextSlot++ % slots_;
    panels_.held[slot_] = tag;
    handover_->acquire(slot_);
    const LocalRef panel = panelAt(slot_);
    if (callback_ == nullptr) {
        copyPanel(panel, panelArea(lines, depth));
    } else {
        const auto [rows, columns] = target_ == Memory::L0A ? std::pair(lines, depth) : std::pair(depth, lines);
        callback_(state_, panel, matrix_.global, rows.index, columns.index, rows.size, columns.size);
    }
    if (packing_ == 2) copyIndex(panel.advanced(valueBytes()), panelArea(lines, depth));
    unpublished_ = true;
}

void OperandFeed::load(const LocalRef& dst, uint32_t l0Slot, Extent lines, Extent depth) {
    if (std::exchange(unpublished_, false)) handover_->publish();
    const uint64_t tag = tagOf(lines.index, depth.index);
    if (std::exchange(inL0_[l0Slot], tag) == tag) return;
    MatrixLoad tile{kind_.type, static_cast<uint32_t>(ceilDiv(lines.size, fractalSide)),
                    static_cast<uint32_t>(ceilDiv(depth.size, depthUnit_)), 0, rowsAreK_};
    if (operand_.kind == MatmulOperand::Kind::Scalar)
        return fillCubeBuffer(dst, kind_.type, {1, tile.lines * tile.depths, 0, 0}, operand_.scalar, call_);

    const Area area = areaOf(lines, depth.begin, depth.size);
    const Area holder = slots_ != 0 ? panelArea(lines, depth) : areaOf({0, 0, lines_}, 0, k_);
    tile.srcPitch = columnBytes(holder.rows);
    const uint32_t offset =
        (area.column - holder.column) / perBlock_ * tile.srcPitch + (area.row - holder.row) * blockBytes;
    const LocalRef source = slots_ != 0 ? panelAt(slot_) : matrix_.local;
    if (packing_ == 1) {
        loadMatrix(dst, source.advanced(offset), tile, call_);
    } else {
        loadSparse(dst, source.advanced(offset), source.advanced(valueBytes() + offset / 4), 0,
                   tile.lines * tile.depths, call_);
    }
    if (slots_ != 0 &&
        ((depth.index + 1) % tilesPerPanel_ == 0 || depth.begin + depth.size == k_ || state_.traits->partialOutput))
        handover_->release(slot_);
}

}  // namespace ascsim
