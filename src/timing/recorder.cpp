#include "timing/recorder.h"

#include "ascsim/abi/matmul.h"
#include "timing/constants.h"

namespace ascsim::timing {
namespace {

constexpr size_t mostBuffers = 256;
constexpr size_t mostHints = 64;

uint64_t addressOf(const Allocation& allocation, uint64_t offset) {
    return uint64_t{allocation.number} << Transfer::offsetBits | offset;
}

double tilingShare(const MatmulState& state) { return state.traits->constantTiling ? model::constantTilingShare : 1; }

}  // namespace

// Line 0 takes what no line of its own can be found for.
Recorder::Recorder(CoreKind kind, const Soc& soc) : kind(kind), lines{{{"other", {"", 0}}, kind, Pipe::S}}, soc_(soc) {}

void Recorder::startBlock(Core& core) {
    core_ = &core;
    own.put(Op(OpKind::StartBlock));
    unawaited_ = {};
    hints_.clear();
    matmulStarted_ = false;
}

[[gnu::always_inline]] inline LineNumber Recorder::lineOf(const Call& call, Pipe pipe) {
    LineNumber& recent = recentLines_[(call.site.line * 7 + indexOf(pipe)) % recentLines_.size()];
    const Line& line = lines[recent];
    if (line.call.site != call.site || line.call.name != call.name || line.pipe != pipe ||
        (line.kind != kind) != (tape_ == &served)) [[unlikely]]
        recent = findLine(call, pipe);
    return recent;
}

LineNumber Recorder::findLine(const Call& call, Pipe pipe) {
    if (lines.size() > UINT16_MAX) return 0;
    const auto [found, added] =
        lineNumbers_.try_emplace({call.site.file, call.site.line, call.name, pipe, tape_ == &served}, lines.size());
    if (added) {
        lines.push_back({call, tape_ == &served ? CoreKind::Cube : kind, pipe});
        noteBuffers();
    }
    return found->second;
}

// A TPipe forgets its buffers before the kernel ends, so they are looked at whenever a new line runs.
void Recorder::noteBuffers() {
    for (const Buffer& buffer : core_->buffers.all()) {
        const auto same = [&](const Buffer& other) {
            return other.memory == buffer.memory && other.range == buffer.range;
        };
        if (buffers.size() < mostBuffers && std::ranges::none_of(buffers, same)) buffers.push_back(buffer);
    }
}

[[gnu::always_inline]] inline void Recorder::work(LineNumber line, Pipe pipe, Issue usual, double cycles) {
    tape_->put(Op(OpKind::Work, pipe, issue(usual)), Work{line, static_cast<uint32_t>(cycles)});
}

void Recorder::instruction(const Event& event) {
    const LineNumber number = lineOf(event.call, event.pipe);
    ++lines[number].calls;
    const Access* global = nullptr;
    for (const Access& access : event.accesses()) {
        if (access.allocation != nullptr) {
            global = &access;
            continue;
        }
        uint32_t& peak = peakBytes[static_cast<size_t>(access.memory)];
        peak = std::max<uint32_t>(peak, access.hull.end);
        if (access.memory != Memory::UB || tape_ != &own) continue;
        Unawaited& used = unawaited_[indexOf(event.pipe)];
        ByteRange& hull = access.writes() ? used.written : used.read;
        hull = hull.hullWith(access.hull);
    }
    if (global != nullptr) transfer(event, *global, number);
    else if (event.pipe == Pipe::V) vectorWork(event, number);
    else if (event.pipe == Pipe::M) cubeWork(event, number);
    else localCopy(event, number);
}

void Recorder::vectorWork(const Event& event, LineNumber number) {
    Line& line = lines[number];
    const uint64_t cycles = cyclesWithConflicts(event);
    const uint64_t steps = std::max(uint64_t{event.cost.instructions} * event.passes, uint64_t{1});
    line.arithmeticCycles += static_cast<double>(event.cost.repeatCycles);
    line.conflictCycles += static_cast<double>(cycles - event.cost.repeatCycles);

    const bool byLanes = event.maskUse == MaskUse::SetsMask || event.maskUse == MaskUse::KeepsMask;
    if (byLanes && event.accessCount != 0) {
        const ByteRange written = event.accesses().back().hull;
        const bool whole = written.size() % repeatBytes == 0;
        if (!whole && event.repeats == 1 && written.begin == lastVector_.end && lastVector_.name != nullptr &&
            std::strcmp(lastVector_.name, event.call.name) == 0)
            ++line.tails;
        lastVector_ = {whole ? event.call.name : nullptr, written.end};
    }

    const Issue usual = event.maskUse == MaskUse::Count      ? Issue::Counted
                        : event.maskUse == MaskUse::SetsMask ? Issue::Masked
                                                             : Issue::Instruction;
    work(number, Pipe::V, usual, static_cast<double>(cycles + steps * model::vectorStart));
    // The scalar unit issues the later steps of a high-level call while the first ones run.
    if (steps > 1)
        work(lineOf(event.call, Pipe::S), Pipe::S, Issue::Free, static_cast<double>(steps - 1) * model::countedIssue);
}

void Recorder::cubeWork(const Event& event, LineNumber number) {
    lines[number].arithmeticCycles += static_cast<double>(event.cost.repeatCycles);
    work(number, Pipe::M, Issue::Instruction, static_cast<double>(event.cost.repeatCycles + model::mmadStart));
    if (matmul_ == nullptr) return;
    const uint32_t step = matmul_->traits->multiDataLoad ? model::matmulStepMdl : model::matmulStep;
    work(lineOf(event.call, Pipe::S), Pipe::S, Issue::Free, step * tilingShare(*matmul_));
}

void Recorder::localCopy(const Event& event, LineNumber number) {
    double cycles = model::loadStart;
    if (event.accessCount != 0) {
        const Access& src = event.accesses().front();
        const Access& dst = event.accesses().back();
        const auto bytes = static_cast<double>(dst.footprint.bytes());
        // Between UB and the cube core's memories, data passes through GM.
        const double fetch = model::l2Latency + bytes / model::l2ReadRate;
        if (dst.memory == Memory::UB) {
            cycles = bytes / model::fixpipeRate;
            resultFetch_.cycles += static_cast<uint32_t>(fetch);
        } else if (src.memory == Memory::UB) {
            cycles = model::writeLatency + bytes / model::writeRate + fetch;
        } else if (src.memory == Memory::L0C) {
            cycles += static_cast<double>(src.footprint.bytes()) / model::l0cRate;
        } else {
            cycles += bytes / (dst.memory == Memory::L0A   ? model::l0aRate
                               : dst.memory == Memory::L0B ? model::l0bRate
                               : dst.memory == Memory::L1  ? model::fillRate
                                                           : model::tableRate);
        }
    }
    work(number, event.pipe, matmul_ != nullptr ? Issue::Free : Issue::Instruction, cycles);
}

void Recorder::transfer(const Event& event, const Access& global, LineNumber number) {
    const Footprint& footprint = global.footprint;
    const Access& local = &global == &event.slots[0] ? event.accesses().back() : event.slots[0];
    const Mode mode = global.writes() ? Mode::Write : Mode::Read;
    bool uncached = false;
    for (const Hint& hint : hints_) {
        if (hint.allocation == global.allocation && hint.mode == mode && hint.range.overlaps(global.hull))
            uncached = hint.bypass;
    }

    Line& line = lines[number];
    line.globalBytes += footprint.bytes();
    line.bursts += uint64_t{footprint.runs} * footprint.rows;
    const auto target = static_cast<uint32_t>(local.hull.begin);
    uint32_t& last = line.lastTargets[global.allocation->number % std::size(line.lastTargets)];
    line.refills += std::exchange(last, target) == target ? 1 : 0;

    // Only a copy that changes the layout has no groups.
    const bool toNz = local.memory == Memory::L1 && mode == Mode::Read && event.groups == 0;
    const Op op(OpKind::Transfer, event.pipe, issue(matmul_ != nullptr ? Issue::Free : Issue::Instruction));
    const Transfer moved{
        addressOf(*global.allocation, footprint.start), global.writes(), uncached, toNz, !footprint.isContiguous(),
        static_cast<uint32_t>(footprint.run),           number};
    if (footprint.isContiguous()) tape_->put(op, moved);
    else tape_->put(op, moved, Strides{footprint.runs, footprint.rows, footprint.runStride, footprint.rowStride});
}

uint64_t Recorder::cacheMisses(const ScalarEvent& event) {
    if (event.bypassesCache) return 1;
    dataCache_.resize(model::dataCacheBytes / cacheLineBytes, UINT64_MAX);
    uint64_t misses = 0;
    const uint64_t end = addressOf(*event.allocation, event.range.end);
    for (uint64_t line = (end - event.range.size()) / cacheLineBytes; line * cacheLineBytes < end; ++line) {
        // Folding in the allocation keeps the same element of two arrays apart, as the ways of a set would.
        uint64_t& held = dataCache_[(line + event.allocation->number * 37) % dataCache_.size()];
        misses += std::exchange(held, line) != line ? 1 : 0;
    }
    return misses;
}

void Recorder::cacheCleaned(Allocation* allocation, uint64_t offset) {
    if (allocation == nullptr) dataCache_.clear();
    else std::ranges::replace(dataCache_, addressOf(*allocation, offset) / cacheLineBytes, UINT64_MAX);
}

void Recorder::scalarAccess(const ScalarEvent& event) {
    if (event.memory == Memory::UB && core_->context().traits.autoSync) {
        for (const Pipe pipe : {Pipe::V, Pipe::MTE2, Pipe::MTE3}) {
            const Unawaited& used = unawaited_[indexOf(pipe)];
            if (used.written.overlaps(event.range) || (event.write && used.read.overlaps(event.range)))
                scalarAwaited(pipe);
        }
    }
    const uint64_t elements =
        ceilDiv(event.range.size(), event.type == Type::Other ? 8 : std::max(bytesOf(event.type), 1U));
    const uint64_t misses = event.allocation != nullptr ? cacheMisses(event) : 0;
    const LineNumber number = lineOf(event.call(), Pipe::S);
    lines[number].calls += elements;
    work(number, Pipe::S, Issue::Free,
         static_cast<double>(elements) * model::elementAccess + static_cast<double>(misses) * model::dataCacheMiss);
}

void Recorder::flagSet(PipePair pair, uint32_t id) {
    FlagUser& user = flagUsers_[indexOf(pair.from)][indexOf(pair.to)];
    if (const char* name = core_->pipes.lastSetter(pair, id).name; name != user.name) [[unlikely]] {
        const std::string_view text = name;
        user = {name, text == "EnQue" || text == "FreeTensor" ? Issue::Queue : Issue::Flag};
    }
    tape_->put(Op(OpKind::Set, pair.from, issue(matmul_ != nullptr ? Issue::Free : user.issue), pair.to, id));
}

void Recorder::flagWaited(PipePair pair, uint32_t id) {
    if (pair.to == Pipe::S) unawaited_[indexOf(pair.from)] = {};
    if (matmul_ == nullptr) {
        const Issue usual = flagUsers_[indexOf(pair.from)][indexOf(pair.to)].issue;
        return tape_->put(Op(OpKind::Wait, pair.to, issue(usual), pair.from, id));
    }
    // On the device, unit flags take the place of these two.
    const bool ofResults =
        (pair.from == Pipe::M && pair.to == Pipe::Fix) || (pair.from == Pipe::Fix && pair.to == Pipe::M);
    tape_->put(Op(ofResults && matmul_->traits->unitFlag ? OpKind::WaitEarly : OpKind::Wait, pair.to,
                  issue(Issue::Free), pair.from, id));
}

void Recorder::barrier(Pipe pipe) {
    if (pipe != Pipe::All) return tape_->put(Op(OpKind::Barrier, pipe, issue(Issue::Flag)));
    unawaited_ = {};
    const LineNumber number = lineOf(core_->waitingAt, Pipe::All);
    ++lines[number].calls;
    tape_->put(Op(OpKind::Barrier, pipe, Issue::Flag), number);
}

void Recorder::ordered(PipePair pair) {
    deferred_ = false;
    if (pair.from != pair.to) tape_->put(Op(OpKind::Order, pair.to, Issue::Free, pair.from));
}

void Recorder::scalarAwaited(Pipe pipe) {
    if (!hasPipe(kind, pipe)) return awaitServed();
    unawaited_[indexOf(pipe)] = {};
    tape_->put(Op(OpKind::Await, pipe));
}

void Recorder::dequeued(Pipe pipe) {
    tape_->put(Op(OpKind::Dequeued, pipe));
    deferred_ = true;
}

std::shared_ptr<Signal> Recorder::sendOn(Tape& tape, Pipe after) {
    tape.put(Op(OpKind::Send, after, issue(Issue::Flag)));
    return tape.signals.emplace_back(std::make_shared<Signal>());
}

Token Recorder::send(Pipe after) {
    if (!hasPipe(kind, after)) awaitServed();
    return sendOn(own, after);
}

void Recorder::receive(const Token& token) {
    own.put(Op(OpKind::Receive));
    own.signals.push_back(signalOf(token));
}

void Recorder::l2Hinted(const Allocation& allocation, ByteRange range, Mode mode, bool bypass) {
    std::erase_if(hints_, [&](const Hint& old) {
        return old.allocation == &allocation && old.mode == mode && range.contains(old.range);
    });
    if (hints_.size() == mostHints) hints_.erase(hints_.begin());
    hints_.push_back({&allocation, range, mode, bypass});
}

void Recorder::matmulBegan(const MatmulState& state, const Call& call) {
    matmul_ = &state;
    double cycles = model::matmulCall * tilingShare(state);
    if (!std::exchange(matmulStarted_, true)) {
        // The two vector cores of a block each bring about their share of one start.
        const double us =
            model::matmulStartUs * tilingShare(state) + (state.servedByCube ? model::matmulServerStartUs : 0);
        cycles += us * soc_.clockMhz / core_->identity().subBlocks;
    }
    if (state.servedByCube) {
        work(lineOf(call, Pipe::S), Pipe::S, Issue::Free, model::matmulMessage);
        resultFetch_.line = lineOf(call, Pipe::MTE2);
        served.signals.push_back(sendOn(own, Pipe::S));
        served.put(Op(OpKind::TakeCube));
        tape_ = &served;
        cycles += model::matmulMessage;
    }
    const LineNumber number = lineOf(call, Pipe::S);
    ++lines[number].calls;
    work(number, Pipe::S, Issue::Free, cycles);
}

void Recorder::matmulEnded() {
    matmul_ = nullptr;
    if (std::exchange(tape_, &own) != &served) return;
    answer_ = sendOn(served, Pipe::All);
    served.put(Op(OpKind::LeaveCube));
}

void Recorder::awaitServed() {
    if (answer_) receive(std::exchange(answer_, nullptr));
    if (resultFetch_.cycles == 0) return;
    ++lines[resultFetch_.line].calls;
    work(resultFetch_.line, Pipe::MTE2, Issue::Instruction, resultFetch_.cycles);
    resultFetch_.cycles = 0;
    scalarAwaited(Pipe::MTE2);
}

}  // namespace ascsim::timing
