#include "support/property.h"

#include <rapidcheck.h>

#include <sstream>

#include "support/harness.h"

namespace ascsim::test {

void forAll(int cases, const std::function<testing::AssertionResult()>& property) {
    rc::detail::TestParams parameters = rc::detail::configuration().testParams;
    // RC_PARAMS="max_success=1000" makes every property try ten times as many.
    parameters.maxSuccess = cases * parameters.maxSuccess / rc::detail::TestParams().maxSuccess;
    const auto holds = [&] {
        if (const auto result = property(); !result) RC_FAIL(result.message());
    };
    forEachTarget([&] {
        ++parameters.seed;
        const auto result = rc::detail::checkTestable(holds, rc::detail::TestMetadata(), parameters);
        if (result.is<rc::detail::SuccessResult>()) return;
        std::ostringstream text;
        rc::detail::printResultMessage(result, text);
        ADD_FAILURE() << text.str();
    });
}

uint32_t draw(uint32_t low, uint32_t high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<int64_t>(low, int64_t{high} + 1));
}

}  // namespace ascsim::test
