// Questions about types, shapes, layouts and the chip, for aclnn functions that a project writes itself.
#pragma once

#include "opdev/common_types.h"
#include "platform/soc_spec.h"

namespace op {

enum class SocVersion {
    ASCEND910,
    ASCEND910B,
    ASCEND910_93,
    ASCEND910_95,
    ASCEND950 = ASCEND910_95,
    ASCEND910E,
    ASCEND310,
    ASCEND310B,
    ASCEND310C,
    ASCEND310P,
    ASCEND610LITE,
    RESERVED_VERSION = 99999
};

struct PlatformInfo {
    SocVersion GetSocVersion() const;
    std::string GetSocLongVersion() const;
    NpuArch GetCurNpuArch() const { return NpuArch::DAV_2201; }
    uint32_t GetCubeCoreNum() const;
    uint32_t GetVectorCoreNum() const;
};
const PlatformInfo& GetCurrentPlatformInfo();

ge::AscendString ToString(DataType type);
ge::AscendString ToString(Format format);
ge::AscendString ToString(SocVersion version);
ge::AscendString ToString(const Shape& shape);
ge::AscendString ToString(const std::vector<DataType>& types);

inline DataType ToOpDataType(aclDataType type) { return static_cast<DataType>(type); }
inline aclDataType ToAclDataType(DataType type) { return static_cast<aclDataType>(type); }
inline size_t TypeSize(DataType type) { return ge::GetSizeByDataType(type); }
bool CheckType(DataType type, const std::vector<DataType>& types);
bool IsFloatingType(DataType type);
bool IsComplexType(DataType type);
bool IsIntegralType(DataType type, bool withBool = false);
// Both follow PyTorch's rules.
DataType PromoteType(DataType first, DataType second);
bool CanCast(DataType from, DataType to);

// A layout whose storage has other dimensions than the tensor.
bool IsPrivateFormat(Format format);
inline Format GetPrimaryFormat(Format format) { return static_cast<Format>(ge::GetPrimaryFormat(format)); }

ShapeVector ToShapeVector(const Shape& shape);
void ToShape(const int64_t* dims, uint64_t rank, Shape& shape);
inline void ToShape(const ShapeVector& dims, Shape& shape) { ToShape(dims.data(), dims.size(), shape); }
bool BroadcastInferShape(const Shape& first, const Shape& second, Shape& result);
inline bool CheckBroadcastShape(const Shape& first, const Shape& second) {
    Shape ignored;
    return BroadcastInferShape(first, second, ignored);
}
bool IsContiguous(const aclTensor* tensor);

}  // namespace op
