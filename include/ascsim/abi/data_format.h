// The layouts that kernels and host tiling functions both name.
#pragma once

#include <cstdint>

namespace AscendC {

enum class DataFormat : uint8_t { ND, NZ, NCHW, NC1HWC0, NHWC, NCDHW, NDC1HWC0, FRACTAL_Z_3D };

}  // namespace AscendC

namespace ascsim {

// The side of an NZ fractal, and the C0 and N0 of 16-bit data.
constexpr uint32_t fractalSide = 16;

}  // namespace ascsim
