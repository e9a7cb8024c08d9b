// The template arguments of the Matmul object: matrix types, configurations and constant tiling.
#pragma once

#include "ascsim/abi/matmul.h"
#include "basic_api/kernel_tensor.h"

enum class CubeFormat : uint8_t { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR };
enum class LayoutMode : uint8_t { NONE, NORMAL, BSNGD, SBNGD, BNGS1S2 };
enum class BatchMode : uint8_t { NONE, BATCH_LESS_THAN_L1, BATCH_LARGE_THAN_L1, SINGLE_LARGE_THAN_L1 };
enum class BatchOutMode : uint8_t { SINGLE_BATCH, MULTI_BATCH, DYNAMIC };
enum class IterateOrder : uint8_t { ORDER_M, ORDER_N, UNDEF };
enum class ScheduleType : uint8_t { INNER_PRODUCT, OUTER_PRODUCT };
enum class MatmulConfigMode : uint8_t { CONFIG_NORM, CONFIG_MDL, CONFIG_SPECIALMDL, CONFIG_IBSHARE };
enum IterateMode : uint8_t {
    ITERATE_MODE_NORMAL = 1,
    ITERATE_MODE_ALL = 2,
    ITERATE_MODE_BATCH = 4,
    ITERATE_MODE_N_BATCH = 8,
    ITERATE_MODE_DEFAULT = 0xFF,
};

// Most fields choose between ways of moving the same data, and so do not change the result.
struct MatmulConfig {
    bool doNorm = false;
    bool doBasicBlock = false;
    bool doMultiDataLoad = false;
    uint32_t basicM = 0;
    uint32_t basicN = 0;
    uint32_t basicK = 0;
    bool intrinsicsCheck = false;
    bool isNBatch = false;
    bool enVecND2NZ = false;
    bool doSpecialBasicBlock = false;
    uint32_t doMTE2Preload = 0;
    uint32_t singleCoreM = 0;
    uint32_t singleCoreN = 0;
    uint32_t singleCoreK = 0;
    uint32_t stepM = 0;
    uint32_t stepN = 0;
    uint32_t baseMN = 0;
    uint32_t singleCoreMN = 0;
    bool enUnitFlag = true;
    bool isPerTensor = false;
    bool hasAntiQuantOffset = false;
    bool doIBShareNorm = false;
    bool doSpecialMDL = false;
    bool enableInit = true;
    BatchMode batchMode = BatchMode::BATCH_LESS_THAN_L1;
    bool enableEnd = true;
    bool enableGetTensorC = true;
    bool enableSetOrgShape = true;
    bool enableSetBias = true;
    bool enableSetTail = true;
    bool enableQuantVector = true;
    bool enableSetDefineData = true;
    uint8_t iterateMode = ITERATE_MODE_DEFAULT;
    bool enableReuse = true;
    bool enableUBReuse = true;
    bool enableL1CacheUB = false;
    bool intraBlockPartSum = false;
    IterateOrder iterateOrder = IterateOrder::UNDEF;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
    bool enableDoubleCache = false;
    bool isBiasBatch = true;
    bool enableStaticPadZeros = false;
    bool isPartialOutput = false;
    bool enableMixDualMaster = false;
    bool isA2B2Shared = false;
    bool isEnableChannelSplit = false;
    bool enableKdimReorderLoad = false;
    bool isCO1Shared = false;
    uint32_t sharedCO1BufferSize = 64 * 1024;
    BatchOutMode bmmOutMode = BatchOutMode::SINGLE_BATCH;
    bool enableL1BankConflictOptimise = false;
    bool enableRelu = false;
};

struct MatmulShapeParams {
    uint32_t singleCoreM, singleCoreN, singleCoreK;
    uint32_t basicM, basicN, basicK;
};

struct MatmulQuantParams {
    bool isPerTensor;
    bool hasAntiQuantOffset;
};

struct MatmulBatchParams {
    bool isNBatch;
    BatchMode batchMode;
    bool isBiasBatch = true;
    BatchOutMode bmmOutMode = BatchOutMode::SINGLE_BATCH;
};

