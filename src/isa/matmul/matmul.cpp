// The calls of the Matmul object, and which core carries them out.
//
// A vector core's call runs at once on that core's own fiber, with its unused L1, L0 and cube pipes standing in for
// those of the cube core. Messages to the real one would cost two rounds a call, and leave every tile cold.
#include "adv_api/matmul/matmul.h"

#include "isa/copy/bursts.h"
#include "isa/matmul/multiplier.h"

namespace ascsim {
namespace {

constexpr Channel requestChannel = crossCoreFlags + 8;
constexpr Channel answerChannel = crossCoreFlags + 9;

bool worksHere(Core& core, const MatmulState& state, const Call& call) {
    if (core.kind() == CoreKind::Cube) return !state.servedByCube;
    core.require(state.servedByCube || !state.traits->callableFromVector || state.traits->dualMaster, call,
                 "a vector core can use the object only after REGIST_MATMUL_OBJ");
    return state.servedByCube;
}

// Sets the core up for one call, and puts it back.
class Session {
public:
    Session(Core& core, MatmulState& state, const MatmulOutput& output, const Call& call)
        : core_(core),
          state_(state),
          call_(call),
          atomicOp_(core.registers.atomicOp),
          atomicType_(core.registers.atomicType),
          hf32_(core.cube.registers.hf32),
          tiesAway_(core.cube.registers.hf32TiesAway) {
        core.require(output.atomic <= static_cast<uint8_t>(AtomicOp::Min), call,
                     "enAtomic is {}, outside its range of 0 to 3", output.atomic);
        // The cube core knows nothing of a vector core's atomic mode.
        if (output.atomic != 0 || state.servedByCube) {
            core.registers.atomicOp = static_cast<AtomicOp>(output.atomic);
            core.registers.atomicType = state.traits->c.type;
        }
        if (state.hf32) {
            core.cube.registers.hf32 = true;
            core.cube.registers.hf32TiesAway = state.hf32TiesAway;
        }
        core.cube.serving = state.servedByCube;
        if (state.servedByCube) followRequest(output);
        core.scalars.settle();
        core.observers.notify(&CoreObserver::matmulBegan, state, call);
        core.pipes.barrier(Pipe::Fix, call);
        multiplier_.emplace(core, state, call);
    }

    Multiplier* operator->() { return &*multiplier_; }

    // A synchronous call returns to a vector core once `last` has finished.
    void end(bool sync, Pipe last = Pipe::Fix) {
        multiplier_->finish();
        core_.observers.notify(&CoreObserver::matmulEnded);
        if (state_.servedByCube && (sync || readsOnChip())) core_.pipes.await(sync ? last : Pipe::MTE1, call_);
        core_.cube.serving = false;
        core_.registers.atomicOp = atomicOp_;
        core_.registers.atomicType = atomicType_;
        core_.cube.registers.hf32 = hf32_;
        core_.cube.registers.hf32TiesAway = tiesAway_;
    }

private:
    bool readsOnChip() const {
        return std::ranges::any_of(std::array{&state_.a, &state_.b, &state_.bias}, [](const MatmulOperand* operand) {
            return operand->kind == MatmulOperand::Kind::Tensor && !operand->tensor.isGlobal;
        });
    }

    // The manual does not say what a request waits for, so it follows all work that could touch its operands.
    void followRequest(const MatmulOutput& output) {
        core_.pipes.await(Pipe::MTE3, call_);
        core_.pipes.order({Pipe::MTE2, Pipe::Fix});
        if (!readsOnChip() && output.dst.isGlobal) return;
        core_.pipes.await(Pipe::V, call_);
        core_.pipes.await(Pipe::MTE2, call_);
    }

