// Compares, selects, gathers, transposes, fused casts and sorting.
#include "family.h"

namespace ascsim::bench {
namespace {

using namespace AscendC;
using W = const Workload&;

BinaryRepeatParams binaryStrides(W w, uint8_t dstRepeat = 8) {
    return {1, w.blockStride(), 1, dstRepeat, w.repeatStride(), 8};
}

// Multiples of a block, from the 0 to 63 that the buffers hold.
LocalTensor<uint32_t> blockOffsets(W w) {
    const auto offsets = w.tensor<uint32_t>(2);
    if (offsets.GetValue(w.count - 1) % blockBytes != 0 || offsets.GetValue(1) % blockBytes != 0)
        ShiftLeft(offsets, offsets, 5U, w.count);
    return offsets;
}

template <class T>
void transposeLists(W w) {
    LocalTensor<T> dst[16];
    LocalTensor<T> src[16];
    for (uint32_t i = 0; i < 16; ++i) {
        dst[i] = w.buffers[0][i * blockBytes].ReinterpretCast<T>();
        src[i] = w.tensor<T>(1)[i * 512];
    }
    TransDataTo5HD(dst, src, {false, false, static_cast<uint8_t>(ceilDiv(w.repeats<T>(), 2)), 16, 1});
}

const bool added = addFamilies({
    {"Compare float", 8.125, Type::F32, true,
     [](W w) {
         Compare(w.buffers[0], w.tensor<float>(1), w.tensor<float>(2), CMPMODE::LT, w.mask(), w.repeats<float>(),
                 binaryStrides(w));
     }},
    {"Compares half", 2.125, Type::F16, false,
     [](W w) { Compares(w.buffers[0], w.tensor<half>(1), half(1.5), CMPMODE::GE, roundUp(w.count, 128)); }},
    {"Select float", 12.125, Type::F32, true,
     [](W w) {
         Select(w.tensor<float>(0), w.buffers[2][32768], w.tensor<float>(1), w.tensor<float>(2),
                SELMODE::VSEL_TENSOR_TENSOR_MODE, w.mask(), w.repeats<float>(), binaryStrides(w));
     }},
    {"Select half, scalar", 4.125, Type::F16, false,
     [](W w) {
         Select(w.tensor<half>(0), w.buffers[2], w.tensor<half>(1), half(0), SELMODE::VSEL_TENSOR_SCALAR_MODE, w.count);
     }},
    {"GatherMask float", 6, Type::F32, false,
     [](W w) {
         uint64_t kept = 0;
         GatherMask(w.tensor<float>(0), w.tensor<float>(1), 1, true, w.count, {1, 1, 8, 8}, kept);
     }},
    {"ShiftRight int32_t", 8, Type::I32, false,
     [](W w) { ShiftRight(w.tensor<int32_t>(0), w.tensor<int32_t>(1), 3, w.count); }},
    {"Gather float", 12, Type::U32, false,
     [](W w) { Gather(w.tensor<float>(0), w.tensor<float>(1), blockOffsets(w), 0, w.count); }},
    {"Gatherb", 8.5, Type::U32, false,
     [](W w) { Gatherb(w.tensor<uint32_t>(0), w.tensor<uint32_t>(1), blockOffsets(w), w.repeats<float>(), {1, 8}); }},
    {"Brcb float", 4.5, Type::F32, false,
     [](W w) { Brcb(w.tensor<float>(0), w.tensor<float>(1), w.repeats<float>(), {1, 8}); }},
    {"CreateVecIndex int32_t", 4, Type::I32, false, [](W w) { CreateVecIndex(w.tensor<int32_t>(0), 0, w.count); }},
    {"Copy float", 8, Type::F32, true,
     [](W w) {
         Copy(w.tensor<float>(0), w.tensor<float>(1), w.mask(), w.repeats<float>(),
              {1, w.blockStride(), 8, w.repeatStride()});
     }},
    {"TransDataTo5HD half", 4, Type::F16, false, transposeLists<half>},
    {"TransDataTo5HD float", 8, Type::F32, false, transposeLists<float>},
    {"Transpose NCHW half", 4, Type::F16, false,
     [](W w) {
         Transpose(
             w.tensor<half>(0), w.tensor<half>(1), w.buffers[2],
             TransposeParamsExt(1, w.count / 256 + 1, 1, std::min(w.count, 256U), TransposeType::TRANSPOSE_NCHW2NHWC));
     }},
    {"AddReluCast float to half", 10, Type::F32, true,
     [](W w) {
         AddReluCast(w.tensor<half>(0), w.tensor<float>(1), w.tensor<float>(2), w.mask(), w.repeats<float>(),
                     binaryStrides(w, 4));
     }},
    {"CastDequant int16_t", 3, Type::I16, false,
     [](W w) {
         SetDeqScale(0.5F, 1, true);
         CastDequant<int8_t, int16_t, false>(w.tensor<int8_t>(0), w.tensor<int16_t>(1), w.count);
     }},
    // Pairs are large, so these four work on half as many elements.
    {"Sort32 float", 8, Type::F32, false,
     [](W w) { Sort32(w.tensor<float>(0), w.tensor<float>(1), w.tensor<uint32_t>(2), w.count / 64); }},
    {"Sort float", 8, Type::F32, false,
     [](W w) {
         Sort<float, true>(w.tensor<float>(0), w.tensor<float>(1), w.tensor<uint32_t>(2), w.tensor<float>(1)[8192],
                           w.count / 64);
     }},
    {"MrgSort float", 8, Type::F32, false,
     [](W w) {
         const auto pairs = w.tensor<float>(1);
         const auto length = static_cast<uint16_t>(w.count / 8);
         const uint16_t lengths[] = {length, length, length, length};
         MrgSort(w.tensor<float>(0), {pairs, pairs[2 * length], pairs[4 * length], pairs[6 * length]},
                 {lengths, false, 15, 1});
     }},
    {"Extract float", 8, Type::F32, false,
     [](W w) { Extract(w.tensor<float>(0), w.tensor<uint32_t>(2), w.tensor<float>(1), w.count / 64); }},
});

}  // namespace
}  // namespace ascsim::bench
