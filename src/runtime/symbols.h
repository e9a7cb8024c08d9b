// What the running program's symbol tables and debug information say.
#pragma once

#include <span>

#include "ascsim/abi/launch.h"
#include "machine/scheduler.h"

namespace ascsim {

// The copy of a function that the driver compiled for cube cores, or null.
Entry findCubeTwin(Entry function);

// The __BLOCK_LOCAL__ variables of the executable or library that holds a function.
struct ModuleStorage {
    size_t moduleId = 0;
    std::vector<BlockLocal> blockLocals;

    uint8_t* ofThisThread() const;
};
ModuleStorage findBlockLocals(Entry function);

struct VariableSymbol {
    uint8_t* address;
    uint64_t bytes;
    uint32_t index;  // in its module's symbol table
};
// The variable of static storage that holds an address.
std::optional<VariableSymbol> findVariable(const void* address);

// The innermost of the frames that is in the user's own source. `frames[0]` is exact, the others are return addresses.
std::optional<Site> findUserFrame(std::span<void* const> frames);

}  // namespace ascsim
