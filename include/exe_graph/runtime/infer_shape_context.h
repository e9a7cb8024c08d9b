// The contexts of shape and type inference.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class InferShapeContext : public ExtendedKernelContext {
public:
    using ExtendedKernelContext::ExtendedKernelContext;

    ASCSIM_INPUT_GETTERS(const Shape*, Shape)
    Shape* GetOutputShape(size_t index) const { return pick(node_.outputs.at(index)); }

private:
    static Shape* pick(Tensor* tensor) { return tensor != nullptr ? &tensor->GetShape().MutableShape() : nullptr; }
};

class InferDataTypeContext : public ExtendedKernelContext {
public:
    using ExtendedKernelContext::ExtendedKernelContext;

    ASCSIM_INPUT_GETTERS(ge::DataType, DataType)
    ge::DataType GetOutputDataType(size_t index) const { return pick(node_.outputs.at(index)); }
    ge::graphStatus SetOutputDataType(size_t index, ge::DataType type) {
        Tensor* tensor = node_.outputs.at(index);
        if (tensor == nullptr) return ge::GRAPH_FAILED;
        tensor->SetDataType(type);
        return ge::GRAPH_SUCCESS;
    }

private:
    static ge::DataType pick(Tensor* tensor) { return tensor != nullptr ? tensor->GetDataType() : ge::DT_UNDEFINED; }
};

// Ranges serve graphs whose shapes are not yet known. ascsim always knows them, so it makes no such context.
class InferShapeRangeContext : public ExtendedKernelContext {
public:
    InferShapeRangeContext() = delete;

    ASCSIM_INPUT_GETTERS(const Range<Shape>*, ShapeRange)
    Range<Shape>* GetOutputShapeRange(size_t index) const { return pick(node_.outputs.at(index)); }

private:
    static Range<Shape>* pick(Tensor* /*tensor*/) { return nullptr; }
};

}  // namespace gert