struct MatmulFuncParams {
    bool intrinsicsLimit = false;
    bool enVecND2NZ = false;
    bool enableDoubleCache = false;
    bool enableL1CacheUB = false;
    uint32_t doMTE2Preload = 0;
    IterateOrder iterateOrder = IterateOrder::UNDEF;
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
    bool enableReuse = true;
    bool enableUBReuse = true;
    bool isPartialOutput = false;
    bool isA2B2Shared = false;
    bool isEnableChannelSplit = false;
    bool enableKdimReorderLoad = false;
    bool enableL1BankConflictOptimise = false;
};

// A field of -1 is left to the tiling that the object is given when it runs.
struct MatmulApiStaticTiling : TCubeTiling {
    MatmulConfig cfg;
};

namespace ascsim {

constexpr void configure(MatmulConfig& config, const MatmulShapeParams& shape) {
    config.singleCoreM = shape.singleCoreM;
    config.singleCoreN = shape.singleCoreN;
    config.singleCoreK = shape.singleCoreK;
    config.basicM = shape.basicM;
    config.basicN = shape.basicN;
    config.basicK = shape.basicK;
}

constexpr void configure(MatmulConfig& config, const MatmulQuantParams& quantisation) {
    config.isPerTensor = quantisation.isPerTensor;
    config.hasAntiQuantOffset = quantisation.hasAntiQuantOffset;
}

constexpr void configure(MatmulConfig& config, const MatmulBatchParams& batch) {
    config.isNBatch = batch.isNBatch;
    config.batchMode = batch.batchMode;
    config.isBiasBatch = batch.isBiasBatch;
    config.bmmOutMode = batch.bmmOutMode;
}

constexpr void configure(MatmulConfig& config, const MatmulFuncParams& features) {
    config.intrinsicsCheck = features.intrinsicsLimit;
    config.enVecND2NZ = features.enVecND2NZ;
    config.enableDoubleCache = features.enableDoubleCache;
    config.enableL1CacheUB = features.enableL1CacheUB;
    config.doMTE2Preload = features.doMTE2Preload;
    config.iterateOrder = features.iterateOrder;
    config.scheduleType = features.scheduleType;
    config.enableReuse = features.enableReuse;
    config.enableUBReuse = features.enableUBReuse;
    config.isPartialOutput = features.isPartialOutput;
    config.isA2B2Shared = features.isA2B2Shared;
    config.isEnableChannelSplit = features.isEnableChannelSplit;
    config.enableKdimReorderLoad = features.enableKdimReorderLoad;
    config.enableL1BankConflictOptimise = features.enableL1BankConflictOptimise;
}

}  // namespace ascsim

template <MatmulConfigMode mode, class... Parts>
constexpr MatmulConfig GetMMConfig(const Parts&... parts) {
    MatmulConfig config{};
    config.doNorm = mode == MatmulConfigMode::CONFIG_NORM;
    config.doMultiDataLoad = mode == MatmulConfigMode::CONFIG_MDL;
    config.doSpecialMDL = mode == MatmulConfigMode::CONFIG_SPECIALMDL;
    config.doIBShareNorm = mode == MatmulConfigMode::CONFIG_IBSHARE;
    config.enUnitFlag = config.doNorm || config.doIBShareNorm;
    (ascsim::configure(config, parts), ...);
    return config;
}

constexpr MatmulConfig GetNormalConfig(bool intrinsicsLimit = false, bool batchLoop = false, bool isVecND2NZ = false,
                                       BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1, bool isMsgReuse = true,
                                       IterateOrder iterateOrder = IterateOrder::UNDEF,
                                       ScheduleType scheduleType = ScheduleType::INNER_PRODUCT, bool enUnitFlag = true,
                                       bool enableMixDualMaster = false,
                                       BatchOutMode bmmOutMode = BatchOutMode::SINGLE_BATCH) {
    MatmulConfig config = GetMMConfig<MatmulConfigMode::CONFIG_NORM>(
        MatmulBatchParams{batchLoop, bmmMode, true, bmmOutMode},
        MatmulFuncParams{intrinsicsLimit, isVecND2NZ, false, false, 0, iterateOrder, scheduleType, isMsgReuse});
    config.enUnitFlag = enUnitFlag;
    config.enableMixDualMaster = enableMixDualMaster;
    return config;
}

