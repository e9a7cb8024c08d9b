// Running a kernel as a plain function call, with the user's own compiler and no driver.
#pragma once

#include "ascsim/tiling_loads.h"
#include "kernel_operator.h"

enum class KernelMode : uint8_t { MIX_MODE, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace ascsim {

inline thread_local KernelType chosenKernelType;

// The host reads and writes this memory directly. Null if there is not enough.
void* allocateShared(size_t bytes, const Call& call);
void freeShared(void* pointer, const Call& call);

template <class Launcher>
Launcher withChosenType(Launcher launcher) {
    launcher.request.traits.type = chosenKernelType;
    return launcher;
}

}  // namespace ascsim

namespace AscendC {

using ::KernelMode;

inline void* GmAlloc(size_t bytes, ASCSIM_SITE) { return ascsim::allocateShared(bytes, {"GmAlloc", site}); }
inline void GmFree(void* pointer, ASCSIM_SITE) { ascsim::freeShared(pointer, {"GmFree", site}); }

inline void SetKernelMode(KernelMode mode) {
    constexpr ascsim::KernelType types[] = {{1, 2}, {1, 0}, {0, 1}, {1, 1}};
    ascsim::chosenKernelType = types[static_cast<int>(mode)];
}

}  // namespace AscendC

#define ICPU_SET_TILING_KEY(key) static_cast<void>(::ascsim::tilingKey = (key))

#define ICPU_RUN_KF(kernel, blocks, ...) \
    ::ascsim::withChosenType(::ascsim::prepareLaunch(ASCSIM_KERNEL(false, kernel), blocks))(__VA_ARGS__)
