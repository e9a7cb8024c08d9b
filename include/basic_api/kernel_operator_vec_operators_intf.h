// `dst = src0 + src1` and the other operators on whole tensors.
#pragma once

#include "basic_api/kernel_operator_vec_cmpsel_intf.h"
#include "basic_api/kernel_operator_vec_elementwise_intf.h"

namespace ascsim {

// An operator cannot have a default argument, so its right operand carries the line.
template <class T>
struct SitedTensor {
    using Type = SitedTensor;
    SitedTensor(const AscendC::LocalTensor<T>& tensor, ASCSIM_SITE) : tensor(tensor), site(site) {}

    AscendC::LocalTensor<T> tensor;
    Site site;
};

template <class Compute>
struct TensorExpression {
    using IsTensorExpression = void;
    Compute computeInto;
};
template <class Compute>
TensorExpression(Compute) -> TensorExpression<Compute>;

}  // namespace ascsim

namespace AscendC {

#define ASCSIM_TENSOR_OPERATOR(symbol, name, ...)                                                               \
    template <class T>                                                                                          \
    auto operator symbol(const LocalTensor<T>& a, const typename ascsim::SitedTensor<T>::Type& b) {             \
        return ascsim::TensorExpression{[=](const auto& dst) { name(dst, a, b.tensor, __VA_ARGS__, b.site); }}; \
    }
ASCSIM_TENSOR_OPERATOR(+, Add, dst.GetSize())
ASCSIM_TENSOR_OPERATOR(-, Sub, dst.GetSize())
ASCSIM_TENSOR_OPERATOR(*, Mul, dst.GetSize())
ASCSIM_TENSOR_OPERATOR(/, Div, dst.GetSize())
ASCSIM_TENSOR_OPERATOR(&, And, dst.GetLength() / 2)
ASCSIM_TENSOR_OPERATOR(|, Or, dst.GetLength() / 2)
ASCSIM_TENSOR_OPERATOR(<, Compare, CMPMODE::LT, a.GetSize())
ASCSIM_TENSOR_OPERATOR(>, Compare, CMPMODE::GT, a.GetSize())
ASCSIM_TENSOR_OPERATOR(==, Compare, CMPMODE::EQ, a.GetSize())
ASCSIM_TENSOR_OPERATOR(<=, Compare, CMPMODE::LE, a.GetSize())
ASCSIM_TENSOR_OPERATOR(>=, Compare, CMPMODE::GE, a.GetSize())
ASCSIM_TENSOR_OPERATOR(!=, Compare, CMPMODE::NE, a.GetSize())
#undef ASCSIM_TENSOR_OPERATOR

}  // namespace AscendC
