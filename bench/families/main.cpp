// Times every instruction family inside a kernel, beside memcpy of the same bytes. An argument selects names.
#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "family.h"

namespace ascsim::bench {
namespace {

using namespace AscendC;

constexpr uint32_t smallCount = 64;
constexpr uint32_t largeCount = 8192;
constexpr uint32_t bufferBytes[] = {64 * 1024, 64 * 1024, 56 * 1024};
constexpr size_t globalBytes = size_t{128} * 1024;

std::vector<Family>& families() {
    static std::vector<Family> list;
    return list;
}

template <class T>
void fillWith(uint8_t* data, size_t bytes, bool floating) {
    for (size_t i = 0; i < bytes / sizeof(T); ++i) {
        const uint32_t noise = static_cast<uint32_t>(i * 2654435761U) >> 22;
        reinterpret_cast<T*>(data)[i] =
            static_cast<T>(floating ? 1 + static_cast<float>(noise) / 1024 : static_cast<float>(noise % 64));
    }
}

void fill(const Workload& work, Type type) {
    for (const auto& buffer : work.buffers) {
        auto* data = reinterpret_cast<uint8_t*>(buffer.GetPhyAddr());
        if (type == Type::F32) fillWith<float>(data, buffer.GetSize(), true);
        else if (type == Type::F16) fillWith<half>(data, buffer.GetSize(), true);
        else if (type == Type::BF16) fillWith<bfloat16_t>(data, buffer.GetSize(), true);
        else if (bytesOf(type) == 4) fillWith<uint32_t>(data, buffer.GetSize(), false);
        else if (bytesOf(type) == 2) fillWith<uint16_t>(data, buffer.GetSize(), false);
        else fillWith<uint8_t>(data, buffer.GetSize(), false);
    }
}

// The best of several short batches, which a busy machine disturbs least.
template <class Action>
double nanosecondsOf(Action action) {
    constexpr int batches = 30;
    constexpr int calls = 16;
    double best = 1e18;
    for (int batch = 0; batch < batches; ++batch) {
        const auto start = std::chrono::steady_clock::now();
        for (int call = 0; call < calls; ++call) action();
        best = std::min(
            best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / calls);
    }
    return best;
}

struct Timing {
    const Family* family;
    Layout layout;
    double small = 0;
    double large = 0;
    double copy = 0;
};

void measure(Timing* timing, uint8_t* global) {
    InitSocState();
    LocalMemAllocator<> allocator;
    Workload work{smallCount, timing->layout, {}, {}};
    for (size_t i = 0; i < std::size(bufferBytes); ++i) work.buffers[i] = allocator.Alloc<uint8_t>(bufferBytes[i]);
    work.global.SetGlobalBuffer(global, globalBytes);
    const auto call = [&] { timing->family->call(work); };
    fill(work, timing->family->filledWith);
    timing->small = nanosecondsOf(call);
    work.count = largeCount;
    fill(work, timing->family->filledWith);
    timing->large = nanosecondsOf(call);

    auto* dst = reinterpret_cast<uint8_t*>(work.buffers[0].GetPhyAddr());
    const auto* src = reinterpret_cast<const uint8_t*>(work.buffers[1].GetPhyAddr());
    const size_t bytes =
        std::min<size_t>(static_cast<size_t>(timing->family->bytesPerElement * largeCount / 2), bufferBytes[0]);
    timing->copy = nanosecondsOf([&] {
        std::memcpy(dst, src, bytes);
        asm volatile("" ::: "memory");
    });
}

}  // namespace

bool addFamilies(std::initializer_list<Family> added) {
    families().insert(families().end(), added);
    return true;
}

}  // namespace ascsim::bench

int main(int argc, char** argv) {
    using namespace ascsim::bench;
    uint8_t* global = nullptr;
    aclrtMalloc(reinterpret_cast<void**>(&global), globalBytes, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemset(global, globalBytes, 0, globalBytes);

    std::vector<Timing> timings;
    for (const Family& family : families()) {
        if (argc > 1 && std::string_view(family.name).find(argv[1]) == std::string_view::npos) continue;
        using ascsim::bench::Layout;
        for (const Layout layout : {Layout::Contiguous, Layout::Masked, Layout::Strided}) {
            if (layout != Layout::Contiguous && !family.hasMasksAndStrides) continue;
            ascsim::prepareLaunch(ASCSIM_KERNEL(false, measure), 1)(&timings.emplace_back(Timing{&family, layout}),
                                                                    global);
        }
    }
    std::sort(timings.begin(), timings.end(),
              [](const Timing& a, const Timing& b) { return a.large / a.copy > b.large / b.copy; });
    std::printf("%-34s %-10s %10s %12s %9s\n", "family", "layout", "64: ns", "8192: ns", "x memcpy");
    for (const Timing& timing : timings) {
        constexpr const char* layouts[] = {"contiguous", "masked", "strided"};
        std::printf("%-34s %-10s %10.0f %12.0f %9.1f\n", timing.family->name, layouts[static_cast<int>(timing.layout)],
                    timing.small, timing.large, timing.large / timing.copy);
    }
    aclrtFree(global);
}
