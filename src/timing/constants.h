// Every constant of the timing model, with its source. Times are in cycles and rates in bytes a cycle.
// The cycles that one repeat takes belong to each instruction's definition (vector_ops.def, src/isa).
//
//   spec      stated in the vendor's manual or its platform files
//   derived   arithmetic on one published measurement
//   fitted    chosen to suit several of the measurements in docs/timing-model.md
//   assumed   nothing public measures it
#pragma once

#include <cstdint>

namespace ascsim::model {

// Launch
constexpr double launchUs = 0.5;         // derived: task time less core time, for one block
constexpr double dispatchUs = 0.08;      // fitted: between the starts of two cores; the same difference, for 48 blocks
constexpr double coreStartUs = 1.0;      // spec: software initialisation
constexpr double blockStart = 200;       // assumed: a further block on a core that has run one
constexpr double crossCoreSignal = 200;  // assumed: half of what a published hand-off leaves unexplained

// The scalar unit
constexpr double flagIssue = 1;             // fitted: the scalar time of Add's tile loop
constexpr double instructionIssue = 5;      // fitted: the same, and loops of copies
constexpr double maskedIssue = 9;           // assumed: between a call that sets no mask and a counted one
constexpr double countedIssue = 13;         // derived: a loop of counted Add calls
constexpr double queueIssue = 25;           // derived: a cube kernel that makes 20 queue calls a tile
constexpr double elementAccess = 11.33;     // derived: a loop of two GetValue and one SetValue takes 34
constexpr double dataCacheMiss = 200;       // assumed: as l2Latency
constexpr uint32_t dataCacheBytes = 32768;  // spec
constexpr uint32_t pipeDepth = 32;          // spec for MTE1 and the cube, assumed for the other pipes
constexpr double flagLatency = 10;          // assumed
constexpr double barrierAll = 20;           // assumed

// The vector unit
constexpr uint32_t vectorStart = 22;        // derived: Add, in four runs of two examples
constexpr double countedMask = 4;           // spec: a counted call's four mask instructions
constexpr uint32_t bankGroups = 16;         // spec: address bits 8 to 5
constexpr uint32_t bankRowBytes = 65536;    // spec: bits 17 and 16 choose the bank within a group
constexpr double readWriteConflict = 1.77;  // derived: a repeat whose read meets the last one's write in a bank
constexpr double vectorOperations = 128;    // spec: on half, each cycle

// The cube unit
constexpr uint32_t mmadStart = 9;        // derived: busy time above the ideal, when Mmad follows Mmad
constexpr double mmadDrain = 53;         // derived: the same when it does not, less mmadStart
constexpr double cubeOperations = 8192;  // spec: 4096 products and sums of half, each cycle
constexpr uint32_t loadStart = 2;        // derived: single-core copy tables
constexpr double loadDrain = 30;         // fitted: MTE1 time of unbuffered products
constexpr uint32_t l0aRate = 256;        // spec
constexpr uint32_t l0bRate = 128;        // spec
constexpr uint32_t tableRate = 32;       // spec: the bias table and the Fixpipe buffer
constexpr uint32_t l0cRate = 256;        // spec: 64 elements a cycle
constexpr uint32_t fillRate = 256;       // assumed: the width of the port into L1

// The Matmul object's scalar work
constexpr uint32_t matmulStep = 449;          // derived: for each Mmad of the Norm template
constexpr uint32_t matmulStepMdl = 297;       // derived: of the MDL template
constexpr double constantTilingShare = 0.55;  // derived: 164 of those 297 remain with constant tiling
constexpr double matmulStartUs = 2.5;         // derived: before the first copy, less coreStartUs
constexpr uint32_t matmulCall = 300;          // assumed
constexpr uint32_t matmulMessage = 600;       // assumed: on each of the two cores, for a vector core's call
constexpr double matmulServerStartUs = 3;     // fitted: a mixed kernel against the same on cube cores alone

// One core's copies to and from GM
constexpr double copyInterval = 20.6;     // derived: 128-byte copies that nothing waits for
constexpr double l2Latency = 200;         // derived: single-core copy tables give 150 to 196
constexpr double memoryLatency = 490;     // derived: single-core streams of 16 KiB and 64 KiB
constexpr double writeLatency = 200;      // derived: single-core streams of 8 KiB and 64 KiB
constexpr double fixpipeLatency = 57;     // derived: single-core copy tables
constexpr double l2ReadRate = 110;        // spec
constexpr double memoryReadRate = 78.3;   // derived: one core reading 320 MiB
constexpr double writeRate = 86;          // spec
constexpr double fixpipeRate = 80.2;      // derived: a loop of Fixpipe calls
constexpr double nzRate = 88;             // fitted: ND to NZ from L2, by the MTE2 time of the large products
constexpr double nzRowFromL2 = 3.0;       // fitted: the least that a row takes when ND becomes NZ
constexpr double nzRowFromMemory = 5.33;  // derived: the same, for 128-byte rows that miss L2
constexpr double nzUnalignedRate = 16;    // derived: the same copy, for rows that do not start on 32 bytes
constexpr double uncachedSector = 1.45;   // fitted: the weight of a one-sector burst that bypasses L2

// What all cores share
constexpr uint32_t granuleBytes = 512;      // spec: the unit of alignment, and of L2
constexpr uint32_t sectorBytes = 128;       // derived: one event of the L2 counters
constexpr double memoryGbPerSecond = 770;   // derived: for each 32 GiB; streams reach 1490 to 1552 on 64 GiB
constexpr double l2RatePerCubeCore = 136;   // derived: 6000 GB/s on a chip of 24
constexpr double memoryCopyOverhead = 730;  // derived: bytes that a copy wastes, from 8 KiB against 128 KiB
constexpr double writeBackWeight = 1.6;     // fitted: an evicted dirty byte against a byte read
constexpr double sharedGranuleBytes = 110;  // fitted: bytes lost when two cores ask for a granule at once

}  // namespace ascsim::model
