// What the parts of the extension module share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <functional>
#include <string>

#include "machine/settings.h"
#include "report/report.h"

namespace ascsim::python {

namespace nb = nanobind;

using Bytes = nb::ndarray<nb::numpy, uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

// Does the work without the GIL, with the device to itself and under these settings. Returns what was found.
Report onDevice(const Settings& settings, const std::function<void()>& work);

// Source files, and so the messages that quote them, may be in any encoding.
nb::str asText(std::string_view bytes);

void bindOperators(nb::module_& module);
void bindKernels(nb::module_& module);

}  // namespace ascsim::python
