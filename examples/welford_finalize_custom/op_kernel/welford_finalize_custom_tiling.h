// A plain struct, which the host and the kernel share.
#pragma once

#include <cstdint>

struct WelfordFinalizeCustomTilingData {
    uint32_t rows;
    uint32_t columns;
    uint32_t samples;
    uint32_t tempBytes;
};
