// Profiles kernels written as lambdas, and a tiled kernel whose faults of speed can be chosen.
#pragma once

#include "machine/profile.h"
#include "runtime/device.h"
#include "support/harness.h"

namespace ascsim::test {

inline Profile profileOf(const std::function<void()>& kernel, const LaunchOptions& options = {}) {
    DeviceLock()->settings.profile = true;
    runClean(kernel, options);
    const DeviceLock device;
    device->settings.profile = false;
    return device->lastProfile ? *device->lastProfile : Profile{};
}

// y = x * 2, several times over. As it stands it draws no advice.
struct Scale {
    uint32_t blocks = 48;
    uint32_t tiles = 16;  // of each block
    uint32_t tile = 4096;
    uint32_t buffers = 2;
    uint32_t passes = 8;
    uint32_t offset = 0;
    uint32_t extraTiles = 0;  // of the first block
    bool stopsAllPipes = false;
    uint32_t threads = 2;

    Profile profile() const {
        using namespace AscendC;
        const size_t count = size_t{tile} * (tiles * blocks + extraTiles) + offset;
        const DeviceArray<float> x((std::vector<float>(count))), y(count);
        const auto kernel = [&] {
            TPipe pipe;
            TQue<TPosition::VECIN, 1> in;
            TQue<TPosition::VECOUT, 1> out;
            pipe.InitBuffer(in, buffers, tile * sizeof(float));
            pipe.InitBuffer(out, buffers, tile * sizeof(float));
            const uint32_t first = GetBlockIdx() * tiles + (GetBlockIdx() == 0 ? 0 : extraTiles);
            for (uint32_t at = first; at < (GetBlockIdx() + 1) * tiles + extraTiles; ++at) {
                LocalTensor<float> source = in.AllocTensor<float>();
                DataCopy(source, x.tensor()[offset + at * tile], tile);
                in.EnQue(source);
                source = in.DeQue<float>();
                LocalTensor<float> result = out.AllocTensor<float>();
                for (uint32_t pass = 0; pass < passes; ++pass) Muls(result, source, 2.0F, tile);
                in.FreeTensor(source);
                out.EnQue(result);
                result = out.DeQue<float>();
                DataCopy(y.tensor()[offset + at * tile], result, tile);
                out.FreeTensor(result);
                if (stopsAllPipes) PipeBarrier<PIPE_ALL>();
            }
        };
        return profileOf(kernel, {.blocks = blocks, .threads = threads});
    }
};

}  // namespace ascsim::test
