// Dumping tensors.
#pragma once

#include "ascsim/abi/debug.h"
#include "basic_api/kernel_tensor.h"
#include "utils/debug/asc_printf.h"

namespace AscendC {

template <template <class> class Tensor, class T>
void DumpTensor(const Tensor<T>& tensor, uint32_t label, uint32_t count, const ShapeInfo& shape = {}, ASCSIM_SITE) {
    ASCSIM_REQUIRE_TYPE(DumpTensor, T, dumpable);
    if (!ASCSIM_DUMP) return;
    ascsim::dumpTensor(ascsim::endOf(tensor), ascsim::typeOf<T>, label, count, shape.shape,
                       shape.shapeDim < K_MAX_DIM ? shape.shapeDim : K_MAX_DIM, {"DumpTensor", site});
}

template <template <class> class Tensor, class T>
void DumpAccChkPoint(const Tensor<T>& tensor, uint32_t label, uint32_t offset, uint32_t count, ASCSIM_SITE) {
    DumpTensor(tensor[offset], label, count, {}, site);
}

// Every access to GM is checked against its allocation without this.
inline void OOMCheckAddrRange(const void* /*address*/, uint64_t /*bytes*/) {}

}  // namespace AscendC
