// From aclnn's arguments to an operator's call, as one step of an executor.
#include <fmt/core.h>

#include "aclnn/tensors.h"
#include "aclnn_kernels/contiguous.h"
#include "operators/includes.h"
#include "operators/numbers.h"
#include "operators/state.h"

namespace ascsim {
namespace {

using Cause = OperatorError::Cause;
using Values = std::vector<AclArgument>;

Command listOf(const char* const* words) {
    Command list;
    while (*words != nullptr) list.emplace_back(*words++);
    return list;
}

// Directories are loaded as calls need them. An aclnn function may also call another operator of its tree.
const Operator& findOperator(const OperatorPackage& package, const std::string& name) {
    static std::mutex mutex;
    static auto* const loaded = new std::map<std::pair<const void*, std::string>, std::vector<Operator>>;
    const std::lock_guard lock(mutex);
    const auto findIn = [&](const std::string& directory) -> const Operator* {
        const std::pair key{&package, directory};
        if (!loaded->contains(key))
            (*loaded)[key] = Operator::loadAll(directory, {.compilerFlags = listOf(package.compilerFlags)});
        const auto found =
            std::ranges::find(loaded->at(key), name, [](const Operator& op) { return op.definition().name; });
        return found != loaded->at(key).end() ? &*found : nullptr;
    };
    Command directories = listOf(package.directories);
    std::ranges::partition(directories, [&](const std::filesystem::path& directory) {
        return foldName(directory.filename().string()) == foldName(name);
    });
    for (const std::string& directory : directories) {
        if (const Operator* op = findIn(directory)) return *op;
    }
    const Project& project = *loaded->at({&package, directories.front()}).front().state().project;
    for (const auto& [sibling, kernels] : kernelFoldersUnder(project.root)) {
        if (foldName(sibling) != foldName(name)) continue;
        if (const Operator* op = findIn(kernels.parent_path())) return *op;
    }
    missingBuiltIn(intern(name));
    throw OperatorError(Cause::Project, fmt::format("no directory of {} defines {}", project.root.string(), name));
}

std::vector<const aclTensor*> tensorsIn(const AclArgument& value) {
    if (const auto* one = std::get_if<const aclTensor*>(&value); one != nullptr && *one != nullptr) return {*one};
    const auto* list = std::get_if<const aclTensorList*>(&value);
    if (list == nullptr || *list == nullptr) return {};
    std::vector<const aclTensor*> tensors((*list)->begin(), (*list)->end());
    std::erase(tensors, nullptr);
    return tensors;
}

// The numbers in an argument that is not a tensor. Null if it is one, or is left out.
std::optional<std::vector<aclScalar>> numbersIn(const AclArgument& value) {
    std::optional<std::vector<aclScalar>> numbers;
    const auto add = [&]<class T>(const T& number) {
        if constexpr (std::is_arithmetic_v<T>) numbers->emplace_back(&number, dataTypeOf<T>());
        else if (number != nullptr) numbers->push_back(*number);
    };
    std::visit(
        [&]<class T>(const T& given) {
            if constexpr (std::is_arithmetic_v<T>) {
                numbers.emplace();
                add(given);
            } else if constexpr (std::is_same_v<T, const aclScalar*>) {
                if (given != nullptr) numbers.emplace(1, *given);
            } else if constexpr (!std::is_same_v<T, const aclTensorList*> && requires { given->begin(); }) {
                if (given == nullptr) return;
                numbers.emplace();
                std::ranges::for_each(*given, add);
            }
        },
        value);
    return numbers;
}

template <class T>
T numberAs(const aclScalar& number) {
    T value{};
    convertElements(&value, dataTypeOf<T>(), number.GetData(), number.GetDataType(), 1);
    return value;
}

std::optional<AttributeValue> attributeFrom(const AclArgument& given, AttributeValue value) {
    if (const auto* text = std::get_if<std::string>(&given)) return *text;
    const auto numbers = numbersIn(given);
    if (!numbers) return std::nullopt;
    std::visit(
        [&]<class T>(T& slot) {
            if constexpr (std::is_arithmetic_v<T>) {
                if (!numbers->empty()) slot = numberAs<T>(numbers->front());
            } else if constexpr (!std::is_same_v<T, std::string> && std::is_arithmetic_v<typename T::value_type>) {
                slot.clear();
                for (const aclScalar& number : *numbers) slot.push_back(numberAs<typename T::value_type>(number));
            }
        },
        value);
    return value;
}

class Step {
public:
    Step(const Operator& op, aclOpExecutor& executor, const std::vector<AclArguments>& arguments)
        : op_(op), definition_(op.definition()), executor_(executor) {
        for (const AclArguments& group : arguments) {
            Values& values = values_[group.role];
            values.insert(values.end(), group.values.begin(), group.values.end());
        }
        for (const AclArgument& value : values_[AclRole::Inputs])
            call_.inputs.push_back(argumentOf(value, "input", definition_.inputs, call_.inputs.size()));
        const Values& attributes = values_[AclRole::Attributes];
        for (size_t i = 0; i < std::min(attributes.size(), definition_.attributes.size()); ++i)
            call_.attributes.push_back(attributeFrom(attributes[i], definition_.attributes[i].value));
    }

