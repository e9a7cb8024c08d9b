#include "isa/cube/gemm.h"

#include <dlfcn.h>
#include <oneapi/dnnl/dnnl.h>

#include <algorithm>
#include <string>
#include <vector>

#include "isa/cube/fractal_kernels.h"
#include "isa/cube/small_product.h"

namespace ascsim {
namespace {

// Linking would cost every program 3 ms at its start, and bring OpenMP into it.
class Library {
public:
    Library() {
        for (const char* path : {ASCSIM_DNNL_FOLDER "/" ASCSIM_DNNL_NAME, ASCSIM_DNNL_NAME}) {
            if (handle_ == nullptr) handle_ = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
        }
        if (handle_ == nullptr) {
            problem = dlerror();
            return;
        }
        find(floats_, "dnnl_sgemm");
        find(bytes_, "dnnl_gemm_s8s8s32");
        find(getThreads_, "omp_get_max_threads");
        find(setThreads_, "omp_set_num_threads");
    }

    void multiply(const GemmShape& s, const float* a, const float* b, char bOrder, float* c) const {
        alone([&] {
            floats_('N', bOrder, s.m, s.n, s.k, 1, a, s.aPitch, b, s.bPitch, s.accumulate ? 1 : 0, c, s.cPitch);
        });
    }
    void multiply(const GemmShape& s, const int8_t* a, const int8_t* b, int32_t* c) const {
        const int32_t noOffset = 0;
        alone([&] {
            bytes_('N', 'T', 'F', s.m, s.n, s.k, 1, a, s.aPitch, 0, b, s.bPitch, 0, s.accumulate ? 1 : 0, c, s.cPitch,
                   &noOffset);
        });
    }

    // Without VNNI, pairs of products are summed in 16 bits. On Arm, the sum passes through a float.
    bool bytesAreExact() const {
        constexpr int side = 64;
        constexpr int depth = 2047;
        const std::vector<int8_t> operand(side * depth, INT8_MAX);
        std::vector<int32_t> result(side * side, 2);
        multiply({side, side, depth, depth, depth, side, true}, operand.data(), operand.data(), result.data());
        return result.front() == 2 + depth * INT8_MAX * INT8_MAX;
    }

    std::string problem;

private:
    template <class Function>
    void find(Function*& function, const char* name) {
        function = reinterpret_cast<Function*>(dlsym(handle_, name));
    }

    // OpenMP keeps this setting for each thread, and the caller's may be the user's main thread.
    template <class Work>
    void alone(Work work) const {
        const int threads = getThreads_ != nullptr ? getThreads_() : 1;
        if (threads != 1) setThreads_(1);
        work();
        if (threads != 1) setThreads_(threads);
    }

    void* handle_ = nullptr;
    decltype(&dnnl_sgemm) floats_ = nullptr;
    decltype(&dnnl_gemm_s8s8s32) bytes_ = nullptr;
    int (*getThreads_)() = nullptr;
    void (*setThreads_)(int) = nullptr;
};

const Library& library() {
    static const Library* const loaded = new Library;
    return *loaded;
}

void multiply(const GemmShape& shape, const float* a, const float* b, bool transposed, float* c) {
    if (isSmall(shape)) multiplySmall(shape, a, b, transposed, c);
    else library().multiply(shape, a, b, transposed ? 'T' : 'N', c);
}

}  // namespace

std::string_view gemmProblem(const GemmShape& shape) {
    if (isSmall(shape)) return {};
    return library().problem;
}

void multiplyFloats(const GemmShape& shape, const float* a, const float* b, float* c) {
    multiply(shape, a, b, false, c);
}

void multiplyBytes(const GemmShape& shape, const int8_t* a, const int8_t* b, int32_t* c) {
    if (isSmall(shape)) return multiplyBytesAsFloats(shape, a, b, c);
    static const bool exact = library().bytesAreExact();
    if (exact) library().multiply(shape, a, b, c);
    else multiplyBytesAsFloats(shape, a, b, c);
}

void multiplyBytesAsFloats(const GemmShape& shape, const int8_t* a, const int8_t* b, int32_t* c) {
    // Sums of this many products stay within float's 24 bits.
    constexpr int64_t exactDepth = 1024;
    static thread_local std::vector<float> space;
    const size_t aCount = roundUp(shape.m * shape.aPitch, fractalSide);
    const size_t bCount = roundUp(shape.n * shape.bPitch, fractalSide);
    space.resize(std::max(space.size(), aCount + bCount + shape.m * shape.cPitch));
    float* wideA = space.data();
    float* wideB = wideA + aCount;
    float* sums = wideB + bCount;
    widenBytes(wideA, a, aCount);
    widenBytes(wideB, b, bCount);
    if (!shape.accumulate) std::fill_n(c, shape.m * shape.cPitch, 0);
    GemmShape part = shape;
    part.accumulate = false;
    for (int64_t done = 0; done < shape.k; done += exactDepth) {
        part.k = std::min(exactDepth, shape.k - done);
        multiply(part, wideA + done, wideB + done, true, sums);
        addWholeNumbers(c, sums, shape.m * shape.cPitch);
    }
}

}  // namespace ascsim
