#include "support/harness.h"

#include <hwy/targets.h>

#include "runtime/device.h"
#include "runtime/findings.h"

namespace ascsim::test {
namespace {

void callKernel(const std::function<void()>* kernel) { (*kernel)(); }

testing::AssertionResult failureListing(const Diagnostics& found) {
    auto failure = testing::AssertionFailure() << found.size() << " diagnostics\n";
    for (const Diagnostic& diagnostic : found) failure << toText(diagnostic, false);
    return failure;
}

}  // namespace

Diagnostics takeDiagnostics() { return Findings::instance().take(); }

Diagnostics launch(const std::function<void()>& kernel, const LaunchOptions& options, Site site) {
    {
        const DeviceLock device;
        device->settings.threads = options.threads;
        device->settings.check = options.check;
    }
    prepareLaunch(SoleFunction{}(callKernel), {"test", options.type, options.autoSync, false}, site,
                  options.blocks)(&kernel);
    aclrtSynchronizeDevice();
    return takeDiagnostics();
}

testing::AssertionResult isClean(const Diagnostics& found) {
    return found.empty() ? testing::AssertionSuccess() : failureListing(found);
}

testing::AssertionResult hasOnly(const Diagnostics& found, Kind kind, unsigned line, Severity severity) {
    if (found.size() == 1 && found[0].kind == kind && found[0].severity == severity &&
        (line == 0 || (!found[0].locations.empty() && found[0].locations[0].line == line))) {
        return testing::AssertionSuccess();
    }
    return failureListing(found) << "expected one " << nameOf(severity) << " of kind " << nameOf(kind) << " at line "
                                 << line;
}

void runClean(const std::function<void()>& kernel, const LaunchOptions& options, Site site) {
    EXPECT_TRUE(isClean(launch(kernel, options, site))) << "in the kernel at " << site.file << ":" << site.line;
}

void forEachTarget(const std::function<void()>& body) {
    for (int64_t left = hwy::SupportedTargets() & HWY_TARGETS; left != 0; left &= left - 1) {
        const int64_t target = left & -left;
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        body();
    }
    hwy::SetSupportedTargetsForTest(0);
}

testing::AssertionResult allClose(const std::vector<double>& actual, const std::vector<double>& expected,
                                  double tolerance) {
    if (actual.size() != expected.size())
        return testing::AssertionFailure() << actual.size() << " elements, expected " << expected.size();
    for (size_t i = 0; i < actual.size(); ++i) {
        if (actual[i] == expected[i] || (std::isnan(actual[i]) && std::isnan(expected[i]))) continue;
        if (std::isfinite(expected[i]) &&
            std::abs(actual[i] - expected[i]) <= tolerance * std::max(1.0, std::abs(expected[i])))
            continue;
        return testing::AssertionFailure() << "element " << i << " is " << actual[i] << ", expected " << expected[i];
    }
    return testing::AssertionSuccess();
}

}  // namespace ascsim::test

int main(int argc, char** argv) {
    // Property tests repeat exactly, unless RC_PARAMS asks for another seed.
    setenv("RC_PARAMS", "seed=1", 0);
    testing::InitGoogleTest(&argc, argv);
    ascsim::Findings::instance().setPrinting(false);
    return RUN_ALL_TESTS();
}
