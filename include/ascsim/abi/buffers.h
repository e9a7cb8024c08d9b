// On-chip buffers, queues and the event IDs that TPipe hands out.
#pragma once

#include "ascsim/abi/sync.h"

namespace ascsim {

// A logical position (TPosition) with the memory behind it.
struct Place {
    Memory memory;
    uint8_t position;
};

void openPipe(void* pipe, const Call& call);
void resetPipe(const Call& call);
void closePipe(bool drain, const Call& call);
void* currentPipe();
void resetCoreState();

LocalRef reserveBuffer(Place place, uint32_t bytes, const Call& call);
LocalRef placeTensor(Place place, uint32_t offset, uint64_t bytes, const Call& call);
LocalRef sliceBuffer(const LocalRef& buffer, uint32_t offset, uint64_t bytes, const Call& call);
// The UB that TPipe has not handed out.
LocalRef unallocatedBuffer();

LocalRef wholeMemory(Place place);
uint8_t* baseOf(Memory memory);
// The tag stays with the buffer as it passes through a queue.
int32_t& userTag(const LocalRef& view);

// The memory of a TBufPool.
struct BufferPool {
    Place place;
    uint32_t maxBuffers;
    LocalRef range{};
    uint32_t next = 0;
    uint32_t used = 0;  // buffers

    void assign(const LocalRef& memory) {
        range = memory;
        next = memory.offset;
        used = 0;
    }
};
// The bytes count as `buffers` of the pool's limit.
LocalRef takeFromPool(BufferPool& pool, Place place, uint32_t bytes, uint32_t buffers, const Call& call);
void sharePool(BufferPool& pool, const BufferPool& shared, uint32_t bytes, const Call& call);
void resetPool(BufferPool& pool, const Call& call);

// The host address of a view. What happens through it is invisible to the checker.
uint8_t* exposeLocal(const LocalRef& view);
uint8_t* exposeLocalElement(const LocalRef& view, uint32_t bytes, const Call& call);

// Shapes are kept in the library so that tensors stay small. 0 stands for no shape.
struct TensorShape {
    static constexpr uint32_t maxRank = 8;
    uint32_t dims[maxRank];
    uint32_t originalDims[maxRank];
    uint8_t rank;
    uint8_t originalRank;
    uint16_t format;
};
uint16_t internShape(const TensorShape& shape, const Call& call);
const TensorShape& shapeOf(uint16_t id);

using QueueId = uint16_t;  // 0 until InitBuffer

struct QueueSpec {
    Place place;
    PipePair handOver;  // {All, All} where the manual names no pair
    int32_t depth;      // 0 for an in-place queue
};

QueueId createQueue(const QueueSpec& spec, const Call& call);
void addQueueBuffer(QueueId queue, const LocalRef& buffer, const Call& call);
LocalRef allocTensor(QueueId queue, const Call& call);
void freeTensor(QueueId queue, const LocalRef& tensor, const Call& call);
// `handOver` overrides the queue's own pair of pipes.
bool enQue(QueueId queue, const LocalRef& tensor, const PipePair* handOver, const Call& call);
LocalRef deQue(QueueId queue, const Call& call);
void freeQueueEvents(QueueId queue, const Call& call);

struct QueueStatus {
    uint32_t queued;
    bool vacant;
    bool hasIdleBuffer;
};
QueueStatus queueStatus(QueueId queue, const Call& call);

int8_t peekEventId(PipePair pair, const Call& call);
int8_t allocEventId(PipePair pair, const Call& call);
void releaseEventId(PipePair pair, int32_t id, const Call& call);

}  // namespace ascsim
