// TPipe and the other ways to divide on-chip memory.
#pragma once

#include "ascsim/abi/debug.h"
#include "basic_api/kernel_queue.h"

namespace AscendC {

class TPipe {
public:
    explicit TPipe(ASCSIM_SITE) : created_(site) { Init(site); }
    TPipe(const TPipe&) = delete;
    TPipe& operator=(const TPipe&) = delete;
    ~TPipe() { Destroy(created_); }

    void Init(ASCSIM_SITE) {
        ascsim::openPipe(this, {"TPipe", site});
        open_ = true;
    }
    void Reset(ASCSIM_SITE) { ascsim::resetPipe({"TPipe::Reset", site}); }
    void Destroy(ASCSIM_SITE) { close(true, site); }
    void DestroyWithoutPipeAll(ASCSIM_SITE) { close(false, site); }

    template <class Queue>
    bool InitBuffer(Queue& queue, uint8_t buffers, uint32_t bytes, ASCSIM_SITE) {
        const ascsim::Call call{"InitBuffer", site};
        if (buffers == 0) ascsim::failAssertion("a queue needs at least one buffer", call);
        queue.id = ascsim::createQueue(Queue::spec, call);
        for (uint8_t i = 0; i < buffers; ++i)
            ascsim::addQueueBuffer(queue.id, ascsim::reserveBuffer(Queue::spec.place, bytes, call), call);
        return true;
    }
    template <TPosition position>
    bool InitBuffer(TBuf<position>& buffer, uint32_t bytes, ASCSIM_SITE) {
        buffer.buffer = ascsim::reserveBuffer(ascsim::placeOf(position), bytes, {"InitBuffer", site});
        return true;
    }

    TEventID FetchEventID(HardEvent event, ASCSIM_SITE) {
        return ascsim::peekEventId(ascsim::pipesOf(event), {"FetchEventID", site});
    }
    template <HardEvent event>
    TEventID FetchEventID(ASCSIM_SITE) {
        return FetchEventID(event, site);
    }
    template <HardEvent event>
    TEventID AllocEventID(ASCSIM_SITE) {
        return ascsim::allocEventId(ascsim::pipesOf(event), {"AllocEventID", site});
    }
    template <HardEvent event>
    void ReleaseEventID(TEventID id, ASCSIM_SITE) {
        ascsim::releaseEventId(ascsim::pipesOf(event), id, {"ReleaseEventID", site});
    }

private:
    void close(bool drain, ascsim::Site site) {
        if (open_) ascsim::closePipe(drain, {"the end of this TPipe", site});
        open_ = false;
    }

    ascsim::Site created_;
    bool open_ = false;
};

template <class T, TPosition position>
bool PopStackBuffer(LocalTensor<T>& tensor) {
    static_assert(ascsim::memoryOf(position) == ascsim::Memory::UB, "PopStackBuffer: only UB has a stack buffer");
    tensor.view = ascsim::unallocatedBuffer();
    return tensor.view.bytes != 0;
}

template <Hardware hardware = Hardware::UB>
class LocalMemAllocator {
public:
    uint32_t GetCurAddr() const { return next_; }

    template <TPosition position, class T>
    LocalTensor<T> Alloc(uint32_t count, ASCSIM_SITE) {
        static_assert(ascsim::memoryOf(position) == static_cast<ascsim::Memory>(hardware),
                      "Alloc: the position is in another memory");
        const LocalTensor<T> tensor(position, next_, count, site);
        next_ = tensor.view.end;
        return tensor;
    }
    template <class T>
    LocalTensor<T> Alloc(uint32_t count, ASCSIM_SITE) {
        return Alloc<defaultPosition(), T>(count, site);
    }
    template <TPosition position, class T, uint32_t count>
    LocalTensor<T> Alloc(ASCSIM_SITE) {
        return Alloc<position, T>(count, site);
    }
    template <class T, uint32_t count>
    LocalTensor<T> Alloc(ASCSIM_SITE) {
        return Alloc<T>(count, site);
    }

private:
    static constexpr TPosition defaultPosition() {
        constexpr TPosition positions[] = {TPosition::GM, TPosition::VECCALC, TPosition::A1, TPosition::A2,
                                           TPosition::B2, TPosition::CO1,     TPosition::C2, TPosition::C2PIPE2GM};
        return positions[static_cast<int>(hardware)];
    }

    uint32_t next_ = 0;
};

}  // namespace AscendC

inline AscendC::TPipe* GetTPipePtr() { return static_cast<AscendC::TPipe*>(ascsim::currentPipe()); }

namespace AscendC {
using ::GetTPipePtr;
}
