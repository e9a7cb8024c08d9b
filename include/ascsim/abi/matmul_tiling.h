// TCubeTiling, and the division of L1 that host tilers and constant tiling share.
#pragma once

#include "ascsim/abi/cube.h"
#include "ascsim/abi/tiling_struct.h"

namespace AscendC::tiling {

struct TCubeTiling {
    ASCSIM_TILING_FIELD(int32_t, usedCoreNum);
    ASCSIM_TILING_FIELD(int32_t, M);
    ASCSIM_TILING_FIELD(int32_t, N);
    ASCSIM_TILING_FIELD(int32_t, Ka);
    ASCSIM_TILING_FIELD(int32_t, Kb);
    ASCSIM_TILING_FIELD(int32_t, singleCoreM);
    ASCSIM_TILING_FIELD(int32_t, singleCoreN);
    ASCSIM_TILING_FIELD(int32_t, singleCoreK);
    ASCSIM_TILING_FIELD(int32_t, baseM);
    ASCSIM_TILING_FIELD(int32_t, baseN);
    ASCSIM_TILING_FIELD(int32_t, baseK);
    ASCSIM_TILING_FIELD(int32_t, depthA1);
    ASCSIM_TILING_FIELD(int32_t, depthB1);
    ASCSIM_TILING_FIELD(int32_t, stepM);
    ASCSIM_TILING_FIELD(int32_t, stepN);
    ASCSIM_TILING_FIELD(int32_t, isBias);
    ASCSIM_TILING_FIELD(int32_t, transLength);
    ASCSIM_TILING_FIELD(int32_t, iterateOrder);
    ASCSIM_TILING_FIELD(int32_t, shareMode);
    ASCSIM_TILING_FIELD(int32_t, shareL1Size);
    ASCSIM_TILING_FIELD(int32_t, shareL0CSize);
    ASCSIM_TILING_FIELD(int32_t, shareUbSize);
    ASCSIM_TILING_FIELD(int32_t, batchM);
    ASCSIM_TILING_FIELD(int32_t, batchN);
    ASCSIM_TILING_FIELD(int32_t, singleBatchM);
    ASCSIM_TILING_FIELD(int32_t, singleBatchN);
    ASCSIM_TILING_FIELD(int32_t, stepKa);
    ASCSIM_TILING_FIELD(int32_t, stepKb);
    ASCSIM_TILING_FIELD(int32_t, depthAL1CacheUB);
    ASCSIM_TILING_FIELD(int32_t, depthBL1CacheUB);
    ASCSIM_TILING_FIELD(int32_t, dbL0A);
    ASCSIM_TILING_FIELD(int32_t, dbL0B);
    ASCSIM_TILING_FIELD(int32_t, dbL0C);
    ASCSIM_TILING_FIELD(int32_t, ALayoutInfoB);
    ASCSIM_TILING_FIELD(int32_t, ALayoutInfoS);
    ASCSIM_TILING_FIELD(int32_t, ALayoutInfoN);
    ASCSIM_TILING_FIELD(int32_t, ALayoutInfoG);
    ASCSIM_TILING_FIELD(int32_t, ALayoutInfoD);
    ASCSIM_TILING_FIELD(int32_t, BLayoutInfoB);
    ASCSIM_TILING_FIELD(int32_t, BLayoutInfoS);
    ASCSIM_TILING_FIELD(int32_t, BLayoutInfoN);
    ASCSIM_TILING_FIELD(int32_t, BLayoutInfoG);
    ASCSIM_TILING_FIELD(int32_t, BLayoutInfoD);
    ASCSIM_TILING_FIELD(int32_t, CLayoutInfoB);
    ASCSIM_TILING_FIELD(int32_t, CLayoutInfoS1);
    ASCSIM_TILING_FIELD(int32_t, CLayoutInfoN);
    ASCSIM_TILING_FIELD(int32_t, CLayoutInfoG);
    ASCSIM_TILING_FIELD(int32_t, CLayoutInfoS2);
    ASCSIM_TILING_FIELD(int32_t, BatchNum);
    ASCSIM_TILING_FIELD(int32_t, mxTypePara);
    ASCSIM_TILING_METHODS(TCubeTiling)
};

}  // namespace AscendC::tiling

ASCSIM_PUBLISH_TILING(TCubeTiling);
namespace AscendC {
using tiling::TCubeTiling;
}

namespace ascsim {

struct CubeSpace {
    int64_t l1 = 512 * 1024;
    int64_t l0a = 64 * 1024;
    int64_t l0b = 64 * 1024;
    int64_t l0c = 128 * 1024;
};

// Sets the steps, depths and double buffers for the tiling's base block, whose operands take `tileA` and `tileB` bytes.
// Returns the bytes of L1 that they need.
constexpr int64_t planBuffers(TCubeTiling& t, int64_t tileA, int64_t tileB, const CubeSpace& space) {
    constexpr int64_t longestStep = 4;
    const auto tiles = [](int32_t extent, int32_t base) { return (int64_t{extent} + base - 1) / base; };
    const int64_t mTiles = tiles(t.singleCoreM, t.baseM);
    const int64_t nTiles = tiles(t.singleCoreN, t.baseN);
    const int64_t kTiles = tiles(t.singleCoreK, t.baseK);
    t.dbL0A = 2 * tileA <= space.l0a ? 2 : 1;
    t.dbL0B = 2 * tileB <= space.l0b ? 2 : 1;
    t.dbL0C = 2 * int64_t{t.baseM} * t.baseN * 4 <= space.l0c ? 2 : 1;
    if (mTiles * tileA + nTiles * tileB <= space.l1 / kTiles) {
        t.stepM = static_cast<int32_t>(mTiles);
        t.stepN = static_cast<int32_t>(nTiles);
        t.stepKa = t.stepKb = static_cast<int32_t>(kTiles);
        t.depthA1 = t.stepM * t.stepKa;
        t.depthB1 = t.stepN * t.stepKb;
        return t.depthA1 * tileA + t.depthB1 * tileB;
    }
    const int32_t copies = 2 * (tileA + tileB) <= space.l1 ? 2 : 1;
    int64_t step = kTiles < longestStep ? kTiles : longestStep;
    while (step > 1 && copies * step * (tileA + tileB) > space.l1) --step;
    t.stepM = t.stepN = 1;
    t.stepKa = t.stepKb = static_cast<int32_t>(step);
    t.depthA1 = t.depthB1 = copies * t.stepKa;
    // The operand that consecutive blocks share stays whole, if it can.
    const bool keepsA = t.iterateOrder == 1;
    if (kTiles * (keepsA ? tileA : tileB) + copies * step * (keepsA ? tileB : tileA) <= space.l1) {
        (keepsA ? t.stepKa : t.stepKb) = static_cast<int32_t>(kTiles);
        (keepsA ? t.depthA1 : t.depthB1) = static_cast<int32_t>(kTiles);
    }
    return t.depthA1 * tileA + t.depthB1 * tileB;
}

}  // namespace ascsim
