#include "runtime/crashes.h"

#include <execinfo.h>
#include <unistd.h>

#include <csignal>
#include <mutex>

#include "machine/settings.h"
#include "runtime/findings.h"
#include "runtime/symbols.h"

extern "C" __attribute__((weak)) void __asan_init();

namespace ascsim {
namespace {

constexpr int watchedSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
struct sigaction previousActions[NSIG];

std::pair<Kind, std::string> explain(Core& core, int signal, const void* address) {
    if (signal == SIGFPE) return {Kind::BadParameter, "an integer was divided by zero"};
    if (signal == SIGABRT) return {Kind::BadParameter, "it aborted, as a failed assert does"};
    if (signal == SIGILL)
        return {Kind::BadParameter, "it reached a trap, such as the end of a function that returns no value"};
    if (core.fiber().stack().guards(address)) return {Kind::BufferOverflow, "its stack overflowed"};
    for (size_t index = 1; index < memoryCount; ++index) {
        const auto memory = static_cast<Memory>(index);
        if (core.memory(memory).mapping().guards(address))
            return {Kind::OutOfBounds, fmt::format("a raw pointer left {}", nameOf(memory))};
    }
    if (const Allocation* allocation = core.context().memory->find(address)) {
        if (!allocation->live())
            return {Kind::UseAfterFree,
                    fmt::format("a raw pointer reached {}, which has been freed", allocation->describe())};
        return {Kind::OutOfBounds,
                fmt::format("a raw pointer reached byte {} of {}",
                            static_cast<const uint8_t*>(address) - allocation->base, allocation->describe())};
    }
    return {Kind::OutOfBounds,
            reinterpret_cast<uintptr_t>(address) < 65536 ? "it used a null pointer" : "it used a wild pointer"};
}

[[gnu::noinline]] void reportCrash(Core& core, int signal, const void* address) {
    // The first frames are this function's, the handler's and the signal trampoline's.
    constexpr size_t handlerFrames = 3;
    void* frames[64];
    const size_t depth = backtrace(frames, std::size(frames));
    const std::optional<Site> site = findUserFrame(std::span(frames, depth).subspan(std::min(depth, handlerFrames)));
    const auto [kind, problem] = explain(core, signal, address);
    core.error(kind, {"the kernel crashed", site.value_or(core.context().site)}, "{}", problem);
}

void reportCallFromHost() {
    void* frames[64];
    const size_t depth = backtrace(frames, std::size(frames));
    Findings::instance().addError(Kind::BadParameter,
                                  {"host code", findUserFrame({frames, depth}).value_or(Site{"", 0})},
                                  "it called the kernel API; start kernels with <<<>>> or ICPU_RUN_KF");
    Findings::instance().finish();
}
[[gnu::constructor]] void watchForCallsFromHost() { Core::onCallFromHost = reportCallFromHost; }

void onSignal(int signal, siginfo_t* info, void* /*context*/) {
    if (Core* core = Core::currentOrNull()) {
        reportCrash(*core, signal, info->si_addr);
        core->stop();
    }
    // Programs often abort on the wrong results of a kernel whose fault has been reported.
    Findings::instance().finish();
    sigaction(signal, &previousActions[signal], nullptr);
    if (info->si_code <= 0) raise(signal);
}

void installHandlers() {
    struct sigaction action{};
    action.sa_sigaction = onSignal;
    // The handler leaves by switching fibers, so the signal must not stay blocked.
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal : watchedSignals) sigaction(signal, &action, &previousActions[signal]);
}

// The handler needs a stack of its own when the kernel's has overflowed.
class SignalStack {
public:
    SignalStack() {
        const stack_t stack{memory_.data(), 0, memory_.size()};
        sigaltstack(&stack, &previous_);
    }
    SignalStack(const SignalStack&) = delete;
    SignalStack& operator=(const SignalStack&) = delete;
    ~SignalStack() { sigaltstack(&previous_, nullptr); }

private:
    GuardedMapping memory_{1 << 20};
    stack_t previous_{};
};

}  // namespace

void watchForCrashes() {
    // ASan explains a crash better.
    if (__asan_init != nullptr) return;
    static std::once_flag installed;
    std::call_once(installed, installHandlers);
    static thread_local const SignalStack stack;
}

}  // namespace ascsim
