// Copies that change the layout, the high-level tensor transforms, and quantisation.
#include "family.h"

namespace ascsim::bench {
namespace {

using namespace AscendC;
using W = const Workload&;

template <int axis>
void broadcast(W w, uint32_t columns) {
    const uint32_t rows = w.count / columns;
    const uint32_t dstShape[] = {rows, columns};
    const uint32_t srcShape[] = {axis == 0 ? 1 : rows, axis == 0 ? columns : 1};
    Broadcast<float, 2, axis>(w.tensor<float>(0), w.tensor<float>(1), dstShape, srcShape, w.buffers[2]);
}

template <bool transposed>
void antiQuant(W w) {
    const uint32_t k = transposed ? 64 : w.count / 64;
    const uint32_t height = transposed ? w.count / 64 : 1;
    const uint32_t width = transposed ? 1 : 64;
    AscendAntiQuant<int8_t, half, transposed>(w.tensor<half>(0), w.tensor<int8_t>(1), w.tensor<half>(2),
                                              w.tensor<half>(2), k, {height, width, height, width});
}

const bool added = addFamilies({
    {"DataCopy, ND to NZ", 8, Type::F32, false,
     [](W w) {
         const auto rows = static_cast<uint16_t>(w.count / 64);
         DataCopy(w.buffers[0], w.global, Nd2NzParams{1, rows, 256, 0, 256, rows, 1, 0});
         PipeBarrier<PIPE_MTE2>();
     }},
    {"DataCopy, NZ to ND", 8, Type::F32, false,
     [](W w) {
         const auto rows = static_cast<uint16_t>(w.count / 64);
         DataCopy(w.global.ReinterpretCast<half>(), w.tensor<half>(1), Nz2NdParamsFull{1, rows, 128, 1, rows, 128, 1});
         PipeBarrier<PIPE_MTE3>();
     }},
    {"DataCopyPad, 28-byte bursts", 8, Type::F32, false,
     [](W w) {
         DataCopyPad(w.buffers[0], w.global, DataCopyExtParams(w.count / 8, 28, 0, 0, 0), {});
         PipeBarrier<PIPE_MTE2>();
     }},
    {"Fill GM float", 4, Type::F32, false,
     [](W w) {
         Fill(w.global.ReinterpretCast<float>(), w.count, 1.0F);
         PipeBarrier<PIPE_MTE3>();
     }},
    {"Broadcast float, rows", 4, Type::F32, false, [](W w) { broadcast<0>(w, 32); }},
    {"Broadcast float, columns", 4, Type::F32, false, [](W w) { broadcast<1>(w, 32); }},
    {"Pad float", 8, Type::F32, false,
     [](W w) {
         Pad(w.tensor<float>(0), w.tensor<float>(1), {0, 1, 0}, w.buffers[2], {w.count / 32, 31, w.count / 32, 31});
     }},
    {"UnPad float", 8, Type::F32, false,
     [](W w) { UnPad(w.tensor<float>(0), w.tensor<float>(1), {0, 1}, {w.count / 32, 32}); }},
    {"Transpose half, matrix", 4, Type::F16, false,
     [](W w) {
         Transpose(w.tensor<half>(0), w.tensor<half>(1), TransposeType::TRANSPOSE_ND2ND_ONLY,
                   {1, 1, 16, std::max(w.count / 16, 16U)});
     }},
    {"Transpose half, NZ to ND", 4, Type::F16, false,
     [](W w) {
         Transpose(w.tensor<half>(0), w.tensor<half>(1), w.buffers[2], TransposeType::TRANSPOSE_NZ2ND_0213,
                   {1, 2, w.count / 64, 32});
     }},
    {"TransData half", 4, Type::F16, false,
     [](W w) {
         static constexpr TransDataConfig config{DataFormat::NCDHW, DataFormat::NDC1HWC0};
         const auto plain = MakeLayout(MakeShape(1, 16, 1, 1, w.count / 16), MakeStride());
         const auto blocked = MakeLayout(MakeShape(1, 1, 1, 1, w.count / 16, 16), MakeStride());
         TransData<config>(w.tensor<half>(0), w.tensor<half>(1), w.buffers[2],
                           TransDataParams<decltype(plain), decltype(blocked)>{plain, blocked});
     }},
    {"Arange float", 4, Type::F32, false, [](W w) { Arange(w.tensor<float>(0), 0, 1, w.count); }},
    {"Select float, byte mask", 9, Type::F32, false,
     [](W w) {
         Select(w.tensor<float>(0), w.tensor<float>(1), 0, w.buffers[1][32768], w.buffers[2], {{1, w.count, w.count}});
     }},
    {"DropOut half, bit mask", 4.125, Type::F16, false,
     [](W w) {
         DropOut(w.tensor<half>(0), w.tensor<half>(1), w.buffers[1][32768], w.buffers[2], 0.5F,
                 {{1, w.count, w.count / 8}});
     }},
    {"AscendQuant half", 3, Type::F16, false,
     [](W w) { AscendQuant(w.tensor<int8_t>(0), w.tensor<half>(1), w.buffers[2], 2.0F, 1.0F, w.count); }},
    {"AscendDequant float", 8, Type::F32, false,
     [](W w) {
         AscendDequant(w.tensor<float>(0), w.tensor<int32_t>(1), w.tensor<float>(1), w.buffers[2],
                       {w.count / 64, 64, 64});
     }},
    {"AscendAntiQuant half", 3, Type::F16, false, antiQuant<false>},
    {"AscendAntiQuant half, transposed", 3, Type::F16, false, antiQuant<true>},
});

}  // namespace
}  // namespace ascsim::bench
