// TQue, TQueBind and TBuf.
#pragma once

#include "basic_api/kernel_tensor.h"

namespace ascsim {

// The pipe that fills a buffer on this path, and the one that then uses it.
constexpr PipePair handOverOf(AscendC::TPosition source, AscendC::TPosition target) {
    using AscendC::TPosition;
    const Memory from = memoryOf(source);
    const Memory to = memoryOf(target);
    if (source == TPosition::VECIN && target == TPosition::VECOUT) return {Pipe::MTE2, Pipe::MTE3};
    if (from == Memory::GM && to == Memory::UB) return {Pipe::MTE2, Pipe::V};
    if (from == Memory::UB && to == Memory::GM) return {Pipe::V, Pipe::MTE3};
    if (from == Memory::GM && to == Memory::L1) return {Pipe::MTE2, Pipe::MTE1};
    if (from == Memory::UB && to == Memory::L1) return {Pipe::MTE3, Pipe::MTE1};
    if (from == Memory::L1 && (to == Memory::L0A || to == Memory::L0B || to == Memory::Bias))
        return {Pipe::MTE1, Pipe::M};
    if (from == Memory::L0C) return {Pipe::M, Pipe::Fix};
    return {Pipe::All, Pipe::All};
}

constexpr AscendC::TPosition sourceOf(AscendC::TPosition position) {
    using AscendC::TPosition;
    const Memory memory = memoryOf(position);
    if (position == TPosition::VECIN || memory == Memory::L1) return TPosition::GM;
    return memory == Memory::UB || memory == Memory::L0C ? position : TPosition::A1;
}

constexpr AscendC::TPosition targetOf(AscendC::TPosition position) {
    using AscendC::TPosition;
    return position == TPosition::VECOUT || position == TPosition::CO1 ? TPosition::GM : position;
}

}  // namespace ascsim

namespace AscendC {

using TBufHandle = uint8_t*;

struct TQueConfig {
    bool nd2nz = false;
    bool nz2nd = false;
    bool scmBlockGroup = false;
    uint32_t bufferLen = 0;
    uint32_t bufferNumber = 0;
    uint32_t consumerSize = 0;
    TPosition consumer[8] = {};
    bool enableStaticEvtId = false;
    bool enableLoopQueue = false;
};

template <TPosition source, TPosition target, int32_t depth, auto mask = 0>
class TQueBind {
public:
    template <class T>
    LocalTensor<T> AllocTensor(ASCSIM_SITE) {
        return LocalTensor<T>(ascsim::allocTensor(id, {"AllocTensor", site}));
    }
    template <class T>
    void AllocTensor(LocalTensor<T>& tensor, ASCSIM_SITE) {
        tensor = AllocTensor<T>(site);
    }
    template <class T>
    void FreeTensor(const LocalTensor<T>& tensor, ASCSIM_SITE) {
        ascsim::freeTensor(id, tensor.view, {"FreeTensor", site});
    }

    template <class T>
    bool EnQue(const LocalTensor<T>& tensor, ASCSIM_SITE) {
        return ascsim::enQue(id, tensor.view, nullptr, {"EnQue", site});
    }
    template <TPosition from, TPosition to, class T>
    bool EnQue(const LocalTensor<T>& tensor, ASCSIM_SITE) {
        static constexpr ascsim::PipePair handOver = ascsim::handOverOf(from, to);
        return ascsim::enQue(id, tensor.view, &handOver, {"EnQue", site});
    }

    template <class T>
    LocalTensor<T> DeQue(ASCSIM_SITE) {
        return LocalTensor<T>(ascsim::deQue(id, {"DeQue", site}));
    }
    template <class T>
    void DeQue(LocalTensor<T>& tensor, ASCSIM_SITE) {
        tensor = DeQue<T>(site);
    }
    void DeQue(ASCSIM_SITE) { ascsim::deQue(id, {"DeQue", site}); }
    // It waits for the flag that the matching EnQue set.
    template <TPosition from, TPosition to, class T>
    LocalTensor<T> DeQue(ASCSIM_SITE) {
        return DeQue<T>(site);
    }

