// Flags and barriers, inside a core and between cores.
#pragma once

#include "basic_api/kernel_tensor.h"

namespace AscendC {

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

template <uint8_t mode, pipe_t pipe>
void CrossCoreSetFlag(uint16_t id, ASCSIM_SITE) {
    ascsim::crossCoreSet(mode, ascsim::pipeOf(pipe), id, {"CrossCoreSetFlag", site});
}

// Atlas A2 ignores both template arguments.
template <uint8_t mode = 0, pipe_t pipe = PIPE_S>
void CrossCoreWaitFlag(uint16_t id, ASCSIM_SITE) {
    ascsim::crossCoreWait(id, {"CrossCoreWaitFlag", site});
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

}  // namespace AscendC
