// The Matmul object.
#pragma once

#include "adv_api/matmul/matmul_config.h"
#include "basic_api/kernel_tpipe.h"

namespace ascsim {

template <class Matrix>
constexpr MatrixKind kindOfMatrix() {
    constexpr CubeFormat format = Matrix::format;
    static_assert(format != CubeFormat::ZN && format != CubeFormat::ZZ && format != CubeFormat::NN,
                  "Matmul: Atlas A2 takes the formats ND, ND_ALIGN, NZ and VECTOR");
    return {typeOf<typename Matrix::T>,
            format == CubeFormat::NZ         ? MatrixFormat::Nz
            : format == CubeFormat::ND_ALIGN ? MatrixFormat::NdAligned
                                             : MatrixFormat::Nd,
            static_cast<BatchLayout>(Matrix::layout)};
}

template <class Matrix, class = void>
inline constexpr bool isSparse = false;
template <class Matrix>
inline constexpr bool isSparse<Matrix, std::void_t<decltype(Matrix::indexPosition)>> = true;

template <auto callback>
inline constexpr bool isGiven = !std::is_same_v<std::integral_constant<decltype(callback), callback>,
                                                std::integral_constant<decltype(callback), nullptr>>;

template <auto callback>
constexpr TileCallback tileCallback() {
    if constexpr (!isGiven<callback>) return nullptr;
    else
        return [](const MatmulState& state, const LocalRef& dst, const void* matrix, int row, int column, int height,
                  int width) {
            callback(AscendC::LocalTensor<int8_t>(dst), matrix, row, column, height, width, state.userInfo,
                     state.userData);
        };
}

template <auto callback>
constexpr ResultCallback resultCallback() {
    if constexpr (!isGiven<callback>) return nullptr;
    else
        return [](const MatmulState& state, const void* dst, const LocalRef& src, const ResultBursts& bursts) {
            callback(dst, AscendC::LocalTensor<int8_t>(src), &bursts, state.userInfo, state.userData);
        };
}

// Takes from `constant` the fields that it fixes. Without a tiling, the whole shape is that of one core.
void initMatmul(MatmulState& state, const TCubeTiling* tiling, const TCubeTiling* constant);

template <class A, class B, class C, class Bias, const auto& configuration, class Callbacks, class Policy,
          bool callableFromVector>
class MatmulObject {
    template <class T>
    using Global = AscendC::GlobalTensor<T>;
    template <class T>
    using Local = AscendC::LocalTensor<T>;
    static constexpr MatmulConfig config = AscendC::ToMatmulConfig(configuration);
    static constexpr bool constantTiling = std::is_base_of_v<TCubeTiling, std::decay_t<decltype(configuration)>>;

public:
    using AType = A;
    using BType = B;
    using CType = C;
    using BiasType = Bias;
    using SrcAT = typename A::T;
    using SrcBT = typename B::T;
    using DstT = typename C::T;
    using BiasT = typename Bias::T;

    ASCSIM_REQUIRE_TYPE(Matmul, SrcAT, i4 | i8 | floats | bf16);
    static_assert(typeOf<SrcAT> == typeOf<SrcBT>, "Matmul: on Atlas A2, A and B have the same element type");
    static_assert(!config.intraBlockPartSum && !config.isCO1Shared && !config.enableRelu,
                  "Matmul: Atlas A2 has no intraBlockPartSum, isCO1Shared or enableRelu");

    void Init(const TCubeTiling* tiling, AscendC::TPipe* /*pipe*/ = nullptr) {
        if constexpr (constantTiling) initMatmul(state, tiling, &configuration);
        else initMatmul(state, tiling, nullptr);
    }

