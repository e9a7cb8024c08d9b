#include "runtime/module_variables.h"

#include <algorithm>

#include "runtime/symbols.h"

namespace ascsim {
namespace {

bool holds(const Allocation& variable, const void* address) {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(variable.base) < variable.size;
}

}  // namespace

Allocation* ModuleVariables::find(const void* address, const LaunchRequest& request) {
    const std::lock_guard lock(mutex_);
    auto found = std::ranges::find_if(known_, [&](const Allocation& variable) { return holds(variable, address); });
    if (found == known_.end()) {
        const std::optional<VariableSymbol> symbol = findVariable(address);
        if (!symbol) return nullptr;
        found = known_.emplace(known_.end());
        found->base = symbol->address;
        found->size = symbol->bytes;
        // Clear of the numbers of real allocations, and the same whichever core asks first.
        found->number = ~symbol->index;
        found->exposed = true;
    }
    const auto passed = [&](const void* pointer) { return holds(*found, pointer); };
    return std::ranges::any_of(std::span(request.pointers, request.pointerCount), passed) ? nullptr : &*found;
}

}  // namespace ascsim