constexpr MatmulConfig GetMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false, uint32_t doMTE2Preload = 0,
                                    bool isVecND2NZ = false, bool isPerTensor = false, bool hasAntiQuantOffset = false,
                                    bool enUnitFlag = false, bool isMsgReuse = true, bool enableUBReuse = true,
                                    bool enableL1CacheUB = false, bool enableMixDualMaster = false,
                                    bool enableKdimReorderLoad = false) {
    MatmulConfig config = GetMMConfig<MatmulConfigMode::CONFIG_MDL>(
        MatmulQuantParams{isPerTensor, hasAntiQuantOffset},
        MatmulFuncParams{intrinsicsLimit, isVecND2NZ, false, enableL1CacheUB, doMTE2Preload, IterateOrder::UNDEF,
                         ScheduleType::INNER_PRODUCT, isMsgReuse, enableUBReuse});
    config.isNBatch = batchLoop;
    config.enUnitFlag = enUnitFlag;
    config.enableMixDualMaster = enableMixDualMaster;
    config.enableKdimReorderLoad = enableKdimReorderLoad;
    return config;
}

constexpr MatmulConfig GetSpecialMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                                           uint32_t doMTE2Preload = 0, bool isVecND2NZ = false,
                                           bool isPerTensor = false, bool hasAntiQuantOffset = false) {
    MatmulConfig config =
        GetMDLConfig(intrinsicsLimit, batchLoop, doMTE2Preload, isVecND2NZ, isPerTensor, hasAntiQuantOffset);
    config.doMultiDataLoad = false;
    config.doSpecialMDL = true;
    return config;
}

constexpr MatmulConfig GetIBShareNormConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                                            bool isVecND2NZ = false, BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1,
                                            bool isDoubleCache = false, bool enUnitFlag = true) {
    MatmulConfig config = GetMMConfig<MatmulConfigMode::CONFIG_IBSHARE>(
        MatmulBatchParams{batchLoop, bmmMode}, MatmulFuncParams{intrinsicsLimit, isVecND2NZ, isDoubleCache});
    config.enUnitFlag = enUnitFlag;
    return config;
}

constexpr MatmulConfig GetBasicConfig(uint32_t basicM, uint32_t basicN, uint32_t basicK, bool intrinsicsLimit = false,
                                      bool batchLoop = false, BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1) {
    MatmulConfig config = GetNormalConfig(intrinsicsLimit, batchLoop, false, bmmMode);
    ascsim::configure(config, MatmulShapeParams{0, 0, 0, basicM, basicN, basicK});
    config.doNorm = false;
    config.doBasicBlock = true;
    return config;
}

inline constexpr MatmulConfig CFG_NORM = GetNormalConfig();
inline constexpr MatmulConfig CFG_MDL = GetMDLConfig();
inline constexpr MatmulConfig CFG_IBSHARE_NORM = GetIBShareNormConfig();
inline constexpr MatmulConfig MM_CFG_BB = GetBasicConfig(128, 128, 128);

