// Running an operator's host functions for one call.
#include <fmt/ranges.h>

#include "operators/arguments.h"
#include "runtime/crashes.h"
#include "runtime/device.h"

namespace ascsim {
namespace {

using Cause = OperatorError::Cause;

constexpr size_t leastTilingCapacity = 32 << 10;
constexpr uint32_t mostBlocks = 65535;

TensorTable tableOf(const std::vector<Argument>& arguments) {
    TensorTable table;
    table.tensors.reserve(arguments.size());
    for (const Argument& argument : arguments) {
        table.parameters.push_back({table.tensors.size(), argument.size()});
        for (const Tensor& tensor : argument) {
            gert::StorageShape shape;
            for (const int64_t dim : tensor.shape) shape.MutableShape().AppendDim(dim);
            shape.MutableStorageShape() = shape.GetShape();
            table.tensors.emplace_back(shape, tensor.type, tensor.format, tensor.data);
        }
    }
    return table;
}

// Lays attribute values out as host code reads them.
class AttributeStore {
public:
    // Host code may read a bool or a float as a wider type.
    template <class Scalar>
    const void* operator()(const Scalar& value) {
        return &words_.emplace_back(scalarBits(value));
    }
    const void* operator()(const std::string& text) { return text.c_str(); }
    template <class Element>
    const void* operator()(const std::vector<Element>& list) {
        return &lists_.emplace_back(const_cast<Element*>(list.data()), list.size());
    }
    const void* operator()(const std::vector<bool>& list) {
        return (*this)(bools_.emplace_back(list.begin(), list.end()));
    }
    const void* operator()(const std::vector<std::vector<int64_t>>& lists) {
        std::vector<gert::ContinuousVector>& rows = rows_.emplace_back();
        for (const std::vector<int64_t>& list : lists)
            rows.emplace_back(const_cast<int64_t*>(list.data()), list.size());
        return (*this)(rows);
    }

private:
    std::list<uint64_t> words_;
    std::list<gert::ContinuousVector> lists_;
    std::list<std::vector<uint8_t>> bools_;
    std::list<std::vector<gert::ContinuousVector>> rows_;
};

class HostCall {
public:
    HostCall(Operator::State& op, OperatorCall& call) : op_(op), call_(call) {
        node_.type = op.definition.name.c_str();
        node_.inputs = tableOf(call.inputs);
        for (const auto& value : call.attributes) node_.attributes.values.push_back(std::visit(attributes_, *value));
    }

    // Returns the combination of types.
    size_t inferOutputs() {
        std::vector<size_t> untyped, unshaped;
        for (size_t i = 0; i < call_.outputs.size(); ++i) {
            Argument& output = call_.outputs[i];
            if (output.empty() && !followInput(i)) unshaped.push_back(i);
            if (!output.empty() && output.front().type == ge::DT_UNDEFINED) untyped.push_back(i);
        }
        if (!untyped.empty()) inferTypes(untyped);
        if (!unshaped.empty()) inferShapes(unshaped);
        return op_.combinationFor(call_);
    }

    Tiling tile(size_t combination, const Soc& soc) {
        if (op_.functions.tile == nullptr) op_.fail(Cause::Project, "it has no tiling function");
        node_.outputs = tableOf(call_.outputs);
        fe::PlatFormInfos* platform = platformOf(soc);
        size_t capacity = leastTilingCapacity;
        for (const auto& [name, layout] : op_.module.layouts) capacity = std::max(capacity, layout.bytes);
        Tiling tiling{.combination = combination, .data = std::vector<uint8_t>(capacity)};
        TilingChoices choices{{tiling.data.data(), capacity}};
        gert::TilingContext context(node_, platform, compileInfoFor(platform), choices);
        run(Cause::Tiling, "the tiling function", [&] { return op_.functions.tile(&context); });

        if (choices.blocks < 1 || choices.blocks > mostBlocks)
            fail(Cause::HostFault, fmt::format("the tiling function set {} blocks, outside the range of 1 to {},",
                                               choices.blocks, mostBlocks));
        if (choices.data.GetDataSize() > capacity)
            fail(Cause::HostFault, fmt::format("the tiling function set {} bytes of data, in room for {},",
                                               choices.data.GetDataSize(), capacity));
        if (choices.key == UINT64_MAX) fail(Cause::MissingKernel, "the tiling function found no tiling key");
        for (const size_t bytes : std::span(choices.workspaces, choices.workspaceCount)) {
            if (bytes > soc.memoryBytes)
                fail(Cause::HostFault,
                     fmt::format("the tiling function asked for {} bytes of workspace, more than the device has,",
                                 bytes));
            tiling.workspaceBytes += bytes;
        }
        tiling.key = choices.key;
        tiling.blocks = choices.blocks;
        tiling.clearsOutputs = choices.clearsOutputs;
        tiling.workspaceSite = choices.workspaceSite;
        tiling.blocksSite = choices.blocksSite;
        tiling.data.resize(choices.data.GetDataSize());
        tiling.structName = choices.dataType != nullptr ? nameOf(*choices.dataType) : op_.tilingStructFor(choices.key);
        return tiling;
    }

private:
    [[noreturn]] void fail(Cause cause, const std::string& problem) const {
        op_.fail(cause, fmt::format("{} for {}{}", problem, describeArguments(op_.definition, call_), takeHostLog()));
    }

