// TopK.
#include "ascsim/abi/topk.h"

#include "isa/library/library_call.h"
#include "isa/library/select_top.h"

namespace ascsim {
namespace {

void checkParameters(LibraryCall& call, const TopKCall& topk) {
    const TopKProblem& problem = topk.problem;
    call.require(problem.inner % 32 == 0, "inner is {}, which is not a multiple of 32", problem.inner);
    call.requireRange("inner", problem.inner, 32, problem.small ? 32 : longestTopKRow);
    call.requireRange("outter", problem.rows, 1, capacityOf(Memory::UB));
    call.requireRange("n", topk.realCount, 1, problem.inner);
    call.requireRange("k", topk.k, 1, topk.realCount);
    call.require(!problem.small || topk.finished == nullptr, "isHasfinish must be false in mode TOPK_NSMALL");
    if (topk.tiling->allDataSize == 0) {
        call.core.error(Kind::BadParameter, call.call,
                        "the TopkTiling is empty: fill it with TopKTilingFunc on the host");
    }
}

template <class T>
void pick(uint8_t* dst, const uint8_t* src, const int32_t* positions, size_t count) {
    for (size_t i = 0; i < count; ++i) reinterpret_cast<T*>(dst)[i] = reinterpret_cast<const T*>(src)[positions[i]];
}

}  // namespace

void runTopK(const TopKCall& topk) {
    LibraryCall call(topk.call);
    checkParameters(call, topk);
    const TopKProblem problem = topk.problem;
    const size_t size = bytesOf(topk.type);
    const size_t rows = problem.rows;
    const size_t inner = problem.inner;
    const size_t k = topk.k;
    const size_t valuePitch = problem.small ? k * size : roundUp(k * size, blockBytes);
    const size_t indexPitch = problem.small ? k * 4 : roundUp(k * 4, blockBytes);
    const size_t givenPitch = problem.small ? inner * 4 : 0;

    const uint8_t* src = call.read(*topk.src, "srcLocal", rows * inner * size);
    const uint8_t* given = problem.givenIndices
                               ? call.read(*topk.srcIndices, "srcIndexLocal", (problem.small ? rows : 1) * inner * 4)
                               : nullptr;
    const uint8_t* finished = topk.finished != nullptr ? call.read(*topk.finished, "finishLocal", rows) : nullptr;
    // The padding after each row's k results is unspecified, and is left alone.
    uint8_t* values = call.write(*topk.values, "dstValueLocal", Footprint::strided(k * size, rows, valuePitch));
    uint8_t* indices = call.write(*topk.indices, "dstIndexLocal", Footprint::strided(k * 4, rows, indexPitch));
    call.forbidOverlap();
    call.temp(topk.temp, problem.tempBytes());
    call.recipe(problem.small ? 4 : 8, rows * inner);
    call.run([=, type = topk.type, realCount = topk.realCount] {
        int32_t positions[longestTopKRow];
        for (size_t row = 0; row < rows; ++row) {
            const uint8_t* elements = src + row * inner * size;
            selectTop(elements, type, inner, k, problem.largest, positions);
            (size == 2 ? pick<uint16_t> : pick<uint32_t>)(values + row * valuePitch, elements, positions, k);
            auto* rowIndices = reinterpret_cast<int32_t*>(indices + row * indexPitch);
            if (finished != nullptr && finished[row] != 0) std::fill_n(rowIndices, k, realCount);
            else if (given != nullptr)
                pick<int32_t>(indices + row * indexPitch, given + row * givenPitch, positions, k);
            else std::copy_n(positions, k, rowIndices);
        }
    });
}

}  // namespace ascsim
