// DataCopy, DataCopyPad and atomics against plain loops.
#include "support/elements.h"
#include "support/property.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

// In elements.
struct Rows {
    uint32_t count;
    uint32_t length;
    uint32_t dstPitch;
    uint32_t srcPitch;

    size_t reach(uint32_t pitch) const { return count == 0 ? 0 : size_t{count - 1} * pitch + length; }
};

struct Transfer {
    Transfer(Type type, const Rows& rows, size_t dstSpare = 0)
        : rows(rows),
          dst(Elements(type, rows.reach(rows.dstPitch) + dstSpare, -50, 50, drawSeed())),
          src(Elements(type, rows.reach(rows.srcPitch), -50, 50, drawSeed())),
          dstGm(dst.actual),
          srcGm(src.actual) {}

    void expectRows(uint32_t shift = 0, double (*combine)(double old, double value) = nullptr) {
        for (uint32_t i = 0; i < rows.count * rows.length; ++i) {
            const size_t at = i / rows.length * rows.dstPitch + shift + i % rows.length;
            const double value = src.expected[i / rows.length * rows.srcPitch + i % rows.length];
            dst.expected.expect(at, combine != nullptr ? combine(dst.expected[at], value) : value, 0);
        }
    }

    // Calls copy(T{}).
    template <class... Types, class Copy>
    testing::AssertionResult run(bool intoGm, Copy copy) {
        REQUIRE(isClean(launchOn(
            {&dst, &src}, [&](Ub&) { ((typeOf<Types> == dst.expected.type() ? copy(Types{}) : void()), ...); })));
        return dst.expected.matches(intoGm ? dstGm.toHost() : dst.actual);
    }

    Rows rows;
    Operand dst;
    Operand src;
    DeviceArray<uint8_t> dstGm;
    DeviceArray<uint8_t> srcGm;
};

template <class T>
GlobalTensor<T> as(const DeviceArray<uint8_t>& array) {
    return array.tensor().ReinterpretCast<T>();
}

#define COPIED_TYPES int8_t, half, float, int64_t
Type drawCopiedType() { return drawFrom({Type::F32, Type::F16, Type::I8, Type::I64}); }

TEST(DataCopy, MovesCountedAndStridedBlocksInEveryDirection) {
    forAll(150, [] {
        const Type type = drawCopiedType();
        const uint32_t perBlock = blockBytes / bytesOf(type);
        const bool counted = drawFlag();
        const uint32_t direction = draw(0, 2);
        const DataCopyParams p(counted ? 1 : draw(0, 9), drawMostly(0, 5, 70), draw(0, 3), draw(0, 3));
        Transfer t(type, {p.blockCount, p.blockLen * perBlock, (p.blockLen + p.dstStride) * perBlock,
                          (p.blockLen + p.srcStride) * perBlock});
        t.expectRows();
        return t.run<COPIED_TYPES>(direction == 1, [&]<class T>(T) {
            const auto copy = [&](const auto& dst, const auto& src) {
                if (counted) DataCopy(dst, src, t.rows.length);
                else DataCopy(dst, src, p);
            };
            if (direction == 0) copy(t.dst.as<T>(), as<T>(t.srcGm));
            if (direction == 1) copy(as<T>(t.dstGm), t.src.as<T>());
            if (direction == 2) copy(t.dst.as<T>(), t.src.as<T>());
        });
    });
}

TEST(DataCopy, RoundsACountDownToWholeBlocksAndWarns) {
    const DeviceArray<float> x(std::vector<float>(16, 1));
    Operand dst = Elements(Type::F32, 16);
    for (size_t i = 0; i < 8; ++i) dst.expected.set(i, 1);
    unsigned line = 0;
    const Diagnostics found = launchOn({&dst}, [&](Ub&) { AT(line, DataCopy(dst.as<float>(), x.tensor(), 15)); });
    EXPECT_TRUE(hasOnly(found, Kind::TruncatedCopy, line, Severity::Warning));
    EXPECT_TRUE(dst.isAsExpected());
}

