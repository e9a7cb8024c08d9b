// Users' own declarations of common names must win over ours, wherever they are.
#include "support/harness.h"

using namespace AscendC;

constexpr uint32_t BLOCK_SIZE = 7;
constexpr int AlignUp(uint64_t /*value*/, uint64_t /*unit*/) { return 1; }
template <class A, class B>
constexpr int CeilDiv(A /*value*/, B /*unit*/) {
    return 2;
}
template <class T>
constexpr T Min(T /*a*/, T /*b*/) {
    return 3;
}
constexpr int Ceil(int /*value*/, int /*unit*/) { return 4; }
constexpr int max(int /*a*/, int /*b*/) { return 5; }

static_assert(BLOCK_SIZE == 7 && AlignUp(5, 32) == 1 && CeilDiv(5, 2U) == 2 && Min(1, 2) == 3 && Ceil(5U, 2) == 4);
static_assert(max(1, 2) == 5);
static_assert(AscendC::AlignUp(5, 32) == 32 && AscendC::CeilDiv(5, 2U) == 3 && AscendC::Ceil(5, 2) == 3);

namespace AscendC {
constexpr uint32_t BLOCK_SIZE = 8;
constexpr int block_idx = 9;
constexpr uint32_t DivCeil(uint32_t /*value*/, uint32_t /*unit*/) { return 6; }
static_assert(BLOCK_SIZE == 8 && block_idx == 9 && DivCeil(1, 2) == 6 && CeilDiv<int, int>(5, 2) == 2);
}  // namespace AscendC

static_assert(std::is_same_v<decltype(min(1, uint64_t{2})), uint64_t> && min(2.5F, 3) == 2.5F &&
              min(int8_t{-1}, 3) == -1);
static_assert(CeilAlign(int64_t{1} << 40 | 1, 32) == (int64_t{1} << 40) + 32 && CeilDivision(5, 0) == 0);
static_assert(Std::max(1U, 2U) == 2 && Std::is_floating_point_v<half> &&
              IsSameType<Conditional<true, int, half>::type, int>::value);

namespace {

using Std::Int;

TEST(Layouts, SplitCoordinatesOverNestedAxes) {
    const auto layout =
        MakeLayout(MakeShape(MakeShape(2, 4), MakeShape(3, 5)), MakeStride(MakeStride(3, 6), MakeStride(1, 24)));
    EXPECT_EQ(Crd2Idx(MakeCoord(11, 12), layout), 129U);
    const auto fixed = MakeLayout(MakeShape(Int<3>{}, Int<4>{}), MakeStride(Int<8>{}, Int<1>{}));
    static_assert(decltype(fixed(MakeCoord(Int<2>{}, Int<3>{})))::value == 19);
    ascsim::test::runClean([&] {
        using Trait = decltype(MakeTensorTrait<float, TPosition::VECIN>(fixed));
        EXPECT_EQ(LocalTensor<Trait>(64).GetSize(), 20U);
        EXPECT_EQ(LocalMemAllocator<>().Alloc<Trait>().GetLength(), 80U);
    });
}

TEST(Scalars, ConvertAsTheManualSays) {
    EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_RINT>(2.5F)), 2);
    EXPECT_EQ((ScalarCast<float, int32_t, RoundMode::CAST_ROUND>(-2.5F)), -3);
    EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_FLOOR>(1e20F)), INT32_MAX);
    EXPECT_EQ((Cast<float, int32_t, RoundMode::CAST_CEIL>(NAN)), 0);
    for (const auto& [value, odd] :
         {std::pair{2048.5F, 2050.0F}, {2051.5F, 2050.0F}, {-2052.0F, -2052.0F}, {1e9F, 65504.0F}})
        EXPECT_EQ(static_cast<float>(Cast<float, half, RoundMode::CAST_ODD>(value)), odd);
    EXPECT_EQ(ToFloat(ToBfloat16(257.0F)), 256.0F);
    EXPECT_EQ(Cast(Cast(259.0F)), 260.0F);
}

template <void (*unary)(const LocalTensor<float>&, const LocalTensor<float>&, uint32_t),
          void (*scaled)(const LocalTensor<float>&, const LocalTensor<float>&, const float&, const int32_t&)>
void applyBoth(const LocalTensor<float>& dst, const LocalTensor<float>& src) {
    unary(dst, src, 8);
    scaled(dst, dst, 3, 8);
}

TEST(Names, InstructionsCanBeTemplateArguments) {
    using ascsim::test::Ub;
    ascsim::test::runClean([] {
        Ub ub;
        const LocalTensor<float> dst = ub.tensor<float>(8);
        applyBoth<Floor<float, false>, Muls>(dst, ub.tensor(std::vector<float>(8, 2.5F)));
        EXPECT_EQ(Ub::read(dst), std::vector<float>(8, 6));
    });
}

TEST(Names, UndocumentedFormsThatOperatorsUse) {
    using ascsim::test::Ub;
    ascsim::test::runClean([] {
        Ub ub;
        TQue<TPosition::VECOUT, 1> queue;
        ub.pipe.InitBuffer(queue, 1, 32);
        const LocalTensor<int16_t> values = queue.AllocTensor<int16_t>();
        DuplicateImpl<int16_t>(reinterpret_cast<int16_t*>(values.GetPhyAddr()), 7, 16);
        queue.EnQue(values);
        queue.DeQue();
        EXPECT_FALSE(queue.HasTensorInQue());
        EXPECT_EQ(Ub::read(values), std::vector<int16_t>(16, 7));
        queue.FreeTensor(values);
    });
}

TEST(Scalars, CountBits) {
    constexpr uint64_t value = 0x0100000000000020;
    EXPECT_EQ(CountLeadingZero(value), 7);
    EXPECT_EQ(CountLeadingZero(0), 64);
    EXPECT_EQ(CountBitsCntSameAsSignBit(value), 6);
    EXPECT_EQ(CountBitsCntSameAsSignBit(-1), -1);
    EXPECT_EQ(GetBitCount<0>(value), 62);
    EXPECT_EQ(GetSFFValue<1>(value), 5);
    EXPECT_EQ(GetSFFValue<1>(0), -1);
}

}  // namespace
