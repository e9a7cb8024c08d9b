// Atomic mode, in which every copy into GM combines with what is there.
#pragma once

#include "ascsim/abi/system.h"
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

enum class AtomicDtype : uint8_t {
    ATOMIC_NONE,
    ATOMIC_F32,
    ATOMIC_F16,
    ATOMIC_S16,
    ATOMIC_S32,
    ATOMIC_S8,
    ATOMIC_BF16
};
enum class AtomicOp : uint8_t { ATOMIC_SUM };

// The manual names no call that this register affects.
template <AtomicDtype type, AtomicOp op>
void SetStoreAtomicConfig() {
    ascsim::systemRegisters().storeAtomicType = static_cast<uint8_t>(type);
}
inline void GetStoreAtomicConfig(uint16_t& type, uint16_t& op) {
    type = ascsim::systemRegisters().storeAtomicType;
    op = static_cast<uint16_t>(AtomicOp::ATOMIC_SUM);
}

}  // namespace AscendC
