#include "runtime/crashes.h"

#include <execinfo.h>
#include <unistd.h>

#include <csetjmp>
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

struct HostGuard {
    sigjmp_buf resume;
    std::string crash;
};
thread_local HostGuard* hostGuard = nullptr;

const char* explain(int signal, const void* address) {
    if (signal == SIGFPE) return "an integer was divided by zero";
    if (signal == SIGABRT) return "it aborted, as a failed assert does";
    if (signal == SIGILL) return "it reached a trap, such as the end of a function that returns no value";
    return reinterpret_cast<uintptr_t>(address) < 65536 ? "it used a null pointer" : "it used a wild pointer";
}

std::pair<Kind, std::string> explain(Core& core, int signal, const void* address) {
    if (signal != SIGSEGV && signal != SIGBUS) return {Kind::BadParameter, explain(signal, address)};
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
    return {Kind::OutOfBounds, explain(signal, address)};
}

[[gnu::noinline]] std::optional<Site> crashSite() {
    // The first frames are this function's, the handler's and the signal trampoline's.
    constexpr size_t handlerFrames = 3;
    void* frames[64];
    const size_t depth = backtrace(frames, std::size(frames));
    return findUserFrame(std::span(frames, depth).subspan(std::min(depth, handlerFrames)));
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
        const Site site = crashSite().value_or(core->context().site);
        const auto [kind, problem] = explain(*core, signal, info->si_addr);
        core->error(kind, {"the kernel crashed", site}, "{}", problem);
        core->stop();
    }
    if (hostGuard != nullptr) {
        const std::optional<Site> site = crashSite();
        hostGuard->crash =
            explain(signal, info->si_addr) + (site ? fmt::format(" at {}:{}", site->file, site->line) : "");
        siglongjmp(hostGuard->resume, 1);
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

std::optional<std::string> crashOf(const std::function<void()>& function) {
    watchForCrashes();
    HostGuard guard;
    const std::unique_ptr<HostGuard, void (*)(HostGuard*)> armed(hostGuard = &guard,
                                                                 [](HostGuard*) { hostGuard = nullptr; });
    if (sigsetjmp(guard.resume, 0) != 0) return guard.crash;
    function();
    return std::nullopt;
}

}  // namespace ascsim
