// Variables that a kernel's source defines at file scope, such as `__gm__ const` tables. On the device they are in GM.
#pragma once

#include <list>
#include <mutex>
#include <span>

#include "ascsim/abi/launch.h"
#include "machine/global_memory.h"

namespace ascsim {

class ModuleVariables {
public:
    // The variable that holds the address, or null. One that the launch has as an argument is the host's, not the
    // device's. Cores may ask at the same time.
    Allocation* find(const void* address, const LaunchRequest& request);

private:
    std::mutex mutex_;
    std::list<Allocation> known_;
};

}  // namespace ascsim
