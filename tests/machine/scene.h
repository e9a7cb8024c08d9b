// A kernel with operands at hand, for tests of bad input.
#pragma once

#include "support/harness.h"

namespace ascsim::test {

using namespace AscendC;

using AR = Pattern::Reduce::AR;
using Padding = DataCopyPadExtParams<float>;
using Extents = DataCopyExtParams;

// Four neighbouring buffers of 256 floats, and 256 floats of GM.
struct Scene {
    explicit Scene(const DeviceArray<float>& array) : gm(array.tensor()) { tiling.allDataSize = 1; }

    Ub ub;
    LocalTensor<float> x = ub.tensor(std::vector<float>(256));
    LocalTensor<float> y = ub.tensor(std::vector<float>(256));
    LocalTensor<float> z = ub.tensor(std::vector<float>(256));
    LocalTensor<int32_t> integers = ub.tensor(std::vector<int32_t>(256));
    GlobalTensor<float> gm;
    TBuf<> buffer;
    TQue<TPosition::VECIN, 1> queue;
    TopkTiling tiling;
    SoftMaxTiling rows;
};

inline Diagnostics launchScene(const std::function<void(Scene&)>& body, const LaunchOptions& options = {}) {
    const DeviceArray<float> gm(std::vector<float>(256));
    return launch(
        [&] {
            Scene scene(gm);
            body(scene);
        },
        options);
}

}  // namespace ascsim::test
