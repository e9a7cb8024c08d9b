// Creating and destroying what callers pass to aclnn functions.
#include "aclnn/tensors.h"

#include <fmt/ranges.h>

#include <unordered_set>

#include "operators/device_buffer.h"
#include "operators/numbers.h"
#include "operators/strides.h"

using namespace ascsim;

namespace {

// Callers often destroy a list and then its members as well.
class Handed {
public:
    template <class T>
    T* add(T* value) {
        const std::lock_guard lock(mutex_);
        live_.insert(value);
        return value;
    }

    template <class T>
    aclnnStatus destroy(const T* value) {
        const std::lock_guard lock(mutex_);
        if (live_.erase(value) == 0) return OK;
        if constexpr (requires { *(*value)[0]; }) {
            for (const auto* member : *value) destroy(member);
        }
        delete value;
        return OK;
    }

private:
    std::recursive_mutex mutex_;
    std::unordered_set<const void*> live_;
};

Handed& handed() {
    static auto* const instance = new Handed;
    return *instance;
}

template <class Array, class T>
Array* createArray(const T* values, uint64_t count) {
    return values != nullptr || count == 0 ? handed().add(new Array(values, count)) : nullptr;
}

template <class T, class Value>
aclnnStatus answer(const void* of, T* result, const Value& value) {
    if (of == nullptr || result == nullptr) return ACLNN_ERR_PARAM_NULLPTR;
    *result = value();
    return OK;
}

}  // namespace

aclScalar::aclScalar(const void* value, op::DataType type) : type_(type) {
    std::memcpy(bytes_, value, std::clamp<int64_t>(ge::GetSizeInBytes(1, type), 0, sizeof bytes_));
}

void aclScalar::convertTo(void* value, op::DataType type) const {
    statusOf([&] { convertElements(value, type, bytes_, type_, 1); });
}

aclTensor::aclTensor(const op::Shape& shape, op::DataType type, op::Format format)
    : storage(std::make_shared<TensorStorage>()),
      type_(type),
      storageShape_(shape),
      originalShape_(shape),
      viewFormat_(format),
      storageFormat_(format),
      originalFormat_(format) {
    SetViewShape(shape);
}

void aclTensor::SetViewShape(const op::Shape& shape) const {
    viewShape_ = shape;
    strides_ = stridesOf(op::ToShapeVector(shape));
}

bool aclTensor::IsFromWorkspace() const { return storage->sizedBy != nullptr; }

void* aclTensor::GetData() const {
    if (const aclTensor* model = storage->sizedBy; model != nullptr && storage->data == nullptr) {
        const int64_t count = std::max(model->Size(), model->GetStorageShape().GetShapeSize());
        const auto memory = freshDeviceMemory(*DeviceLock(), ge::GetSizeInBytes(count, model->GetDataType()),
                                              "intermediate tensor of an aclnn function");
        storage->data = memory->base;
        storage->owner = memory;
    }
    return storage->data == nullptr ? nullptr : static_cast<char*>(storage->data) + ge::GetSizeInBytes(offset_, type_);
}

Tensor ascsim::tensorOf(const aclTensor& tensor) {
    const op::Format format = tensor.GetStorageFormat();
    return {tensor.GetDataType(),
            op::ToShapeVector(op::IsPrivateFormat(format) ? tensor.GetStorageShape() : tensor.GetViewShape()),
            tensor.GetData(), tensor.storage, format};
}

void ascsim::requireDeviceMemory(const aclTensor& tensor, const std::string& name, bool whole) {
    if (tensor.IsEmpty() || tensor.storage->onHost) return;
    const auto* start = static_cast<const uint8_t*>(tensor.GetData());
    const Allocation* holder = DeviceLock()->memory.find(start);
    if (holder == nullptr || !holder->live())
        throw std::invalid_argument(
            fmt::format("{} {}", name, holder == nullptr ? "is not in memory from aclrtMalloc" : "has been freed"));
    const std::vector<int64_t> shape = op::ToShapeVector(tensor.GetViewShape());
    __int128 first = 0, last = 0;
    for (size_t axis = 0; axis < shape.size(); ++axis) {
        const int64_t stride = tensor.GetViewStrides()[axis];
        (stride < 0 ? first : last) += __int128{stride} * (shape[axis] - 1);
    }
    const int64_t element = ge::GetSizeInBytes(1, tensor.GetDataType());
    const int64_t offset = start - holder->base;
    if (whole && (offset + first * element < 0 || offset + (last + 1) * element > holder->size))
        throw std::invalid_argument(fmt::format("{} is {}{} with strides {}, which does not fit in {}", name,
                                                nameOf(tensor.GetDataType()), shape, tensor.GetViewStrides(),
                                                holder->describe()));
}

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewRank, aclDataType type, const int64_t* strides,
                           int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageRank,
                           void* data) {
    if ((viewDims == nullptr && viewRank != 0) || std::max(viewRank, storageRank) > op::MAX_DIM_NUM) {
        aclnnError(ACLNN_ERR_PARAM_INVALID, "aclCreateTensor takes up to %zu dimensions", op::MAX_DIM_NUM);
        return nullptr;
    }
    op::Shape shape;
    op::ToShape(viewDims, viewRank, shape);
    auto* tensor = new aclTensor(shape, op::ToOpDataType(type), static_cast<op::Format>(format));
    if (strides != nullptr) tensor->SetViewStrides({strides, strides + viewRank});
    if (storageDims != nullptr) op::ToShape(storageDims, storageRank, shape);
    tensor->SetStorageShape(shape);
    tensor->SetViewOffset(offset);
    tensor->storage->data = data;
    return handed().add(tensor);
}

aclScalar* aclCreateScalar(const void* value, aclDataType type) {
    return value != nullptr ? handed().add(new aclScalar(value, op::ToOpDataType(type))) : nullptr;
}
aclIntArray* aclCreateIntArray(const int64_t* values, uint64_t count) {
    return createArray<aclIntArray>(values, count);
}
aclFloatArray* aclCreateFloatArray(const float* values, uint64_t count) {
    return createArray<aclFloatArray>(values, count);
}
aclBoolArray* aclCreateBoolArray(const bool* values, uint64_t count) {
    return createArray<aclBoolArray>(values, count);
}
aclTensorList* aclCreateTensorList(const aclTensor* const* tensors, uint64_t count) {
    return createArray<aclTensorList>(tensors, count);
}
aclScalarList* aclCreateScalarList(const aclScalar* const* scalars, uint64_t count) {
    return createArray<aclScalarList>(scalars, count);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return handed().destroy(tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return handed().destroy(scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return handed().destroy(array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return handed().destroy(array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return handed().destroy(array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* list) { return handed().destroy(list); }
aclnnStatus aclDestroyScalarList(const aclScalarList* list) { return handed().destroy(list); }

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** dims, uint64_t* rank) {
    if (const aclnnStatus status = answer(tensor, rank, [&] { return tensor->GetViewShape().GetDimNum(); }))
        return status;
    return answer(tensor, dims,
                  [&] { return std::copy_n(&tensor->GetViewShape()[0], *rank, new int64_t[*rank]) - *rank; });
}
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* type) {
    return answer(tensor, type, [&] { return op::ToAclDataType(tensor->GetDataType()); });
}
aclnnStatus aclGetTensorListSize(const aclTensorList* list, uint64_t* count) {
    return answer(list, count, [&] { return list->Size(); });
}
