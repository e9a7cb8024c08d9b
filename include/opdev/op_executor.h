// The list of steps that an aclnn function plans in its first call and runs in its second.
#pragma once

#include <functional>
#include <variant>

#include "opdev/shape_utils.h"

struct aclOpExecutor {
    aclTensor* AllocTensor(const op::Shape& shape, op::DataType type, op::Format format = ge::FORMAT_ND);
    aclTensor* AllocTensor(const op::Shape& storageShape, const op::Shape& shape, op::DataType type,
                           op::Format storageFormat, op::Format format);
    // Its shape is left to INFER_SHAPE.
    aclTensor* AllocTensor(op::DataType type, op::Format storageFormat, op::Format format) {
        return AllocTensor({}, {}, type, storageFormat, format);
    }
    aclTensor* CreateView(const aclTensor* tensor, const op::Shape& shape, int64_t offset);

    aclIntArray* AllocIntArray(const int64_t* values, uint64_t count) { return keep(aclIntArray(values, count)); }
    aclFloatArray* AllocFloatArray(const float* values, uint64_t count) { return keep(aclFloatArray(values, count)); }
    aclBoolArray* AllocBoolArray(const bool* values, uint64_t count) { return keep(aclBoolArray(values, count)); }
    aclTensorList* AllocTensorList(const aclTensor* const* tensors, uint64_t count) {
        return keep(aclTensorList(tensors, count));
    }
    aclScalar* AllocScalar(const void* value, op::DataType type) { return keep(aclScalar(value, type)); }
    template <class T>
    aclScalar* AllocScalar(T value) {
        return AllocScalar(&value, ascsim::dataTypeOf<T>());
    }

    const aclTensor* ConvertToTensor(const aclScalar* scalar, op::DataType type) {
        return constant(scalar->GetData(), scalar->GetDataType(), 1, type);
    }
    template <class T>
    const aclTensor* ConvertToTensor(const ascsim::AclArray<T>* array, op::DataType type) {
        return ConvertToTensor(array->GetData(), array->Size(), type);
    }
    template <class T>
    const aclTensor* ConvertToTensor(const T* values, uint64_t count, op::DataType type) {
        return constant(values, ascsim::dataTypeOf<T>(), count, type);
    }

    uint64_t GetWorkspaceSize() const { return workspaceBytes; }

    // The rest is ascsim's own. What the executor makes lives as long as it does.
    template <class T>
    T* keep(T value) {
        return static_cast<T*>(kept.emplace_back(std::make_shared<T>(std::move(value))).get());
    }
    const aclTensor* constant(const void* values, op::DataType given, uint64_t count, op::DataType type);

    // Each returns false if a kernel was stopped, and may throw.
    std::vector<std::function<bool()>> steps;
    std::vector<std::shared_ptr<void>> kept;
    uint64_t workspaceBytes = 0;
    std::string workspaceUser;  // the operator that needs most
    bool repeatable = false;
};

class UniqueExecutor : public std::unique_ptr<aclOpExecutor> {
public:
    UniqueExecutor() : unique_ptr(new aclOpExecutor) {}
    void ReleaseTo(aclOpExecutor** executor) { *executor = release(); }
};

aclnnStatus CommonOpExecutorRun(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

namespace ascsim {

using AclArgument =
    std::variant<std::nullptr_t, const aclTensor*, const aclTensorList*, const aclScalar*, const aclScalarList*,
                 const aclIntArray*, const aclFloatArray*, const aclBoolArray*, int64_t, double, std::string>;

template <class T>
AclArgument toAclArgument(const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) return static_cast<int64_t>(value);
    else if constexpr (std::is_floating_point_v<T>) return static_cast<double>(value);
    else if constexpr (std::is_same_v<T, const char*> || std::is_same_v<T, char*>)
        return value != nullptr ? AclArgument(std::string(value)) : nullptr;
    else return value;
}

enum class AclRole : uint8_t { Inputs, Outputs, Attributes, Other };

struct AclArguments {
    template <class... Values>
    explicit AclArguments(AclRole role, const Values&... values) : role(role), values{toAclArgument(values)...} {}

    AclRole role;
    std::vector<AclArgument> values;
};

// Where a library's operators came from. Each list ends with a null pointer.
struct OperatorPackage {
    const char* const* directories;
    const char* const* compilerFlags;
};
// `ascsim build` defines it in each library.
__attribute__((visibility("hidden"))) extern const OperatorPackage thisPackage;

enum class AclRequest : uint8_t { Launch, InferShapes };
aclnnStatus planOperator(const OperatorPackage& package, const char* name, AclRequest request, aclOpExecutor* executor,
                         const std::vector<AclArguments>& arguments);
// The first half of a generated pair of functions.
aclnnStatus planCall(const OperatorPackage& package, const char* name, const std::vector<AclArguments>& arguments,
                     uint64_t* workspaceSize, aclOpExecutor** executor);
// Prints the message, and keeps it for aclGetRecentErrMsg.
aclnnStatus aclnnError(aclnnStatus status, const char* format, ...);
// Stands for an operator that is part of the vendor's library. Returns null.
const aclTensor* missingBuiltIn(const char* name);

}  // namespace ascsim

#define CREATE_EXECUTOR() UniqueExecutor()
#define OP_INPUT(...) ::ascsim::AclArguments(::ascsim::AclRole::Inputs, ##__VA_ARGS__)
#define OP_OUTPUT(...) ::ascsim::AclArguments(::ascsim::AclRole::Outputs, ##__VA_ARGS__)
#define OP_ATTR(...) ::ascsim::AclArguments(::ascsim::AclRole::Attributes, ##__VA_ARGS__)
#define OP_OUTSHAPE(...) ::ascsim::AclArguments(::ascsim::AclRole::Other)
#define OP_MODE(...) OP_OUTSHAPE()
#define OP_OPTION(...) OP_OUTSHAPE()
#define ADD_TO_LAUNCHER_LIST_AICORE(name, ...) \
    ::ascsim::planOperator(::ascsim::thisPackage, #name, ::ascsim::AclRequest::Launch, executor, {__VA_ARGS__})
#define INFER_SHAPE(name, ...) \
    ::ascsim::planOperator(::ascsim::thisPackage, #name, ::ascsim::AclRequest::InferShapes, executor, {__VA_ARGS__})
#define ADD_TO_LAUNCHER_LIST_AICPU(name, ...) (::ascsim::missingBuiltIn(#name " on the AI CPU"), ACLNN_ERR_INNER)

// These feed the vendor's profiler and its cache of executors.
#define OP_TYPE_REGISTER(name) static_assert(true)
#define L0_DFX(...) static_cast<void>(0)
#define L2_DFX_PHASE_1(...) static_cast<void>(0)
#define L2_DFX_PHASE_2(...) static_cast<void>(0)

namespace op::internal {
struct AicpuTaskSpace {
    template <class... Settings>
    explicit AicpuTaskSpace(const Settings&... /*unused*/) {}
};
}  // namespace op::internal
