// Short ways for operator libraries to ask about the chip.
#pragma once

#include "ascsim/abi/base.h"
#include "log/log.h"

namespace Ops::Base {

template <class Context>
uint32_t GetAivCoreNum(Context* context) {
    return platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
}
template <class Context>
uint32_t GetAicCoreNum(Context* context) {
    return platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAic();
}
template <class Context>
uint32_t GetUbSize(Context* context) {
    uint64_t bytes = 0;
    context->GetPlatformInfo()->GetLocalMemSize(fe::LocalMemType::UB, bytes);
    return bytes;
}
inline uint32_t GetUbBlockSize(const void* /*context*/) { return ascsim::blockBytes; }
inline uint32_t GetVRegSize(const void* /*context*/) { return ascsim::repeatBytes; }
// Only later chips compute in vector registers.
inline bool IsRegbaseSocVersion(const void* /*context*/) { return false; }

}  // namespace Ops::Base
