// TPipe and the other ways to divide on-chip memory.
#pragma once

#include "basic_api/kernel_operator_data_copy_intf.h"
#include "basic_api/kernel_queue.h"
#include "utils/std/tuple.h"

namespace ascsim {

// The calls that TPipe and TBufPool share. Derived::take hands out the next free bytes.
template <class Derived>
class BufferSource {
public:
    template <class Queue>
    bool InitBuffer(Queue& queue, uint8_t buffers, uint32_t bytes, ASCSIM_SITE) {
        const Call call{"InitBuffer", site};
        if (buffers == 0) failAssertion("a queue needs at least one buffer", call);
        queue.id = createQueue(Queue::spec, call);
        for (uint8_t i = 0; i < buffers; ++i)
            addQueueBuffer(queue.id, self().take(Queue::spec.place, bytes, 1, call), call);
        return true;
    }
    template <AscendC::TPosition position>
    bool InitBuffer(AscendC::TBuf<position>& buffer, uint32_t bytes, ASCSIM_SITE) {
        buffer.buffer = self().take(placeOf(position), bytes, 1, {"InitBuffer", site});
        return true;
    }

    template <class Pool>
    bool InitBufPool(Pool& pool, uint32_t bytes, ASCSIM_SITE) {
        BufferPool& made = pool.ascsimPool;
        made.assign(self().take(made.place, bytes, 0, {"InitBufPool", site}));
        return true;
    }
    template <class Pool, class Shared>
    auto InitBufPool(Pool& pool, uint32_t bytes, Shared& shared, ASCSIM_SITE) -> decltype(shared.ascsimPool, true) {
        sharePool(pool.ascsimPool, shared.ascsimPool, bytes, {"InitBufPool", site});
        return true;
    }

private:
    BufferSource() = default;
    friend Derived;
    Derived& self() { return static_cast<Derived&>(*this); }
};

// A buffer's address and length. It carries the caller's line, which a variadic call cannot default.
struct Placement {
    template <class Address, class Length>
    Placement(const std::tuple<Address, Length>& pair, ASCSIM_SITE)
        : address(static_cast<uint32_t>(std::get<0>(pair))),
          bytes(static_cast<uint32_t>(std::get<1>(pair))),
          site(site) {}

    uint32_t address;
    uint32_t bytes;
    Site site;
};

}  // namespace ascsim

#define EXTERN_IMPL_BUFPOOL(Pool, position, buffers)                                        \
public:                                                                                     \
    void Init() { ascsimPool.assign({}); }                                                  \
    void Reset(ASCSIM_SITE) { ::ascsim::resetPool(ascsimPool, {"TBufPool::Reset", site}); } \
    ::AscendC::TBufHandle GetBufHandle(uint8_t index) { return &ascsimHandles[0] + index; } \
    uint32_t GetCurAddr() const { return ascsimPool.next; }                                 \
    void SetCurAddr(uint32_t address) { ascsimPool.next = address; }                        \
    uint8_t GetCurBufSize() const { return static_cast<uint8_t>(ascsimPool.used); }         \
    void SetCurBufSize(uint8_t count) { ascsimPool.used = count; }                          \
    uint8_t ascsimHandles[buffers];                                                         \
    ::ascsim::BufferPool ascsimPool{::ascsim::placeOf(position), buffers};

namespace AscendC {

template <TPosition position, uint32_t buffers = 4>
class TBufPool : public ascsim::BufferSource<TBufPool<position, buffers>> {
    friend ascsim::BufferSource<TBufPool>;
    ascsim::LocalRef take(ascsim::Place place, uint32_t bytes, uint32_t count, const ascsim::Call& call) {
        return ascsim::takeFromPool(ascsimPool, place, bytes, count, call);
    }

    EXTERN_IMPL_BUFPOOL(TBufPool, position, buffers)
};

class TPipe : public ascsim::BufferSource<TPipe> {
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

