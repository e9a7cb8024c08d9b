// Calls with wild parameters end in a result or a diagnostic, and leave other memory alone.
#include <span>

#include "machine/scene.h"
#include "support/property.h"

namespace ascsim::test {
namespace {

// Small values get past the first checks, and the others find arithmetic that wraps.
uint32_t drawWild() {
    const uint32_t power = 1U << draw(0, 31);
    return drawFrom({draw(0, 4), draw(0, 4), 8 * draw(0, 8), 32 * draw(1, 4), power, power - 1, 0 - power, drawSeed()});
}

template <class T, class From>
LocalTensor<T> as(const LocalTensor<From>& tensor) {
    return tensor.template ReinterpretCast<T>();
}

// Parameters made of eight wild numbers.
struct Wild {
    template <class Tiling>
    Tiling rowsOf() const {
        Tiling tiling;
        tiling.bLength = n[0];
        tiling.sLength = n[1];
        tiling.hLength = n[2];
        tiling.originalHLength = std::min(n[2], n[3]);
        return tiling;
    }

    Scene& scene;
    const uint32_t* n;
    LocalTensor<float> z = scene.z[n[6]];
    LocalTensor<uint8_t> temp{TPosition::VECCALC, 65536, 65536};
    LocalTensor<half> l1{TPosition::A1, 0, 4096}, a{TPosition::A2, 0, 4096}, b{TPosition::B2, 0, 4096};
    LocalTensor<float> sums = LocalTensor<float>(TPosition::CO1, 0, 4096)[n[6]];
    uint64_t bits[2] = {uint64_t{n[0]} * n[1], n[7]};
    UnaryRepeatParams unary = UnaryRepeatParams(n[3], n[4], n[5], n[1]);
    BinaryRepeatParams binary = BinaryRepeatParams(n[3], n[4], n[5], n[0], n[1], n[2]);
    SoftMaxShapeInfo shape{n[0], n[1], std::min(n[0], n[2]), std::min(n[1], n[3])};
};

struct WildCall {
    const char* text;
    void (*run)(Scene&, Wild&, const uint32_t*);
};
#define CALL(...)  \
    {#__VA_ARGS__, \
     [](Scene& s [[maybe_unused]], Wild& w [[maybe_unused]], const uint32_t* n [[maybe_unused]]) { __VA_ARGS__; }}

const WildCall vectorCalls[] = {
    CALL(Add(w.z, s.x, s.y, n[0])),
    CALL(Add(w.z, s.x, s.z, w.bits, n[2], w.binary)),
    CALL(Duplicate(w.z, 1.0F, n[0], n[1], n[2], n[3])),
    CALL(Cast(as<half>(w.z), s.z, RoundMode::CAST_RINT, w.bits, n[2], w.unary)),
    CALL(Cast(as<int4b_t>(w.z), as<half>(s.x), RoundMode::CAST_RINT, n[0])),
    CALL(AddReluCast(as<half>(w.z), s.x, s.y, w.bits, n[2], w.binary)),
    CALL(CastDequant<int8_t, int16_t, false>(as<int8_t>(w.z), as<int16_t>(s.x), n[0])),
    CALL(WholeReduceMax(w.z, s.x, w.bits, n[2], n[3], n[4], n[5])),
    CALL(BlockReduceSum(w.z, s.x, n[2], w.bits, n[3], n[4], n[5])),
    CALL(ReduceMax(w.z, s.x, s.y[n[4]], w.bits, n[2], n[3], true)),
    CALL(Compare(as<uint8_t>(w.z), s.x, s.y, CMPMODE::LT, w.bits, n[2], w.binary)),
    CALL(Select(w.z, as<uint8_t>(s.y[n[7]]), s.x, s.y, static_cast<SELMODE>(n[0] % 3), w.bits, n[2], w.binary)),
    CALL(uint64_t kept = 0;
         GatherMask(w.z, s.x, as<uint32_t>(s.y), n[0] % 2 != 0, n[1], GatherMaskParams(n[2], n[3], n[4], n[5]), kept)),
    CALL(s.integers.SetValue(0, n[2]); Gather(w.z, s.x, as<uint32_t>(s.integers), n[0], n[1])),
    CALL(s.integers.SetValue(0, n[3]);
         Gatherb(as<uint32_t>(w.z), as<uint32_t>(s.x), as<uint32_t>(s.integers), n[0], GatherRepeatParams(n[1], n[2]))),
    CALL(Brcb(w.z, s.x, n[0], BrcbRepeatParams(n[1], n[2]))),
    CALL(CreateVecIndex(as<int32_t>(w.z), static_cast<int32_t>(n[1]), n[0])),
    CALL(Copy(w.z, s.x, w.bits, n[2], CopyRepeatParams(n[3], n[4], n[5], n[1]))),
    CALL(Transpose(as<half>(w.z), as<half>(s.x), w.temp,
                   TransposeParamsExt(n[0], n[1], n[2], n[3], TransposeType::TRANSPOSE_NCHW2NHWC))),
    CALL(Sort32(w.z, s.x, as<uint32_t>(s.integers), n[0])),
    CALL(Sort<float, true>(w.z, s.x, as<uint32_t>(s.integers), s.y, n[0])),
    CALL(const uint16_t lengths[] = {uint16_t(n[0]), uint16_t(n[1]), uint16_t(n[2]), uint16_t(n[3])};
         MrgSort(w.z, {s.x, s.y, s.x, s.y}, MrgSort4Info(lengths, n[7] % 2 != 0, n[4], n[5]))),
    CALL(Extract(w.z, as<uint32_t>(s.integers), s.x, n[0])),
    CALL(DataCopy(s.gm[n[4]], w.z, DataCopyParams(n[0], n[1], n[2], n[3]))),
    CALL(DataCopyPad(w.z, s.gm, Extents(n[0], n[1], n[2], n[3], 0), Padding(true, n[4], n[5], 1))),
    CALL(DataCopyPad(s.gm[n[4]], w.z, Extents(n[0], n[1], n[2], n[3], 0))),
    CALL(DataCopy(w.z, s.gm, Nd2NzParams(n[0], n[1], n[2], n[3], n[4], n[5], n[7], n[3]))),
    CALL(DataCopy(s.gm, w.z, Nz2NdParamsFull(n[0], n[1], n[2], n[3], n[4], n[5], n[7]))),
    CALL(Fill(s.gm, n[0], 1.0F)),
    CALL(TopK(w.z, s.integers, s.x, {}, {}, n[2], s.tiling, {int32_t(n[0]), int32_t(n[1]), int32_t(n[1])})),
    CALL(WelfordUpdate(w.z, s.y, w.z, s.y, s.x, {1, n[0], n[1], 1})),
    CALL(WelfordFinalize(w.z, s.x, s.y, s.y, {n[0], n[1] + n[2], n[3], n[1], n[4], n[2], 1, 1})),
    CALL(ReduceSum<float, Pattern::Reduce::RA, true>(w.z, s.x, n, true)),
    CALL(ReduceSum<float, AR>(w.z, s.x, n, true)),
    CALL(Sum(w.z, s.x, {n[0], n[1], n[2]})),
    CALL(CumSum(w.z, s.y, s.x, {n[0], n[1]})),
    CALL(SoftMax<float, false, false, true>(w.z, s.y, s.y[128], s.x, s.rows, w.shape)),
    CALL(AdjustSoftMaxRes(w.z, s.y, 0, 1, w.shape)),
    CALL(SoftmaxGrad(w.z, s.x, s.y, s.rows, n[4] % 2 != 0, w.shape)),
    CALL(Normalize(w.z, s.y, s.x, s.x, s.x, s.x, s.x, 0.01F, {n[0], n[1], n[2]})),
    CALL(RmsNorm(w.z, s.x, s.y, 0.01F, w.rowsOf<RmsNormTiling>())),
    CALL(LayerNorm(w.z, s.y, s.y[128], s.x, s.x, s.x, 0.01F, w.rowsOf<LayerNormTiling>())),
    CALL(
        GroupNorm(w.z, s.y, s.y[128], s.x, s.x, s.x, 0.01F, GroupNormTiling{n[0], n[1], n[2], n[3], n[4], n[5], n[7]})),
    CALL(BatchNorm(w.z, s.y, s.y[128], s.x, s.x, s.x, 0.01F, BatchNormTiling{n[0], n[1]})),
    CALL(Tanh(w.z, s.x, n[0])),
    CALL(Broadcast<float, 2, 1>(w.z, s.x, n, n + 2)),
    CALL(Pad(w.z, s.x, PadParams(n[4], n[5], 0), w.temp, {n[0], n[1], n[2], n[3]})),
    CALL(UnPad(w.z, s.x, UnPadParams(n[2], n[3]), {n[0], n[1]})),
    CALL(Transpose(as<half>(w.z), as<half>(s.x), w.temp, static_cast<TransposeType>(n[4] % 8),
                   {n[0], n[1], n[2], n[3]})),
    CALL(Arange(w.z, 0, 1, n[0])),
    CALL(Select(w.z, s.x, 0, as<uint8_t>(s.y), w.temp, {{n[0], n[1], n[2]}})),
    CALL(DropOut(w.z, s.x, as<uint8_t>(s.y), w.temp, 0.5F, {{n[0], n[1], n[2]}})),
    CALL(AscendQuant(as<int8_t>(w.z), as<half>(s.x), 2.0F, 1.0F, n[0])),
    CALL(AscendDequant(w.z, s.integers, s.x, w.temp, {n[0], n[1], n[2]})),
    CALL(AscendAntiQuant<int8_t, half, true>(as<half>(w.z), as<int8_t>(s.x), as<half>(s.y), as<half>(s.y), n[4],
                                             {n[0], n[1], n[2], n[3]})),
    CALL(w.z.SetValue(n[0], s.gm.GetValue(n[1]))),
};

const WildCall cubeCalls[] = {
    CALL(DataCopy(w.l1, s.gm.ReinterpretCast<half>(), Nd2NzParams(n[0], n[1], n[2], n[3], n[4], n[5], n[7], n[3]))),
    CALL(LoadData(w.a, w.l1, LoadData2DParams(n[0], n[1], n[2], 0, n[3], n[4] % 2 != 0, n[5]))),
    CALL(LoadDataWithTranspose(w.b, w.l1, LoadData2dTransposeParams(n[0], n[1], n[2], n[3], n[4], n[5]))),
    CALL(const uint8_t pads[] = {uint8_t(n[7]), 0, uint8_t(n[5]), 0};
         LoadData(w.a, w.l1,
                  LoadData3DParamsV2<half>(pads, n[0], n[1], n[2], n[3], n[4], n[5], n[7], 1, 1, 1 + n[7], 1, 1, 1,
                                           n[0] % 2 != 0, false, 0))),
    CALL(InitConstValue(w.l1, InitConstValueParams<half>(n[0], n[1], n[2], 1))),
    CALL(Mmad(w.sums, w.a, w.b, MmadParams(n[0], n[1], n[2], n[3], n[4] % 2 != 0, n[5] % 2 != 0))),
    CALL(Mmad(w.sums, w.a, w.b, MmadParams(32, 32, 16, 0, false, true));
         Fixpipe(s.gm, w.sums, FixpipeParamsV220(n[0], n[1], n[2], n[3], false, NoQuant, 0, n[4], n[5], n[7], 0))),
    CALL(Fixpipe<half, float, CFG_NZ>(w.l1, w.sums,
                                      FixpipeParamsV220(n[0], n[1], n[2], n[3], true, F322F16, 0, 1, 0, 0, 0))),
};

void tryCalls(std::span<const WildCall> calls, const LaunchOptions& options) {
    const std::vector<float> pattern(256, 7);
    const DeviceArray<float> bystander(pattern);
    forAll(static_cast<int>(100 * calls.size()), [&] {
        const WildCall& call = calls[draw(0, calls.size() - 1)];
        uint32_t numbers[8];
        for (uint32_t& number : numbers) number = drawWild();
        if (draw(0, 3) != 3) numbers[6] = 0;
        const auto body = [&](Scene& scene) {
            if (numbers[7] == 1) SetMaskCount();
            Wild wild{scene, numbers};
            call.run(scene, wild, numbers);
        };
        for (const Diagnostic& found : launchScene(body, options)) {
            if (found.message.contains("crashed"))
                return testing::AssertionFailure() << call.text << ": " << found.message;
        }
        return testing::AssertionResult(bystander.toHost() == pattern);
    });
}

TEST(HostileCalls, OnAVectorCore) { tryCalls(vectorCalls, {}); }
TEST(HostileCalls, OnACubeCore) { tryCalls(cubeCalls, {.type = {1, 0}}); }

}  // namespace
}  // namespace ascsim::test
