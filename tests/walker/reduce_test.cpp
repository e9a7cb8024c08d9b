// The basic reductions against a plain tree.
#include <bit>

#include "walker/selection.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

struct Candidate {
    double value;
    uint32_t index;
    bool active;
};

// Combines neighbours until one is left. Of equal extremes the first wins, and NaN beats every number.
Candidate tree(ReduceType op, Type type, std::vector<Candidate> level) {
    level.resize(std::bit_ceil(level.size()));
    for (size_t count = level.size() / 2; count != 0; count /= 2) {
        for (size_t i = 0; i < count; ++i) {
            const Candidate a = level[2 * i];
            const Candidate b = level[2 * i + 1];
            const bool better = op == ReduceType::MAX ? b.value > a.value : b.value < a.value;
            if (!a.active || !b.active) level[i] = a.active ? a : b;
            else if (op == ReduceType::SUM) level[i] = {roundedTo(type, a.value + b.value), 0, true};
            else level[i] = better || (std::isnan(b.value) && !std::isnan(a.value)) ? b : a;
        }
    }
    return level[0];
}

struct Reduction {
    Reduction(bool whole, bool onlySums)
        : type(drawFrom({Type::F32, Type::F16})),
          op(static_cast<ReduceType>(draw(0, onlySums ? 0 : 2))),
          selection(Selection::random(repeatBytes / bytesOf(type), 220, whole, !whole)),
          strides(selection.form == Selection::Form::FirstN ? Strides{} : drawStrides(selection, 0)),
          src(Elements(type, 0)) {
        if (whole) strides.block = 1;
        Elements values(type, elementsReached(type, strides, selection), -4, 4, drawSeed());
        const uint32_t pattern = op == ReduceType::SUM ? 0 : draw(0, 3);
        for (size_t i = 0; i < values.size() && pattern != 0; ++i) {
            const double loser = op == ReduceType::MAX ? -INFINITY : INFINITY;
            values.set(i, pattern == 1 ? loser : pattern == 2 && values[i] > 3.9 ? NAN : std::round(values[i]) + 0.5);
        }
        src = values;
    }

    Candidate group(uint32_t repeat, uint32_t first, uint32_t lanes) const {
        std::vector<Candidate> leaves(lanes);
        for (uint32_t lane = first; lane < first + lanes; ++lane) {
            if (selection.isActive(repeat, lane))
                leaves[lane - first] = {src.expected[elementIndex(type, strides, repeat, lane)], lane, true};
        }
        return tree(op, type, leaves);
    }

    // Calls call<T, op, isSetMask>().
    template <class Call>
    testing::AssertionResult run(Operand& dst, Call call) {
        const auto withOp = [&]<class T, bool isSetMask>(Ub& ub) {
            if (op == ReduceType::SUM) call.template operator()<T, ReduceType::SUM, isSetMask>(ub);
            if (op == ReduceType::MAX) call.template operator()<T, ReduceType::MAX, isSetMask>(ub);
            if (op == ReduceType::MIN) call.template operator()<T, ReduceType::MIN, isSetMask>(ub);
        };
        const auto withType = [&]<class T>(T, Ub& ub) {
            if (selection.isSetMask) withOp.template operator()<T, true>(ub);
            else withOp.template operator()<T, false>(ub);
        };
        testing::AssertionResult result = isClean(launchOn({&dst, &src}, [&](Ub& ub) {
            selection.prepare();
            if (type == Type::F16) withType(half{}, ub);
            else withType(float{}, ub);
            InitSocState();
        }));
        if (result) result = dst.isAsExpected();
        if (result) result = src.isAsExpected();
        return result << fmt::format("\nop {}, {}, strides {}/{}", static_cast<int>(op), selection.describe(),
                                     strides.block, strides.repeat);
    }

    Type type;
    ReduceType op;
    Selection selection;
    Strides strides;
    Operand src;
};

// An index is an integer in the bits of an element.
void expectIndex(Elements& dst, size_t at, uint32_t index, size_t bytes) {
    std::memcpy(&dst.bytes.at(at * bytesOf(dst.type())), &index, bytes);
}

TEST(Reductions, OfPairsAndBlocksAgreeWithAPlainTree) {
    forAll(300, [] {
        const bool pairs = drawFlag();
        Reduction r(false, pairs);
        const uint32_t lanes = pairs ? 2 : r.selection.width / 8;
        const uint32_t results = r.selection.width / lanes;
        const uint32_t dstStride = draw(0, 3);
        Operand dst = Elements(r.type, size_t{r.selection.repeats() * dstStride + 1} * results);
        for (uint32_t repeat = 0; repeat < r.selection.repeats(); ++repeat) {
            for (uint32_t i = 0; i < results; ++i) {
                if (const Candidate found = r.group(repeat, i * lanes, lanes); found.active)
                    dst.expected.expect(repeat * dstStride * results + i, found.value, 0);
            }
        }
        return r.run(dst, [&]<class T, ReduceType op, bool isSetMask>(Ub&) {
            const auto reduce =
                pairs ? ReducePairElem<ReduceType::SUM, T, T, isSetMask> : ReduceDataBlock<op, T, T, isSetMask>;
            reduce(dst.as<T>(), r.src.as<T>(), r.selection.mask(), r.selection.repeatTime, dstStride, r.strides.block,
                   r.strides.repeat, Site::here());
        });
    });
}

