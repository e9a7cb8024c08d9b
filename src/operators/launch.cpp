// Putting a call's arguments where the kernel expects them, and launching it.
#include <utility>

#include "ascsim/abi/system.h"
#include "operators/device_buffer.h"
#include "operators/numbers.h"
#include "operators/state.h"

namespace ascsim {
namespace {

constexpr uint64_t systemWorkspaceBytes = 16 << 20;
// A kernel may read a larger tiling struct than the host wrote, when its branches use several.
constexpr uint64_t leastTilingBytes = 16 << 10;
// A kernel reports the shape of an output as its rank and up to eight dimensions.
constexpr size_t reportedShapeWords = 9;

const Variant& variantFor(Operator::State& op, const Tiling& tiling) {
    const std::lock_guard lock(op.variantsMutex);
    const std::pair which{tiling.combination, tiling.key};
    const auto known = op.variants.find(which);
    if (known != op.variants.end()) return known->second;
    return op.variants[which] = buildVariant(op, tiling.combination, tiling.key);
}

class Launch {
public:
    Launch(const Operator::State& op, OperatorCall& call, const Tiling& tiling)
        : op_(op), call_(call), tiling_(tiling) {}

    LaunchResult run(const Variant& variant) {
        const OperatorDefinition& definition = op_.definition;
        for (size_t i = 0; i < definition.inputs.size(); ++i)
            add(definition.inputs[i], call_.inputs[i], op_.inputLabels[i]);
        for (size_t i = 0; i < definition.outputs.size(); ++i) addOutput(i);
        const size_t reporting = std::ranges::count(op_.outputSpecs, true, &ParameterSpec::shapeFromKernel);
        shapes_.resize(reporting * reportedShapeWords);
        if (reporting != 0)
            arguments_.push_back(stage(shapes_.data(), shapes_.size() * sizeof(uint64_t), "list of output shapes"));
        addWorkspaceAndTiling(variant);

        LaunchRequest request{};
        request.traits = {variant.kernelName, {}, true, false};
        request.site = tiling_.blocksSite;
        request.blocks = tiling_.blocks;
        request.entry = reinterpret_cast<Entry>(variant.facts.enter);
        request.invoke = [](Entry entry, const void* self) {
            const auto& launch = *static_cast<const Launch*>(self);
            reinterpret_cast<decltype(KernelFacts::enter)>(entry)(launch.arguments_.data(), launch.workspace_->base);
        };
        request.arguments = this;
        request.pointers = pointers_.data();
        request.pointerCount = pointers_.size();
        const uint64_t outerKey = std::exchange(tilingKey, tiling_.key);
        const LaunchOutcome outcome = launchOn(*device_, request);
        tilingKey = outerKey;

        buffers_.clear();
        if (outcome.completed) finishOutputs(shapes_);
        return {outcome.completed, outcome.bytesUsed};
    }

private:
    uint8_t* stage(void* data, uint64_t bytes, const char* label) {
        // Two arguments that share their data must share the copy.
        const auto same =
            std::ranges::find(staged_, std::pair(data, bytes), [](const auto& entry) { return entry.first; });
        if (same != staged_.end()) return same->second;
        uint8_t* address = buffers_.emplace_back(*device_, data, bytes, label).address();
        pointers_.push_back(address);
        staged_.push_back({{data, bytes}, address});
        return address;
    }

    // A list is laid out as ListTensorDesc reads it.
    void add(const Parameter& parameter, const Argument& tensors, const char* label) {
        if (parameter.presence != Presence::List)
            return arguments_.push_back(
                tensors.empty() || tensors[0].absent ? nullptr : stage(tensors[0].data, tensors[0].bytes(), label));
        std::vector<uint64_t>& words = lists_.emplace_back(1);
        for (size_t i = 0; i < tensors.size(); ++i) {
            words.push_back(uint64_t{i} << 32 | tensors[i].shape.size());
            words.insert(words.end(), tensors[i].shape.begin(), tensors[i].shape.end());
            if (tensors[i].shape.empty()) words.push_back(UINT32_MAX);
        }
        words[0] = words.size() * sizeof(uint64_t);
        for (const Tensor& tensor : tensors)
            words.push_back(reinterpret_cast<uint64_t>(stage(tensor.data, tensor.bytes(), label)));
        arguments_.push_back(stage(words.data(), words.size() * sizeof(uint64_t), label));
    }

