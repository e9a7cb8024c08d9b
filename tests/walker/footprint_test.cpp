// Footprints against byte-by-byte sets.
#include <set>

#include "isa/vector/lanes.h"
#include "walker/selection.h"

namespace ascsim::test {
namespace {

struct Sample {
    Footprint footprint;
    std::multiset<uint64_t> bytes;

    void add(uint64_t begin, uint64_t count) {
        for (uint64_t i = 0; i < count; ++i) bytes.insert(footprint.start + begin + i);
    }
};

Sample randomCopy(uint64_t start) {
    const uint32_t run = draw(1, 48);
    const uint32_t runs = draw(1, 5);
    const uint32_t runStride = drawFrom({run, 64U, draw(0, 130)});
    const uint32_t rows = draw(1, 4);
    const uint32_t rowStride = drawFrom({64U, 256U, draw(0, 400)});
    Sample sample{Footprint::strided(run, runs, runStride).repeated(rows, rowStride), {}};
    sample.footprint.start = start;
    for (uint32_t i = 0; i < rows * runs; ++i) sample.add(i / runs * rowStride + i % runs * runStride, run);
    return sample;
}

Sample randomVectorOperand(uint64_t start) {
    const Type type = drawFrom({Type::F32, Type::F16});
    const uint32_t size = bytesOf(type);
    const Selection selection = Selection::random(drawFrom({repeatBytes / size, 64U}), 6, false, false);
    const Strides strides = drawStrides(selection, 0);
    Lanes lanes;
    runClean(
        [&] {
            AscendC::InitSocState();
            selection.prepare();
            Instruction instruction({"test", Site::here()}, Pipe::V);
            lanes = resolveLanes(instruction, selection.mask().extent(true, selection.repeatTime),
                                 repeatBytes * 8 / selection.width);
            AscendC::InitSocState();
        },
        {.threads = 1});
    Sample sample{footprintOf(lanes, bitsOf(type), strides), {}};
    sample.footprint.start = start;
    for (uint32_t i = 0; i < selection.repeats() * selection.width; ++i) {
        if (selection.isActive(i / selection.width, i % selection.width))
            sample.add(elementIndex(type, strides, i / selection.width, i % selection.width) * size, size);
    }
    return sample;
}

Sample randomSample() {
    const uint64_t start = drawFlag() ? draw(0, 300) : 32 * draw(0, 16);
    return drawFlag() ? randomVectorOperand(start) : randomCopy(start);
}

TEST(Footprints, NameExactlyTheBytesOfTheirElements) {
    forAll(300, [] {
        const auto [footprint, bytes] = randomSample();
        std::multiset<uint64_t> visited;
        footprint.forEachRun([&](ByteRange run) {
            for (uint64_t byte = run.begin; byte < run.end; ++byte) visited.insert(byte);
        });
        const ByteRange hull = footprint.hull();
        REQUIRE(testing::AssertionResult(visited == bytes));
        REQUIRE(testing::AssertionResult(footprint.bytes() == bytes.size()));
        return testing::AssertionResult(bytes.empty() ? hull.empty()
                                                      : hull == ByteRange{*bytes.begin(), *bytes.rbegin() + 1});
    });
}

TEST(Footprints, HaveCommonBytesExactlyWhenTheirSetsDo) {
    forAll(600, [] {
        const Sample a = randomSample();
        const Sample b = randomSample();
        const std::optional<ByteRange> common = commonBytes(a.footprint, b.footprint);
        const auto inBoth = [&](uint64_t byte) { return a.bytes.contains(byte) && b.bytes.contains(byte); };
        if (!common) return testing::AssertionResult(std::ranges::none_of(a.bytes, inBoth)) << "an overlap was missed";
        for (uint64_t byte = common->begin; byte < common->end; ++byte) REQUIRE(testing::AssertionResult(inBoth(byte)));
        return testing::AssertionResult(!common->empty());
    });
}

}  // namespace
}  // namespace ascsim::test
