// What every host function of an operator may ask about the call.
#pragma once

// Host code counts on getting this from here.
#include <set>

#include "exe_graph/runtime/runtime_attrs.h"
#include "exe_graph/runtime/tensor.h"

namespace gert {

// The tensors that stand for one parameter of the definition.
struct AnchorInstanceInfo {
    size_t GetInstanceStart() const { return start; }
    size_t GetInstanceNum() const { return count; }

    size_t start;
    size_t count;
};

}  // namespace gert

namespace ascsim {

// A call's inputs or outputs. Lists are spread out, and an optional input that is absent takes no place.
struct TensorTable {
    gert::Tensor* at(size_t index) const;
    gert::Tensor* of(size_t parameter, size_t member = 0) const;
    const gert::AnchorInstanceInfo* instances(size_t parameter) const;

    mutable std::vector<gert::Tensor> tensors;
    std::vector<gert::AnchorInstanceInfo> parameters;
};

}  // namespace ascsim

namespace gert {

struct ComputeNodeInfo {
    const char* GetNodeType() const { return type; }
    const char* GetNodeName() const { return type; }
    size_t GetInputsNum() const { return inputs.tensors.size(); }
    size_t GetOutputsNum() const { return outputs.tensors.size(); }
    size_t GetIrInputsNum() const { return inputs.parameters.size(); }
    size_t GetIrOutputsNum() const { return outputs.parameters.size(); }
    const AnchorInstanceInfo* GetInputInstanceInfo(size_t parameter) const { return inputs.instances(parameter); }
    const AnchorInstanceInfo* GetOutputInstanceInfo(size_t parameter) const { return outputs.instances(parameter); }
    const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const { return inputs.at(index); }
    const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const { return outputs.at(index); }
    const RuntimeAttrs* GetAttrs() const { return &attributes; }

    const char* type = "";
    ascsim::TensorTable inputs;
    ascsim::TensorTable outputs;
    RuntimeAttrs attributes;
};

class KernelContext {};

// A getter returns null for a tensor that the call does not have.
class ExtendedKernelContext : public KernelContext {
public:
    explicit ExtendedKernelContext(const ComputeNodeInfo& node) : node_(node) {}

    const ComputeNodeInfo* GetComputeNodeInfo() const { return &node_; }
    const char* GetNodeType() const { return node_.type; }
    const char* GetNodeName() const { return node_.type; }
    const RuntimeAttrs* GetAttrs() const { return &node_.attributes; }
    size_t GetComputeNodeInputNum() const { return node_.GetInputsNum(); }
    size_t GetComputeNodeOutputNum() const { return node_.GetOutputsNum(); }
    const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t index) const { return node_.inputs.instances(index); }
    const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t index) const { return node_.outputs.instances(index); }

    const Tensor* GetInputTensor(size_t index) const { return node_.inputs.at(index); }
    const Tensor* GetRequiredInputTensor(size_t parameter) const { return node_.inputs.of(parameter); }
    const Tensor* GetOptionalInputTensor(size_t parameter) const { return node_.inputs.of(parameter); }
    const Tensor* GetDynamicInputTensor(size_t parameter, size_t member) const {
        return node_.inputs.of(parameter, member);
    }

    const CompileTimeTensorDesc* GetInputDesc(size_t index) const { return node_.inputs.at(index); }
    const CompileTimeTensorDesc* GetRequiredInputDesc(size_t parameter) const { return node_.inputs.of(parameter); }
    const CompileTimeTensorDesc* GetOptionalInputDesc(size_t parameter) const { return node_.inputs.of(parameter); }
    const CompileTimeTensorDesc* GetDynamicInputDesc(size_t parameter, size_t member) const {
        return node_.inputs.of(parameter, member);
    }
    const CompileTimeTensorDesc* GetOutputDesc(size_t index) const { return node_.outputs.at(index); }

protected:
    const ComputeNodeInfo& node_;
};

}  // namespace gert

// The four ways to name an input, for a property that the context's `pick` takes from a tensor.
#define ASCSIM_INPUT_GETTERS(Result, Property)                                                             \
    Result GetInput##Property(size_t index) const { return pick(node_.inputs.at(index)); }                 \
    Result GetRequiredInput##Property(size_t parameter) const { return pick(node_.inputs.of(parameter)); } \
    Result GetOptionalInput##Property(size_t parameter) const { return pick(node_.inputs.of(parameter)); } \
    Result GetDynamicInput##Property(size_t parameter, size_t member) const {                              \
        return pick(node_.inputs.of(parameter, member));                                                   \
    }
