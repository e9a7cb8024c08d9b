// Builds one instruction: each operand is validated as it is named, then the body runs or queues behind its pipe.
#pragma once

#include "machine/core.h"

namespace ascsim {

class Instruction : public Event {
public:
    Instruction(const Call& call, Pipe pipe, Core& core = Core::current()) : Event(call, pipe), core(core) {}

    // Footprints count from the view's start. An alignment of 0 asks for that of the view's memory.
    const uint8_t* read(const LocalRef& view, const char* role, const Footprint& footprint, uint32_t alignment = 0) {
        return local(view, role, Mode::Read, footprint, alignment);
    }
    uint8_t* write(const LocalRef& view, const char* role, const Footprint& footprint, uint32_t alignment = 0) {
        return local(view, role, Mode::Write, footprint, alignment);
    }
    const uint8_t* read(const LocalRef& view, const char* role, uint64_t bytes) {
        return read(view, role, Footprint::contiguous(bytes));
    }
    uint8_t* write(const LocalRef& view, const char* role, uint64_t bytes) {
        return write(view, role, Footprint::contiguous(bytes));
    }

    // Inlined, so that the usual contiguous footprint never has to be built.
    [[gnu::always_inline]] uint8_t* local(const LocalRef& view, const char* role, Mode mode, const Footprint& footprint,
                                          uint32_t alignment = 0) {
        stage(footprint, view.offset);
        return addLocal(view, role, mode, alignment);
    }
    [[gnu::always_inline]] uint8_t* global(uint8_t* address, const char* role, Mode mode, Type type,
                                           const Footprint& footprint) {
        stage(footprint, 0);
        return addGlobal(address, role, mode, type);
    }

    // The temporary space of a high-level call: `given`, or the unallocated UB for null. Name it after the operands.
    // Space up to `maxBytes` saves it passes.
    void temp(const LocalRef* given, uint64_t minBytes, uint64_t maxBytes = 0);
    // Only the size check of `temp`.
    bool tempFits(const LocalRef* given, uint64_t minBytes);
    // Leaves poison in a source that the call may destroy (isReuseSource). Name it after the operands.
    void destroy(const LocalRef& source, uint64_t bytes);
    // For the calls that use the top 8 KiB of UB unasked.
    void useHiddenScratch();
    // Reports an output that overlaps another operand. `allowIdentical` accepts one that starts where an input does.
    void forbidOverlap(bool allowIdentical = false);

    template <class... Args>
    void require(bool holds, fmt::format_string<Args...> text, const Args&... args) {
        if (!holds) [[unlikely]]
            core.fail<Args...>(Kind::BadParameter, call, text, args...);
    }
    void requireRange(const char* name, int64_t value, int64_t low, int64_t high) {
        require(low <= value && value <= high, "{} is {}, outside its range of {} to {}", name, value, low, high);
    }

    // The body must hold everything by value: it may run after the call has returned.
    template <class Body>
    void run(Body&& body) {
        if (!core.has(pipe) || (core.kind() == CoreKind::Cube && touchesUb())) return;
        core.scalars.settle();
        core.spend();
        if (core.pipes.blocked(pipe)) [[unlikely]] {
            core.pipes.defer(pipe, [self = *this, body = std::forward<Body>(body)] { self.execute(body); });
        } else {
            execute(body);
        }
    }

    Core& core;

private:
    // Puts a footprint in the next free slot, for one of the functions below to complete.
    [[gnu::always_inline]] void stage(const Footprint& footprint, uint64_t shift) {
        Access& access = slots[accessCount];
        const uint64_t start = footprint.start + shift;
        if (footprint.isContiguous()) {
            access.footprint = Footprint::contiguous(footprint.run, start);
            access.hull = {start, start + footprint.run};
        } else {
            access.footprint = footprint;
            access.footprint.start = start;
            access.hull = access.footprint.hull();
        }
    }
    uint8_t* addLocal(const LocalRef& view, const char* role, Mode mode, uint32_t alignment);
    uint8_t* addGlobal(uint8_t* address, const char* role, Mode mode, Type type);
    void complete(Allocation* allocation, const char* role, Memory memory, Mode mode, Type type);

    template <class Body>
    void execute(const Body& body) const {
        for (uint32_t left = globals_; left != 0; left &= left - 1) {
            const Access& access = slots[__builtin_ctz(left)];
            core.global.beforeAccess(*access.allocation, access.hull, access.mode, false, call.site);
        }
        core.observers.notify(&CoreObserver::instruction, *this);
        body();
        if (clobbered_ != 0) [[unlikely]]
            clobberScratch();
    }

    bool touchesUb() const;

    void clobberScratch() const;
    [[noreturn]] void failAlignment(const LocalRef& view, const char* role, uint32_t alignment);
    [[noreturn]] void failMemory(const LocalRef& view, const char* role);

    // A bit for each access.
    uint16_t globals_ = 0;
    uint16_t clobbered_ = 0;
};

}  // namespace ascsim
