// The host's tilers for the Matmul object. A setter returns 0, or -1 for an argument that it refuses.
#pragma once

#include "ascsim/abi/matmul_tiling.h"
#include "tiling/platform/platform_ascendc.h"

namespace matmul_tiling {

enum class TPosition : int32_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM,
    MAX
};
enum class CubeFormat : int32_t { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR };
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

// Numbered as ge::DataType, which programs cast to it.
enum class DataType : int32_t {
    DT_FLOAT = 0,
    DT_FLOAT16 = 1,
    DT_INT8 = 2,
    DT_INT32 = 3,
    DT_UINT8 = 4,
    DT_INT16 = 6,
    DT_UINT16 = 7,
    DT_UINT32 = 8,
    DT_INT64 = 9,
    DT_UINT64 = 10,
    DT_DOUBLE = 11,
    DT_BOOL = 12,
    DT_BF16 = 27,
    DT_BFLOAT16 = DT_BF16,
    DT_UNDEFINED = 28,
    DT_INT4 = 29,
    DT_HIFLOAT8 = 34,
    DT_FLOAT8_E5M2,
    DT_FLOAT8_E4M3FN,
    DT_FLOAT8_E8M0,
    DT_FLOAT4_E2M1 = 40,
    DT_FLOAT4_E1M2,
    DT_MAX,
};

struct PlatformInfo {
    platform_ascendc::SocVersion socVersion = platform_ascendc::SocVersion::ASCEND910B;
    uint64_t l1Size = 0;
    uint64_t l0CSize = 0;
    uint64_t ubSize = 0;
    uint64_t l0ASize = 0;
    uint64_t l0BSize = 0;
};

struct MatmulConfigParams {
    MatmulConfigParams(int32_t type = 1, bool cacheUb = false, ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                       MatrixTraverse order = MatrixTraverse::NOSET, bool vectorNz = false)
        : mmConfigType(type), enableL1CacheUB(cacheUb), scheduleType(schedule), traverse(order), enVecND2NZ(vectorNz) {}

    int32_t mmConfigType;
    bool enableL1CacheUB;
    ScheduleType scheduleType;
    MatrixTraverse traverse;
    bool enVecND2NZ;
};

struct SysTilingTempBufSize {
    int32_t ubSize = 0;
    int32_t l1Size = 0;
    int32_t l0cSize = 0;
};

}  // namespace matmul_tiling

namespace ascsim {

// All that a tiler has been told. A limit that is not positive is no limit.
struct MatmulProblem {
    struct Matrix {
        matmul_tiling::TPosition position = matmul_tiling::TPosition::GM;
        matmul_tiling::CubeFormat format = matmul_tiling::CubeFormat::ND;
        matmul_tiling::DataType type = matmul_tiling::DataType::DT_FLOAT;
        bool transposed = false;
    };
    struct Axis {
        int32_t size, whole;
        int32_t share, minShare, maxShare, shareUnit;
        int32_t base, minBase, maxBase;
    };

    Matrix a, b, c, bias;
    Axis m{}, n{}, k{};
    int32_t wholeKb = 0;
    int32_t cores = 1;
    CubeSpace space;
    int64_t ubBytes = 192 * 1024;
    int64_t biasTableBytes = 1024;
    bool splitK = false;
    bool sparse = false;
    bool quantisesPerColumn = false;
    TCubeTiling fixed;  // the fields that pass through: bias, order and batches
};

// Logs why if there is no valid tiling.
bool tileMatmul(const MatmulProblem& problem, TCubeTiling& tiling);

}  // namespace ascsim

namespace matmul_tiling {

class MatmulApiTilingBase {
public:
    MatmulApiTilingBase() = default;
    // Every chip that ascsim models has the same memories.
    explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& /*platform*/) {}
    explicit MatmulApiTilingBase(const PlatformInfo& platform);
    virtual ~MatmulApiTilingBase() = default;

    int32_t SetAType(TPosition position, CubeFormat format, DataType type, bool isTrans = false) {
        return set(problem_.a, {position, format, type, isTrans});
    }
    int32_t SetBType(TPosition position, CubeFormat format, DataType type, bool isTrans = false) {
        return set(problem_.b, {position, format, type, isTrans});
    }
    int32_t SetCType(TPosition position, CubeFormat format, DataType type) {
        return set(problem_.c, {position, format, type});
    }
    int32_t SetBiasType(TPosition position, CubeFormat format, DataType type) {
        return set(problem_.bias, {position, format, type});
    }
    int32_t EnableBias(bool enabled = false) { return set(problem_.fixed.isBias, enabled ? 1 : 0); }
    int32_t SetBias(bool enabled = false) { return EnableBias(enabled); }
    int32_t SetSparse(bool sparse = false) { return set(problem_.sparse, sparse); }
    int32_t SetDequantType(DequantType type) { return set(problem_.quantisesPerColumn, type == DequantType::TENSOR); }
    int32_t SetTraverse(MatrixTraverse order) {
        return set(problem_.fixed.iterateOrder, order == MatrixTraverse::FIRSTN ? 1 : 0);
    }

