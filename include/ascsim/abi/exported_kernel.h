// A kernel that can be started by a caller which was compiled without its declaration.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

struct KernelParameter {
    bool isPointer;
    bool isConst;    // of what a pointer points at
    Type type;       // of the value, or of what a pointer points at
    uint32_t bytes;  // of the parameter itself
};

struct ExportedKernel {
    const char* name;
    const char* parameterNames;  // each followed by a comma
    const KernelParameter* parameters;
    size_t parameterCount;
    // Each argument is the address of the parameter's bytes, which need no alignment.
    void (*launch)(int64_t blocks, const void* const* arguments);
    Site site;
    const ExportedKernel* next;
};

// A variable of the module, which points at the last of its kernels.
constexpr const char* exportedKernelsSymbol = "ascsimExportedKernels";

}  // namespace ascsim
