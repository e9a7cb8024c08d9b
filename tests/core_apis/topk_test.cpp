// TopK against a stable sort.
#include <algorithm>

#include "core_apis/temp_space.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

enum class Input : uint8_t { Random, FewValues, Constant, Ascending, Descending, Special, Zeros, OneColumn };

Elements drawRows(Type type, uint32_t rows, uint32_t inner) {
    const auto input = static_cast<Input>(draw(0, 7));
    Elements values(type, size_t{rows} * inner, -100, 100, drawSeed());
    const double special[] = {NAN, -NAN, INFINITY, -INFINITY, 0.0, -0.0, 6e-8, -6e-8, 1e-44, 65504, -65504};
    for (size_t i = 0; i < values.size(); ++i) {
        const double x = values[i];
        const auto position = static_cast<double>(i % inner);
        const auto pick = static_cast<size_t>(x + 100);
        const double choices[] = {x,
                                  std::round(x / 40) + 0.5,
                                  7,
                                  position,
                                  -position,
                                  pick < std::size(special) ? special[pick] : x,
                                  std::copysign(0.0, x),
                                  i % 64 == 5 ? x * 100 : x / 100};
        values.set(i, choices[static_cast<int>(input)]);
    }
    return values;
}

std::vector<uint32_t> bestFirst(const Elements& values, size_t first, uint32_t count, bool largest) {
    std::vector<std::tuple<bool, double, uint32_t>> keys(count);
    for (uint32_t i = 0; i < count; ++i) {
        const double x = values[first + i];
        keys[i] = {!std::isnan(x), std::isnan(x) ? 0 : largest ? -x : x, i};
    }
    std::ranges::sort(keys);
    std::vector<uint32_t> order(count);
    std::ranges::transform(keys, order.begin(), [](const auto& key) { return std::get<2>(key); });
    return order;
}

template <TopKMode mode, bool givenIndices, bool hasFinished, class T>
testing::AssertionResult agreesWithASort() {
    constexpr bool small = mode == TopKMode::TOPK_NSMALL;
    const uint32_t inner = small ? 32 : 32 * drawFrom({draw(1, 8), draw(1, 128), 128U});
    const uint32_t rows = draw(1, small ? 40 : inner > 3072 ? 1 : inner > 1024 ? 2 : 5);
    const uint32_t k = drawFrom({draw(1, 32), draw(1, inner), std::min(draw(1, 200), inner), inner});
    const uint32_t n = drawFlag() ? inner : draw(k, inner);
    const bool largest = drawFlag();
    const uint32_t valuePitch = small ? k : roundUp(k, blockBytes / sizeof(T));
    const uint32_t indexPitch = small ? k : roundUp(k, 8);

    Operand src = drawRows(typeOf<T>, rows, inner);
    Operand given = Elements(Type::I32, small ? rows * inner : inner, -1e9, 1e9, drawSeed());
    Operand finished = Elements(Type::U8, rows, 0, 2, drawSeed());
    Operand values = Elements(typeOf<T>, rows * valuePitch);
    Operand indices = Elements(Type::I32, rows * indexPitch);
    for (size_t i = 0; i < values.expected.size(); ++i) values.expected.ignore(i);
    for (size_t i = 0; i < indices.expected.size(); ++i) indices.expected.ignore(i);
    for (uint32_t row = 0; row < rows; ++row) {
        const std::vector<uint32_t> order = bestFirst(src.expected, row * inner, inner, largest);
        for (uint32_t i = 0; i < k; ++i) {
            const double index = givenIndices ? given.expected[(small ? row * inner : 0) + order[i]] : order[i];
            values.expected.expect(row * valuePitch + i, src.expected[row * inner + order[i]], 0);
            indices.expected.expect(row * indexPitch + i, hasFinished && finished.expected[row] != 0 ? n : index, 0);
        }
    }

    const platform_ascendc::PlatformAscendC platform(nullptr);
    uint32_t maxBytes = 0;
    uint32_t minBytes = 0;
    TopkTiling tiling;
    GetTopKMaxMinTmpSize(platform, inner, rows, false, givenIndices, mode, largest, sizeof(T), maxBytes, minBytes);
    TopKTilingFunc(platform, inner, rows, k, sizeof(T), givenIndices, mode, largest, tiling);
    const TopKInfo info{static_cast<int32_t>(rows), static_cast<int32_t>(inner), static_cast<int32_t>(n)};
    const auto call = [&](auto... temp) {
        TopK<T, givenIndices, hasFinished, false, mode>(values.as<T>(), indices.as<int32_t>(), src.as<T>(),
                                                        givenIndices ? given.as<int32_t>() : LocalTensor<int32_t>(),
                                                        hasFinished ? finished.as<bool>() : LocalTensor<bool>(),
                                                        temp..., k, tiling, info, largest);
    };
    return worksWithMinimum(minBytes, {&values, &indices, &src, &given, &finished},
                            [&](const TempTensor* temp) { withOrWithout(temp, call); })
           << "\n"
           << rows << " x " << inner << ", k = " << k << (largest ? ", largest" : ", smallest");
}

template <TopKMode mode, bool givenIndices, bool hasFinished>
void checkBothTypes() {
    forAll(40, agreesWithASort<mode, givenIndices, hasFinished, float>);
    forAll(40, agreesWithASort<mode, givenIndices, hasFinished, half>);
}

TEST(TopK, AgreesWithAStableSort) { checkBothTypes<TopKMode::TOPK_NORMAL, false, false>(); }
TEST(TopK, TakesIndicesAndMarksFinishedRows) { checkBothTypes<TopKMode::TOPK_NORMAL, true, true>(); }
TEST(TopK, PacksItsResultsInSmallMode) { checkBothTypes<TopKMode::TOPK_NSMALL, false, false>(); }
TEST(TopK, TakesIndicesForEachRowInSmallMode) { checkBothTypes<TopKMode::TOPK_NSMALL, true, false>(); }

}  // namespace
}  // namespace ascsim::test