    Core& core_;
    MatmulState& state_;
    Call call_;
    AtomicOp atomicOp_;
    Type atomicType_;
    bool hf32_;
    bool tiesAway_;
    std::optional<Multiplier> multiplier_;
};

constexpr MatmulOutput noOutput{{nullptr, {}, true}};

void restart(Core& core, MatmulState& state, const Call& call) {
    checkTiling(core, state, call);
    state.progress = {};
}

uint8_t* workspaceOf(Core& core, const MatmulState& state, const Call& call) {
    core.require(state.workspace != nullptr, call, "call SetWorkspace first");
    return state.workspace;
}

void meetOtherVector(Core& core, Channel channel, Pipe after, const Call& call) {
    core.post(channel, Scope::VectorsOfBlock, after, 0, call);
    core.await(channel, call);
}

void computeAll(Core& core, MatmulState& state, const MatmulOutput& output, const Call& call) {
    restart(core, state, call);
    Session session(core, state, output, call);
    session->computeAll(output);
    session.end(output.sync);
}

// Both kinds of core run the kernel, and meet in each call.
void computeAsDualMaster(Core& core, MatmulState& state, const MatmulOutput& output, const Call& call) {
    if (core.kind() == CoreKind::Vector) {
        core.post(requestChannel, Scope::OtherKind, Pipe::MTE3, 0, call);
        if (output.sync) core.await(answerChannel, call);
        return;
    }
    core.await(requestChannel, call);
    computeAll(core, state, output, call);
    if (output.sync || output.waitsLater) core.post(answerChannel, Scope::OtherKind, Pipe::Fix, 0, call);
}

// Where the matrices of a batch lie, in elements.
struct BatchAxes {
    BatchLayout layout;
    uint64_t batches, rows, heads, width;
    uint64_t stride;  // of whole matrices, for the layouts that have them

