// What the driver turns `kernel<<<...>>>(...)` and a kernel's opening brace into. It includes this header by force.
#pragma once

#include <type_traits>

#include "ascsim/abi/launch.h"
#include "ascsim/abi/system.h"
#include "ascsim/qualifiers.h"

// The block's number. Unlike GetBlockIdx(), it is the same on both vector cores of a mixed block.
extern __thread int64_t block_idx __attribute__((tls_model("initial-exec")));

namespace ascsim {

template <class T>
const void* pointerIn(const T& /*value*/) {
    return nullptr;
}
template <class T>
auto pointerIn(T* value) -> decltype(static_cast<const volatile void*>(value), static_cast<const void*>(nullptr)) {
    return const_cast<const void*>(static_cast<const volatile void*>(value));
}

template <class Call, size_t count>
void launchWith(LaunchRequest request, Entry entry, const void* const (&pointers)[count], const Call& call) {
    request.pointers = pointers;
    request.pointerCount = count;
    request.entry = entry;
    request.arguments = &call;
    request.invoke = [](Entry chosen, const void* arguments) { (*static_cast<const Call*>(arguments))(chosen); };
    launchKernel(request);
}

// For a name that is one function: arguments convert exactly as in a call.
template <class... Parameters>
struct ExactLauncher {
    LaunchRequest request;
    void (*kernel)(Parameters...);

    void operator()(Parameters... arguments) const {
        launchWith(request, reinterpret_cast<Entry>(kernel), {nullptr, pointerIn(arguments)...},
                   [&](Entry chosen) { reinterpret_cast<void (*)(Parameters...)>(chosen)(arguments...); });
    }
};

// For a name that the arguments must resolve: overloads, or a template with deduced parameters.
template <class Forward>
struct DeducingLauncher {
    LaunchRequest request;
    Forward forward;

    template <class... Arguments>
    static void enter(const Forward& forward, Arguments&... arguments) {
        forward(arguments...);
    }
    template <class... Arguments>
    void operator()(Arguments... arguments) const {
        ExactLauncher<const Forward&, Arguments&...>{request, &enter<Arguments...>}(forward, arguments...);
    }
};

// A pointer to a function knows nothing of its default arguments, so a call that needs them goes by the name.
template <class Forward, class... Parameters>
struct DefaultingLauncher : ExactLauncher<Parameters...> {
    Forward forward;

    using ExactLauncher<Parameters...>::operator();
    template <class... Arguments, class = std::enable_if_t<(sizeof...(Arguments) < sizeof...(Parameters))>>
    void operator()(Arguments... arguments) const {
        DeducingLauncher<Forward>{this->request, forward}(arguments...);
    }
};

template <class Forward, class... Parameters>
DefaultingLauncher<Forward, Parameters...> withDefaults(ExactLauncher<Parameters...> exact, const Forward& forward) {
    return {exact, forward};
}

struct SoleFunction {
    template <class... Parameters>
    ExactLauncher<Parameters...> operator()(void (*kernel)(Parameters...)) const {
        return {{}, kernel};
    }
};

template <class Select, class Forward>
auto chooseLauncher(const Select& select, const Forward& forward, int /*preferred*/)
    -> decltype(withDefaults(select(SoleFunction{}), forward)) {
    return withDefaults(select(SoleFunction{}), forward);
}

template <class Select, class Forward>
DeducingLauncher<Forward> chooseLauncher(const Select& /*select*/, const Forward& forward, long /*otherwise*/) {
    return {{}, forward};
}

// The second value of a launch once named an L2 descriptor, and now sizes a memory that Atlas A2 lacks.
template <class Launcher, class Unused = int>
Launcher prepareLaunch(Launcher launcher, const KernelTraits& traits, Site site, int64_t blocks, Unused /*unused*/ = {},
                       void* stream = nullptr) {
    launcher.request.traits = traits;
    launcher.request.site = site;
    launcher.request.blocks = blocks;
    launcher.request.stream = stream;
    return launcher;
}

#ifdef ASCSIM_SOURCE_ROOT
static const bool sourceRootAdded = addSourceRoot(ASCSIM_SOURCE_ROOT);
#endif

// Set before main for each kernel that declares its type in its body.
template <class Kernel>
inline KernelType declaredType{};
template <class Kernel, uint8_t cubes, uint8_t vectors>
inline const bool typeDeclaration = (declaredType<Kernel> = {cubes, vectors}).declared();

// A type that a kernel declares for one tiling key.
struct KeyedType {
    KeyedType(uint64_t key, KernelType type, const KeyedType*& list) : key(key), type(type), next(list) { list = this; }
    uint64_t key;
    KernelType type;
    const KeyedType* next;
};
template <class Kernel>
inline const KeyedType* keyedTypes = nullptr;
template <class Kernel, uint64_t key, uint8_t cubes, uint8_t vectors>
inline const KeyedType keyedTypeDeclaration{key, {cubes, vectors}, keyedTypes<Kernel>};

template <class Kernel>
KernelType typeForTilingKey() {
    for (const KeyedType* entry = keyedTypes<Kernel>; entry != nullptr; entry = entry->next) {
        if (entry->key == tilingKey) return entry->type;
    }
    return declaredType<Kernel>.declared() ? declaredType<Kernel> : ascsimUsesNoCube;
}

// What the driver initialises an on-chip array with, once it has made that a reference.
struct OnChipArray {
    Memory memory;
    const void* declaration;  // differs even between two instances of a template
    Site site;

    template <class Element, size_t count>
    using Array = Element[count];
    template <class Element, size_t count>
    operator Array<Element, count>&() const {
        return *static_cast<Array<Element, count>*>(placeArray(memory, sizeof(Element) * count, declaration, site));
    }
};

}  // namespace ascsim

// The first arguments of prepareLaunch.
#define ASCSIM_KERNEL(hasCubeModule, ...)                                                                    \
    ::ascsim::chooseLauncher(                                                                                \
        [&](auto ascsimSelect) -> decltype(ascsimSelect(__VA_ARGS__)) { return ascsimSelect(__VA_ARGS__); }, \
        [&](auto&... ascsimArguments) { __VA_ARGS__(ascsimArguments...); }, 0),                              \
        ::ascsim::KernelTraits{#__VA_ARGS__, {}, ASCSIM_SYNC_INSERTED, hasCubeModule}, ::ascsim::Site::here()

#define ASCSIM_ENTER_KERNEL(hasCubeModule, cubes, vectors)                                                             \
    struct AscsimKernel;                                                                                               \
    ::ascsim::enterKernel(                                                                                             \
        {__func__,                                                                                                     \
         (cubes) + (vectors) != 0 ? ::ascsim::KernelType{cubes, vectors} : ::ascsim::typeForTilingKey<AscsimKernel>(), \
         ASCSIM_SYNC_INSERTED, hasCubeModule})
