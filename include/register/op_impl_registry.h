// Registering an operator's host functions by its name.
#pragma once

// Host code counts on getting these from here.
#include <array>
#include <cmath>
#include <memory>

#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "graph/ascend_string.h"

namespace ascsim {

struct HostFunctions {
    ge::graphStatus (*inferShape)(gert::InferShapeContext*) = nullptr;
    ge::graphStatus (*inferType)(gert::InferDataTypeContext*) = nullptr;
    ge::graphStatus (*tile)(gert::TilingContext*) = nullptr;
    ge::graphStatus (*parse)(gert::TilingParseContext*) = nullptr;
    void* (*newCompileInfo)() = nullptr;
};

// In the module that is being loaded.
HostFunctions& hostFunctionsOf(const char* operatorName);

}  // namespace ascsim

namespace gert {

enum class TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

class OpImplRegisterV2 {
public:
    using InferShapeKernelFunc = decltype(ascsim::HostFunctions::inferShape);
    using InferDataTypeKernelFunc = decltype(ascsim::HostFunctions::inferType);
    using InferShapeRangeKernelFunc = ge::graphStatus (*)(InferShapeRangeContext*);
    using TilingKernelFunc = decltype(ascsim::HostFunctions::tile);
    using TilingParseFunc = decltype(ascsim::HostFunctions::parse);

    explicit OpImplRegisterV2(const char* operatorName) : functions_(&ascsim::hostFunctionsOf(operatorName)) {}

    OpImplRegisterV2& InferShape(InferShapeKernelFunc function) { return set(functions_->inferShape, function); }
    OpImplRegisterV2& InferDataType(InferDataTypeKernelFunc function) { return set(functions_->inferType, function); }
    OpImplRegisterV2& Tiling(TilingKernelFunc function, size_t /*maxDataBytes*/ = 0) {
        return set(functions_->tile, function);
    }
    template <class CompileInfo>
    OpImplRegisterV2& TilingParse(TilingParseFunc function) {
        functions_->newCompileInfo = []() -> void* { return new CompileInfo(); };
        return set(functions_->parse, function);
    }

    // Here shapes are always known, and host code can read every input.
    OpImplRegisterV2& InferShapeRange(InferShapeRangeKernelFunc /*function*/) { return *this; }
    OpImplRegisterV2& InputsDataDependency(std::initializer_list<int32_t> /*inputs*/) { return *this; }
    OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<int32_t> /*inputs*/,
                                                 std::initializer_list<TilingPlacement> /*where*/ = {}) {
        return *this;
    }
    // Only a graph compiler sets one, so tiling code finds none.
    template <class Value = int64_t>
    OpImplRegisterV2& PrivateAttr(const char* /*name*/, Value /*value*/ = {}) {
        return *this;
    }
    OpImplRegisterV2& OutputShapeDependOnCompute(std::initializer_list<int32_t> /*outputs*/) { return *this; }

private:
    template <class Function>
    OpImplRegisterV2& set(Function& slot, Function function) {
        slot = function;
        return *this;
    }

    ascsim::HostFunctions* functions_;
};

using OpImplKernelRegistry = OpImplRegisterV2;

}  // namespace gert

#define ASCSIM_JOIN_EXPANDED(first, second) first##second
#define ASCSIM_UNIQUE_NAME(prefix, counter) ASCSIM_JOIN_EXPANDED(prefix, counter)

#define IMPL_OP(name)                                                                              \
    [[maybe_unused]] static ::gert::OpImplRegisterV2 ASCSIM_UNIQUE_NAME(ascsimImpl, __COUNTER__) = \
        ::gert::OpImplRegisterV2(#name)
#define IMPL_OP_OPTILING IMPL_OP
#define IMPL_OP_INFERSHAPE IMPL_OP
// Tiling that the device would run for itself runs on the host like any other.
#define DEVICE_IMPL_OP_OPTILING IMPL_OP

#ifndef ASCENDC_EXTERN_C
#define ASCENDC_EXTERN_C
#endif
