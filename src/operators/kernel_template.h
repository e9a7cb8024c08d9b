// From a tiling key back to the kernel's template arguments.
#pragma once

#include <optional>

#include "operators/host_module.h"

namespace ascsim {

struct TemplateInstance {
    std::string arguments;  // as C++, in angle brackets
    std::optional<uint64_t> kernelType;
    std::string tilingStruct;
    bool selected = false;  // by ASCENDC_TPL_SEL, so that the device would have a kernel for it
    std::string description;
};

TemplateInstance decodeTilingKey(const KernelTemplate& kernel, uint64_t key);
uint64_t firstSelectedKey(const KernelTemplate& kernel);

}  // namespace ascsim
