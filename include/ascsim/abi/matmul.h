// The state of a Matmul object, and what the library does with it.
#pragma once

#include "ascsim/abi/matmul_tiling.h"

namespace ascsim {

enum class MatrixFormat : uint8_t { Nd, Nz, NdAligned };
// Numbered as LayoutMode.
enum class BatchLayout : uint8_t { None, Normal, Bsngd, Sbngd, Bngs1s2 };
enum class Triangle : uint8_t { Whole, Upper, Lower };

struct MatrixKind {
    Type type;
    MatrixFormat format;
    BatchLayout layout;
};

// What a callback that moves a result out is told about it.
struct ResultBursts {
    uint16_t cBurstNum;
    uint16_t burstLen;
    uint16_t srcStride;
    uint32_t dstStride;
    uint16_t oriNSize;
    bool enUnitFlag;
    uint64_t quantScalar;
    uint64_t cbufWorkspaceAddr;
};

struct MatmulState;
// The row, column, height and width of one tile.
using TileCallback = void (*)(const MatmulState&, const LocalRef& dst, const void* matrix, int, int, int, int);
using ResultCallback = void (*)(const MatmulState&, const void* dst, const LocalRef& src, const ResultBursts&);

// What the object's template arguments say.
struct MatmulTraits {
    MatrixKind a, b, c;
    Type bias;
    bool callableFromVector;
    bool dualMaster;
    bool resultInUb;
    bool sharedByVectors;  // both vector cores ask for one product
    bool sparse;
    bool partialOutput;
    bool splitChannels;
    bool biasPerBatch;
    bool outerProduct;
    bool multiDataLoad;
    bool constantTiling;
    bool unitFlag;
    Triangle triangle;
    TileCallback copyA, copyB;
    ResultCallback copyC;
};

struct MatmulOperand {
    enum class Kind : uint8_t { Unset, Tensor, Scalar };
    Kind kind = Kind::Unset;
    CopyEnd tensor{};
    bool transposed = false;
    uint64_t scalar = 0;
};

// How far the current product has come. Only the library looks inside.
struct MatmulProgress {
    static constexpr uint32_t maxPanels = 16;
    struct Panels {
        uint64_t held[maxPanels];  // 0 for an empty slot
        uint32_t nextSlot;
    };

    uint64_t nextStep;
    uint64_t fetchedStep;
    uint64_t fetchedBytes;
    uint32_t l1Begin;
    bool started;
    bool resultWaiting;
    bool inWorkspace;
    Panels panels[2];
};

struct MatmulState {
    const MatmulTraits* traits;
    TCubeTiling tiling{};
    int32_t resultColumns = 0;  // of the whole of C, if not N
    bool wholeShapeGiven = false;
    bool servedByCube = false;
    bool hf32 = false;
    bool hf32TiesAway = false;
    MatmulOperand a{}, b{}, bias{}, quantisation{}, sparseIndex{};
    uint8_t* workspace = nullptr;
    uint32_t batchA = 1, batchB = 1;
    uint64_t userInfo = 0, userData = 0;
    MatmulProgress progress{};
};

struct MatmulOutput {
    CopyEnd dst;
    uint8_t atomic = 0;
    bool sequential = false;
    bool sync = true;
    bool waitsLater = false;
};

struct MatmulBatches {
    uint32_t rounds;
    uint32_t a, b;
    uint32_t strideA, strideB;  // elements; 0 for that of the layout
    bool partialSum;
};

// Whether the block's vector cores make the object's calls, which leaves its cube core nothing else to do.
bool serveMatmul(MatmulState& state, const Call& call);

// `into` is a block of L0C that the kernel manages itself, or null.
bool matmulIterate(MatmulState& state, bool sync, bool partialSum, const LocalRef* into, const Call& call);
void matmulGetResult(MatmulState& state, const MatmulOutput& output, const Call& call);
// The next block that an asynchronous Iterate has left in the workspace.
uint8_t* matmulNextInWorkspace(MatmulState& state, const Call& call);
void matmulIterateAll(MatmulState& state, const MatmulOutput& output, const Call& call);
void matmulIterateBatches(MatmulState& state, const MatmulOutput& output, const MatmulBatches& batches,
                          const Call& call);
// The next results of IterateNBatch, which are also copied to `dst` unless that is null.
uint8_t* matmulNextBatches(MatmulState& state, uint32_t count, const LocalRef* dst, const Call& call);
void matmulAwait(const MatmulState& state, Pipe pipe, const Call& call);

}  // namespace ascsim
