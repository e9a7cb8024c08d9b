// The tilers and the Matmul object, over ragged shapes.
#include "adv_api/matmul/matmul_intf.h"
#include "adv_api/matmul/matmul_tiling.h"
#include "cube/matrices.h"

namespace ascsim::test {
namespace {

using namespace AscendC;
namespace host = matmul_tiling;

template <class T, CubeFormat format = CubeFormat::ND, TPosition position = TPosition::GM,
          LayoutMode layout = LayoutMode::NONE>
using Of = MatmulType<position, format, T, true, layout>;

host::DataType hostType(Type type) {
    return type == Type::F16    ? host::DataType::DT_FLOAT16
           : type == Type::BF16 ? host::DataType::DT_BF16
           : type == Type::I8   ? host::DataType::DT_INT8
           : type == Type::I4   ? host::DataType::DT_INT4
                                : host::DataType::DT_FLOAT;
}

struct Problem {
    int32_t m, n, k;
    Type type = Type::F16;
    bool transposeA = false, transposeB = false, bias = false;
    int32_t cores = 1;

    host::MultiCoreMatmulTiling tiler() const {
        host::MultiCoreMatmulTiling tiler;
        tiler.SetAType(host::TPosition::GM, host::CubeFormat::ND, hostType(type), transposeA);
        tiler.SetBType(host::TPosition::GM, host::CubeFormat::ND, hostType(type), transposeB);
        tiler.SetOrgShape(m, n, k);
        tiler.EnableBias(bias);
        tiler.SetDim(cores);
        return tiler;
    }
    TCubeTiling tiling(int32_t baseM = -1, int32_t baseN = -1, int32_t baseK = -1) const {
        auto configured = tiler();
        configured.SetFixSplit(baseM, baseN, baseK);
        TCubeTiling t;
        EXPECT_EQ(configured.GetTiling(t), 0);
        return t;
    }
};

Problem drawProblem(Type type, uint32_t largest) {
    // Rows of int4b_t hold whole bytes.
    const auto size = [&] {
        return static_cast<int32_t>(roundUp(drawFlag() ? draw(1, 20) : draw(1, largest), type == Type::I4 ? 2 : 1));
    };
    return {size(),     size(),     size(),     type,
            drawFlag(), drawFlag(), drawFlag(), static_cast<int32_t>(drawFrom({1, 2, 5, 24}))};
}

#define HOLDS(...) \
    if (!(__VA_ARGS__)) return testing::AssertionFailure() << #__VA_ARGS__

TEST(MatmulTiling, IsValidFitsAndCovers) {
    forAll(500, [] {
        const Problem p = drawProblem(drawFrom({Type::F16, Type::F32, Type::I8, Type::I4}), 40000);
        const int32_t l1 = draw(16, 512) * 1024, l0c = draw(16, 128) * 1024, align = drawFrom({0, 64, 96});
        const int32_t baseM = p.m > 64 ? drawFrom({-1, 16, 64}) : -1, maxBaseN = drawFrom({-1, 64});
        const bool splitK = drawFlag();
        auto tiler = p.tiler();
        tiler.SetBufferSpace(l1, l0c);
        tiler.SetAlignSplit(-1, align, -1);
        tiler.SetFixSplit(baseM);
        tiler.SetSplitRange(-1, maxBaseN);
        tiler.EnableMultiCoreSplitK(splitK);
        TCubeTiling t;
        HOLDS(tiler.GetTiling(t) == 0);
        HOLDS(t.M == p.m && t.N == p.n && t.Ka == p.k && t.Kb == p.k && t.isBias == p.bias);
        HOLDS(t.singleCoreM <= p.m && t.singleCoreN <= p.n && (splitK ? t.singleCoreK <= p.k : t.singleCoreK == p.k));
        HOLDS(ceilDiv(p.m, t.singleCoreM) * ceilDiv(p.n, t.singleCoreN) * ceilDiv(p.k, t.singleCoreK) ==
              uint64_t(t.usedCoreNum));
        HOLDS(t.usedCoreNum <= p.cores && (align == 0 || t.singleCoreN % align == 0 || t.singleCoreN == p.n));
        HOLDS((baseM == -1 || t.baseM == baseM) && (maxBaseN == -1 || t.baseN <= maxBaseN));
        HOLDS(t.baseM % 16 == 0 && t.baseN % 16 == 0 && t.baseK % elementsPerBlock(p.type) == 0);
        const int64_t tileA = t.baseM * t.baseK * bitsOf(p.type) / 8, tileB = t.baseN * t.baseK * bitsOf(p.type) / 8;
        HOLDS(tileA * t.dbL0A <= 65536 && tileB * t.dbL0B <= 65536 && t.baseM * t.baseN * 4 * t.dbL0C <= l0c);
        HOLDS(tileA * t.depthA1 + tileB * t.depthB1 + t.isBias * t.baseN * 4 <= l1 && t.isBias * t.baseN * 4 <= 1024);
        HOLDS(t.depthA1 == t.stepM * t.stepKa || t.depthA1 == 2 * t.stepM * t.stepKa);
        HOLDS(t.depthB1 == t.stepN * t.stepKb || t.depthB1 == 2 * t.stepN * t.stepKb);
        return testing::AssertionSuccess();
    });
}

TEST(MatmulTiling, RefusesWhatIsImpossible) {
    const auto problemWith = [](const Problem& problem,
                                const std::function<void(host::MultiCoreMatmulTiling&)>& change) {
        auto tiler = problem.tiler();
        change(tiler);
        TCubeTiling t;
        testing::internal::CaptureStderr();
        EXPECT_EQ(tiler.GetTiling(t), -1);
        return testing::internal::GetCapturedStderr();
    };
    constexpr auto absent = std::string::npos;
    EXPECT_NE(problemWith({0, 4, 4}, [](auto&) {}).find("the shape is 0 by 4 by 4"), absent);
    EXPECT_NE(problemWith({512, 512, 64}, [](auto& tiler) { tiler.SetFixSplit(256, 256); }).find("does not fit"),
              absent);
    EXPECT_NE(problemWith({12, 512, 64}, [](auto& tiler) { tiler.SetFixSplit(32); }).find("larger than"), absent);
    EXPECT_NE(problemWith({64, 64, 64}, [](auto& tiler) { tiler.SetSingleRange(8); }).find("no share"), absent);
}

// Cores that split K add their parts to C.
template <class T, CubeFormat format = CubeFormat::ND>
testing::AssertionResult multipliesOnManyCores() {
    using Sum = typename GetMmDstType<T>::Type;
    constexpr bool fractal = format == CubeFormat::NZ;
    constexpr uint32_t block = elementsPerBlock(typeOf<T>);
    const Problem p = drawProblem(typeOf<T>, 200);
    auto tiler = p.tiler();
    // Small buffers make many blocks and panels of a small product.
    tiler.SetBufferSpace(drawFrom({-1, 16384}), drawFrom({-1, 16384}));
    tiler.SetTraverse(drawFrom({host::MatrixTraverse::FIRSTM, host::MatrixTraverse::FIRSTN}));
    tiler.EnableMultiCoreSplitK(!fractal && drawFlag());
    TCubeTiling t;
    HOLDS(tiler.GetTiling(t) == 0);
    const bool blockByBlock = drawFlag();
    const Matrix a(p.m, p.k, drawSeed()), b(p.k, p.n, drawSeed()), bias(1, p.n, 3);
    const auto stored = [&](const Matrix& matrix) {
        return (fractal ? matrix.inStrips(block) : matrix).template as<T>();
    };
    const DeviceArray<T> aDevice(stored(a.transposed(p.transposeA))), bDevice(stored(b.transposed(p.transposeB)));
    const DeviceArray<Sum> biasDevice(bias.as<Sum>()), c(std::vector<Sum>(p.m * p.n));
    const auto offset = [&](uint32_t row, uint32_t column, uint32_t rows, uint32_t columns, bool transposed) {
        if (transposed) std::swap(row, column), std::swap(rows, columns);
        return fractal ? column * roundUp(rows, 16) + row * block : uint64_t{row} * columns + column;
    };
    REQUIRE(isClean(launch(
        [&] {
            const int32_t alongM = ceilDiv(p.m, t.singleCoreM), alongN = ceilDiv(p.n, t.singleCoreN),
                          core = GetBlockIdx();
            const int32_t row = core % alongM * t.singleCoreM, column = core / alongM % alongN * t.singleCoreN;
            const int32_t k = core / alongM / alongN * t.singleCoreK;
            TPipe pipe;
            MatmulImpl<Of<T, format>, Of<T, format>, Of<Sum>> product;
            product.Init(&t, &pipe);
            product.SetTail(std::min(t.singleCoreM, p.m - row), std::min(t.singleCoreN, p.n - column),
                            std::min(t.singleCoreK, p.k - k));
            product.SetTensorA(aDevice.tensor()[offset(row, k, p.m, p.k, p.transposeA)], p.transposeA);
            product.SetTensorB(bDevice.tensor()[offset(k, column, p.k, p.n, p.transposeB)], p.transposeB);
            if (p.bias && k == 0) product.SetBias(biasDevice.tensor()[column]);
            const GlobalTensor<Sum> share = c.tensor()[row * p.n + column];
            const uint8_t atomic = t.singleCoreK < p.k;
            if (!blockByBlock) product.IterateAll(share, atomic);
            while (blockByBlock && product.Iterate()) product.GetTensorC(share, atomic);
        },
        {.blocks = static_cast<uint32_t>(t.usedCoreNum), .type = {1, 0}})));
    Matrix expected = a * b;
    for (size_t i = 0; p.bias && i < expected.values.size(); ++i) expected.values[i] += bias.values[i % p.n];
    return holds(c, expected) << " for " << p.m << " by " << p.n << " by " << p.k;
}

TEST(Matmul, Half) { forAll(40, multipliesOnManyCores<half>); }
TEST(Matmul, Bfloat) { forAll(10, multipliesOnManyCores<bfloat16_t>); }
TEST(Matmul, Float) { forAll(30, multipliesOnManyCores<float>); }
TEST(Matmul, Int8) { forAll(30, multipliesOnManyCores<int8_t>); }
TEST(Matmul, Int4) { forAll(30, multipliesOnManyCores<int4b_t>); }
TEST(Matmul, FractalOperands) {
    forAll(15, multipliesOnManyCores<float, CubeFormat::NZ>);
    forAll(15, multipliesOnManyCores<int8_t, CubeFormat::NZ>);
}

// The objects of these tests run on the one vector core of a block.
template <class Object>
void runOnVector(const TCubeTiling& tiling, const std::function<void(Object&, Ub&)>& body, ASCSIM_SITE) {
    runClean(
        [&] {
            Ub ub;
            Object product;
            REGIST_MATMUL_OBJ(&ub.pipe, GetSysWorkSpacePtr(), product, &tiling);
            body(product, ub);
        },
        {.type = {1, 1}}, site);
}

class MatmulForms : public testing::Test {
protected:
    const Matrix a{40, 48, 1}, b{48, 72, 2}, expected = a * b;
    const DeviceArray<half> aDevice{a.as<half>()}, bDevice{b.as<half>()};
    const TCubeTiling tiling = Problem{40, 72, 48}.tiling(32, 32, 32);
};

TEST_F(MatmulForms, OperandsAndResultOnTheChip) {
    using Object = Matmul<Of<half, CubeFormat::ND, TPosition::VECOUT>, Of<half, CubeFormat::NZ, TPosition::TSCM>,
                          Of<float, CubeFormat::ND, TPosition::VECIN>>;
    const DeviceArray<float> c(expected.values.size());
    runOnVector<Object>(tiling, [&](Object& product, Ub& ub) {
        TSCM<TPosition::GM, 1> shared;
        ub.pipe.InitBuffer(shared, 1, 48 * 80 * sizeof(half));
        const LocalTensor<half> right = shared.AllocTensor<half>();
        DataCopy(right, bDevice.tensor(), Nd2NzParams{1, 48, 72, 0, 72, 48, 1, 0});
        const auto result = ub.tensor<float>(expected.values.size());
        product.SetTensorA(ub.tensor(a.as<half>()));
        product.SetTensorB(right);
        product.IterateAll(result);
        DataCopy(c.tensor(), result, expected.values.size());
    });
    EXPECT_TRUE(holds(c, expected));
}

TEST_F(MatmulForms, AnAsynchronousIterateHandsOutEveryBlock) {
    using Object = Matmul<Of<half>, Of<half>, Of<float, CubeFormat::ND, TPosition::VECIN>>;
    const DeviceArray<float> workspace(expected.values.size()), c(expected.values.size());
    runOnVector<Object>(tiling, [&](Object& product, Ub& ub) {
        const auto block = ub.tensor<float>(32 * 32);
        product.SetTensorA(aDevice.tensor());
        product.SetTensorB(bDevice.tensor());
        product.SetWorkspace(workspace.tensor());
        product.Iterate<false>();
        for (uint32_t i = 0; i < 6; ++i) {
            const uint32_t row = i % 2 * 32, column = i / 2 * 32, width = std::min(32U, 72 - column);
            product.GetTensorC<false>(block, 0, true);
            product.WaitGetTensorC();
            DataCopy(c.tensor()[row * 72 + column], block,
                     DataCopyParams(std::min(32U, 40 - row), width / 8, 0, (72 - width) / 8));
            sync<HardEvent::MTE3_MTE2>();
        }
    });
    EXPECT_TRUE(holds(c, expected));
}

TEST_F(MatmulForms, AQuantisedFractalResult) {
    using Object = Matmul<Of<half>, Of<half>, Of<int8_t, CubeFormat::NZ>, Of<half>>;
    const DeviceArray<int8_t> c(std::vector<int8_t>(48 * 64));
    const DeviceArray<half> bias(ones<half>(64));
    const DeviceArray<uint64_t> scales(std::vector<uint64_t>(64, scalarBits(-1.0F) | 1ULL << 46));
    runOnVector<Object>(Problem{40, 64, 48, Type::F16, false, false, true}.tiling(16, 32), [&](Object& product, Ub&) {
        product.SetOrgShape(40, 72, 48);
        product.SetTensorA(aDevice.tensor());
        product.SetTensorB(bDevice.tensor());
        product.SetBias(bias.tensor());
        product.SetQuantVector(scales.tensor());
        product.IterateAll(c.tensor());
    });
    Matrix negated(40, 64);
    for (size_t i = 0; i < negated.values.size(); ++i)
        negated.values[i] = std::clamp(-1 - expected(i / 64, i % 64), -128.0, 127.0);
    EXPECT_TRUE(holds(c, negated.inStrips(32)));
}

TEST_F(MatmulForms, ABatchSharesOneOperand) {
    using Input = Of<half, CubeFormat::ND, TPosition::GM, LayoutMode::NORMAL>;
    using Object = Matmul<Input, Input, Of<float, CubeFormat::ND, TPosition::GM, LayoutMode::NORMAL>>;
    const DeviceArray<float> c(expected.values.size());
    runOnVector<Object>(Problem{10, 72, 48}.tiling(), [&](Object& product, Ub&) {
        product.SetTensorA(aDevice.tensor());
        product.SetTensorB(bDevice.tensor());
        product.IterateBatch(c.tensor(), 4, 1, false);
    });
    EXPECT_TRUE(holds(c, expected));
}

void copyTileOfA(const LocalTensor<int8_t>& tile, const void* a, int row, int column, int height, int width,
                 uint64_t pitch, uint64_t base) {
    GlobalTensor<half> source;
    source.SetGlobalBuffer(static_cast<const half*>(a) + (row * pitch + column) * base);
    DataCopy(tile.ReinterpretCast<half>(), source, Nd2NzParams(1, height, width, 0, pitch, roundUp(height, 16), 1, 0));
}

void copyBlockOfC(const void* c, const LocalTensor<int8_t>& block, const void* parameters, uint64_t, uint64_t) {
    const auto& bursts = *static_cast<const DataCopyOutParams*>(parameters);
    GlobalTensor<float> target;
    target.SetGlobalBuffer(static_cast<const float*>(c));
    Fixpipe(target, block.ReinterpretCast<float>(),
            FixpipeParamsV220(bursts.oriNSize, bursts.burstLen / 2, (bursts.burstLen + bursts.srcStride) / 2,
                              bursts.dstStride, false));
}

TEST_F(MatmulForms, CallbacksMoveTheTiles) {
    using Object =
        Matmul<Of<half>, Of<half>, Of<float>, Of<float>, CFG_NORM, MatmulCallBackFunc<copyBlockOfC, copyTileOfA>>;
    const DeviceArray<float> c(expected.values.size());
    runOnVector<Object>(tiling, [&](Object& product, Ub&) {
        product.SetUserDefInfo(48);
        product.SetSelfDefineData(32);
        product.SetTensorA(aDevice.tensor());
        product.SetTensorB(bDevice.tensor());
        product.IterateAll(c.tensor());
    });
    EXPECT_TRUE(holds(c, expected));
}

TEST(Matmul, ASparseOperand) {
    constexpr uint32_t m = 20, n = 40, k = 192;
    const Matrix a(m, k, 1), values(n, k / 2, 2);
    Matrix b(k, n), index(n, k / 8);
    for (uint32_t i = 0; i < n * k / 4; ++i) {
        const uint32_t row = i / (k / 4), group = i % (k / 4), first = i % 3, second = std::max(first, i / 3 % 3);
        b(group * 4 + first, row) = values(row, group * 2);
        b(group * 4 + second + 1, row) = values(row, group * 2 + 1);
        index(row, group / 2) += (first | second << 2) << group % 2 * 4;
    }
    const DeviceArray<int8_t> aDevice(a.as<int8_t>()), bDevice(values.as<int8_t>());
    const DeviceArray<uint8_t> indexDevice(index.inStrips(8).as<uint8_t>());
    const DeviceArray<int32_t> c(m * n);
    using Object =
        Matmul<Of<int8_t>, SparseMatmulType<TPosition::GM, TPosition::GM, CubeFormat::ND, int8_t, true>, Of<int32_t>>;
    runOnVector<Object>(Problem{m, n, k, Type::I8, false, true}.tiling(16, 32, 128), [&](Object& product, Ub&) {
        product.SetTensorA(aDevice.tensor());
        product.SetTensorB(bDevice.tensor(), true);
        product.SetSparseIndex(indexDevice.tensor());
        product.IterateAll(c.tensor());
    });
    EXPECT_TRUE(holds(c, a * b));
}

TEST_F(MatmulForms, ImpossibleTilingsAreReported) {
    const DeviceArray<float> c(expected.values.size());
    const auto runWith = [&](int32_t TCubeTiling::* field, int32_t value) {
        TCubeTiling changed = tiling;
        changed.*field = value;
        return launch(
            [&] {
                MatmulImpl<Of<half>, Of<half>, Of<float>> product;
                product.Init(&changed);
                product.SetTensorA(aDevice.tensor());
                product.SetTensorB(bDevice.tensor());
                product.IterateAll(c.tensor());
            },
            onCube);
    };
    EXPECT_TRUE(hasOnly(runWith(&TCubeTiling::baseM, 0), Kind::BadParameter));
    EXPECT_TRUE(hasOnly(runWith(&TCubeTiling::baseN, 20), Kind::BadParameter));
    EXPECT_TRUE(hasOnly(runWith(&TCubeTiling::singleCoreM, -8), Kind::BadParameter));
    EXPECT_TRUE(hasOnly(runWith(&TCubeTiling::baseK, 2048), Kind::BufferOverflow));
    EXPECT_TRUE(hasOnly(runWith(&TCubeTiling::depthA1, 300), Kind::BufferOverflow));
    EXPECT_TRUE(hasOnly(runWith(&TCubeTiling::Ka, 1 << 20), Kind::OutOfBounds));
}

}  // namespace
}  // namespace ascsim::test