    template <class Function>
    void run(Cause cause, const char* what, const Function& function) const {
        takeHostLog();
        ge::graphStatus status = ge::GRAPH_FAILED;
        std::optional<std::string> crash;
        try {
            crash = crashOf([&] { status = function(); });
        } catch (const std::exception& error) {
            crash = fmt::format("it threw \"{}\"", error.what());
        }
        if (crash) fail(Cause::HostFault, fmt::format("{} crashed ({})", what, *crash));
        if (status != ge::GRAPH_SUCCESS) fail(cause, fmt::format("{} failed", what));
    }

    // Host code keeps the pointer.
    static fe::PlatFormInfos* platformOf(const Soc& soc) {
        static auto* const platforms = new std::map<const Soc*, fe::PlatFormInfos>;
        return &platforms->try_emplace(&soc, &soc).first->second;
    }

    void* compileInfoFor(fe::PlatFormInfos* platform) {
        if (op_.functions.parse == nullptr) return nullptr;
        if (!op_.compileInfo.contains(platform->soc)) {
            void* info = op_.functions.newCompileInfo();
            gert::TilingParseContext context(node_, platform, info);
            run(Cause::Tiling, "the tiling parse function", [&] { return op_.functions.parse(&context); });
            op_.compileInfo[platform->soc] = info;
        }
        return op_.compileInfo[platform->soc];
    }

    // Gives an output its tensors. True if their shapes are settled by that.
    bool followInput(size_t index) {
        const std::vector<Parameter>& inputs = op_.definition.inputs;
        const Parameter& parameter = op_.definition.outputs[index];
        Argument& output = call_.outputs[index];
        if (parameter.updates) {
            output = call_.inputs[*parameter.updates];
            return true;
        }
        auto model = std::ranges::find(inputs, op_.outputSpecs[index].shapeFrom, &Parameter::name);
        const bool follows = model != inputs.end();
        if (!follows && parameter.presence == Presence::List)
            model = std::ranges::find(inputs, Presence::List, &Parameter::presence);
        if (model == inputs.end()) output.emplace_back();
        else
            for (const Tensor& input : call_.inputs[model - inputs.begin()]) output.push_back({.shape = input.shape});
        return follows;
    }

    void inferTypes(const std::vector<size_t>& outputs) {
        const auto assignFromDefinition = [&] {
            const size_t combination = op_.combinationFor(call_);
            for (const size_t i : outputs) {
                for (Tensor& tensor : call_.outputs[i]) tensor.type = op_.definition.outputs[i].types[combination];
            }
        };
        if (op_.functions.inferType == nullptr) return assignFromDefinition();
        op_.combinationFor(call_);
        node_.outputs = tableOf(call_.outputs);
        gert::InferDataTypeContext context(node_);
        run(Cause::Inference, "type inference", [&] { return op_.functions.inferType(&context); });
        // Only graphs use type inference on the device, so it may disagree with the definition, which then decides.
        for (const size_t i : outputs) {
            if (call_.outputs[i].empty()) continue;
            call_.outputs[i].front().type = node_.outputs.of(i)->GetDataType();
            try {
                op_.combinationFor(call_);
            } catch (const OperatorError&) {
                call_.outputs[i].front().type = ge::DT_UNDEFINED;
            }
        }
        assignFromDefinition();
    }

    void inferShapes(const std::vector<size_t>& outputs) {
        const auto unknown = [&](size_t i, const char* reason) {
            op_.fail(Cause::Inference, fmt::format("{}, so the shape of output {} must be given", reason,
                                                   op_.definition.outputs[i].name));
        };
        if (op_.functions.inferShape == nullptr) unknown(outputs.front(), "it has no shape inference");
        node_.outputs = tableOf(call_.outputs);
        gert::InferShapeContext context(node_);
        run(Cause::Inference, "shape inference", [&] { return op_.functions.inferShape(&context); });
        for (const size_t i : outputs) {
            for (size_t member = 0; member < call_.outputs[i].size(); ++member) {
                const gert::Shape& shape = node_.outputs.of(i, member)->GetOriginShape();
                Tensor& tensor = call_.outputs[i][member];
                tensor.shape.assign(&shape[0], &shape[0] + shape.GetDimNum());
                if (tensor.bytes() == UINT64_MAX) unknown(i, "shape inference leaves a dimension unknown");
            }
        }
    }

    Operator::State& op_;
    OperatorCall& call_;
    AttributeStore attributes_;
    gert::ComputeNodeInfo node_;
};

}  // namespace

Tiling Operator::prepare(OperatorCall& call) const {
    checkArguments(*state_, call);
    const Soc& soc = *DeviceLock()->settings.soc;
    const std::lock_guard lock(hostCodeMutex());
    HostCall host(*state_, call);
    return host.tile(host.inferOutputs(), soc);
}

void Operator::infer(OperatorCall& call) const {
    checkArguments(*state_, call);
    const std::lock_guard lock(hostCodeMutex());
    HostCall(*state_, call).inferOutputs();
}

}  // namespace ascsim