    void SetOrgShape(int m, int n, int k) { SetOrgShape(m, n, k, k); }
    void SetOrgShape(int m, int n, int ka, int kb, int resultColumns = 0) {
        TCubeTiling& tiling = restart().tiling;
        tiling.M = m;
        tiling.N = n;
        tiling.Ka = ka;
        tiling.Kb = kb;
        state.resultColumns = resultColumns;
        state.wholeShapeGiven = true;
    }
    void SetSingleShape(int m, int n, int k) { SetTail(m, n, k); }
    void SetTail(int m = -1, int n = -1, int k = -1) {
        TCubeTiling& tiling = restart().tiling;
        if (m != -1) tiling.singleCoreM = m;
        if (n != -1) tiling.singleCoreN = n;
        if (k != -1) tiling.singleCoreK = k;
    }

    void SetTensorA(const Global<SrcAT>& a, bool transposed = false) { restart().a = operand(a, transposed); }
    void SetTensorA(const Local<SrcAT>& a, bool transposed = false) { restart().a = operand(a, transposed); }
    void SetTensorA(SrcAT a) { restart().a = {MatmulOperand::Kind::Scalar, {}, false, scalarBits(a)}; }
    void SetTensorB(const Global<SrcBT>& b, bool transposed = false) { restart().b = operand(b, transposed); }
    void SetTensorB(const Local<SrcBT>& b, bool transposed = false) { restart().b = operand(b, transposed); }
    void SetTensorB(SrcBT b) { restart().b = {MatmulOperand::Kind::Scalar, {}, false, scalarBits(b)}; }
    void SetBias(const Global<BiasT>& bias) { state.bias = config.enableSetBias ? operand(bias) : MatmulOperand{}; }
    void SetBias(const Local<BiasT>& bias) { state.bias = config.enableSetBias ? operand(bias) : MatmulOperand{}; }
    void DisableBias() { state.bias = {}; }
    void ClearBias() { DisableBias(); }
    void SetSparseIndex(const Global<uint8_t>& index) { restart().sparseIndex = operand(index); }
    void SetQuantScalar(uint64_t parameter) {
        state.quantisation = {MatmulOperand::Kind::Scalar, {}, false, parameter};
    }
    void SetQuantVector(const Global<uint64_t>& parameters) { state.quantisation = operand(parameters); }
    void SetQuantVector(const Local<uint64_t>& parameters) { state.quantisation = operand(parameters); }
    void SetHF32(bool enabled = false, int32_t transMode = 0) {
        state.hf32 = enabled;
        state.hf32TiesAway = transMode == 1;
    }
    void SetBatchNum(int32_t batchA, int32_t batchB) {
        state.batchA = batchA;
        state.batchB = batchB;
    }
    void SetUserDefInfo(uint64_t value) { state.userInfo = value; }
    void SetSelfDefineData(uint64_t value) { state.userData = value; }
    template <class T>
    void SetWorkspace(const Global<T>& workspace) {
        state.workspace = workspace.bytesAt();
    }
    template <class T>
    void SetWorkspace(const T* workspace, int /*size*/) {
        state.workspace = reinterpret_cast<uint8_t*>(const_cast<T*>(workspace));
    }
    // Only chips without a separate cube core convert layouts in UB.
    void SetLocalWorkspace(const Local<uint8_t>& /*space*/) {}
    void SetSubBlockIdx(uint8_t index) { subBlock_ = index; }
    uint8_t GetSubBlockIdx() const { return subBlock_ >= 0 ? subBlock_ : coreIdentity().subBlock; }

    template <bool sync = true>
    bool Iterate(bool enPartialSum = false, ASCSIM_SITE) {
        return matmulIterate(state, sync, enPartialSum, nullptr, {"Iterate", site});
    }
    template <bool sync = true, class T>
    bool Iterate(bool enPartialSum, const Local<T>& result, ASCSIM_SITE) {
        return matmulIterate(state, sync, enPartialSum, &result.view, {"Iterate", site});
    }

