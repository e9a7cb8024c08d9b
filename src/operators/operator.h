// An operator directory (op_host and op_kernel), built through the cache and run in this process.
#pragma once

#include <array>
#include <filesystem>
#include <stdexcept>

#include "machine/soc.h"
#include "operators/definition.h"

namespace ascsim {

// The message names the operator. Code that does not compile throws ToolFailed instead.
struct OperatorError : std::runtime_error {
    enum class Cause : uint8_t {
        Project,        // the directory is not a usable operator
        Arguments,      // they do not fit the definition
        Inference,      // shape or type inference failed or is missing
        Tiling,         // the tiling function refused
        MissingKernel,  // the tiling chose a key that has no kernel
        HostFault       // host code crashed, or made a choice that the device cannot take
    };

    OperatorError(Cause cause, const std::string& message) : runtime_error(message), cause(cause) {}
    Cause cause;
};

struct LoadOptions {
    std::string name{};                        // which operator, in a project that has several
    std::vector<std::string> compilerFlags{};  // -D, -I, -O, -g, --cce-auto-sync; for host and kernel code
};

// Each list is in the definition's order, and may stop short.
struct OperatorCall {
    std::vector<Argument> inputs{};
    std::vector<std::optional<AttributeValue>> attributes{};
    // Those that are left empty are inferred, and those without data are allocated.
    std::vector<Argument> outputs{};
};

// What the host code decided for one call.
struct Tiling {
    size_t combination = 0;
    uint64_t key = 0;
    uint32_t blocks = 0;
    uint64_t workspaceBytes = 0;
    bool clearsOutputs = false;
    std::vector<uint8_t> data{};
    std::string structName{};  // empty if the host wrote raw bytes
    Site workspaceSite{"", 0};
    Site blocksSite{"", 0};  // stands for the line of the launch
};

struct TilingField {
    std::string name;
    std::string value;
};

struct LaunchResult {
    bool completed = false;
    std::array<uint32_t, memoryCount> bytesUsed{};  // by the core that uses most of each memory
};

// Calls may come from several threads. They run on the device's current settings (runtime/device.h).
class Operator {
public:
    // Builds the host side. Loading again picks up edited sources; operators loaded before stay usable.
    static Operator load(const std::filesystem::path& directory, const LoadOptions& options = {});
    static std::vector<Operator> loadAll(const std::filesystem::path& directory, const LoadOptions& options = {});

    const OperatorDefinition& definition() const;

    // Checks the call, fills in default attributes and the outputs' types and shapes, and runs the tiling function.
    Tiling prepare(OperatorCall& call) const;
    // The same without the tiling.
    void infer(OperatorCall& call) const;
    // Builds the kernel for the call's types and key on first use, and runs it. Faults go to Findings.
    LaunchResult launch(OperatorCall& call, const Tiling& tiling) const;
    // Only builds that kernel.
    void compile(const Tiling& tiling) const;
    // The tiling data, field by field.
    std::vector<TilingField> describe(const Tiling& tiling) const;
    // Compiles one variant of the kernel, so that mistakes in it show before the first call.
    void checkKernel() const;

    struct State;
    const State& state() const { return *state_; }

private:
    explicit Operator(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::shared_ptr<State> state_;
};

}  // namespace ascsim
