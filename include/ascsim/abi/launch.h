// Starting a kernel, and what a running kernel knows about itself.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

// How many cores of each kind run one block.
struct KernelType {
    uint8_t cubes = 0;
    uint8_t vectors = 0;

    constexpr bool declared() const { return cubes + vectors != 0; }
    constexpr bool operator==(KernelType other) const { return cubes == other.cubes && vectors == other.vectors; }
};

// What the source and build of a kernel say about it.
struct KernelTraits {
    const char* name;
    KernelType type;
    bool autoSync;
    bool hasCubeModule;  // the file was compiled once more, for cube cores
};

// The type of a kernel that declares none. In an object that uses the cube unit, the driver renames the first.
extern "C" const KernelType ascsimUsesNoCube, ascsimUsesOnlyCube, ascsimUsesCubeAndVector;

using Entry = void (*)();

struct LaunchRequest {
    KernelTraits traits;
    Site site;
    int64_t blocks;
    void* stream;
    Entry entry;  // the function whose twin cube cores run
    void (*invoke)(Entry entry, const void* arguments);
    const void* arguments;
    // The arguments that are pointers, with null for the others.
    const void* const* pointers;
    size_t pointerCount;
};

// Runs the kernel to its end. A failure is kept for the stream's next synchronisation.
void launchKernel(const LaunchRequest& request);

// The first statement of a kernel. It starts the launch again if that guessed the traits wrongly.
void enterKernel(const KernelTraits& traits);

// The folder that relative file names in this build count from.
bool addSourceRoot(const char* folder);

// The user's line that a return address belongs to, from the debug information.
Site siteOfCall(void* returnAddress);

struct CoreIdentity {
    uint32_t block;
    uint32_t blocks;
    uint32_t subBlock;  // which vector core of the block
    uint32_t subBlocks;
    CoreKind kind;
};
const CoreIdentity& coreIdentity();

}  // namespace ascsim
