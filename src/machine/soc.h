// The chips that ascsim models.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ascsim/abi/base.h"

namespace ascsim {

struct Soc {
    const char* name;
    uint32_t cubeCores;
    uint32_t vectorCores;
    uint32_t clockMhz;
    uint64_t l2Bytes;
    uint64_t memoryBytes;
};

std::span<const Soc> knownSocs();
// Ignores case. Null for an unknown name.
const Soc* findSoc(std::string_view name);
std::string unknownSocMessage(std::string_view name);

constexpr size_t memoryCount = 8;

// The same on every Atlas A2 and A3 chip.
constexpr uint32_t capacityKib[memoryCount] = {0, 192, 512, 64, 64, 128, 1, 2};
constexpr uint32_t alignmentBytes[memoryCount] = {1, 32, 32, 512, 512, 64, 64, 64};

constexpr uint32_t capacityOf(Memory memory) { return capacityKib[static_cast<int>(memory)] * 1024; }

constexpr uint32_t alignmentOf(Memory memory) { return alignmentBytes[static_cast<int>(memory)]; }

constexpr const char* nameOf(Memory memory) {
    constexpr const char* names[memoryCount] = {
        "GM", "UB", "L1", "L0A", "L0B", "L0C", "the bias table", "the Fixpipe buffer"};
    return names[static_cast<int>(memory)];
}

// Select and a few other calls work in these 8 KiB of UB without being told to.
constexpr uint32_t hiddenScratchBegin = 184 * 1024;
// Where the UB that calls may take as temporary space ends.
constexpr uint32_t unallocatedUbEnd = 196480;
constexpr uint32_t cacheLineBytes = 64;
// What one core can read.
constexpr uint32_t l2BytesPerCycle = 110;
constexpr uint32_t hbmBytesPerCycle = 32;

}  // namespace ascsim