    template <bool sync = true>
    void GetTensorC(const Local<DstT>& c, uint8_t enAtomic = 0, bool enSequentialWrite = false, ASCSIM_SITE) {
        matmulGetResult(state, {endOf(c), enAtomic, enSequentialWrite, sync}, {"GetTensorC", site});
    }
    template <bool sync = true>
    void GetTensorC(const Global<DstT>& c, uint8_t enAtomic = 0, bool enSequentialWrite = false, ASCSIM_SITE) {
        matmulGetResult(state, {endOf(c), enAtomic, enSequentialWrite, sync}, {"GetTensorC", site});
    }
    template <bool sync = true>
    void GetTensorC(const Global<DstT>& c, const Local<DstT>& copy, uint8_t enAtomic = 0,
                    bool enSequentialWrite = false, ASCSIM_SITE) {
        GetTensorC<sync>(c, enAtomic, enSequentialWrite, site);
        GetTensorC(copy, 0, enSequentialWrite, site);
    }
    template <bool sync = true>
    Global<DstT> GetTensorC(uint8_t /*enAtomic*/ = 0, bool /*enSequentialWrite*/ = false, ASCSIM_SITE) {
        return resultAt(matmulNextInWorkspace(state, {"GetTensorC", site}));
    }
    void AsyncGetTensorC(const Local<DstT>& c, ASCSIM_SITE) { GetTensorC<false>(c, 0, true, site); }
    void WaitGetTensorC(ASCSIM_SITE) { matmulAwait(state, Pipe::MTE2, {"WaitGetTensorC", site}); }

    template <bool sync = true>
    void IterateAll(const Global<DstT>& c, uint8_t enAtomic = 0, bool enSequentialWrite = false,
                    bool waitIterateAll = false, bool fakeMsg = false, ASCSIM_SITE) {
        if (!fakeMsg)
            matmulIterateAll(state, {endOf(c), enAtomic, enSequentialWrite, sync, waitIterateAll},
                             {"IterateAll", site});
    }
    template <bool sync = true>
    void IterateAll(const Local<DstT>& c, uint8_t enAtomic = 0, ASCSIM_SITE) {
        matmulIterateAll(state, {endOf(c), enAtomic}, {"IterateAll", site});
    }
    void WaitIterateAll(ASCSIM_SITE) { matmulAwait(state, Pipe::Fix, {"WaitIterateAll", site}); }

    // Vector cores name the batch counts in the call, and a cube core through SetBatchNum.
    template <bool sync = true, bool waitIterateBatch = false, class Tensor, bool named = callableFromVector>
    std::enable_if_t<named> IterateBatch(const Tensor& c, uint32_t batchA, uint32_t batchB, bool enSequentialWrite,
                                         uint32_t strideA = 0, uint32_t strideB = 0, uint32_t /*strideC*/ = 0,
                                         bool enPartialSum = false, uint8_t enAtomic = 0, ASCSIM_SITE) {
        matmulIterateBatches(state, {endOf(c), enAtomic, enSequentialWrite, sync},
                             {1, batchA, batchB, strideA, strideB, enPartialSum}, {"IterateBatch", site});
    }
    template <class Tensor, bool named = callableFromVector>
    std::enable_if_t<!named> IterateBatch(const Tensor& c, bool enPartialSum, uint8_t enAtomic, bool enSequentialWrite,
                                          uint32_t strideA = 0, uint32_t strideB = 0, uint32_t /*strideC*/ = 0,
                                          ASCSIM_SITE) {
        matmulIterateBatches(state, {endOf(c), enAtomic, enSequentialWrite},
                             {1, state.batchA, state.batchB, strideA, strideB, enPartialSum}, {"IterateBatch", site});
    }
    template <bool sync = true, bool waitIterateBatch = false>
    void IterateNBatch(uint32_t batchLoop, uint32_t batchA, uint32_t batchB, bool enSequentialWrite,
                       uint32_t strideA = 0, uint32_t strideB = 0, uint32_t /*strideC*/ = 0, ASCSIM_SITE) {
        matmulIterateBatches(state, {{state.workspace, {}, true}, 0, enSequentialWrite, sync},
                             {batchLoop, batchA, batchB, strideA, strideB, false}, {"IterateNBatch", site});
    }
    void WaitIterateBatch(ASCSIM_SITE) { matmulAwait(state, Pipe::Fix, {"WaitIterateBatch", site}); }

