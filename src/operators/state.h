// What a loaded operator knows beyond its public definition.
#pragma once

#include "ascsim/abi/operator_entry.h"
#include "operators/host_module.h"
#include "operators/operator.h"
#include "operators/project.h"

namespace ascsim {

struct Variant {
    KernelFacts facts;
    const char* kernelName;
};

struct Operator::State {
    // Takes the definition as it stands for the chip.
    State(std::shared_ptr<const Project> project, Command flags, const HostModule& module, const ops::OpDef& source,
          const Soc& soc);

    [[noreturn]] void fail(OperatorError::Cause cause, const std::string& problem) const {
        throw OperatorError(cause, definition.name + ": " + problem);
    }
    // The first combination that the tensors fit. A tensor of undefined type fits any.
    size_t combinationFor(const OperatorCall& call) const;
    // The struct that the host registered for a key, or an empty name.
    std::string tilingStructFor(uint64_t key) const;

    std::shared_ptr<const Project> project;
    Command flags;
    const HostModule& module;
    OperatorDefinition definition;
    std::vector<ParameterSpec> inputSpecs;
    std::vector<ParameterSpec> outputSpecs;
    // Such as "input x of TopK". Diagnostics point at these, so they are never freed.
    std::vector<const char*> inputLabels;
    std::vector<const char*> outputLabels;
    HostFunctions functions;
    std::string kernelFileHint;
    std::string kernelFunctionHint;

    // Guarded by hostCodeMutex.
    std::map<const Soc*, void*> compileInfo;
    std::mutex variantsMutex;
    std::map<std::pair<size_t, uint64_t>, Variant> variants;  // by combination and key
};

// Text that lives as long as the process.
const char* intern(const std::string& text);

// Compiles and links through the cache.
std::filesystem::path buildLibrary(const std::vector<std::filesystem::path>& sources, const Command& flags,
                                   bool isKernel);
const HostModule& loadHostCode(const std::vector<std::filesystem::path>& sources, const Command& flags);

// Without a key, any that is cheap to name.
Variant buildVariant(const Operator::State& op, size_t combination, std::optional<uint64_t> key);

}  // namespace ascsim
