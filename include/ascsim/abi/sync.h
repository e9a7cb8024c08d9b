// Flags and barriers, inside a core and between cores.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

struct PipePair {
    Pipe from;
    Pipe to;
};

void setFlag(PipePair pair, int32_t id, const Call& call);
void waitFlag(PipePair pair, int32_t id, const Call& call);
void pipeBarrier(Pipe pipe, const Call& call);

void crossCoreSet(uint8_t mode, Pipe pipe, uint16_t id, const Call& call);
void crossCoreWait(uint16_t id, const Call& call);
void syncAll(bool vectorsOnly, const Call& call);

// The GM and UB that a software barrier or an IBSet works in.
struct SyncSpace {
    uint8_t* global;
    LocalRef local;
};
void softSyncAll(const SyncSpace& space, int32_t cores, const Call& call);
void blockSet(const SyncSpace& space, int32_t block, int32_t event, const Call& call);
void blockWait(const SyncSpace& space, int32_t block, int32_t event, const Call& call);

// Vector cores take turns in the order of their numbers.
void startTurns(const SyncSpace& space, const Call& call);
void awaitTurn(const SyncSpace& space, const Call& call);
void passTurn(const SyncSpace& space, const Call& call);

// Each waiting core goes on once every arriving core has arrived.
struct BarrierGroup {
    uint8_t* workspace;
    uint32_t arriving;
    uint32_t waiting;

    static constexpr uint64_t slotBytes = 512;
    uint64_t bytes() const { return (arriving > waiting ? arriving : waiting) * slotBytes; }
};
void groupArrive(const BarrierGroup& group, uint32_t index, const Call& call);
void groupWait(const BarrierGroup& group, uint32_t index, const Call& call);

}  // namespace ascsim