    template <bool sync = true>
    Global<DstT> GetBatchTensorC(uint32_t batchA, uint32_t batchB, bool /*enSequentialWrite*/ = false, ASCSIM_SITE) {
        return resultAt(
            matmulNextBatches(state, batchA > batchB ? batchA : batchB, nullptr, {"GetBatchTensorC", site}));
    }
    template <bool sync = true>
    void GetBatchTensorC(const Local<DstT>& c, uint32_t batchA, uint32_t batchB, bool /*enSequentialWrite*/ = false,
                         ASCSIM_SITE) {
        matmulNextBatches(state, batchA > batchB ? batchA : batchB, &c.view, {"GetBatchTensorC", site});
    }
    template <bool sync = true, class... Arguments>
    auto GetBatchC(const Arguments&... arguments) {
        return GetBatchTensorC<sync>(arguments...);
    }

    void End() { restart(); }

    // Not part of Ascend C: what REGIST_MATMUL_OBJ calls. True on a cube core that now only serves its vector cores.
    bool enrol(const TCubeTiling* tiling, Site site) {
        Init(tiling);
        if constexpr (callableFromVector) return serveMatmul(state, {"REGIST_MATMUL_OBJ", site});
        else return false;
    }

private:
    static constexpr MatmulTraits traits{kindOfMatrix<A>(),
                                         kindOfMatrix<B>(),
                                         kindOfMatrix<C>(),
                                         typeOf<BiasT>,
                                         callableFromVector,
                                         config.enableMixDualMaster,
                                         memoryOf(C::pos) == Memory::UB,
                                         A::ibShare && B::ibShare,
                                         isSparse<B>,
                                         config.isPartialOutput,
                                         config.isEnableChannelSplit,
                                         config.isBiasBatch,
                                         config.scheduleType == ScheduleType::OUTER_PRODUCT,
                                         config.doMultiDataLoad,
                                         constantTiling,
                                         config.enUnitFlag,
                                         Policy::triangle,
                                         tileCallback<Callbacks::CopyA1Ptr>(),
                                         tileCallback<Callbacks::CopyB1Ptr>(),
                                         resultCallback<Callbacks::DataCopyOutPtr>()};

    template <class Tensor>
    static MatmulOperand operand(const Tensor& tensor, bool transposed = false) {
        return {MatmulOperand::Kind::Tensor, endOf(tensor), transposed, 0};
    }
    static Global<DstT> resultAt(uint8_t* address) {
        Global<DstT> result;
        result.SetGlobalBuffer(reinterpret_cast<DstT*>(address));
        return result;
    }
    MatmulState& restart() {
        state.progress.started = false;
        return state;
    }

    MatmulState state{&traits};
    int16_t subBlock_ = -1;
};

template <class Object>
bool enrolMatmuls(Site site, Object& object) {
    return object.enrol(nullptr, site);
}

template <class Object, class... Others>
bool enrolMatmuls(Site site, Object& object, const void* tiling, Others&&... others) {
    static_assert(sizeof...(Others) <= 6, "REGIST_MATMUL_OBJ: a kernel can have at most 4 Matmul objects");
    if constexpr (sizeof...(Others) != 0) enrolMatmuls(site, others...);
    return object.enrol(static_cast<const TCubeTiling*>(tiling), site);
}

}  // namespace ascsim

#define ASCSIM_MATMUL_TEMPLATE(name, callableFromVector)                                                         \
    template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE, const auto& MM_CFG = CFG_NORM, \
              class MM_CB = MatmulCallBackFunc<>, MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>                        \
    using name = ascsim::MatmulObject<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY<MM_CFG>,   \
                                      callableFromVector>

namespace AscendC {
ASCSIM_MATMUL_TEMPLATE(MatmulImpl, false);
}
