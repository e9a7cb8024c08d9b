// The rows of vector_ops.def as data.
#pragma once

#include "ascsim/abi/vector.h"

namespace ascsim {

enum class OpForm : uint8_t { Unary, Binary, Scalar, ScalarUpdate, BinaryUpdate, InPlace, Fill, Bitwise = Binary };

constexpr bool mayWiden(OpForm form) { return form == OpForm::ScalarUpdate || form == OpForm::BinaryUpdate; }
constexpr bool readsDst(OpForm form) { return mayWiden(form) || form == OpForm::InPlace; }

// Added to the distance of a right shift that rounds.
constexpr int shiftRounds = 0x100;

struct OpInfo {
    const char* name;
    OpForm form;
    uint32_t cyclesPerRepeat;
};

constexpr OpInfo vectorOps[] = {
#define ASCSIM_VECTOR_OP(name, form, supported, cycles) {#name, OpForm::form, cycles},
#include "ascsim/abi/vector_ops.def"
#undef ASCSIM_VECTOR_OP
};

}  // namespace ascsim
