// Reading an input's integers on the host.
#pragma once

#include "log/log.h"

namespace Ops::Base {

template <class T>
void GetValueToShape(const gert::Tensor* tensor, gert::Shape& shape) {
    shape.SetScalar();
    for (int64_t i = 0; i < tensor->GetShapeSize(); ++i) shape.AppendDim(tensor->GetData<T>()[i]);
}

template <class Context>
bool GetConstIntToShape(Context* context, int64_t input, gert::Shape& shape) {
    const gert::Tensor* tensor = context->GetInputTensor(input);
    switch (tensor != nullptr ? tensor->GetDataType() : ge::DT_UNDEFINED) {
        case ge::DT_INT32: GetValueToShape<int32_t>(tensor, shape); return true;
        case ge::DT_UINT32: GetValueToShape<uint32_t>(tensor, shape); return true;
        case ge::DT_INT64:
        case ge::DT_UINT64: GetValueToShape<int64_t>(tensor, shape); return true;
        default: return false;
    }
}

template <class Context, class T>
bool GetConstInt(Context* context, int64_t input, T& value) {
    gert::Shape values;
    if (!GetConstIntToShape(context, input, values) || values.IsScalar()) return false;
    value = static_cast<T>(values[0]);
    return true;
}

}  // namespace Ops::Base