TEST(DataCopyPad, FillsEachRowOutToWholeBlocks) {
    enum Filler : uint8_t { FirstElement, Given, FromRegister, Arbitrary };
    forAll(200, [] {
        const Type type = drawCopiedType();
        const uint32_t size = bytesOf(type);
        const uint32_t perBlock = blockBytes / size;
        const auto filler = static_cast<Filler>(draw(FirstElement, Arbitrary));
        const uint8_t left = filler == FirstElement ? 0 : draw(0, perBlock);
        const uint8_t right = filler == FirstElement ? 0 : draw(left == 0 ? 1 : 0, perBlock);
        const uint32_t length = draw(1, 80);
        const uint32_t row = roundUp(left + length + right, perBlock);
        const DataCopyExtParams p(draw(0, 6), length * size, draw(0, 9) * size, draw(0, 2), 0);
        const bool extended = drawFlag();
        const double value = size == 8 ? 0 : -77;
        Transfer t(type, {p.blockCount, length, row + p.dstStride * perBlock, length + p.srcStride / size},
                   row - length);
        for (uint32_t i = 0; i < p.blockCount * row; ++i) {
            const size_t at = i / row * t.rows.dstPitch + i % row;
            const bool isData = i % row >= left && i % row < left + length;
            if (filler == Arbitrary && !isData) t.dst.expected.ignore(at);
            else t.dst.expected.set(at, filler == FirstElement ? t.src.expected[i / row * t.rows.srcPitch] : value);
        }
        t.expectRows(left);
        return t.run<COPIED_TYPES>(false, [&]<class T>(T) {
            const auto padding = static_cast<T>(value);
            if (filler == FromRegister) SetPadValue(padding);
            if (extended)
                return DataCopyPad(t.dst.as<T>(), as<T>(t.srcGm), p,
                                   DataCopyPadExtParams<T>(filler == Given, left, right, padding));
            DataCopyPad(t.dst.as<T>(), as<T>(t.srcGm),
                        DataCopyParams(p.blockCount, p.blockLen, p.srcStride, p.dstStride),
                        DataCopyPadParams(filler == Given, left, right, scalarBits(padding)));
        });
    });
}

DataCopyExtParams drawOutbound(Type type) {
    return DataCopyExtParams(draw(0, 6), draw(0, 150) * bytesOf(type), draw(0, 2), draw(0, 9) * bytesOf(type), 0);
}

Rows outboundRows(Type type, const DataCopyExtParams& p) {
    const uint32_t size = bytesOf(type);
    return {p.blockCount, p.blockLen / size, (p.blockLen + p.dstStride) / size,
            static_cast<uint32_t>(roundUp(p.blockLen, blockBytes) + p.srcStride * blockBytes) / size};
}

TEST(DataCopyPad, WritesExactlyTheBytesAskedFor) {
    forAll(100, [] {
        const Type type = drawCopiedType();
        const DataCopyExtParams p = drawOutbound(type);
        Transfer t(type, outboundRows(type, p));
        t.expectRows();
        return t.run<COPIED_TYPES>(true, [&]<class T>(T) { DataCopyPad(as<T>(t.dstGm), t.src.as<T>(), p); });
    });
}

TEST(Atomics, CombineWithWhatGlobalMemoryHolds) {
    double (*const references[])(double, double) = {[](double a, double b) { return a + b; },
                                                    [](double a, double b) { return std::max(a, b); },
                                                    [](double a, double b) { return std::min(a, b); }};
    for (const Type type : {Type::F32, Type::F16, Type::BF16, Type::I32, Type::I16, Type::I8}) {
        for (int op = 0; op < 3; ++op) {
            forAll(12, [&] {
                const DataCopyExtParams p = drawOutbound(type);
                Transfer t(type, outboundRows(type, p));
                t.expectRows(0, references[op]);
                return t.run<float, half, bfloat16_t, int32_t, int16_t, int8_t>(true, [&]<class T>(T) {
                    std::array{SetAtomicAdd<T>, SetAtomicMax<T>, SetAtomicMin<T>}[op](Site::here());
                    DataCopyPad(as<T>(t.dstGm), t.src.as<T>(), p);
                    SetAtomicNone();
                });
            });
        }
    }
}

}  // namespace
}  // namespace ascsim::test
