// Runs the cores of a launch in rounds. What happens in a round does not depend on the number of threads.
#pragma once

#include "machine/core.h"
#include "machine/thread_pool.h"

namespace ascsim {

// Thread-local variables that belong to a core instead (__BLOCK_LOCAL__).
struct BlockLocal {
    ptrdiff_t offset;  // from the start of its module's thread-local storage
    std::string initial;
};

struct LaunchPlan {
    LaunchContext context;
    const Soc* soc = nullptr;
    uint32_t threads = 1;
    std::vector<LaunchObserver*> observers;
    std::span<const BlockLocal> blockLocals;
    std::function<uint8_t*()> threadStorage;  // this thread's copy of the storage that holds them
    std::function<void()> prepareThread;
    std::function<void(std::string_view)> print;
};

struct LaunchOutcome {
    bool completed = false;
    std::optional<KernelTraits> relaunchAs;
    MaskRegisters maskLeft;
    std::array<uint32_t, memoryCount> bytesUsed{};  // by the core that uses most of each memory
    std::vector<Diagnostic> diagnostics;
};

// The threads and the cores, kept from one launch to the next.
class Scheduler {
public:
    LaunchOutcome run(const LaunchPlan& plan);

private:
    class Launch;

    ThreadPool pool_;
    // For each thread. The last one freed is used first, while its UB is still in the CPU's cache.
    std::vector<std::vector<std::unique_ptr<Core>>> idleCores_;
};

}  // namespace ascsim