namespace AscendC {

using ::BatchMode;
using ::CFG_IBSHARE_NORM;
using ::CFG_MDL;
using ::CFG_NORM;
using ::CubeFormat;
using ::GetMDLConfig;
using ::GetMMConfig;
using ::GetNormalConfig;
using ::LayoutMode;
using ::MatmulApiStaticTiling;
using ::MatmulConfig;

using DataCopyOutParams = ascsim::ResultBursts;

template <TPosition POSITION, CubeFormat FORMAT, class TYPE, bool ISTRANS = false, LayoutMode LAYOUT = LayoutMode::NONE,
          bool IBSHARE = false, TPosition SRCPOS = TPosition::GM>
struct MatmulType {
    using T = TYPE;
    static constexpr TPosition pos = POSITION;
    static constexpr CubeFormat format = FORMAT;
    static constexpr bool isTrans = ISTRANS;
    static constexpr LayoutMode layout = LAYOUT;
    static constexpr bool ibShare = IBSHARE;
    static constexpr TPosition srcPos = SRCPOS;
};

template <TPosition POSITION, TPosition INDEX_POSITION, CubeFormat FORMAT, class TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false>
struct SparseMatmulType : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LAYOUT, IBSHARE> {
    static constexpr TPosition indexPosition = INDEX_POSITION;
};

template <class T>
struct GetMmDstType {
    using Type = std::conditional_t<ascsim::accumulatorOf(ascsim::typeOf<T>) == ascsim::Type::I32, int32_t, float>;
};

template <void (*COPY_OUT)(const void*, const LocalTensor<int8_t>&, const void*, uint64_t, uint64_t) = nullptr,
          void (*COPY_A)(const LocalTensor<int8_t>&, const void*, int, int, int, int, uint64_t, uint64_t) = nullptr,
          void (*COPY_B)(const LocalTensor<int8_t>&, const void*, int, int, int, int, uint64_t, uint64_t) = nullptr>
struct MatmulCallBackFunc {
    static constexpr auto DataCopyOutPtr = COPY_OUT;
    static constexpr auto CopyA1Ptr = COPY_A;
    static constexpr auto CopyB1Ptr = COPY_B;
};

namespace Impl {

constexpr int32_t L1_SIZE = ascsim::CubeSpace{}.l1;
constexpr int32_t QUEUE_DEPTH = 1;

namespace Detail {

#define ASCSIM_MATMUL_POLICY(name, blocks)                                     \
    template <const auto& config, class...>                                    \
    struct name {                                                              \
        static constexpr ascsim::Triangle triangle = ascsim::Triangle::blocks; \
    }
ASCSIM_MATMUL_POLICY(MatmulPolicy, Whole);
ASCSIM_MATMUL_POLICY(NBuffer33MatmulPolicy, Whole);
ASCSIM_MATMUL_POLICY(TrianUpperMatmulPolicy, Upper);
ASCSIM_MATMUL_POLICY(TrianLowerMatmulPolicy, Lower);
#undef ASCSIM_MATMUL_POLICY

}  // namespace Detail
}  // namespace Impl

constexpr MatmulConfig ToMatmulConfig(const MatmulConfig& config) { return config; }
constexpr MatmulConfig ToMatmulConfig(const MatmulApiStaticTiling& tiling) { return tiling.cfg; }

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& config, int32_t l1Size = Impl::L1_SIZE) {
    const auto known = [](uint32_t value) { return value != 0 ? static_cast<int32_t>(value) : -1; };
    MatmulApiStaticTiling t{{}, config};
    t.usedCoreNum = t.M = t.N = t.Ka = t.Kb = -1;
    t.singleCoreM = known(config.singleCoreM);
    t.singleCoreN = known(config.singleCoreN);
    t.singleCoreK = known(config.singleCoreK);
    t.baseM = known(config.basicM);
    t.baseN = known(config.basicN);
    t.baseK = known(config.basicK);
    t.isBias = config.enableSetBias;
    t.stepM = t.stepN = t.stepKa = t.stepKb = t.depthA1 = t.depthB1 = t.dbL0A = t.dbL0B = t.dbL0C = -1;
    t.iterateOrder = -1;
    if ((t.singleCoreM | t.singleCoreN | t.singleCoreK | t.baseM | t.baseN | t.baseK) < 0) return t;
    t.iterateOrder = config.iterateOrder == IterateOrder::ORDER_N;
    ascsim::planBuffers(t, ascsim::bytesFor<typename A_TYPE::T>(config.basicM * config.basicK),
                        ascsim::bytesFor<typename B_TYPE::T>(config.basicN * config.basicK), {l1Size});
    return t;
}

}  // namespace AscendC

#define MATMUL_POLICY_DEFAULT_OF(DEFAULT) \
    template <const auto&, class...>      \
    class MATMUL_POLICY = ::AscendC::Impl::Detail::DEFAULT

// The namespace of older releases.
namespace matmul {
using namespace AscendC;
}
