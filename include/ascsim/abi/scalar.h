// GetValue and SetValue. An access that continues the previous one from the same line stays inline.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

struct ScalarRun {
    uint8_t* next;
    uint8_t* limit;
    uint32_t line;
};

struct ScalarPort {
    static constexpr uint32_t runCount = 256;
    ScalarRun runs[runCount];
    uint8_t* memories[8];
};

// The running core's port.
extern __thread ScalarPort* scalarPort __attribute__((tls_model("initial-exec")));

struct ScalarAccess {
    Type type;
    bool write;
    uint8_t run;
    uint32_t bytes;
};

uint8_t* startGlobalRun(uint8_t* address, ScalarAccess access, Site site);
uint8_t* startLocalRun(const LocalRef& view, uint32_t offset, ScalarAccess access, Site site);

// Tells the library that a tensor now names this address, and returns a number that tells tensors apart.
uint8_t bindGlobal(const void* address);
void exposeGlobal(const void* address);
// Whether this core's reads and writes of the bytes are to go past L2.
void hintL2(const void* address, uint64_t bytes, bool reads, bool writes, bool bypass);
// Reports GetSize on a tensor that was given no size, and returns 0.
uint64_t unknownGlobalSize(Site site);

inline ScalarAccess scalarAccess(Type type, uint32_t bytes, bool write, uint32_t tensor, Site site) {
    return {type, write, static_cast<uint8_t>(tensor * 8 + site.line % 4 * 2 + (write ? 1 : 0)), bytes};
}

inline bool extendRun(uint8_t* address, ScalarAccess access, Site site) {
    ScalarRun& run = scalarPort->runs[access.run];
    if (__builtin_expect(address == run.next && address < run.limit && run.line == site.line, 1)) {
        run.next = address + access.bytes;
        return true;
    }
    return false;
}

inline uint8_t* globalElement(uint8_t* address, ScalarAccess access, Site site) {
    return extendRun(address, access, site) ? address : startGlobalRun(address, access, site);
}

inline uint8_t* localElement(const LocalRef& view, uint32_t index, ScalarAccess access, Site site) {
    const uint32_t offset = view.offset + index * access.bytes;
    uint8_t* address = scalarPort->memories[static_cast<int>(view.memory)] + offset;
    return extendRun(address, access, site) ? address : startLocalRun(view, offset, access, site);
}

// Cache control. A null address stands for the whole cache.
void cleanAndInvalidate(const void* address);
uint64_t readBypassingCache(const void* address, Type type, const Call& call);
void writeBypassingCache(void* address, Type type, uint64_t bits, const Call& call);

}  // namespace ascsim
