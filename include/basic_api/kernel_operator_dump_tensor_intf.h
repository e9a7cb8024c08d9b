// DumpTensor.
#pragma once

#include "ascsim/abi/debug.h"
#include "basic_api/kernel_tensor.h"

namespace AscendC {

template <template <class> class Tensor, class T>
void DumpTensor(const Tensor<T>& tensor, uint32_t label, uint32_t count, const ShapeInfo& shape = {}, ASCSIM_SITE) {
    static_assert(ascsim::typeOf<T> != ascsim::Type::I4 && ascsim::typeOf<T> != ascsim::Type::Other,
                  "DumpTensor: Atlas A2 does not support this element type");
    ascsim::dumpTensor(ascsim::endOf(tensor), ascsim::typeOf<T>, label, count, shape.shape,
                       shape.shapeDim < K_MAX_DIM ? shape.shapeDim : K_MAX_DIM, {"DumpTensor", site});
}

}  // namespace AscendC
