// The insides of aclnn's values, for aclnn functions that a project writes itself.
#pragma once

// That code counts on getting these from here.
#include <array>
#include <bitset>
#include <cmath>
#include <cstring>
#include <map>
#include <memory>
#include <numeric>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "aclnn/aclnn_base.h"
#include "exe_graph/runtime/shape.h"
#include "graph/ascend_string.h"
#include "graph/types.h"

// That code names these without std::.
using std::map, std::string, std::vector;

namespace op {

using DataType = ge::DataType;
using Format = ge::Format;
using Shape = gert::Shape;

constexpr uint64_t MAX_DIM_NUM = Shape::kMaxDimNum;

template <class T, size_t inPlace = 8>
using FVector = std::vector<T>;
using ShapeVector = FVector<int64_t>;
using Strides = FVector<int64_t>;

}  // namespace op

namespace ascsim {

struct TensorStorage;

template <class T>
class AclArray {
public:
    AclArray(const T* values, uint64_t count) : values_(new T[count]), count_(count) {
        std::copy_n(values, count, values_.get());
    }

    uint64_t Size() const { return count_; }
    const T* GetData() const { return values_.get(); }
    T& operator[](uint64_t index) const { return values_[index]; }
    const T* begin() const { return values_.get(); }
    const T* end() const { return values_.get() + count_; }

private:
    std::shared_ptr<T[]> values_;
    uint64_t count_;
};

// Undefined for a type that no tensor holds.
template <class T>
constexpr op::DataType dataTypeOf() {
    constexpr op::DataType signedTypes[] = {ge::DT_INT8, ge::DT_INT16, ge::DT_INT32, ge::DT_INT64};
    constexpr op::DataType unsignedTypes[] = {ge::DT_UINT8, ge::DT_UINT16, ge::DT_UINT32, ge::DT_UINT64};
    if (std::is_same_v<T, bool>) return ge::DT_BOOL;
    if (std::is_floating_point_v<T>) return sizeof(T) == sizeof(float) ? ge::DT_FLOAT : ge::DT_DOUBLE;
    if (!std::is_integral_v<T>) return ge::DT_UNDEFINED;
    return (std::is_signed_v<T> ? signedTypes : unsignedTypes)[__builtin_ctz(sizeof(T))];
}

}  // namespace ascsim

struct aclIntArray : ascsim::AclArray<int64_t> {
    using AclArray::AclArray;
};
struct aclFloatArray : ascsim::AclArray<float> {
    using AclArray::AclArray;
};
struct aclBoolArray : ascsim::AclArray<bool> {
    using AclArray::AclArray;
};
struct aclTensorList : ascsim::AclArray<const aclTensor*> {
    using AclArray::AclArray;
};
struct aclScalarList : ascsim::AclArray<const aclScalar*> {
    using AclArray::AclArray;
};

struct aclScalar {
    aclScalar(const void* value, op::DataType type);

    op::DataType GetDataType() const { return type_; }
    const void* GetData() const { return bytes_; }
    bool ToBool() const { return as<bool>(); }
    int8_t ToInt8() const { return as<int8_t>(); }
    int16_t ToInt16() const { return as<int16_t>(); }
    int32_t ToInt32() const { return as<int32_t>(); }
    int64_t ToInt64() const { return as<int64_t>(); }
    uint8_t ToUint8() const { return as<uint8_t>(); }
    uint64_t ToUint64() const { return as<uint64_t>(); }
    float ToFloat() const { return as<float>(); }
    double ToDouble() const { return as<double>(); }

private:
    template <class T>
    T as() const {
        T value{};
        convertTo(&value, ascsim::dataTypeOf<T>());
        return value;
    }
    void convertTo(void* value, op::DataType type) const;

    alignas(16) char bytes_[16] = {};
    op::DataType type_;
};

struct aclTensor {
    aclTensor(const op::Shape& shape, op::DataType type, op::Format format);

    op::DataType GetDataType() const { return type_; }
    const op::Shape& GetViewShape() const { return viewShape_; }
    const op::Shape& GetStorageShape() const { return storageShape_; }
    const op::Shape& GetOriginalShape() const { return originalShape_; }
    const op::Strides& GetViewStrides() const { return strides_; }
    int64_t GetViewOffset() const { return offset_; }
    op::Format GetViewFormat() const { return viewFormat_; }
    op::Format GetStorageFormat() const { return storageFormat_; }
    op::Format GetOriginalFormat() const { return originalFormat_; }
    int64_t Size() const { return viewShape_.GetShapeSize(); }
    int64_t Numel() const { return Size(); }
    bool IsEmpty() const { return Size() == 0; }
    bool IsFromWorkspace() const;
    // Of the view's first element.
    void* GetData() const;

    // Makes the view contiguous.
    void SetViewShape(const op::Shape& shape) const;
    void SetViewStrides(const op::Strides& strides) const { strides_ = strides; }
    void SetViewOffset(int64_t offset) const { offset_ = offset; }
    void SetStorageShape(const op::Shape& shape) const { storageShape_ = shape; }
    void SetOriginalShape(const op::Shape& shape) const { originalShape_ = shape; }
    void SetDataType(op::DataType type) const { type_ = type; }
    void SetViewFormat(op::Format format) const { viewFormat_ = format; }
    void SetStorageFormat(op::Format format) const { storageFormat_ = format; }
    void SetOriginalFormat(op::Format format) const { originalFormat_ = format; }

    // Views share it.
    std::shared_ptr<ascsim::TensorStorage> storage;

private:
    // Projects call the setters through pointers to const.
    mutable op::DataType type_;
    mutable op::Shape viewShape_, storageShape_, originalShape_;
    mutable op::Strides strides_;
    mutable int64_t offset_ = 0;
    mutable op::Format viewFormat_, storageFormat_, originalFormat_;
};
