// Each rule has a kernel that draws it, and a mended twin that is faster and draws none.
#include "timing/estimates.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

void expectCure(std::string_view rule, std::string_view call, const Profile& slow, const Profile& mended) {
    const auto advice = std::ranges::find(slow.advice, rule, &Advice::rule);
    ASSERT_NE(advice, slow.advice.end()) << (slow.advice.empty() ? "none" : slow.advice[0].rule);
    EXPECT_NE(advice->location.line, 0U);
    EXPECT_TRUE(call.empty() || advice->location.label == call) << advice->location.label;
    EXPECT_LT(mended.estimatedUs, 0.95 * slow.estimatedUs);
    for (const Advice& left : mended.advice) ADD_FAILURE() << left.rule << ": " << left.evidence;
}

LocalTensor<float> floatsAt(uint32_t address) {
    const LocalTensor<float> tensor(TPosition::VECCALC, address, 4096);
    Duplicate(tensor, 1.0F, 4096);
    return tensor;
}

Profile onEachCore(const std::function<void()>& kernel) { return profileOf(kernel, {.blocks = 48}); }

TEST(Advice, SingleBuffer) {
    expectCure("single-buffer", "DataCopy", Scale{.buffers = 1, .passes = 16}.profile(), Scale{.passes = 16}.profile());
}

TEST(Advice, SmallCopies) {
    expectCure("small-copies", "DataCopy", Scale{.tiles = 1024, .tile = 64, .passes = 1}.profile(),
               Scale{.passes = 1}.profile());
}

TEST(Advice, MisalignedCopies) {
    const DeviceArray<float> x(std::vector<float>(size_t{48} * 16 * 64 * 256));
    const auto readRows = [&](uint32_t offset) {
        return onEachCore([&] {
            for (uint32_t tile = 0; tile < 16; ++tile) {
                if (tile % 4 == 0) PipeBarrier<PIPE_MTE2>();
                DataCopy(LocalTensor<float>(TPosition::VECCALC, tile % 4 * 32768, 8192),
                         x.tensor()[(GetBlockIdx() * 16 + tile) * 64 * 256 + offset], DataCopyParams{64, 16, 16, 0});
            }
        });
    };
    expectCure("misaligned-copies", "DataCopy", readRows(8), readRows(0));
}

TEST(Advice, BankConflict) {
    const auto add = [](uint32_t gap) {
        return onEachCore([=] {
            const LocalTensor<float> a = floatsAt(0), b = floatsAt(65536 + gap), sum = floatsAt(131072);
            for (int pass = 0; pass < 200; ++pass) Add(sum, a, b, 4096);
        });
    };
    expectCure("bank-conflict", "Add", add(0), add(256));
}

TEST(Advice, ScalarLoop) {
    const auto twice = [](bool byElement) {
        return onEachCore([=] {
            const LocalTensor<float> a = floatsAt(0), b = floatsAt(65536);
            if (!byElement) return Muls(b, a, 2.0F, 4096);
            for (uint32_t i = 0; i < 4096; ++i) b.SetValue(i, 2 * a.GetValue(i));
        });
    };
    expectCure("scalar-loop", "", twice(true), twice(false));
}

TEST(Advice, MainAndTail) {
    const auto absolute = [](bool counter) {
        return onEachCore([=] {
            const LocalTensor<float> a = floatsAt(0), b = floatsAt(65536);
            const UnaryRepeatParams packed{1, 1, 8, 8};
            if (counter) {
                SetMaskCount();
                SetVectorMask<float, MaskMode::COUNTER>(4 * 64 + 10);
            }
            for (int pass = 0; pass < 500; ++pass) {
                if (counter) {
                    Abs<float, false>(b, a, MASK_PLACEHOLDER, 1, packed);
                } else {
                    Abs(b, a, 64, 4, packed);
                    Abs(b[256], a[256], 10, 1, packed);
                }
            }
            SetMaskNorm();
            ResetMask();
        });
    };
    const Profile split = absolute(false), counted = absolute(true);
    expectCure("main-and-tail", "Abs", split, counted);
    const auto scalarUs = [](const Profile& of) { return of.meanCore(CoreKind::Vector).busyUs[indexOf(Pipe::S)]; };
    EXPECT_LT(scalarUs(counted), 0.6 * scalarUs(split));
}

TEST(Advice, IdleCores) { expectCure("idle-cores", "", Scale{.blocks = 8, .tiles = 96}.profile(), Scale{}.profile()); }

TEST(Advice, UnbalancedCores) {
    expectCure("unbalanced-cores", "", Scale{.tiles = 15, .extraTiles = 48}.profile(), Scale{}.profile());
}

TEST(Advice, PipeAll) {
    expectCure("pipe-all", "PipeBarrier", Scale{.passes = 16, .stopsAllPipes = true}.profile(),
               Scale{.passes = 16}.profile());
}

}  // namespace
}  // namespace ascsim::test
