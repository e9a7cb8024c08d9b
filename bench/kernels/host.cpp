// The plain C++ loops that kernels are compared with, and the switches that let one process compare settings.
#include <hwy/highway.h>

#include "operators/operator.h"
#include "runtime/device.h"
#include "runtime/findings.h"

namespace hn = hwy::HWY_NAMESPACE;

extern "C" {

void configure(uint64_t threads, uint64_t check, uint64_t profile) {
    const ascsim::DeviceLock device;
    device->settings.threads = threads != 0 ? threads : ascsim::settings().threads;
    device->settings.check = check != 0;
    device->settings.profile = profile != 0;
}

// An example operator on a float matrix. One with two outputs takes k.
void launchOperator(const char* path, void* x, int64_t rows, int64_t columns, void* first, void* second, int64_t k) {
    static std::map<std::string, ascsim::Operator> loaded;
    if (!loaded.contains(path)) loaded.emplace(path, ascsim::Operator::load(path));
    const ascsim::Operator& op = loaded.at(path);
    ascsim::OperatorCall call{.inputs = {{{ge::DT_FLOAT, {rows, columns}, x}}}};
    if (first != second) call.attributes = {k};
    const ascsim::Tiling tiling = op.prepare(call);
    call.outputs.front().front().data = first;
    call.outputs.back().front().data = second;
    op.launch(call, tiling);
}

uint64_t takeFindings() { return ascsim::Findings::instance().take().size(); }

// These two use the widest vectors that the machine has. Their lengths are multiples of one.
void vectorAddFloat(const float* x, const float* y, float* z, uint64_t count) {
    const hn::ScalableTag<float> d;
    for (uint64_t i = 0; i < count; i += hn::Lanes(d))
        hn::StoreU(hn::Add(hn::LoadU(d, x + i), hn::LoadU(d, y + i)), d, z + i);
}

void vectorAddHalf(const hwy::float16_t* x, const hwy::float16_t* y, hwy::float16_t* z, uint64_t count) {
    const hn::ScalableTag<float> d;
    const hn::Rebind<hwy::float16_t, decltype(d)> narrow;
    for (uint64_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto sum =
            hn::Add(hn::PromoteTo(d, hn::LoadU(narrow, x + i)), hn::PromoteTo(d, hn::LoadU(narrow, y + i)));
        hn::StoreU(hn::DemoteTo(narrow, sum), narrow, z + i);
    }
}

// The file is built without the compiler's vectoriser, so these stay scalar.
void plainAdd(const float* x, const float* y, float* z, uint64_t count) {
    for (uint64_t i = 0; i < count; ++i) z[i] = x[i] + y[i];
}

void plainGather(const float* x, const int32_t* indices, float* y, uint64_t count) {
    for (uint64_t i = 0; i < count; ++i) y[i] = x[indices[i]];
}
}
