#include "machine/fiber.h"

#include <boost/context/detail/fcontext.hpp>

// Weak, so that a program built with a sanitizer works with a library that was not.
extern "C" {
__attribute__((weak)) void __sanitizer_start_switch_fiber(void** state, const void* bottom, size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void* state, const void** bottom, size_t* size);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void* address, size_t size);
__attribute__((weak)) void* __tsan_get_current_fiber();
__attribute__((weak)) void* __tsan_create_fiber(unsigned flags);
__attribute__((weak)) void __tsan_destroy_fiber(void* fiber);
__attribute__((weak)) void __tsan_switch_to_fiber(void* fiber, unsigned flags);
}

namespace ascsim {
namespace {

// Boost's fiber class unwinds on destruction, which a kernel suspended in a destructor cannot survive.
namespace context = boost::context::detail;

constexpr size_t stackBytes = 2 << 20;

bool sanitized() { return __sanitizer_start_switch_fiber != nullptr; }

}  // namespace

Fiber::Fiber() : stack_(stackBytes) {}

void Fiber::start(Body body, void* argument) {
    if (sanitized() && stack_.guards(context_)) {
        // The frames that were abandoned still have their red zones.
        __asan_unpoison_memory_region(context_, stack_.data() + stack_.size() - static_cast<uint8_t*>(context_));
    }
    if (tsanFiber_ != nullptr) __tsan_destroy_fiber(tsanFiber_);
    if (__tsan_create_fiber != nullptr) tsanFiber_ = __tsan_create_fiber(0);
    body_ = body;
    argument_ = argument;
    context_ = context::make_fcontext(stack_.data() + stack_.size(), stack_.size(), [](context::transfer_t transfer) {
        auto* fiber = static_cast<Fiber*>(transfer.data);
        fiber->arrive(transfer.fctx);
        fiber->body_(fiber->argument_);
    });
}

void Fiber::arrive(void* caller) {
    caller_ = caller;
    if (sanitized()) __sanitizer_finish_switch_fiber(sanitizerState_, &callerStack_, &callerStackSize_);
}

void Fiber::resume() {
    void* state = nullptr;
    if (sanitized()) __sanitizer_start_switch_fiber(&state, stack_.data(), stack_.size());
    if (tsanFiber_ != nullptr) {
        tsanCaller_ = __tsan_get_current_fiber();
        __tsan_switch_to_fiber(tsanFiber_, 0);
    }
    context_ = context::jump_fcontext(context_, this).fctx;
    if (sanitized()) __sanitizer_finish_switch_fiber(state, nullptr, nullptr);
}

void Fiber::suspend() {
    if (sanitized()) __sanitizer_start_switch_fiber(&sanitizerState_, callerStack_, callerStackSize_);
    if (tsanFiber_ != nullptr) __tsan_switch_to_fiber(tsanCaller_, 0);
    arrive(context::jump_fcontext(caller_, nullptr).fctx);
}

}  // namespace ascsim
