#include "machine/core.h"

#include <cstdlib>

__thread int64_t block_idx = 0;

namespace ascsim {
namespace {
// Outside a kernel no run is ever open, so scalar access reaches the library and is refused there.
ScalarPort closedPort;
}  // namespace

__thread ScalarPort* scalarPort = &closedPort;
__thread Core* Core::running = nullptr;

Core::Core()
    : memories_{LocalMemory(Memory::UB),       LocalMemory(Memory::L1),  LocalMemory(Memory::L0A),
                LocalMemory(Memory::L0B),      LocalMemory(Memory::L0C), LocalMemory(Memory::Bias),
                LocalMemory(Memory::FixBuffer)} {}

void Core::failOutsideKernel() {
    if (onCallFromHost != nullptr) onCallFromHost();
    std::abort();
}

void Core::start(const LaunchContext& context, uint32_t number, Outbox& outbox) {
    const Grid& grid = context.grid;
    context_ = &context;
    outbox_ = &outbox;
    number_ = number;
    identity_ = {grid.blockOf(number), grid.blocks, grid.subBlockOf(number),
                 grid.kindOf(number) == CoreKind::Cube ? 1U : grid.type.vectors, grid.kindOf(number)};
    state_ = CoreState::Ready;
    for (LocalMemory& memory : memories_) memory.forget();
    observers.clear();
    registers = {};
    registers.mask = context.inheritedMask;
    pipes.reset();
    buffers.reset();
    queues.reset();
    global.reset();
    scalars.reset();
    cube.reset();
    openPipe = nullptr;
    declaredTraits.reset();
    fiber_.start([](void* core) { static_cast<Core*>(core)->runKernel(); }, this);
}

void Core::runKernel() {
    context_->body(kind());
    scalars.settle();
    queues.close({"the end of the kernel", context_->site});
    pipes.finish();
    if (registers.atomicOp != AtomicOp::None) {
        if (Diagnostic* found =
                error(Kind::StaleState, registers.atomicSetBy,
                      "atomic mode is still on when the kernel ends, so the next kernel's copies would accumulate")) {
            found->fix = "call SetAtomicNone() after the last atomic copy";
        }
    }
    stop(CoreState::Finished);
}

int64_t Core::runTurn(int64_t quota) {
    quota_ = quota;
    running = this;
    scalarPort = &scalars.port();
    block_idx = identity_.block;
    fiber_.resume();
    running = nullptr;
    scalarPort = &closedPort;
    return quota_;
}

void Core::endTurn(CoreState state) {
    scalars.settle();
    state_ = state;
    fiber_.suspend();
}

void Core::stop(CoreState state) {
    if (state == CoreState::Stopped) outbox_->diagnostics.markFatal();
    state_ = state;
    fiber_.suspend();
    std::abort();
}

void Core::post(Channel channel, Scope scope, Pipe after, uint32_t limit, const Call& call) {
    scalars.settle();
    const auto send = [=, this] {
        Post post{channel, scope, number_, limit, call, {}};
        for (size_t i = 0; i < observers.all().size(); ++i) post.tokens[i] = observers.all()[i]->send(after);
        outbox_->posts.push_back(std::move(post));
    };
    if (pipes.blocked(after)) pipes.defer(after, send);
    else send();
}

void Core::await(Channel channel, const Call& call) {
    awaited_ = channel;
    waitingAt = call;
    endTurn(CoreState::Waiting);
    for (size_t i = 0; i < observers.all().size(); ++i) observers.all()[i]->receive(received_[i]);
    received_ = {};
}

void Core::wake(Tokens tokens) {
    received_ = std::move(tokens);
    state_ = CoreState::Ready;
}

Diagnostic* Core::report(const DiagnosticSet::Key& key, const std::function<Diagnostic()>& describe) {
    Diagnostic* found = outbox_->diagnostics.add(key, describe);
    if (found == nullptr) return nullptr;
    found->core = context_->grid.describe(number_);
    if (context_->onDiagnostic) context_->onDiagnostic(*found);
    return found;
}

Diagnostic* Core::reportFormatted(Kind kind, Severity severity, const Call& call, fmt::string_view text,
                                  fmt::format_args args) {
    return report({kind, severity, call.site}, [&] {
        return Diagnostic{.message = fmt::format("{}: {}", call.name, fmt::vformat(text, args)),
                          .locations = {{call.site, call.name}}};
    });
}

void Core::noteBuffer(Diagnostic& diagnostic, Memory memory, ByteRange range) const {
    if (const Buffer* buffer = buffers.find(memory, range)) diagnostic.notes.push_back("in " + buffer->describe());
}

void Core::checkStray(const LocalRef& view, ByteRange range, const char* role, const Call& call) {
    if (!view.valid()) fail(Kind::BadParameter, call, "{} is a tensor that was never given memory", role);
    // The device checks an address even when no lane is active.
    const bool outside = range.begin >= capacityOf(view.memory) || range.end > capacityOf(view.memory);
    if (range.empty() && !outside) return;
    // Offsets wrap at 32 bits, so an index below the buffer shows as a negative one.
    const auto begin = static_cast<int32_t>(range.begin - view.begin);
    // The cube unit rounds up to whole fractals, and kernels often let those spill into memory that nothing uses.
    const bool harmless = view.memory > Memory::L1 && !outside && range.begin >= view.begin &&
                          buffers.find(view.memory, {view.end, range.end}) == nullptr;
    if (Diagnostic* found = report(
            Kind::OutOfBounds, harmless ? Severity::Warning : Severity::Error, call,
            "{} covers bytes {} to {} of a {}-byte buffer{}", role, begin, begin + static_cast<int64_t>(range.size()),
            view.end - view.begin,
            outside ? fmt::format(", beyond the {} bytes of {}", capacityOf(view.memory), nameOf(view.memory)) : "")) {
        noteBuffer(*found, view.memory, {view.begin, view.end});
        found->fix = "check the count, repeats, strides and offset against the buffer's size, which is in bytes";
    }
    if (outside) stop();
}

}  // namespace ascsim