    bool interleaved() const { return layout == BatchLayout::Bsngd || layout == BatchLayout::Sbngd; }
    uint64_t pitch() const { return !interleaved() ? 0 : (layout == BatchLayout::Sbngd ? batches : 1) * heads * width; }
    uint64_t offset(uint64_t matrix) const {
        if (!interleaved()) return matrix * stride;
        return layout == BatchLayout::Sbngd ? matrix * width : (matrix / heads * rows * heads + matrix % heads) * width;
    }
};

BatchAxes axesOf(Core& core, BatchLayout layout, std::array<int32_t, 5> bsngd, uint64_t stride, const Call& call) {
    const auto [b, s, n, g, d] = bsngd;
    const BatchAxes axes{layout,
                         static_cast<uint64_t>(b),
                         static_cast<uint64_t>(s),
                         static_cast<uint64_t>(n) * g,
                         static_cast<uint64_t>(d),
                         stride};
    core.require(!axes.interleaved() || std::ranges::min(bsngd) > 0, call,
                 "the tiling has no layout axes: call SetALayout, SetBLayout and SetCLayout on the host");
    return axes;
}

void copyFromWorkspace(const LocalRef& dst, uint8_t* src, uint64_t bytes, const Call& call) {
    copyBursts({nullptr, dst, false}, {src, {}, true}, Type::U8, {bytes, 1, bytes, bytes}, call);
}

}  // namespace

void initMatmul(MatmulState& state, const TCubeTiling* tiling, const TCubeTiling* constant) {
    using T = TCubeTiling;
    TCubeTiling& t = state.tiling = tiling != nullptr ? *tiling : TCubeTiling{};
    state.progress.started = false;
    if (constant == nullptr) return;
    for (const auto field : {&T::baseM, &T::baseN, &T::baseK, &T::depthA1, &T::depthB1, &T::stepKa, &T::stepKb,
                             &T::dbL0A, &T::dbL0B, &T::dbL0C, &T::iterateOrder}) {
        if (constant->*field >= 0) t.*field = constant->*field;
    }
    // A constant share is an upper bound.
    for (const auto field : {&T::singleCoreM, &T::singleCoreN, &T::singleCoreK}) {
        if (constant->*field > 0 && (t.*field == 0 || constant->*field < t.*field)) t.*field = constant->*field;
    }
    t.isBias = constant->isBias;
    if (tiling != nullptr) return;
    t.M = t.singleCoreM;
    t.N = t.singleCoreN;
    t.Ka = t.Kb = t.singleCoreK;
}

bool serveMatmul(MatmulState& state, const Call& call) {
    Core& core = Core::current();
    const KernelType type = core.context().grid.type;
    core.require(type.cubes != 0, call,
                 "the kernel runs without cube cores: declare it __mix__(1, 2), or call SetKernelMode");
    state.servedByCube = type.vectors != 0 && !state.traits->dualMaster;
    return state.servedByCube && core.kind() == CoreKind::Cube;
}

bool matmulIterate(MatmulState& state, bool sync, bool partialSum, const LocalRef* into, const Call& call) {
    Core& core = Core::current();
    if (!worksHere(core, state, call)) return false;
    if (state.traits->outerProduct)
        core.fail(Kind::Unsupported, call, "ascsim runs ScheduleType::OUTER_PRODUCT only through IterateAll");
    MatmulProgress& progress = state.progress;
    if (!progress.started) {
        restart(core, state, call);
        progress.inWorkspace = !sync && state.servedByCube && state.traits->resultInUb && state.workspace != nullptr;
        if (progress.inWorkspace) {
            const MatmulOutput output{{state.workspace, {}, true}, 0, true};
            Session session(core, state, output, call);
            session->computeAll(output);
            session.end(false);
        }
        progress.started = true;
    }
    const ProductSteps steps(state);
    const uint64_t number = steps.firstFrom(progress.nextStep);
    if (number == steps.count()) return false;
    progress.nextStep = number + 1;
    if (progress.inWorkspace) return true;
    core.require(!partialSum || into != nullptr || steps.count() == 1 || state.traits->partialOutput, call,
                 "enPartialSum needs a share of one base block, and this one has {}", steps.count());
    Session session(core, state, noOutput, call);
    session->compute(steps.at(number), into != nullptr ? *into : session->takeAccumulator(), partialSum);
    session.end(sync, Pipe::M);
    progress.resultWaiting = true;
    return true;
}

uint8_t* matmulNextInWorkspace(MatmulState& state, const Call& call) {
    Core& core = Core::current();
    if (!worksHere(core, state, call)) return nullptr;
    MatmulProgress& progress = state.progress;
    core.require(progress.inWorkspace, call, "call SetWorkspace and Iterate<false> first");
    const ProductSteps steps(state);
    const uint64_t number = steps.firstFrom(progress.fetchedStep);
    if (number == steps.count())
        core.fail(Kind::Deadlock, call, "every block has been fetched, so it would wait for ever");
    const ProductStep step = steps.at(number);
    uint8_t* block = state.workspace + progress.fetchedBytes;
    progress.fetchedStep = number + 1;
    progress.fetchedBytes += sequentialBytes(state, step.rows.size, step.columns.size);
    core.pipes.await(Pipe::Fix, call);
    return block;
}

void matmulGetResult(MatmulState& state, const MatmulOutput& output, const Call& call) {
    Core& core = Core::current();
    if (!worksHere(core, state, call)) return;
    MatmulProgress& progress = state.progress;
    if (progress.inWorkspace) {
        core.require(!output.dst.isGlobal, call, "after an asynchronous Iterate, a result in UB can go only to UB");
        uint8_t* block = matmulNextInWorkspace(state, call);
        copyFromWorkspace(output.dst.local, block, state.workspace + progress.fetchedBytes - block, call);
        if (output.sync) core.pipes.await(Pipe::MTE2, call);
        return;
    }
    // An asynchronous Iterate stands for all the blocks.
    if (!output.sync && !progress.resultWaiting && progress.nextStep != 0)
        matmulIterate(state, false, false, nullptr, call);
    const ProductSteps steps = (checkTiling(core, state, call), ProductSteps(state));
    core.require(progress.nextStep != 0 && progress.nextStep <= steps.count(), call, "call Iterate first");
    core.require(core.cube.lastMatmul == &state, call,
                 "another Matmul object has overwritten the result of Iterate in L0C");
    Session session(core, state, output, call);
    session->emit(steps.at(progress.nextStep - 1), output);
    session.end(true);
    progress.resultWaiting = false;
}

void matmulIterateAll(MatmulState& state, const MatmulOutput& output, const Call& call) {
    Core& core = Core::current();
    const KernelType type = core.context().grid.type;
    if (state.traits->dualMaster && state.traits->callableFromVector && type.vectors != 0)
        return computeAsDualMaster(core, state, output, call);
    if (!worksHere(core, state, call)) return;
    if (!state.servedByCube || !state.traits->sharedByVectors || type.vectors == 1)
        return computeAll(core, state, output, call);
    meetOtherVector(core, requestChannel, Pipe::MTE3, call);
    if (core.identity().subBlock == 0) computeAll(core, state, output, call);
    meetOtherVector(core, answerChannel, Pipe::Fix, call);
}

void matmulIterateBatches(MatmulState& state, const MatmulOutput& output, const MatmulBatches& batches,
                          const Call& call) {
    Core& core = Core::current();
    if (!worksHere(core, state, call)) return;
    const uint32_t count = std::max(batches.a, batches.b);
    core.require(batches.a != 0 && batches.b != 0 && count % batches.a == 0 && count % batches.b == 0, call,
                 "batchA is {} and batchB is {}, but one must be a multiple of the other", batches.a, batches.b);
    core.require(!output.dst.isGlobal || output.dst.global != nullptr, call,
                 "C has no address; IterateNBatch needs SetWorkspace");
    const MatmulTraits& traits = *state.traits;
    const TCubeTiling& t = state.tiling;
    if (traits.c.layout > BatchLayout::Normal && t.CLayoutInfoG < std::max(t.ALayoutInfoG, t.BLayoutInfoG))
        core.fail(Kind::Unsupported, call, "ascsim does not sum a batch's results along the G axis");
    restart(core, state, call);
    Session session(core, state, output, call);
    const BatchAxes a =
        axesOf(core, traits.a.layout, {t.ALayoutInfoB, t.ALayoutInfoS, t.ALayoutInfoN, t.ALayoutInfoG, t.ALayoutInfoD},
               batches.strideA != 0 ? batches.strideA : session->a.matrixElements(), call);
    const BatchAxes b =
        axesOf(core, traits.b.layout, {t.BLayoutInfoB, t.BLayoutInfoS, t.BLayoutInfoN, t.BLayoutInfoG, t.BLayoutInfoD},
               batches.strideB != 0 ? batches.strideB : session->b.matrixElements(), call);
    const uint32_t size = bytesOf(traits.c.type);
    const BatchAxes c = axesOf(core, traits.c.layout,
                               {t.CLayoutInfoB, t.CLayoutInfoS1, t.CLayoutInfoN, t.CLayoutInfoG, t.CLayoutInfoS2},
                               sequentialBytes(state, t.singleCoreM, t.singleCoreN) / size, call);
    for (uint64_t matrix = 0; matrix < uint64_t{batches.rounds} * count; ++matrix) {
        session->a.moveTo(a.offset(matrix / (count / batches.a)), a.pitch());
        session->b.moveTo(b.offset(matrix / (count / batches.b)), b.pitch());
        if (traits.biasPerBatch) session->moveBiasTo(matrix * t.singleCoreN);
        MatmulOutput one = output;
        one.dst = advanced(output.dst, c.offset(matrix) * size);
        session->computeAll(one, c.pitch(), batches.partialSum);
    }
    session.end(output.sync);
}

uint8_t* matmulNextBatches(MatmulState& state, uint32_t count, const LocalRef* dst, const Call& call) {
    Core& core = Core::current();
    if (!worksHere(core, state, call)) return nullptr;
    const uint64_t bytes = count * sequentialBytes(state, state.tiling.singleCoreM, state.tiling.singleCoreN);
    uint8_t* results = workspaceOf(core, state, call) + state.progress.fetchedBytes;
    state.progress.fetchedBytes += bytes;
    matmulAwait(state, Pipe::Fix, call);
    if (dst != nullptr) copyFromWorkspace(*dst, results, bytes, call);
    return results;
}

void matmulAwait(const MatmulState& state, Pipe pipe, const Call& call) {
    Core& core = Core::current();
    if (core.kind() == CoreKind::Cube) return;
    if (state.servedByCube) core.pipes.await(pipe, call);
    else if (state.traits->dualMaster && state.traits->callableFromVector) core.await(answerChannel, call);
}

}  // namespace ascsim
