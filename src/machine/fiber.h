// A stack that can be left, resumed, or abandoned without unwinding.
#pragma once

#include "machine/local_memory.h"

namespace ascsim {

class Fiber {
public:
    using Body = void (*)(void* argument);

    Fiber();
    // Discards whatever was running. The body must end by suspending.
    void start(Body body, void* argument);
    void resume();
    void suspend();
    const GuardedMapping& stack() const { return stack_; }

private:
    GuardedMapping stack_;
    Body body_ = nullptr;
    void* argument_ = nullptr;
    void* context_ = nullptr;
    void* caller_ = nullptr;
    const void* callerStack_ = nullptr;
    size_t callerStackSize_ = 0;
    void* sanitizerState_ = nullptr;
    void* tsanFiber_ = nullptr;
    void* tsanCaller_ = nullptr;

    void arrive(void* caller);
};

}  // namespace ascsim
