// What the driver appends to a source so that its kernels can be started from outside: by ACLRT_LAUNCH_KERNEL, or
// from Python. It includes this header by force.
#pragma once

#include <utility>

#include "ascsim/abi/exported_kernel.h"
#include "ascsim/kernel_launch.h"
#include "ascsim/numbers.h"

extern "C" {
__attribute__((weak, visibility("default"))) const ascsim::ExportedKernel* ascsimExportedKernels = nullptr;
}

namespace ascsim {

template <class T>
constexpr bool isStruct = (std::is_class_v<T> || std::is_union_v<T>) && !std::is_same_v<std::remove_cv_t<T>, half>;

// How a parameter reaches aclrtlaunch_<kernel>: a pointer loses its type, and a struct comes by its host address.
template <class T, class = void>
struct HostForm {
    using Type = T;
};
template <class T>
struct HostForm<T*> {
    using Type = std::conditional_t<std::is_const_v<T>, const void*, void*>;
};
template <class T>
struct HostForm<T, std::enable_if_t<std::is_enum_v<T>>> : HostForm<std::underlying_type_t<T>> {};
template <class T>
struct HostForm<T, std::enable_if_t<isStruct<T>>> : HostForm<const T*> {};

template <size_t index, class First, class... Others>
auto hostParameter(void (*)(First, Others...)) {
    if constexpr (index == 0) return typename HostForm<std::decay_t<First>>::Type{};
    else return hostParameter<index - 1>(static_cast<void (*)(Others...)>(nullptr));
}

template <class T, class Given>
T fromHostForm(Given value) {
    if constexpr (isStruct<T>) return *static_cast<const T*>(value);
    else return static_cast<T>(value);
}

template <class Launcher, class... Parameters, class... Given>
uint32_t launchFromHost(const Launcher& launcher, void (*)(Parameters...), Given... arguments) {
    launcher(fromHostForm<std::decay_t<Parameters>>(arguments)...);
    // As with <<<>>>, a failure is kept for the stream's next synchronisation.
    return 0;
}

template <class Parameter, class Argument>
constexpr bool isAddressOf = isStruct<Parameter> && std::is_pointer_v<Argument> &&
                             std::is_same_v<std::remove_cv_t<std::remove_pointer_t<Argument>>, Parameter>;

// In a library of kernels, <<<>>> takes a struct by its host address as well.
template <class Forward, class... Parameters>
struct LibraryLauncher : DefaultingLauncher<Forward, Parameters...> {
    using DefaultingLauncher<Forward, Parameters...>::operator();

    template <class... Arguments, std::enable_if_t<(isAddressOf<Parameters, Arguments> || ...), int> = 0>
    void operator()(Arguments... arguments) const {
        ExactLauncher<Parameters...>::operator()(valueFor<Parameters>(arguments)...);
    }
    template <class Parameter, class Argument>
    static auto valueFor(Argument argument) {
        if constexpr (isAddressOf<Parameter, Argument>) return *argument;
        else return argument;
    }
};

template <class Forward, class... Parameters, class Unused = int>
auto prepareLaunch(DefaultingLauncher<Forward, Parameters...> launcher, const KernelTraits& traits, Site site,
                   int64_t blocks, Unused unused = {}, void* stream = nullptr) {
    return prepareLaunch(LibraryLauncher<Forward, Parameters...>{launcher}, traits, site, blocks, unused, stream);
}

template <class T>
constexpr KernelParameter describeParameter() {
    using Target = std::remove_pointer_t<T>;
    Type type = Type::Other;
    if constexpr (std::is_enum_v<Target>) type = typeOf<std::underlying_type_t<Target>>;
    else if constexpr (!std::is_void_v<Target>) type = typeOf<std::remove_cv_t<Target>>;
    return {std::is_pointer_v<T>, std::is_const_v<Target>, type, sizeof(T)};
}

template <class T>
T fromBytes(const void* bytes) {
    alignas(T) unsigned char aligned[sizeof(T)];
    __builtin_memcpy(aligned, bytes, sizeof(T));
    return *reinterpret_cast<const T*>(aligned);
}

template <class Launcher, class... Parameters, size_t... indices>
void launchFromBytes(const Launcher& launcher, void (*)(Parameters...), [[maybe_unused]] const void* const* arguments,
                     std::index_sequence<indices...>) {
    launcher(fromBytes<std::decay_t<Parameters>>(arguments[indices])...);
}

template <class... Parameters>
constexpr auto indicesOf(void (*)(Parameters...)) {
    return std::index_sequence_for<Parameters...>{};
}

struct KernelExport : ExportedKernel {
    template <class... Parameters>
    KernelExport(const char* name, const char* parameterNames, void (*)(Parameters...),
                 void (*launch)(int64_t, const void* const*), ASCSIM_SITE)
        : ExportedKernel{name, parameterNames, nullptr, sizeof...(Parameters), launch, site, ascsimExportedKernels} {
        static constexpr KernelParameter described[] = {describeParameter<std::decay_t<Parameters>>()..., {}};
        parameters = described;
        ascsimExportedKernels = this;
    }
};

}  // namespace ascsim

#define ASCSIM_EXPORT_KERNEL(variable, name, parameterNames, hasCubeModule, ...)                                \
    static const ::ascsim::KernelExport variable(                                                               \
        name, parameterNames, &__VA_ARGS__, [](int64_t ascsimBlocks, const void* const* ascsimValues) {         \
            ::ascsim::launchFromBytes(                                                                          \
                ::ascsim::prepareLaunch(ASCSIM_KERNEL(hasCubeModule, __VA_ARGS__), ascsimBlocks), &__VA_ARGS__, \
                ascsimValues, ::ascsim::indicesOf(&__VA_ARGS__));                                               \
        })
