// Runs a high-level call with exactly its minimum temporary space, and with less.
#pragma once

#include "support/elements.h"
#include "support/property.h"
#include "tiling/tiling_api.h"

namespace ascsim::test {

using TempTensor = AscendC::LocalTensor<uint8_t>;
// Its argument is null for the form that uses the unallocated UB.
using CallWithTemp = std::function<void(const TempTensor*)>;

// Calls `function` with the temporary tensor as its argument, or with none.
template <class Function>
void withOrWithout(const TempTensor* temp, Function function) {
    if (temp != nullptr) function(*temp);
    else function();
}

inline void leaveUnallocated(Ub& ub, uint32_t bytes) {
    TempTensor rest;
    AscendC::PopStackBuffer<uint8_t, AscendC::TPosition::LCM>(rest);
    ub.tensor<uint8_t>(rest.GetSize() - bytes);
}

// Draws the form of the call. With `minBytes` the operands must end as expected; with less it must be reported.
inline testing::AssertionResult worksWithMinimum(uint32_t minBytes, const std::vector<Operand*>& operands,
                                                 const CallWithTemp& call) {
    const bool given = drawFlag();
    const auto runWith = [&](uint32_t bytes) {
        return launchOn(operands, [&](Ub& ub) {
            if (!given) leaveUnallocated(ub, bytes);
            const TempTensor temp = given ? ub.tensor<uint8_t>(bytes) : TempTensor();
            call(given ? &temp : nullptr);
        });
    };
    REQUIRE(isClean(runWith(given ? minBytes : roundUp(minBytes, blockBytes))));
    for (size_t i = 0; i < operands.size(); ++i) REQUIRE(operands[i]->isAsExpected()) << ", operand " << i;
    if (minBytes == 0) return testing::AssertionSuccess();
    return hasOnly(runWith(given ? minBytes - 1 : roundDown(minBytes - 1, blockBytes)), Kind::TempTooSmall);
}

}  // namespace ascsim::test