    void addOutput(size_t index) {
        const ParameterSpec& spec = op_.outputSpecs[index];
        for (Tensor& tensor : call_.outputs[index]) {
            if (tensor.absent) continue;
            const bool isFresh = tensor.data == nullptr;
            if (isFresh) {
                std::shared_ptr<Allocation> memory =
                    freshDeviceMemory(*device_, tensor.bytes(), op_.outputLabels[index]);
                tensor.data = memory->base;
                tensor.owner = memory;
                fresh_.push_back(std::move(memory));
            }
            if (!spec.initialValues.empty())
                fill(tensor, spec.initialValues[tiling_.combination % spec.initialValues.size()].scalar_num);
            else if (tiling_.clearsOutputs && !op_.definition.outputs[index].updates) fill(tensor, 0);
        }
        add(op_.definition.outputs[index], call_.outputs[index], op_.outputLabels[index]);
    }

    void fill(const Tensor& tensor, double value) {
        fillWith(tensor.data, tensor.bytes(), tensor.type, value);
        markWritten(*device_, tensor.data, tensor.bytes());
    }

    void addWorkspaceAndTiling(const Variant& variant) {
        const Site site = tiling_.workspaceSite;
        const std::string asked = site.line != 0 ? fmt::format("asked for at {}:{}", site.file, site.line)
                                                 : "its tiling function asks for none";
        workspace_ = freshDeviceMemory(
            *device_, tiling_.workspaceBytes,
            intern(fmt::format("workspace of {} ({}; the kernel's part starts after the system's {} bytes)",
                               op_.definition.name, asked, systemWorkspaceBytes)),
            systemWorkspaceBytes + Allocation::slack);
        if (tiling_.clearsOutputs) workspace_->shadow.reset();
        pointers_.push_back(workspace_->base);

        const size_t tensors = arguments_.size();
        const size_t parameters = variant.facts.parameters;
        if (parameters != tensors + 1 && parameters != tensors + 2)
            op_.fail(OperatorError::Cause::Project, fmt::format("its kernel {} has {} parameters, and should have {}: "
                                                                "the inputs, the outputs, the workspace and the tiling",
                                                                variant.kernelName, parameters, tensors + 2));
        if (parameters == tensors + 2) arguments_.push_back(workspace_->base + systemWorkspaceBytes);
        tilingData_ = tiling_.data;
        tilingData_.resize(std::max<uint64_t>(roundUp(tilingData_.size(), blockBytes), leastTilingBytes));
        arguments_.push_back(stage(tilingData_.data(), tilingData_.size(), "tiling data"));
    }

    void finishOutputs(std::span<const uint64_t> shapes) {
        constexpr uint64_t rankBits = 0x7FFFFFFF;
        for (size_t i = 0; i < call_.outputs.size(); ++i) {
            if (!op_.outputSpecs[i].shapeFromKernel || call_.outputs[i].empty()) continue;
            Tensor& tensor = call_.outputs[i].front();
            const uint64_t room = tensor.bytes();
            const auto dims = shapes.subspan(1, std::min<uint64_t>(shapes[0] & rankBits, reportedShapeWords - 1));
            tensor.shape.assign(dims.begin(), dims.end());
            if (tensor.bytes() > room)
                op_.fail(OperatorError::Cause::Inference,
                         fmt::format("the kernel reports a shape for output {} that does not fit in its {} bytes",
                                     op_.outputSpecs[i].name, room));
            for (const auto& memory : fresh_) {
                if (memory->base == tensor.data) memory->size = tensor.bytes();
            }
            shapes = shapes.subspan(reportedShapeWords);
        }
        for (const auto& memory : fresh_) handToHost(*device_, *memory, {memory->created.name, {"", 0}});
    }

    const DeviceLock device_;
    const Operator::State& op_;
    OperatorCall& call_;
    const Tiling& tiling_;
    std::vector<uint8_t*> arguments_;
    std::vector<const void*> pointers_;
    std::vector<std::pair<std::pair<void*, uint64_t>, uint8_t*>> staged_;
    std::vector<std::shared_ptr<Allocation>> fresh_;
    std::shared_ptr<Allocation> workspace_;
    std::list<std::vector<uint64_t>> lists_;
    std::vector<uint8_t> tilingData_;
    std::vector<uint64_t> shapes_;
    // Last, since they write back to what comes before.
    std::list<DeviceBuffer> buffers_;
};

}  // namespace

void Operator::compile(const Tiling& tiling) const { variantFor(*state_, tiling); }

LaunchResult Operator::launch(OperatorCall& call, const Tiling& tiling) const {
    // The build must not hold up other threads' launches.
    const Variant& variant = variantFor(*state_, tiling);
    return Launch(*state_, call, tiling).run(variant);
}

}  // namespace ascsim
