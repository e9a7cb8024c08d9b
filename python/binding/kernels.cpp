// ascsim._core.Kernel.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "binding.h"
#include "operators/direct_kernel.h"

namespace ascsim::python {
namespace {

// NumPy's name, or none for a struct or void.
const char* typeNameOf(Type type) {
    constexpr const char* names[typeCount] = {"bool",    "int4",     "int8",    "uint8",   "int16",
                                              "uint16",  "int32",    "uint32",  "int64",   "uint64",
                                              "float16", "bfloat16", "float32", "float64", ""};
    return names[static_cast<int>(type)];
}

nb::list parametersOf(const DirectKernel& kernel) {
    nb::list list;
    for (const DirectKernel::Parameter& parameter : kernel.parameters())
        list.append(nb::make_tuple(parameter.name, parameter.isPointer, typeNameOf(parameter.type)));
    return list;
}

Report launch(const DirectKernel& kernel, const Settings& settings, int64_t blocks,
              const std::vector<std::optional<Bytes>>& given) {
    std::vector<std::span<uint8_t>> arguments(given.size());
    std::ranges::transform(given, arguments.begin(), [](const std::optional<Bytes>& bytes) {
        return bytes ? std::span(bytes->data(), bytes->size()) : std::span<uint8_t>();
    });
    return onDevice(settings, [&] { kernel.launch(blocks, arguments); });
}

}  // namespace

void bindKernels(nb::module_& module) {
    nb::class_<DirectKernel>(module, "Kernel")
        .def_prop_ro("name", &DirectKernel::name)
        .def("parameters", parametersOf)
        .def("launch", launch);
    module.def("load_kernels", &DirectKernel::loadAll, nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace ascsim::python