    bool VacantInQue(ASCSIM_SITE) { return ascsim::queueStatus(id, {"VacantInQue", site}).vacant; }
    bool HasTensorInQue(ASCSIM_SITE) { return GetTensorCountInQue(site) != 0; }
    int32_t GetTensorCountInQue(ASCSIM_SITE) {
        return static_cast<int32_t>(ascsim::queueStatus(id, {"GetTensorCountInQue", site}).queued);
    }
    bool HasIdleBuffer(ASCSIM_SITE) { return ascsim::queueStatus(id, {"HasIdleBuffer", site}).hasIdleBuffer; }
    void FreeAllEvent(ASCSIM_SITE) { ascsim::freeQueueEvents(id, {"FreeAllEvent", site}); }

    void InitStartBufHandle(TBufHandle /*first*/, uint8_t /*buffers*/, uint32_t /*bytes*/, ASCSIM_SITE) {
        id = ascsim::createQueue(spec, {"InitStartBufHandle", site});
    }
    template <class Pool>
    void InitBufHandle(Pool* /*pool*/, uint32_t /*index*/, TBufHandle /*first*/, uint32_t address, uint32_t bytes,
                       ASCSIM_SITE) {
        const ascsim::Call call{"InitBufHandle", site};
        ascsim::addQueueBuffer(id, ascsim::placeTensor(spec.place, address, bytes, call), call);
    }

    // Not part of Ascend C: for whatever gives the queue its buffers.
    static constexpr bool livesAtSource = ascsim::memoryOf(target) == ascsim::Memory::GM || source == TPosition::CO1;
    static constexpr ascsim::QueueSpec spec = {ascsim::placeOf(livesAtSource ? source : target),
                                               ascsim::handOverOf(source, target), depth};
    ascsim::QueueId id = 0;
};

template <TPosition position, int32_t depth, auto mask = 0>
class TQue : public TQueBind<ascsim::sourceOf(position), ascsim::targetOf(position), depth, mask> {};

template <TPosition position, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<position, TPosition::TSCM, depth, mask>;

// It has no flags, so the queue steps that kernels call on it order nothing.
template <TPosition position = TPosition::LCM>
class TBuf {
public:
    template <class T>
    LocalTensor<T> Get(ASCSIM_SITE) const {
        return buffer.valid() ? LocalTensor<T>(buffer) : GetWithOffset<T>(0, 0, site);
    }
    template <class T>
    LocalTensor<T> Get(uint32_t count, ASCSIM_SITE) const {
        return GetWithOffset<T>(count, 0, site);
    }
    template <class T>
    LocalTensor<T> GetWithOffset(uint32_t count, uint32_t byteOffset, ASCSIM_SITE) const {
        return LocalTensor<T>(ascsim::sliceBuffer(buffer, byteOffset, ascsim::bytesFor<T>(count), {"Get", site}));
    }

    template <class T>
    LocalTensor<T> AllocTensor(ASCSIM_SITE) const {
        return Get<T>(site);
    }
    template <class T>
    LocalTensor<T> DeQue(ASCSIM_SITE) const {
        return Get<T>(site);
    }
    template <class T>
    void EnQue(const LocalTensor<T>& /*tensor*/) const {}
    template <class T>
    void FreeTensor(const LocalTensor<T>& /*tensor*/) const {}

    void InitStartBufHandle(TBufHandle /*first*/, uint8_t buffers, uint32_t /*bytes*/, ASCSIM_SITE) {
        if (buffers != 1) ascsim::failAssertion("a TBuf has exactly one buffer", {"InitStartBufHandle", site});
    }
    template <class Pool>
    void InitBufHandle(Pool* /*pool*/, uint32_t /*index*/, TBufHandle /*first*/, uint32_t address, uint32_t bytes,
                       ASCSIM_SITE) {
        buffer = ascsim::placeTensor(ascsim::placeOf(position), address, bytes, {"InitBufHandle", site});
    }

    // Not part of Ascend C: for whatever gives it its memory.
    ascsim::LocalRef buffer;
};

}  // namespace AscendC