    using BufferSource::InitBuffer;
    template <class Queue, class... More>
    bool InitBuffer(Queue& queue, const ascsim::Placement& first, const More&... more) {
        queue.InitStartBufHandle(nullptr, 1 + sizeof...(more), first.bytes, first.site);
        const ascsim::Placement buffers[] = {first, more...};
        for (const ascsim::Placement& buffer : buffers)
            queue.InitBufHandle(this, 0, nullptr, buffer.address, buffer.bytes, first.site);
        return true;
    }

    uint8_t* GetBaseAddr(int8_t position) { return ascsim::baseOf(ascsim::memoryOf(static_cast<TPosition>(position))); }

    template <class T>
    void InitSpmBuffer(const GlobalTensor<T>& workspace, int32_t /*bytes*/) {
        spill_ = workspace.bytesAt();
    }
    template <class T>
    void WriteSpmBuffer(const LocalTensor<T>& src, const DataCopyParams& bursts, int32_t offset = 0, ASCSIM_SITE) {
        spill(spillAt(offset), ascsim::endOf(src), ascsim::typeOf<T>, bursts, {"WriteSpmBuffer", site});
    }
    template <class T>
    void WriteSpmBuffer(const LocalTensor<T>& src, int32_t count, int32_t offset = 0, ASCSIM_SITE) {
        WriteSpmBuffer(src, oneBurst(ascsim::bytesFor<T>(count)), offset, site);
    }
    template <class T>
    void ReadSpmBuffer(const LocalTensor<T>& dst, const DataCopyParams& bursts, int32_t offset = 0, ASCSIM_SITE) {
        spill(ascsim::endOf(dst), spillAt(offset), ascsim::typeOf<T>, bursts, {"ReadSpmBuffer", site});
    }
    template <class T>
    void ReadSpmBuffer(const LocalTensor<T>& dst, int32_t count, int32_t offset = 0, ASCSIM_SITE) {
        ReadSpmBuffer(dst, oneBurst(ascsim::bytesFor<T>(count)), offset, site);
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
    friend BufferSource;
    static ascsim::LocalRef take(ascsim::Place place, uint32_t bytes, uint32_t /*count*/, const ascsim::Call& call) {
        return ascsim::reserveBuffer(place, bytes, call);
    }

    static DataCopyParams oneBurst(uint64_t bytes) {
        return {1, static_cast<uint16_t>(bytes / ascsim::blockBytes), 0, 0};
    }
    ascsim::CopyEnd spillAt(int32_t offset) const { return {spill_ + offset, {}, true}; }
    // The manual asks for no flags around a spill, so it is ordered against everything.
    void spill(const ascsim::CopyEnd& dst, const ascsim::CopyEnd& src, ascsim::Type type, const DataCopyParams& bursts,
               const ascsim::Call& call) const {
        if (spill_ == nullptr) ascsim::failAssertion("call InitSpmBuffer first", call);
        ascsim::pipeBarrier(ascsim::Pipe::All, call);
        ascsim::copyStrided(dst, src, type, ascsim::burstsOf(bursts), call);
        ascsim::pipeBarrier(ascsim::Pipe::All, call);
    }

    void close(bool drain, ascsim::Site site) {
        if (open_) ascsim::closePipe(drain, {"the end of this TPipe", site});
        open_ = false;
    }

    ascsim::Site created_;
    uint8_t* spill_ = nullptr;
    bool open_ = false;
};

template <class T, TPosition position>
bool PopStackBuffer(LocalTensor<T>& tensor) {
    static_assert(ascsim::memoryOf(position) == ascsim::Memory::UB, "PopStackBuffer: only UB has a stack buffer");
    tensor.view = ascsim::unallocatedBuffer();
    return tensor.view.bytes != 0;
}

template <TPosition position>
bool PopStackBuffer(TBuf<position>& buffer) {
    buffer.buffer = ascsim::unallocatedBuffer();
    return buffer.buffer.bytes != 0;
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
    template <class Trait>
    LocalTensor<Trait> Alloc(ASCSIM_SITE) {
        return Alloc<Trait::tPos, Trait>(Trait::extent(), site);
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
