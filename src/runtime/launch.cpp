// From a launch request to the scheduler and back to the report.
#include <csignal>
#include <utility>

#include "ascsim/abi/system.h"
#include "check/checker.h"
#include "runtime/crashes.h"
#include "runtime/device.h"
#include "runtime/findings.h"
#include "runtime/kernel_output.h"
#include "runtime/module_variables.h"
#include "runtime/symbols.h"
#include "timing/profiler.h"

namespace ascsim {
namespace {

constexpr int64_t maxBlocks = 65535;

// What earlier launches of a function have shown.
struct KnownKernel {
    std::optional<KernelTraits> traits;
    uint64_t tilingKey = 0;
    ModuleStorage storage;
    Entry cubeTwin = nullptr;
    ModuleVariables variables;
};

KnownKernel& knownKernel(Entry entry) {
    static auto* const kernels = new std::unordered_map<Entry, KnownKernel>;
    const auto [known, added] = kernels->try_emplace(entry);
    if (added) known->second.storage = findBlockLocals(entry);
    return known->second;
}

void breakIntoDebugger(const Diagnostic& diagnostic) {
    if (!Findings::instance().suppresses(diagnostic)) {
        std::fputs(toText(diagnostic, false).c_str(), stderr);
        // A debugger stops at the signal even when the program ignores it.
        std::signal(SIGTRAP, SIG_IGN);
        std::raise(SIGTRAP);
    }
}

LaunchOutcome refuse(Kind kind, const LaunchRequest& request, const std::string& problem) {
    Findings::instance().addError(kind, {request.traits.name, request.site}, problem);
    return {};
}

LaunchOutcome attempt(Device& device, const LaunchRequest& request, KnownKernel& known,
                      std::shared_ptr<Profile>& profile) {
    LaunchPlan plan;
    KernelTraits& traits = plan.context.traits = known.traits.value_or(request.traits);
    if (!traits.type.declared()) traits.type = request.traits.type.declared() ? request.traits.type : KernelType{0, 1};
    if (traits.type.cubes > 1 || traits.type.vectors > 2) {
        return refuse(Kind::BadParameter, request, "a block has at most one cube core and two vector cores");
    }
    const bool needsTwin = traits.type.cubes != 0 && traits.hasCubeModule;
    if (needsTwin && known.cubeTwin == nullptr) known.cubeTwin = findCubeTwin(request.entry);
    if (needsTwin && known.cubeTwin == nullptr) {
        return refuse(Kind::Unsupported, request,
                      "its code for cube cores is found by symbol, so the program must not be stripped");
    }

    plan.context.grid = {traits.type, static_cast<uint32_t>(request.blocks)};
    plan.context.site = request.site;
    plan.context.memory = &device.memory;
    plan.context.findVariable = [&](const void* address) { return known.variables.find(address, request); };
    plan.context.inheritedMask = device.maskLeft;
    plan.context.body = [&](CoreKind kind) {
        request.invoke(kind == CoreKind::Cube && needsTwin ? known.cubeTwin : request.entry, request.arguments);
    };
    if (device.settings.breakOnError) plan.context.onDiagnostic = breakIntoDebugger;
    plan.soc = device.settings.soc;
    plan.threads = device.settings.threads;
    plan.blockLocals = known.storage.blockLocals;
    plan.threadStorage = [&] { return known.storage.ofThisThread(); };
    plan.prepareThread = watchForCrashes;
    plan.print = KernelOutput::print;

    const std::unique_ptr<LaunchObserver> checker = device.settings.check ? makeChecker(plan.context) : nullptr;
    if (checker) plan.observers.push_back(checker.get());
    const size_t slices = device.settings.wantsTimeline() ? Findings::instance().sliceAllowance() : 0;
    const std::unique_ptr<LaunchObserver> profiler =
        device.settings.profile ? makeProfiler(plan.context, *plan.soc, slices, profile) : nullptr;
    if (profiler) plan.observers.push_back(profiler.get());
    else if (device.observer != nullptr) plan.observers.push_back(device.observer);
    const KernelOutput output;
    return device.scheduler.run(plan);
}

LaunchOutcome run(Device& device, const LaunchRequest& request) {
    if (request.blocks < 1 || request.blocks > maxBlocks) {
        return refuse(
            Kind::BadParameter, request,
            fmt::format("it is launched with {} blocks, outside the range of 1 to {}", request.blocks, maxBlocks));
    }
    KnownKernel& known = knownKernel(request.entry);
    // Another key may ask for other cores, which only the vector module can tell.
    if (std::exchange(known.tilingKey, tilingKey) != tilingKey) known.traits.reset();
    std::shared_ptr<Profile> profile;
    LaunchOutcome outcome = attempt(device, request, known, profile);
    if (outcome.relaunchAs) {
        known.traits = outcome.relaunchAs;
        outcome = attempt(device, request, known, profile);
    }
    // Memory that a kernel was given and never put in a tensor can only have been used through raw pointers.
    for (const void* pointer : std::span(request.pointers, request.pointerCount)) {
        Allocation* allocation = device.memory.find(pointer);
        if (allocation != nullptr && !allocation->bound) allocation->exposed = true;
    }
    device.lastProfile = profile;
    Findings::instance().addLaunch(
        {known.traits.value_or(request.traits).name, static_cast<uint32_t>(request.blocks), profile});
    return outcome;
}

}  // namespace

LaunchOutcome launchOn(Device& device, const LaunchRequest& request) {
    LaunchOutcome outcome = run(device, request);
    device.maskLeft = outcome.maskLeft;
    device.maskLeft.valueIsSet = false;
    Findings::instance().add(std::exchange(outcome.diagnostics, {}));
    return outcome;
}

void launchKernel(const LaunchRequest& request) {
    const DeviceLock device;
    Stream* stream = device->findStream(request.stream);
    if (stream == nullptr) {
        refuse(Kind::BadParameter, request, "its stream was never created, or has been destroyed");
        return;
    }
    if (!launchOn(*device, request).completed) stream->failure = ACL_ERROR_RT_AICORE_EXCEPTION;
}

}  // namespace ascsim
