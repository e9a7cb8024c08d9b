// Checking a call against the operator's definition.
#pragma once

#include "operators/state.h"

namespace ascsim {

// Also gives the call's lists their full length, and its attributes their defaults. Throws OperatorError.
void checkArguments(const Operator::State& op, OperatorCall& call);

// Such as "x: float16[4, 32], k = 8".
std::string describeArguments(const OperatorDefinition& definition, const OperatorCall& call);

}  // namespace ascsim
