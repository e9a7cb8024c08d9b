// One AI core running one block of a kernel.
#pragma once

#include <fmt/core.h>

#include "machine/buffers.h"
#include "machine/cube_unit.h"
#include "machine/fiber.h"
#include "machine/format.h"
#include "machine/global_port.h"
#include "machine/pipes.h"
#include "machine/queues.h"
#include "machine/registers.h"
#include "machine/rendezvous.h"
#include "machine/scalar_unit.h"

// The block's number, as kernels spell it.
extern __thread int64_t block_idx __attribute__((tls_model("initial-exec")));

namespace ascsim {

enum class CoreState : uint8_t { Ready, Waiting, Polling, Finished, Stopped, Relaunch };

// What a core leaves for the end of the round.
struct Outbox {
    std::string text;
    std::vector<std::function<void()>> commits;
    std::vector<Post> posts;
    DiagnosticSet diagnostics;
};

// What the cores of a launch share.
struct LaunchContext {
    KernelTraits traits{};
    Grid grid{};
    Site site{};
    GlobalMemory* memory = nullptr;
    // For an address outside every allocation: the kernel's own variable that holds it, or null.
    std::function<Allocation*(const void*)> findVariable;
    std::function<void(CoreKind)> body;
    // A mask mode that the previous kernel left behind.
    MaskRegisters inheritedMask;
    // Called as a fault is first seen, while its kernel frames are still on the stack.
    std::function<void(Diagnostic&)> onDiagnostic;
};

class Core {
public:
    // Reports that host code has called the kernel API, and ends the process.
    static inline void (*onCallFromHost)() = nullptr;
    // The core whose kernel is running on this thread. Ends the program if there is none.
    static Core& current() {
        if (running == nullptr) failOutsideKernel();
        return *running;
    }
    static Core* currentOrNull() { return running; }

    Core();
    void start(const LaunchContext& context, uint32_t number, Outbox& outbox);
    // Runs until the kernel ends, waits or has spent the quota. Returns what is left of the quota.
    int64_t runTurn(int64_t quota);
    void endTurn(CoreState state);
    void spend() {
        if (--quota_ < 0) endTurn(CoreState::Ready);
    }
    // Abandons the kernel's frames. The launch ends with this round.
    [[noreturn]] void stop(CoreState state = CoreState::Stopped);

    CoreState state() const { return state_; }
    uint32_t number() const { return number_; }
    CoreKind kind() const { return identity_.kind; }
    bool has(Pipe pipe) const { return hasPipe(kind(), pipe) || cube.serving; }
    const CoreIdentity& identity() const { return identity_; }
    const LaunchContext& context() const { return *context_; }
    Outbox& outbox() { return *outbox_; }
    LocalMemory& memory(Memory memory) { return memories_[static_cast<int>(memory) - 1]; }
    const Fiber& fiber() const { return fiber_; }

    void post(Channel channel, Scope scope, Pipe after, uint32_t limit, const Call& call);
    void await(Channel channel, const Call& call);
    Channel awaitedChannel() const { return awaited_; }
    void wake(Tokens tokens);

    // Each returns the diagnostic the first time, for details to be added, and only counts it later.
    Diagnostic* report(const DiagnosticSet::Key& key, const std::function<Diagnostic()>& describe);
    template <class... Args>
    Diagnostic* report(Kind kind, Severity severity, const Call& call, fmt::format_string<Args...> text,
                       const Args&... args) {
        return reportFormatted(kind, severity, call, patternOf(text), fmt::make_format_args(args...));
    }
    template <class... Args>
    Diagnostic* error(Kind kind, const Call& call, fmt::format_string<Args...> text, const Args&... args) {
        return reportFormatted(kind, Severity::Error, call, patternOf(text), fmt::make_format_args(args...));
    }
    template <class... Args>
    Diagnostic* warn(Kind kind, const Call& call, fmt::format_string<Args...> text, const Args&... args) {
        return reportFormatted(kind, Severity::Warning, call, patternOf(text), fmt::make_format_args(args...));
    }
    template <class... Args>
    [[noreturn]] void fail(Kind kind, const Call& call, fmt::format_string<Args...> text, const Args&... args) {
        reportFormatted(kind, Severity::Error, call, patternOf(text), fmt::make_format_args(args...));
        stop();
    }
    template <class... Args>
    void require(bool holds, const Call& call, fmt::format_string<Args...> text, const Args&... args) {
        if (holds) [[likely]]
            return;
        reportFormatted(Kind::BadParameter, Severity::Error, call, patternOf(text), fmt::make_format_args(args...));
        stop();
    }
    void noteBuffer(Diagnostic& diagnostic, Memory memory, ByteRange range) const;

    // Reports on-chip bytes that a view may not touch, and stops if they are outside the memory.
    void checkOperand(const LocalRef& view, ByteRange range, const char* role, const Call& call) {
        if (range.begin < view.begin || range.end > view.end || range.empty()) [[unlikely]]
            checkStray(view, range, role, call);
        queues.checkLease(view, role, call);
    }

private:
    // Declared first, because the scalar unit keeps their addresses.
    std::array<LocalMemory, memoryCount - 1> memories_;

public:
    Observers observers;
    Registers registers;
    ScalarUnit scalars{*this};
    Pipes pipes{*this, observers, scalars};
    Buffers buffers{*this};
    Queues queues{*this};
    GlobalPort global{*this};
    CubeUnit cube{memory(Memory::L0C)};
    void* openPipe = nullptr;  // the kernel's TPipe
    Call waitingAt{};
    std::optional<KernelTraits> declaredTraits;

private:
    static __thread Core* running __attribute__((tls_model("initial-exec")));

    [[noreturn]] static void failOutsideKernel();
    void runKernel();
    void checkStray(const LocalRef& view, ByteRange range, const char* role, const Call& call);
    [[gnu::cold]] Diagnostic* reportFormatted(Kind kind, Severity severity, const Call& call, fmt::string_view text,
                                              fmt::format_args args);

    Fiber fiber_;
    const LaunchContext* context_ = nullptr;
    Outbox* outbox_ = nullptr;
    CoreIdentity identity_{};
    uint32_t number_ = 0;
    CoreState state_ = CoreState::Finished;
    int64_t quota_ = 0;
    Channel awaited_ = 0;
    Tokens received_;
};

}  // namespace ascsim
