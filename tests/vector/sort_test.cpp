#include "adv_api/sort/sort_tiling.h"
#include "vector/kernels.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

// Many ties, with both zeros, both infinities and NaN among them.
template <class T>
std::vector<T> scoresWithTies(size_t count) {
    const float special[] = {NAN, INFINITY, -INFINITY, 0.0F, -0.0F};
    std::vector<T> scores;
    for (const int n : randomValues<int>(count, 0, 60))
        scores.push_back(static_cast<T>(n < 5 ? special[n] : n - 30.5F));
    return scores;
}

template <class T>
std::vector<uint32_t> stableOrder(const std::vector<T>& scores, size_t runLength) {
    std::vector<uint32_t> order = counting<uint32_t>(scores.size());
    const auto rank = [&](uint32_t i) {
        return std::pair(std::isnan(scores[i]), std::isnan(scores[i]) ? 0.0F : static_cast<float>(scores[i]));
    };
    for (auto run = order.begin(); run != order.end(); run += runLength)
        std::sort(run, run + runLength,
                  [&](uint32_t a, uint32_t b) { return rank(a) != rank(b) ? rank(a) > rank(b) : a < b; });
    return order;
}

template <class T>
struct Sorting {
    Sorting(Ub& ub, size_t count)
        : values(scoresWithTies<T>(count)),
          scores(ub.tensor(values)),
          indices(ub.tensor(counting<uint32_t>(count))),
          pairs(ub.tensor<T>(GetSortLen<T>(count))),
          other(ub.tensor<T>(GetSortLen<T>(count))),
          repeats(count / 32) {}

    void expectRuns(const LocalTensor<T>& sorted, size_t runLength) {
        Extract(scores, indices, sorted, repeats);
        const std::vector<uint32_t> order = stableOrder(values, runLength);
        EXPECT_EQ(Ub::read(indices), order);
        const std::vector<T> found = Ub::read(scores);
        for (size_t i = 0; i < order.size(); ++i) ASSERT_EQ(scalarBits(found[i]), scalarBits(values[order[i]]));
    }
    MrgSortSrcList<T> listsOf(uint32_t length) const {
        return {pairs, pairs[GetSortOffset<T>(length)], pairs[GetSortOffset<T>(2 * length)],
                pairs[GetSortOffset<T>(3 * length)]};
    }

    std::vector<T> values;
    LocalTensor<T> scores;
    LocalTensor<uint32_t> indices;
    LocalTensor<T> pairs;
    LocalTensor<T> other;
    int32_t repeats;
};

template <class T>
void sortEveryWay() {
    for (const size_t count : {32, 96, 4096, 8160}) {
        onEveryTarget([=](Ub& ub) {
            Sorting<T> work(ub, count);
            LocalTensor<T> concat;
            Concat(concat, work.scores, {}, work.repeats * 2);
            Sort<T, true>(work.pairs, concat, work.indices, work.other, work.repeats);
            work.expectRuns(work.pairs, count);
        });
    }
    onEveryTarget([](Ub& ub) {
        Sorting<T> work(ub, 384);
        Sort32(work.pairs, work.scores, work.indices, work.repeats);
        work.expectRuns(work.pairs, 32);
        const uint16_t lengths[] = {32, 32, 32, 32};
        MrgSort(work.other, work.listsOf(32), {lengths, false, 15, 3});
        work.expectRuns(work.other, 128);
        work.pairs = std::exchange(work.other, work.pairs);
        const uint16_t longer[] = {128, 128, 128, 999};
        MrgSort(work.other, work.listsOf(128), longer, nullptr, 7, 1);
        work.expectRuns(work.other, 384);
    });
}

TEST(Sort, IsStableAndDescending) {
    sortEveryWay<float>();
    sortEveryWay<half>();
}

TEST(MrgSort, StopsWhenAListIsExhausted) {
    onEveryTarget([](Ub& ub) {
        const auto first = ub.tensor<float>({9, 0, 5, 0, 1, 0});
        const auto second = ub.tensor<float>({7, 0, 5, 0});
        const auto dst = ub.tensor(std::vector<float>(10, -1));
        const uint16_t lengths[] = {3, 2, 0, 0};
        uint32_t taken[4] = {};
        MrgSort<float, true>(dst, {first, second, {}, {}}, lengths, taken, 3, 1);
        EXPECT_EQ(Ub::read(dst), (std::vector<float>{9, 0, 7, 0, 5, 0, 5, 0, -1, -1}));
        uint16_t counts[4] = {};
        GetMrgSortResult(counts[0], counts[1], counts[2], counts[3]);
        for (const int i : {0, 1, 2, 3}) {
            EXPECT_EQ(taken[i], i < 2 ? 2U : 0U);
            EXPECT_EQ(counts[i], taken[i]);
        }
    });
}

TEST(Sort, ReportsBadCalls) {
    static constexpr uint16_t lengths[] = {8, 8, 8, 8};
    const auto on = [](const std::function<void(Sorting<float>&)>& call) {
        return [=](Ub& ub) {
            Sorting<float> work(ub, 64);
            Sort32(work.pairs, work.scores, work.indices, 2);
            work.values = std::vector<float>();  // a stopped launch would not free it
            call(work);
        };
    };
    EXPECT_EQ(GetSortTmpSize(*platform_ascendc::PlatformAscendCManager::GetInstance(), 64, 4), 512U);
    EXPECT_TRUE(
        draws(Kind::TempTooSmall, on([](auto& w) { Sort<float, true>(w.pairs, w.scores, w.indices, w.other[8], 2); })));
    EXPECT_TRUE(draws(Kind::BadParameter, on([](auto& w) { Sort32(w.pairs, w.scores, w.indices, 256); })));
    EXPECT_TRUE(draws(Kind::BadParameter, on([](auto& w) { MrgSort(w.other, w.listsOf(8), {lengths, false, 5, 1}); })));
    EXPECT_TRUE(draws(Kind::Overlap, on([](auto& w) { MrgSort(w.pairs, w.listsOf(8), {lengths, false, 3, 1}); })));
    EXPECT_TRUE(draws(Kind::BadParameter, on([](auto& w) { MrgSort(w.other, w.listsOf(8), {lengths, false, 3, 2}); }),
                      Severity::Warning));
}

}  // namespace
}  // namespace ascsim::test