    void inferShapes() {
        addNumberInputs();
        op_.infer(call_);
        for (size_t i = 0; i < std::min(values_[AclRole::Outputs].size(), call_.outputs.size()); ++i) {
            const std::vector<const aclTensor*> tensors = tensorsIn(values_[AclRole::Outputs][i]);
            for (size_t member = 0; member < std::min(tensors.size(), call_.outputs[i].size()); ++member) {
                op::Shape shape;
                op::ToShape(call_.outputs[i][member].shape, shape);
                reshape(*tensors[member], shape);
            }
        }
    }

    void plan() {
        const Values& outputs = values_[AclRole::Outputs];
        for (size_t i = 0; i < outputs.size(); ++i) {
            Argument& output = call_.outputs.emplace_back(argumentOf(outputs[i], "output", definition_.outputs, i));
            if (!output.empty() || i >= definition_.outputs.size()) continue;
            if (definition_.outputs[i].presence == Presence::Required)
                op_.state().fail(Cause::Arguments, fmt::format("output {} is null", definition_.outputs[i].name));
            output.push_back({.absent = true});
        }
        addNumberInputs();
        const Tiling tiling = op_.prepare(call_);
        if (tiling.workspaceBytes > executor_.workspaceBytes) {
            executor_.workspaceBytes = tiling.workspaceBytes;
            executor_.workspaceUser = definition_.name;
        }
        // The caller reads a shape that the kernel decides from its own tensor.
        std::map<size_t, const aclTensor*> reshaped;
        for (size_t i = 0; i < outputs.size(); ++i) {
            if (op_.state().outputSpecs[i].shapeFromKernel && !tensorsIn(outputs[i]).empty())
                reshaped[i] = tensorsIn(outputs[i]).front();
        }
        executor_.steps.emplace_back([&op = op_, planned = call_, tiling, reshaped] {
            OperatorCall call = planned;
            if (!op.launch(call, tiling).completed) return false;
            for (const auto& [index, tensor] : reshaped) {
                op::Shape shape;
                op::ToShape(call.outputs[index].front().shape, shape);
                reshape(*tensor, shape);
            }
            return true;
        });
        for (const auto& [view, packed] : packed_) {
            if (written_.contains(view)) l0op::ViewCopy(packed, view, &executor_);
        }
    }

private:
    static void reshape(const aclTensor& tensor, const op::Shape& shape) {
        tensor.SetViewShape(shape);
        tensor.SetStorageShape(shape);
        tensor.SetOriginalShape(shape);
    }

    Argument argumentOf(const AclArgument& value, const std::string& role, const std::vector<Parameter>& parameters,
                        size_t index) {
        Argument argument;
        for (const aclTensor* tensor : tensorsIn(value)) {
            const std::string name = index < parameters.size() ? parameters[index].name : std::to_string(index);
            requireDeviceMemory(*tensor, fmt::format("{}: {} {}", definition_.name, role, name), false);
            if (!op::IsContiguous(tensor) && !packed_.contains(tensor))
                packed_[tensor] = l0op::Contiguous(tensor, &executor_);
            if (role == "output") written_.insert(tensor);
            argument.push_back(tensorOf(packed_.contains(tensor) ? *packed_[tensor] : *tensor));
        }
        return argument;
    }

    // Scalars and arrays become tensors of the type that goes with the other arguments.
    void addNumberInputs() {
        const Values& inputs = values_[AclRole::Inputs];
        if (inputs.size() > definition_.inputs.size() || call_.outputs.size() > definition_.outputs.size()) return;
        for (size_t i = 0; i < inputs.size(); ++i) {
            const auto numbers = numbersIn(inputs[i]);
            if (!numbers) continue;
            const ge::DataType type = definition_.inputs[i].types[op_.state().combinationFor(call_)];
            const size_t size = ge::GetSizeInBytes(1, type);
            const auto bytes = std::make_shared<std::vector<char>>(numbers->size() * size);
            for (size_t at = 0; const aclScalar& number : *numbers)
                convertElements(bytes->data() + size * at++, type, number.GetData(), number.GetDataType(), 1);
            call_.inputs[i] = {{type, {std::ssize(*numbers)}, bytes->data(), bytes}};
        }
    }

    const Operator& op_;
    const OperatorDefinition& definition_;
    aclOpExecutor& executor_;
    std::map<AclRole, Values> values_;
    OperatorCall call_;
    std::map<const aclTensor*, const aclTensor*> packed_;
    std::set<const aclTensor*> written_;
};

}  // namespace

aclnnStatus planOperator(const OperatorPackage& package, const char* name, AclRequest request, aclOpExecutor* executor,
                         const std::vector<AclArguments>& arguments) {
    return statusOf([&] {
        Step step(findOperator(package, name), *executor, arguments);
        if (request == AclRequest::Launch) step.plan();
        else step.inferShapes();
    });
}

aclnnStatus planCall(const OperatorPackage& package, const char* name, const std::vector<AclArguments>& arguments,
                     uint64_t* workspaceSize, aclOpExecutor** executor) {
    if (workspaceSize == nullptr || executor == nullptr)
        return aclnnError(ACLNN_ERR_PARAM_NULLPTR, "%s: workspaceSize or executor is null", name);
    UniqueExecutor planned;
    if (const aclnnStatus status = planOperator(package, name, AclRequest::Launch, planned.get(), arguments))
        return status;
    *workspaceSize = planned->GetWorkspaceSize();
    planned.ReleaseTo(executor);
    return OK;
}

}  // namespace ascsim
