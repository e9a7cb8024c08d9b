// What ascsim puts around an operator's kernel file to build one variant of it. TILING_KEY_VAR is a macro here.
#pragma once

#include <utility>

#include "ascsim/abi/operator_entry.h"
#include "ascsim/abi/system.h"
#include "ascsim/half.h"
#include "kernel_tiling/kernel_tiling.h"

using float16_t = half;
using float32_t = float;

namespace ascsim {

inline const ListedKey* listedKeys = nullptr;

// Each key that the kernel tests for is listed when its module loads.
template <uint64_t key>
inline const ListedKey listedKey{key, listedKeys};
template <uint64_t key>
inline constexpr bool isVariantKey = (static_cast<void>(&listedKey<key>), key == TILING_KEY_VAR);

template <class... Parameters, size_t... index>
void callKernel(void (*kernel)(Parameters...), uint8_t* const* arguments, std::index_sequence<index...> /*unused*/) {
    kernel(reinterpret_cast<Parameters>(arguments[index])...);
}
template <class... Parameters>
constexpr size_t parameterCount(void (* /*kernel*/)(Parameters...)) {
    return sizeof...(Parameters);
}

struct NoLaunch {
    template <class... Arguments>
    void operator()(const Arguments&... /*unused*/) const {}
};
template <class... Configuration>
NoLaunch prepareLaunch(NoLaunch none, const Configuration&... /*unused*/) {
    return none;
}

}  // namespace ascsim

// A kernel file may keep a function with <<<>>> from its days as a program. Nothing calls that in an operator.
#undef ASCSIM_KERNEL
#define ASCSIM_KERNEL(...) ::ascsim::NoLaunch()

#define TILING_KEY_IS(key) (::ascsim::isVariantKey<static_cast<uint64_t>(key)>)

// The host's choice of template arguments may fix the cores, whatever the kernel declares.
#ifdef ASCSIM_VARIANT_CORES
#undef ASCSIM_ENTER_KERNEL
#define ASCSIM_ENTER_KERNEL(hasCubeModule, cubes, vectors) \
    ::ascsim::enterKernel({__func__, {ASCSIM_VARIANT_CORES}, ASCSIM_SYNC_INSERTED, hasCubeModule})
#endif

#define ASCSIM_OPERATOR_ENTRY(...)                                                                  \
    constexpr size_t ascsimParameters = ::ascsim::parameterCount(__VA_ARGS__);                      \
    static void ascsimEnter(uint8_t* const* arguments, uint8_t* workspace) {                        \
        ::ascsim::systemRegisters().workspace = workspace;                                          \
        ::ascsim::callKernel(__VA_ARGS__, arguments, std::make_index_sequence<ascsimParameters>()); \
    }                                                                                               \
    extern "C" ::ascsim::KernelFacts ascsimKernelFacts() {                                          \
        return {ascsimEnter, ascsimParameters, ::ascsim::listedKeys};                               \
    }
