// An operand that holds one value for each row of a matrix.
#pragma once

#include "ascsim/abi/base.h"

namespace ascsim {

// Each value is stored `copies` times over. `data` is null where the call has no such operand.
struct RowStatistic {
    uint8_t* data = nullptr;
    Type type = Type::F32;
    uint32_t copies = 1;
};

}  // namespace ascsim
