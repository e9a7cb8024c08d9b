// Flags and barriers, inside a core and between cores.
#include "ascsim/abi/sync.h"

#include "machine/instruction.h"

namespace ascsim {
namespace {

constexpr Channel vectorBarrier = crossCoreFlags;
constexpr Channel fullBarrier = crossCoreFlags + 1;
constexpr Channel softwareBarrier = crossCoreFlags + 2;

bool usableFlag(Core& core, PipePair pair, int32_t id, const Call& call) {
    if (pair.from == Pipe::All || pair.to == Pipe::All) {
        core.error(Kind::FlagMisuse, call, "a flag joins two single pipes, and PIPE_ALL is not one");
        return false;
    }
    if (id >= 0 && id < static_cast<int32_t>(flagsPerPair)) return true;
    core.error(Kind::FlagMisuse, call, "event ID {} of {} is outside 0 to {}", id, flagName(pair), flagsPerPair - 1);
    return false;
}

uint32_t vectorCores(const Core& core) { return core.identity().blocks * core.identity().subBlocks; }

// The software forms keep one 32-byte slot for each core, and copy them through UB.
void checkSyncSpace(Core& core, const SyncSpace& space, uint64_t globalBytes, uint64_t localBytes, const Call& call) {
    core.global.locate(space.global, globalBytes, Mode::Write, "gmWorkspace", call).exposed = true;
    Instruction(call, Pipe::MTE2, core).write(space.local, "ubWorkspace", localBytes);
    core.pipes.barrier(Pipe::All, call);
}

// The slot's address names the mailbox, so a set and a wait meet only if all their arguments agree.
Channel mailbox(Core& core, const SyncSpace& space, int32_t block, int32_t event, const Call& call) {
    core.require(block >= 0 && static_cast<uint32_t>(block) < vectorCores(core), call,
                 "blockIdx is {}, but the launch has {} vector cores", block, vectorCores(core));
    core.require(event >= 0, call, "eventID is {}, below 0", event);
    const uint64_t offset = (uint64_t{vectorCores(core)} * event + block) * blockBytes;
    checkSyncSpace(core, space, offset + blockBytes, blockBytes, call);
    return reinterpret_cast<uintptr_t>(space.global) + offset;
}

// The mailbox in which a vector core is told that its turn has come.
Channel turnOf(Core& core, const SyncSpace& space, uint32_t after, const Call& call) {
    const uint64_t bytes = uint64_t{core.identity().blocks} * blockBytes;
    checkSyncSpace(core, space, bytes, bytes + blockBytes, call);
    return reinterpret_cast<uintptr_t>(space.global) +
           (core.context().grid.rankOf(core.number()) + after) % vectorCores(core);
}

void checkGroup(Core& core, const BarrierGroup& group, uint32_t index, uint32_t members, const Call& call) {
    core.require(index < members, call, "the index is {}, in a group of {}", index, members);
    core.require(std::max(group.arriving, group.waiting) <= vectorCores(core), call,
                 "the groups have {} and {} cores, but the launch has {} vector cores", group.arriving, group.waiting,
                 vectorCores(core));
    core.global.locate(group.workspace, group.bytes(), Mode::Write, "the workspace", call).exposed = true;
    core.pipes.barrier(Pipe::All, call);
}

Channel groupMailbox(const BarrierGroup& group, uint32_t arriver, uint32_t waiter) {
    return reinterpret_cast<uintptr_t>(group.workspace) + waiter * BarrierGroup::slotBytes + arriver;
}

}  // namespace

void setFlag(PipePair pair, int32_t id, const Call& call) {
    Core& core = Core::current();
    if (usableFlag(core, pair, id, call)) core.pipes.set(pair, id, call);
}

void waitFlag(PipePair pair, int32_t id, const Call& call) {
    Core& core = Core::current();
    if (usableFlag(core, pair, id, call)) core.pipes.wait(pair, id, call);
}

void pipeBarrier(Pipe pipe, const Call& call) {
    Core& core = Core::current();
    if (pipe == Pipe::S)
        core.error(Kind::BadParameter, call, "the scalar pipe takes no barrier; the hardware orders it");
    else core.pipes.barrier(pipe, call);
}

void crossCoreSet(uint8_t mode, Pipe pipe, uint16_t id, const Call& call) {
    constexpr Scope scopes[] = {Scope::SameKind, Scope::VectorsOfBlock, Scope::OtherKind};
    Core& core = Core::current();
    core.require(mode < std::size(scopes), call, "mode {} does not exist on Atlas A2, which has 0, 1 and 2", mode);
    if (pipe == Pipe::S || pipe == Pipe::All)
        core.error(Kind::FlagMisuse, call, "a cross-core flag cannot follow PIPE_{}", nameOf(pipe));
    if (id >= crossCoreFlags)
        core.error(Kind::FlagMisuse, call, "flag ID {} is outside 0 to 15, and acts as {}", id, id % crossCoreFlags);
    core.post(id % crossCoreFlags, scopes[mode], pipe, 0, call);
}

void crossCoreWait(uint16_t id, const Call& call) { Core::current().await(id % crossCoreFlags, call); }

void syncAll(bool vectorsOnly, const Call& call) {
    Core& core = Core::current();
    core.pipes.barrier(Pipe::All, call);
    if (vectorsOnly && core.kind() == CoreKind::Cube) return;
    if (!vectorsOnly && core.context().grid.type.cubes == 0) {
        core.fail(Kind::Deadlock, call, "with isAIVOnly false it waits for cube cores, and this kernel has none");
    }
    const Channel channel = vectorsOnly ? vectorBarrier : fullBarrier;
    core.post(channel, vectorsOnly ? Scope::SameKind : Scope::Everyone, Pipe::All, 0, call);
    core.await(channel, call);
}

void softSyncAll(const SyncSpace& space, int32_t cores, const Call& call) {
    Core& core = Core::current();
    if (core.kind() == CoreKind::Cube) return;
    core.require(cores >= 0 && static_cast<uint32_t>(cores) <= vectorCores(core), call,
                 "usedCores is {}, but the launch has {} vector cores", cores, vectorCores(core));
    const uint32_t members = cores != 0 ? cores : vectorCores(core);
    checkSyncSpace(core, space, uint64_t{members} * blockBytes, uint64_t{members} * blockBytes, call);
    if (core.context().grid.rankOf(core.number()) >= members) return;
    core.post(softwareBarrier, Scope::SameKind, Pipe::All, members, call);
    core.await(softwareBarrier, call);
}

void blockSet(const SyncSpace& space, int32_t block, int32_t event, const Call& call) {
    Core& core = Core::current();
    if (core.kind() == CoreKind::Vector)
        core.post(mailbox(core, space, block, event, call), Scope::Mailbox, Pipe::All, 0, call);
}

void blockWait(const SyncSpace& space, int32_t block, int32_t event, const Call& call) {
    Core& core = Core::current();
    if (core.kind() == CoreKind::Vector) core.await(mailbox(core, space, block, event, call), call);
}

void startTurns(const SyncSpace& space, const Call& call) {
    Core& core = Core::current();
    if (core.kind() == CoreKind::Cube) return;
    const Channel own = turnOf(core, space, 0, call);
    syncAll(true, call);
    if (core.context().grid.rankOf(core.number()) == 0) core.post(own, Scope::Mailbox, Pipe::All, 0, call);
}

void awaitTurn(const SyncSpace& space, const Call& call) {
    Core& core = Core::current();
    if (core.kind() == CoreKind::Vector) core.await(turnOf(core, space, 0, call), call);
}

// The last core passes the turn to the first, for the next round.
void passTurn(const SyncSpace& space, const Call& call) {
    Core& core = Core::current();
    if (core.kind() == CoreKind::Vector) core.post(turnOf(core, space, 1, call), Scope::Mailbox, Pipe::All, 0, call);
}

void groupArrive(const BarrierGroup& group, uint32_t index, const Call& call) {
    Core& core = Core::current();
    if (core.kind() == CoreKind::Cube) return;
    checkGroup(core, group, index, group.arriving, call);
    for (uint32_t waiter = 0; waiter < group.waiting; ++waiter)
        core.post(groupMailbox(group, index, waiter), Scope::Mailbox, Pipe::All, 0, call);
}

void groupWait(const BarrierGroup& group, uint32_t index, const Call& call) {
    Core& core = Core::current();
    if (core.kind() == CoreKind::Cube) return;
    checkGroup(core, group, index, group.waiting, call);
    for (uint32_t arriver = 0; arriver < group.arriving; ++arriver)
        core.await(groupMailbox(group, arriver, index), call);
}

}  // namespace ascsim