TEST(Reductions, OfRepeatsAgreeWithAPlainTreeInEveryOrder) {
    using enum ReduceOrder;
    forAll(300, [] {
        Reduction r(false, false);
        const auto asked = static_cast<ReduceOrder>(draw(0, 3));
        const ReduceOrder order = r.op == ReduceType::SUM ? ORDER_ONLY_VALUE : asked;
        const uint32_t size = bytesOf(r.type);
        const uint32_t slots = order == ORDER_ONLY_VALUE ? 1 : order == ORDER_ONLY_INDEX ? 4 / size : 2;
        const uint32_t dstStride = draw(0, 3);
        Operand dst = Elements(r.type, size_t{r.selection.repeats() * dstStride + 1} * slots);
        for (uint32_t repeat = 0; repeat < r.selection.repeats(); ++repeat) {
            const Candidate found = r.group(repeat, 0, r.selection.width);
            const size_t at = repeat * dstStride * slots;
            if (!found.active) continue;
            if (order != ORDER_ONLY_INDEX)
                dst.expected.expect(at + (order == ORDER_INDEX_VALUE ? 1 : 0), found.value, 0);
            if (order != ORDER_ONLY_VALUE)
                expectIndex(dst.expected, at + (order == ORDER_VALUE_INDEX ? 1 : 0), found.index,
                            order == ORDER_ONLY_INDEX ? 4 : size);
        }
        return r.run(dst, [&]<class T, ReduceType op, bool isSetMask>(Ub&) {
            ReduceRepeat<op, T, T, isSetMask>(dst.as<T>(), r.src.as<T>(), r.selection.mask(), r.selection.repeatTime,
                                              dstStride, r.strides.block, r.strides.repeat, asked);
        });
    });
}

Candidate reduceEverything(const Reduction& r) {
    std::vector<Candidate> partials;
    float inSequence = 0;
    for (uint32_t repeat = 0; repeat < r.selection.repeats(); ++repeat) {
        partials.push_back(r.group(repeat, 0, r.selection.width));
        partials.back().index += repeat * r.selection.width;
        inSequence += static_cast<float>(partials.back().value);
    }
    Candidate total = tree(r.op, r.type, partials);
    if (r.op == ReduceType::SUM && r.selection.counts()) total.value = inSequence;
    return total;
}

TEST(Reductions, OfEverythingAgreeWithAPlainTree) {
    forAll(300, [] {
        Reduction r(true, false);
        const bool withIndex = r.op != ReduceType::SUM && drawFlag();
        Operand dst = Elements(r.type, 2);
        if (const Candidate found = reduceEverything(r); found.active) {
            dst.expected.expect(0, found.value, 0);
            if (withIndex) expectIndex(dst.expected, 1, found.index, bytesOf(r.type));
        }
        return r.run(dst, [&]<class T, ReduceType op, bool>(Ub& ub) {
            const auto reduce = [&](auto... extent) {
                const auto scratch = ub.tensor<T>(1024);
                if (op == ReduceType::SUM) ReduceSum(dst.as<T>(), r.src.as<T>(), scratch, extent...);
                if (op == ReduceType::MAX) ReduceMax(dst.as<T>(), r.src.as<T>(), scratch, extent..., withIndex);
                if (op == ReduceType::MIN) ReduceMin(dst.as<T>(), r.src.as<T>(), scratch, extent..., withIndex);
            };
            if (r.selection.form == Selection::Form::FirstN) reduce(r.selection.count());
            else reduce(r.selection.mask(), r.selection.repeatTime, r.strides.repeat);
        });
    });
}

TEST(Reductions, OlderNamesTakeTheirArgumentsInTheirOwnOrder) {
    runClean([] {
        Ub ub;
        std::vector<float> values(128);
        for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i);
        const auto src = ub.tensor(values);
        const auto dst = ub.tensor(std::vector<float>(64, -1));
        const auto firstResults = [&] { return std::pair(dst.GetValue(0), dst.GetValue(1)); };
        WholeReduceSum(dst, src, 3, 2, 1, 1, 8);
        EXPECT_EQ(firstResults(), std::pair(3.0F, 195.0F));
        RepeatReduceSum(dst, src, 2, 4, 0, 1, 1, 8);
        EXPECT_EQ(firstResults(), std::pair(6.0F, 262.0F));
        WholeReduceMax(dst, src, 5, 2, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
        EXPECT_EQ(firstResults(), std::pair(4.0F, 68.0F));
        WholeReduceMin(dst, src, 5, 2, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
        EXPECT_EQ(firstResults(), std::pair(0.0F, 64.0F));
        BlockReduceSum(dst, src, 1, 10, 1, 1, 8);
        EXPECT_EQ(firstResults(), std::pair(28.0F, 17.0F));
        BlockReduceMax(dst, src, 1, 10, 1, 1, 8);
        EXPECT_EQ(firstResults(), std::pair(7.0F, 9.0F));
        BlockReduceMin(dst, src, 1, 10, 1, 1, 8);
        EXPECT_EQ(firstResults(), std::pair(0.0F, 8.0F));
        PairReduceSum(dst, src, 1, 4, 1, 1, 8);
        EXPECT_EQ(firstResults(), std::pair(1.0F, 5.0F));
        ReduceSum(dst, src, dst[32], 128);
        EXPECT_EQ(GetAccVal<float>(), 8128);
    });
}

}  // namespace
}  // namespace ascsim::test
