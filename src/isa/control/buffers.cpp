// TPipe, its buffers and its queues.
#include "ascsim/abi/buffers.h"

#include <deque>
#include <mutex>
#include <unordered_map>

#include "ascsim/abi/debug.h"
#include "machine/core.h"

namespace ascsim {
namespace {

class ShapeTable {
public:
    std::optional<uint16_t> intern(const TensorShape& shape) {
        const std::lock_guard lock(mutex_);
        const std::string key(reinterpret_cast<const char*>(&shape), sizeof shape);
        if (const auto known = ids_.find(key); known != ids_.end()) return known->second;
        if (shapes_.size() > UINT16_MAX) return std::nullopt;
        shapes_.push_back(shape);
        return ids_[key] = shapes_.size() - 1;
    }
    const TensorShape& at(uint16_t id) {
        const std::lock_guard lock(mutex_);
        return shapes_[id];
    }

private:
    std::mutex mutex_;
    std::deque<TensorShape> shapes_{TensorShape{}};
    std::unordered_map<std::string, uint16_t> ids_;
};

ShapeTable& shapeTable() {
    static ShapeTable table;
    return table;
}

// Declared arrays last as long as the kernel, so a TPipe starts above them.
void forgetBuffers(Core& core, const Call& call) {
    core.buffers.reset();
    uint32_t ends[memoryCount] = {};
    for (const DeclaredArray& array : core.registers.arrays) ends[static_cast<int>(array.view.memory)] = array.view.end;
    for (size_t memory = 0; memory < memoryCount; ++memory) {
        if (ends[memory] != 0) core.buffers.reserve({static_cast<Memory>(memory), 0}, ends[memory], call);
    }
}

void requirePoolIn(Core& core, const BufferPool& pool, Memory memory, const Call& call) {
    core.require(pool.range.valid(), call, "the pool has no memory: call InitBufPool for it first");
    core.require(pool.range.memory == memory, call, "a pool in {} cannot provide {}", nameOf(pool.range.memory),
                 nameOf(memory));
}

// On a cube core, TPipe keeps these M-to-MTE1 flags set for as long as it lives.
constexpr PipePair presetPair{Pipe::M, Pipe::MTE1};
constexpr uint32_t presetFlags = 3;

void presetCubeFlags(Core& core, const Call& call) {
    for (uint32_t i = 0; i < presetFlags && core.kind() == CoreKind::Cube; ++i)
        core.pipes.set(presetPair, core.queues.takeEvent(presetPair, call), call);
}

void closeQueues(Core& core, const Call& call) {
    core.queues.close(call);
    for (uint32_t id = 0; id < presetFlags && core.kind() == CoreKind::Cube && core.openPipe != nullptr; ++id)
        core.pipes.wait(presetPair, id, call);
}

}  // namespace

void resetCoreState() {
    Registers& registers = Core::current().registers;
    registers.mask.reset();
    registers.atomicOp = AtomicOp::None;
    CubeRegisters& cube = Core::current().cube.registers;
    cube.padding = cube.boundary = 0;
}

void openPipe(void* pipe, const Call& call) {
    Core& core = Core::current();
    if (core.openPipe != nullptr && core.openPipe != pipe) {
        if (Diagnostic* found =
                core.error(Kind::QueueMisuse, call,
                           "another TPipe exists, and both would hand out the same memory and event IDs")) {
            found->fix = "pass a pointer to the first TPipe, or Destroy it before making another";
        }
    } else {
        forgetBuffers(core, call);
    }
    if (core.openPipe == nullptr) presetCubeFlags(core, call);
    core.openPipe = pipe;
    resetCoreState();
}

void resetPipe(const Call& call) {
    Core& core = Core::current();
    closeQueues(core, call);
    if (core.openPipe != nullptr) presetCubeFlags(core, call);
    forgetBuffers(core, call);
    core.pipes.barrier(Pipe::All, call);
    resetCoreState();
}

void closePipe(bool drain, const Call& call) {
    Core& core = Core::current();
    closeQueues(core, call);
    core.openPipe = nullptr;
    if (drain) core.pipes.barrier(Pipe::All, call);
}

void* currentPipe() { return Core::current().openPipe; }

LocalRef reserveBuffer(Place place, uint32_t bytes, const Call& call) {
    return Core::current().buffers.reserve(place, bytes, call);
}

LocalRef placeTensor(Place place, uint32_t offset, uint64_t bytes, const Call& call) {
    return Core::current().buffers.place(place, offset, bytes, call);
}

LocalRef sliceBuffer(const LocalRef& buffer, uint32_t offset, uint64_t bytes, const Call& call) {
    Core& core = Core::current();
    core.require(buffer.valid(), call, "the TBuf has no memory: call InitBuffer for it first");
    if (offset + bytes > buffer.bytes) {
        if (Diagnostic* found = core.error(Kind::OutOfBounds, call, "asks for bytes {} to {} of a {}-byte buffer",
                                           offset, offset + bytes, buffer.bytes)) {
            core.noteBuffer(*found, buffer.memory, {buffer.begin, buffer.end});
            found->fix = "the length counts elements, while InitBuffer counts bytes";
        }
    }
    LocalRef slice = buffer.advanced(offset);
    slice.bytes = std::min<uint64_t>(slice.bytes, bytes);
    return slice;
}

LocalRef unallocatedBuffer() { return Core::current().buffers.unallocated(); }

LocalRef wholeMemory(Place place) {
    const uint32_t bytes = capacityOf(place.memory);
    return {.bytes = bytes, .end = bytes, .memory = place.memory, .position = place.position};
}

uint8_t* baseOf(Memory memory) { return memory != Memory::GM ? Core::current().memory(memory).data() : nullptr; }

int32_t& userTag(const LocalRef& view) {
    std::vector<TaggedBuffer>& tags = Core::current().registers.tags;
    for (TaggedBuffer& tagged : tags) {
        if (tagged.memory == view.memory && tagged.begin == view.begin) return tagged.tag;
    }
    return tags.emplace_back(TaggedBuffer{view.memory, view.begin, 0}).tag;
}

LocalRef takeFromPool(BufferPool& pool, Place place, uint32_t bytes, uint32_t buffers, const Call& call) {
    Core& core = Core::current();
    requirePoolIn(core, pool, place.memory, call);
    const uint64_t rounded = roundUp(bytes, blockBytes);
    if (pool.next + rounded > pool.range.end) {
        core.error(Kind::BufferOverflow, call, "{} bytes at offset {} do not fit in a pool of {}", rounded,
                   pool.next - pool.range.begin, pool.range.bytes);
    }
    pool.used += buffers;
    if (pool.used > pool.maxBuffers) {
        if (Diagnostic* found = core.error(Kind::BadParameter, call, "this makes {} buffers in a pool that holds {}",
                                           pool.used, pool.maxBuffers)) {
            found->fix = "raise the second template argument of TBufPool";
        }
    }
    const LocalRef buffer = core.buffers.place(place, pool.next, rounded, call);
    pool.next = buffer.end;
    return buffer;
}

void sharePool(BufferPool& pool, const BufferPool& shared, uint32_t bytes, const Call& call) {
    Core& core = Core::current();
    requirePoolIn(core, shared, pool.place.memory, call);
    if (bytes > shared.range.bytes) {
        core.error(Kind::BufferOverflow, call, "a pool of {} bytes cannot share one of {}", bytes, shared.range.bytes);
    }
    pool.assign(shared.range);
}

// The barrier makes the flags of every free buffer redundant, whichever pool it came from.
void resetPool(BufferPool& pool, const Call& call) {
    Core& core = Core::current();
    for (size_t queue = 1; queue <= core.queues.count(); ++queue) core.queues.freeEvents(queue, call);
    core.pipes.barrier(Pipe::All, call);
    pool.assign(pool.range);
}

uint8_t* exposeLocal(const LocalRef& view) {
    if (!view.valid()) return nullptr;
    Core& core = Core::current();
    LocalMemory& memory = core.memory(view.memory);
    const ByteRange buffer{view.begin, view.end};
    if (view.memory > Memory::L1) core.cube.expose();
    memory.expose(buffer);
    core.observers.notify(&CoreObserver::exposed, view.memory, buffer);
    return memory.data() + view.offset;
}

uint8_t* exposeLocalElement(const LocalRef& view, uint32_t bytes, const Call& call) {
    Core::current().checkOperand(view, {view.offset, uint64_t{view.offset} + bytes}, "the element", call);
    return exposeLocal(view);
}

uint16_t internShape(const TensorShape& shape, const Call& call) {
    if (std::max(shape.rank, shape.originalRank) > TensorShape::maxRank)
        failAssertion("a shape has at most 8 dimensions", call);
    const std::optional<uint16_t> id = shapeTable().intern(shape);
    if (!id) Core::current().fail(Kind::Unsupported, call, "ascsim keeps at most {} different shapes", UINT16_MAX);
    return *id;
}

const TensorShape& shapeOf(uint16_t id) { return shapeTable().at(id); }

QueueId createQueue(const QueueSpec& spec, const Call& call) {
    Core& core = Core::current();
    core.require(spec.depth >= 0, call, "the queue's depth is {}, below 0", spec.depth);
    return core.queues.create(spec);
}

void addQueueBuffer(QueueId queue, const LocalRef& buffer, const Call& call) {
    Core::current().queues.addBuffer(queue, buffer, call);
}
LocalRef allocTensor(QueueId queue, const Call& call) { return Core::current().queues.alloc(queue, call); }
void freeTensor(QueueId queue, const LocalRef& tensor, const Call& call) {
    Core::current().queues.free(queue, tensor, call);
}
bool enQue(QueueId queue, const LocalRef& tensor, const PipePair* handOver, const Call& call) {
    return Core::current().queues.push(queue, tensor, handOver, call);
}
LocalRef deQue(QueueId queue, const Call& call) { return Core::current().queues.pop(queue, call); }
void freeQueueEvents(QueueId queue, const Call& call) { Core::current().queues.freeEvents(queue, call); }
QueueStatus queueStatus(QueueId queue, const Call& call) { return Core::current().queues.status(queue, call); }

int8_t peekEventId(PipePair pair, const Call& call) { return Core::current().queues.peekEvent(pair, call); }
int8_t allocEventId(PipePair pair, const Call& call) { return Core::current().queues.takeEvent(pair, call); }

void releaseEventId(PipePair pair, int32_t id, const Call& call) {
    Core& core = Core::current();
    if (id >= 0 && id < static_cast<int32_t>(flagsPerPair)) core.queues.releaseEvent(pair, id);
    else core.error(Kind::FlagMisuse, call, "event ID {} is outside 0 to {}", id, flagsPerPair - 1);
}

}  // namespace ascsim
