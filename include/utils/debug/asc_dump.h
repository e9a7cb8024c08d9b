// Dumping memory by pointer.
#pragma once

#include "ascsim/abi/system.h"
#include "basic_api/kernel_common.h"
#include "utils/debug/asc_printf.h"

#define ASCSIM_DUMP_POINTER(name, where)                               \
    template <class T>                                                 \
    void name(T* data, uint32_t label, uint32_t count, ASCSIM_SITE) {  \
        ascsim::dumpPointer(data, where, label, count, {#name, site}); \
    }

namespace ascsim {

template <class T>
void dumpPointer(const T* data, Memory memory, uint32_t label, uint32_t count, const Call& call) {
    ASCSIM_REQUIRE_TYPE(asc_dump, T, dumpable);
    if (!ASCSIM_DUMP) return;
    const CopyEnd end = memory == Memory::GM ? CopyEnd{reinterpret_cast<uint8_t*>(const_cast<T*>(data)), {}, true}
                                             : CopyEnd{nullptr, viewAt(data, memory, call), false};
    dumpTensor(end, typeOf<T>, label, count, nullptr, 0, call);
}

}  // namespace ascsim

ASCSIM_DUMP_POINTER(asc_dump, ascsim::memoryAt(data))
ASCSIM_DUMP_POINTER(asc_dump_gm, ascsim::Memory::GM)
ASCSIM_DUMP_POINTER(asc_dump_ubuf, ascsim::Memory::UB)
ASCSIM_DUMP_POINTER(asc_dump_l1buf, ascsim::Memory::L1)
ASCSIM_DUMP_POINTER(asc_dump_cbuf, ascsim::Memory::L0C)
#undef ASCSIM_DUMP_POINTER
