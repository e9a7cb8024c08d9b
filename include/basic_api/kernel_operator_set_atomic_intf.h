// Atomic mode, in which every copy into GM combines with what is there.
#pragma once

#include "basic_api/kernel_tensor.h"

namespace AscendC {

template <class T>
void SetAtomicType() {
    ASCSIM_REQUIRE_TYPE(SetAtomicType, T, atomics);
    ascsim::setAtomicType(ascsim::typeOf<T>);
}

#define ASCSIM_SET_ATOMIC(op)                                               \
    template <class T>                                                      \
    void SetAtomic##op(ASCSIM_SITE) {                                       \
        SetAtomicType<T>();                                                 \
        ascsim::setAtomicOp(ascsim::AtomicOp::op, {"SetAtomic" #op, site}); \
    }
ASCSIM_SET_ATOMIC(Add)
ASCSIM_SET_ATOMIC(Max)
ASCSIM_SET_ATOMIC(Min)
#undef ASCSIM_SET_ATOMIC

inline void SetAtomicNone() { ascsim::setAtomicOp(ascsim::AtomicOp::None, {}); }
inline void DisableDmaAtomic() { SetAtomicNone(); }

}  // namespace AscendC
