// A kernel of a source file, started with the caller's own memory.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "ascsim/abi/exported_kernel.h"

namespace ascsim {

class DirectKernel {
public:
    struct Parameter : KernelParameter {
        std::string name;
    };

    // `instances` are those of kernel templates. Throws ToolFailed or std::invalid_argument.
    static std::vector<DirectKernel> loadAll(const std::filesystem::path& source,
                                             const std::vector<std::string>& instances,
                                             const std::vector<std::string>& compilerFlags);

    std::string name() const { return kernel_->name; }
    const std::vector<Parameter>& parameters() const { return parameters_; }
    // Each argument is the bytes that a pointer points at, or those of a value. Faults go to Findings.
    void launch(int64_t blocks, const std::vector<std::span<uint8_t>>& arguments) const;

private:
    explicit DirectKernel(const ExportedKernel& kernel);

    const ExportedKernel* kernel_;
    std::vector<Parameter> parameters_;
    std::vector<const char*> labels_;
};

}  // namespace ascsim
