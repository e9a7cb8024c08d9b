// What the machine tells its observers. They see execution order and never change a result.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "ascsim/abi/sync.h"
#include "machine/diagnostic.h"
#include "machine/footprint.h"

namespace ascsim {

struct Allocation;
class Core;
struct MatmulState;

constexpr size_t pipeCount = 7;
constexpr size_t flagsPerPair = 8;

constexpr size_t indexOf(Pipe pipe) { return static_cast<size_t>(pipe); }
constexpr const char* nameOf(Pipe pipe) {
    constexpr const char* names[] = {"S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX", "ALL"};
    return names[indexOf(pipe)];
}
constexpr bool hasPipe(CoreKind kind, Pipe pipe) {
    const bool ofCube = pipe == Pipe::M || pipe == Pipe::MTE1 || pipe == Pipe::Fix;
    return kind == CoreKind::Cube ? pipe != Pipe::V : !ofCube;
}

// Member by member. The caller has just built `from`, and a wider load would stall behind every pending store.
inline void copyCall(Call& to, const Call& from) {
    to.name = from.name;
    to.site.file = from.site.file;
    to.site.line = from.site.line;
}

enum class Mode : uint8_t {
    Read,
    Write,
    Update,   // read, then written
    Fill,     // written with a value that does not depend on the inputs
    Scratch,  // left holding garbage
    Atomic,
};

// One operand. GM offsets count from the start of the allocation.
struct Access {
    Footprint footprint;
    ByteRange hull;
    Allocation* allocation;  // null for on-chip memory
    const char* role;
    Memory memory;
    Mode mode;
    Type type;  // of a GM operand

    bool writes() const { return mode != Mode::Read; }
};

// The basic vector instructions that a call stands for. Copies cost what their footprints say.
struct Cost {
    uint32_t instructions = 1;
    uint64_t repeatCycles = 0;
};

// Where a vector instruction's lanes come from.
enum class MaskUse : uint8_t { Count, SetsMask, KeepsMask, KeepsCounter };

struct Event {
    static constexpr size_t maxAccesses = 12;

    // Building an event is on the hot path, so unused accesses stay untouched.
    Event(const Call& issued, Pipe pipe) : pipe(pipe) { copyCall(call, issued); }
    std::span<const Access> accesses() const { return {slots, accessCount}; }

    Call call{};
    Pipe pipe;
    uint8_t accessCount = 0;
    MaskUse maskUse = MaskUse::Count;
    uint16_t repeats = 0;  // 0 unless the mask rules were applied
    uint16_t passes = 1;   // how often a high-level call must go through its steps to fit its temporary space
    // Every operand divides into this many equal groups, and an output group depends on the same group of each input.
    // 0 when the dependence is not that simple.
    uint64_t groups = 0;
    Cost cost;
    union {
        Access slots[maxAccesses];
    };
};

// Consecutive elements that the scalar unit read or wrote from one line.
struct ScalarEvent {
    ByteRange range;
    Allocation* allocation;
    Site site;
    Memory memory;
    Type type;
    bool write;
    bool bypassesCache;

    Call call() const {
        if (bypassesCache) return {write ? "WriteGmByPassDCache" : "ReadGmByPassDCache", site};
        return {write ? "SetValue" : "GetValue", site};
    }
};

// What an observer attaches to a signal between cores.
using Token = std::shared_ptr<const void>;
constexpr size_t maxObservers = 2;
using Tokens = std::array<Token, maxObservers>;

class CoreObserver {
public:
    virtual ~CoreObserver() = default;

    virtual void instruction(const Event& event) = 0;
    virtual void scalarAccess(const ScalarEvent& event) = 0;
    // A null allocation stands for the whole cache.
    virtual void cacheCleaned(Allocation* allocation, uint64_t offset) = 0;
    virtual void exposed(Memory memory, ByteRange range) = 0;
    // The core keeps reading the same places, the last of them at this site.
    virtual void polling(Site site) = 0;

    virtual void flagSet(PipePair pair, uint32_t id) = 0;
    virtual void flagWaited(PipePair pair, uint32_t id) = 0;
    virtual void barrier(Pipe pipe) = 0;
    // Without a flag, the hardware makes the next work of one pipe follow all that another, or the same, has run.
    virtual void ordered(PipePair pair) = 0;
    // The scalar unit waits for everything submitted to the pipe, as it does to read a result register.
    virtual void scalarAwaited(Pipe pipe) = 0;

    // An operation was issued to a blocked pipe; later, the next event is that of the pipe's oldest such operation.
    virtual void queued(Pipe pipe) = 0;
    virtual void dequeued(Pipe pipe) = 0;

    virtual Token send(Pipe after) = 0;
    virtual void receive(const Token& token) = 0;

    // These matter only to how long things take.
    virtual void l2Hinted(const Allocation& /*allocation*/, ByteRange /*range*/, Mode /*mode*/, bool /*bypass*/) {}
    // The events between the two are the work of one call of a Matmul object.
    virtual void matmulBegan(const MatmulState& /*state*/, const Call& /*call*/) {}
    virtual void matmulEnded() {}
};

class LaunchObserver {
public:
    virtual ~LaunchObserver() = default;

    // These two are called on the core's thread.
    virtual CoreObserver& coreStarted(Core& core) = 0;
    virtual void coreEnded(Core& core, CoreObserver& observer) = 0;

    // These are called while no core runs.
    virtual Token merge(std::span<const Token> tokens) = 0;
    virtual void roundEnded(DiagnosticSet& diagnostics) = 0;
    virtual void launchEnded(bool completed, DiagnosticSet& diagnostics) = 0;
};

// The observers of one core.
class Observers {
public:
    void clear() { count_ = 0; }
    void add(CoreObserver& observer) { list_[count_++] = &observer; }
    std::span<CoreObserver* const> all() const { return {list_.data(), count_}; }

    template <class... Parameters, class... Arguments>
    void notify(void (CoreObserver::*event)(Parameters...), const Arguments&... arguments) const {
        for (CoreObserver* observer : all()) (observer->*event)(arguments...);
    }

private:
    std::array<CoreObserver*, maxObservers> list_{};
    size_t count_ = 0;
};

}  // namespace ascsim