    int32_t SetShape(int32_t m, int32_t n, int32_t k) { return setAxes(&Axis::size, m, n, k); }
    int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }
    int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
        problem_.wholeKb = kb;
        return setAxes(&Axis::whole, m, n, ka);
    }
    int32_t SetFixSplit(int32_t baseM = -1, int32_t baseN = -1, int32_t baseK = -1);
    int32_t SetSplitRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1, int32_t minN = -1,
                          int32_t minK = -1) {
        return setAxes(&Axis::maxBase, maxM, maxN, maxK) | setAxes(&Axis::minBase, minM, minN, minK);
    }
    int32_t SetBufferSpace(int32_t l1Size = -1, int32_t l0CSize = -1, int32_t ubSize = -1, int32_t btSize = -1);
    // The manual reserves this call: it has no effect on the device either.
    int32_t SetDoubleBuffer(bool, bool, bool, bool, bool = true, bool = true) { return 0; }
    void SetMatmulConfigParams(const MatmulConfigParams& parameters) {
        if (parameters.traverse != MatrixTraverse::NOSET) SetTraverse(parameters.traverse);
    }
    void SetMatmulConfigParams(int32_t type = 1, bool cacheUb = false,
                               ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                               MatrixTraverse order = MatrixTraverse::NOSET, bool vectorNz = false) {
        SetMatmulConfigParams(MatmulConfigParams(type, cacheUb, schedule, order, vectorNz));
    }

    int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
    int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
    int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
    int32_t SetBatchNum(int32_t batch) { return set(problem_.fixed.BatchNum, batch); }
    int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k);

    virtual int64_t GetTiling(TCubeTiling& tiling) {
        result_ = {};
        if (!ascsim::tileMatmul(problem_, result_)) return -1;
        return set(tiling, result_);
    }
    int32_t GetBaseM() const { return result_.baseM; }
    int32_t GetBaseN() const { return result_.baseN; }
    int32_t GetBaseK() const { return result_.baseK; }

protected:
    using Axis = ascsim::MatmulProblem::Axis;

    template <class T>
    static int32_t set(T& field, const T& value) {
        field = value;
        return 0;
    }
    int32_t setAxes(int32_t Axis::* field, int32_t m, int32_t n, int32_t k) {
        return set(problem_.m.*field, m) | set(problem_.n.*field, n) | set(problem_.k.*field, k);
    }
    int32_t countCores(int32_t& cores, int32_t& alongM, int32_t& alongN) const;

    ascsim::MatmulProblem problem_;
    TCubeTiling result_;
};

class MatmulApiTiling : public MatmulApiTilingBase {
public:
    using MatmulApiTilingBase::MatmulApiTilingBase;
};

class MultiCoreMatmulTiling : public MatmulApiTilingBase {
public:
    using MatmulApiTilingBase::MatmulApiTilingBase;

    int32_t SetDim(int32_t cores) { return cores > 0 ? set(problem_.cores, cores) : -1; }
    int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1) { return setAxes(&Axis::share, m, n, k); }
    int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1,
                           int32_t minN = -1, int32_t minK = -1) {
        return setAxes(&Axis::maxShare, maxM, maxN, maxK) | setAxes(&Axis::minShare, minM, minN, minK);
    }
    int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k) { return setAxes(&Axis::shareUnit, m, n, k); }
    void EnableMultiCoreSplitK(bool enabled) { problem_.splitK = enabled; }
    void SetSplitK(bool enabled) { EnableMultiCoreSplitK(enabled); }

    int32_t GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const {
        if (result_.usedCoreNum == 0) return -1;
        return set(m, result_.singleCoreM) | set(n, result_.singleCoreN) | set(k, result_.singleCoreK);
    }
    int32_t GetCoreNum(int32_t& cores, int32_t& alongM, int32_t& alongN) const {
        return countCores(cores, alongM, alongN);
    }
};

// One core takes the whole batch.
class BatchMatmulTiling : public MatmulApiTilingBase {
public:
    using MatmulApiTilingBase::MatmulApiTilingBase;

    int32_t GetCoreNum(int32_t& cores, int32_t& alongM, int32_t& alongN, int32_t& batchM, int32_t& batchN) const {
        batchM = batchN = 1;
        return countCores(cores, alongM, alongN);
    }
};

}  // namespace matmul_tiling

int32_t MatmulGetTmpBufSize(const TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes);
#define ASCSIM_SAME_BUFFER_SIZES(name)                                                           \
    inline int32_t name(const TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes) { \
        return MatmulGetTmpBufSize(tiling, sizes);                                               \
    }
ASCSIM_SAME_BUFFER_SIZES(MatmulGetTmpBufSizeV2)
ASCSIM_SAME_BUFFER_SIZES(MultiCoreMatmulGetTmpBufSize)
ASCSIM_SAME_BUFFER_SIZES(MultiCoreMatmulGetTmpBufSizeV2)
ASCSIM_SAME_BUFFER_SIZES(BatchMatmulGetTmpBufSize)
ASCSIM_SAME_BUFFER_SIZES(BatchMatmulGetTmpBufSizeV2)
#undef ASCSIM_SAME_BUFFER_SIZES
