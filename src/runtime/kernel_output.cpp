#include "runtime/kernel_output.h"

#include "machine/core.h"

namespace ascsim {
namespace {

FILE* realOutput = nullptr;

ssize_t route(void* /*cookie*/, const char* data, size_t bytes) {
    if (Core* core = Core::currentOrNull()) core->outbox().text.append(data, bytes);
    else KernelOutput::print({data, bytes});
    return static_cast<ssize_t>(bytes);
}

FILE* openRouter() {
    FILE* router = fopencookie(nullptr, "w", {nullptr, route, nullptr, nullptr});
    // Unbuffered, so that bytes arrive while their core is still the current one.
    std::setvbuf(router, nullptr, _IONBF, 0);
    return router;
}

}  // namespace

// Kernels call the C library's own printf, which compilers also turn into puts, so the stream is the place to catch it.
KernelOutput::KernelOutput() {
    static FILE* const router = openRouter();
    realOutput = stdout;
    stdout = router;
}

KernelOutput::~KernelOutput() { stdout = realOutput; }

void KernelOutput::print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), realOutput); }

}  // namespace ascsim
