// What all copies share: the path between two memories, and moving equally spaced runs of bytes.
#pragma once

#include "ascsim/abi/copy.h"
#include "isa/copy/rows.h"

namespace ascsim {

// The pipe that copies between the two ends. Stops the launch if there is none.
Pipe pipeBetween(const CopyEnd& dst, const CopyEnd& src, const Call& call);

CopyEnd advanced(const CopyEnd& end, uint64_t bytes);

// Adds the operand. A GM destination follows the core's atomic mode.
uint8_t* copySource(Instruction& copy, const CopyEnd& src, Type type, const Footprint& footprint);
uint8_t* copyDestination(Instruction& copy, const CopyEnd& dst, Type type, const Footprint& footprint);

// Moves bursts to a destination that `copyDestination` has just added.
class BurstMover {
public:
    explicit BurstMover(const Instruction& copy);
    void operator()(uint8_t* dst, const uint8_t* src, const BurstLayout& layout) const;
    bool isAtomic() const { return target_ != nullptr; }

private:
    void accumulate(uint8_t* dst, const uint8_t* src, const BurstLayout& layout) const;

    Core* core_;
    const Allocation* target_;
    AtomicOp op_;
    Type type_;
};

// Validates the bursts of a DataCopyPad.
void checkPaddedBursts(Core& core, const Bursts& bursts, Type type, const Call& call);
// Those bursts on their way out of UB.
BurstLayout outboundLayout(const Bursts& bursts);

void copyBursts(const CopyEnd& dst, const CopyEnd& src, Type type, const BurstLayout& layout, const Call& call);

// The bias table and the Fixpipe buffer are filled by the cube unit's pipes.
inline bool isTable(const CopyEnd& end) { return !end.isGlobal && end.local.memory >= Memory::Bias; }
void copyTableBursts(const LocalRef& dst, const LocalRef& src, Type dstType, Type srcType, const BurstLayout& layout,
                     const Call& call);

}  // namespace ascsim
