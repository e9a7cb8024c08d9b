// Flags and barriers, inside a core and between cores.
#pragma once

#include "basic_api/kernel_tensor.h"

namespace AscendC {

enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };
enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

// The cross-core flag on which cube cores meet.
constexpr uint16_t SYNC_AIC_FLAG = 11;

template <HardEvent event>
void SetFlag(int32_t id, ASCSIM_SITE) {
    ascsim::setFlag(ascsim::pipesOf(event), id, {"SetFlag", site});
}

template <HardEvent event>
void WaitFlag(int32_t id, ASCSIM_SITE) {
    ascsim::waitFlag(ascsim::pipesOf(event), id, {"WaitFlag", site});
}

template <pipe_t pipe>
void PipeBarrier(ASCSIM_SITE) {
    ascsim::pipeBarrier(ascsim::pipeOf(pipe), {"PipeBarrier", site});
}

template <pipe_t from, pipe_t to>
class TQueSync {
public:
    void SetFlag(TEventID id, ASCSIM_SITE) {
        ascsim::setFlag({ascsim::pipeOf(from), ascsim::pipeOf(to)}, id, {"SetFlag", site});
    }
    void WaitFlag(TEventID id, ASCSIM_SITE) {
        ascsim::waitFlag({ascsim::pipeOf(from), ascsim::pipeOf(to)}, id, {"WaitFlag", site});
    }
};

// Every choice of memory is taken to wait for all earlier accesses.
template <MemDsbT memory>
void DataSyncBarrier(ASCSIM_SITE) {
    ascsim::pipeBarrier(ascsim::Pipe::All, {"DataSyncBarrier", site});
}

// These let neighbouring kernels overlap. Here a kernel starts only after the one before has ended.
template <pipe_t vectorPipe = PIPE_MTE3, pipe_t cubePipe = PIPE_FIX, bool force = false>
void SetNextTaskStart() {}
template <bool force = false>
void WaitPreTaskEnd() {}

template <uint8_t mode, pipe_t pipe>
void CrossCoreSetFlag(uint16_t id, ASCSIM_SITE) {
    ascsim::crossCoreSet(mode, ascsim::pipeOf(pipe), id, {"CrossCoreSetFlag", site});
}

// Atlas A2 ignores both template arguments.
template <uint8_t mode = 0, pipe_t pipe = PIPE_S>
void CrossCoreWaitFlag(uint16_t id, ASCSIM_SITE) {
    ascsim::crossCoreWait(id, {"CrossCoreWaitFlag", site});
}

template <pipe_t pipe>
void NotifyEvent(uint16_t id, ASCSIM_SITE) {
    CrossCoreSetFlag<2, pipe>(id, site);
}
template <pipe_t pipe = PIPE_S>
void WaitEvent(uint16_t id, ASCSIM_SITE) {
    CrossCoreWaitFlag(id, site);
}

template <bool isAIVOnly = true>
void SyncAll(ASCSIM_SITE) {
    ascsim::syncAll(isAIVOnly, {"SyncAll", site});
}

template <bool isAIVOnly = true>
void SyncAll(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t usedCores = 0,
             ASCSIM_SITE) {
    ascsim::softSyncAll({gmWorkspace.bytesAt(), ubWorkspace.view}, usedCores, {"SyncAll", site});
}

template <bool isAIVOnly = true>
void IBSet(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t block,
           int32_t event, ASCSIM_SITE) {
    ascsim::blockSet({gmWorkspace.bytesAt(), ubWorkspace.view}, block, event, {"IBSet", site});
}

template <bool isAIVOnly = true>
void IBWait(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace, int32_t block,
            int32_t event, ASCSIM_SITE) {
    ascsim::blockWait({gmWorkspace.bytesAt(), ubWorkspace.view}, block, event, {"IBWait", site});
}

inline void InitDetermineComputeWorkspace(const GlobalTensor<int32_t>& gmWorkspace,
                                          const LocalTensor<int32_t>& ubWorkspace, ASCSIM_SITE) {
    ascsim::startTurns({gmWorkspace.bytesAt(), ubWorkspace.view}, {"InitDetermineComputeWorkspace", site});
}
inline void WaitPreBlock(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace,
                         ASCSIM_SITE) {
    ascsim::awaitTurn({gmWorkspace.bytesAt(), ubWorkspace.view}, {"WaitPreBlock", site});
}
inline void NotifyNextBlock(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace,
                            ASCSIM_SITE) {
    ascsim::passTurn({gmWorkspace.bytesAt(), ubWorkspace.view}, {"NotifyNextBlock", site});
}

template <PipeMode mode>
class GroupBarrier {
public:
    GroupBarrier(uint8_t* workspace, uint32_t arriving, uint32_t waiting) : group_{workspace, arriving, waiting} {}
    void Arrive(uint32_t index, ASCSIM_SITE) { ascsim::groupArrive(group_, index, {"Arrive", site}); }
    void Wait(uint32_t index, ASCSIM_SITE) { ascsim::groupWait(group_, index, {"Wait", site}); }
    uint64_t GetWorkspaceLen() const { return group_.bytes(); }

private:
    static_assert(mode == PipeMode::MTE3_MODE, "GroupBarrier: Atlas A2 supports only MTE3_MODE");
    ascsim::BarrierGroup group_;
};

}  // namespace AscendC
