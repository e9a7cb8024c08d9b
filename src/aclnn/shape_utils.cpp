#include "opdev/shape_utils.h"

#include <fmt/ranges.h>

#include "graph/utils/type_utils.h"
#include "operators/strides.h"
#include "runtime/device.h"
#include "util/shape_util.h"

namespace op {
namespace {

const ascsim::Soc& chip() { return *ascsim::DeviceLock()->settings.soc; }

// A type can be cast to any of its own kind or a later one.
int kindOf(DataType type) { return IsComplexType(type) ? 3 : IsFloatingType(type) ? 2 : type != ge::DT_BOOL ? 1 : 0; }

}  // namespace

SocVersion PlatformInfo::GetSocVersion() const {
    return GetSocLongVersion().starts_with("Ascend910B") ? SocVersion::ASCEND910B : SocVersion::ASCEND910_93;
}
std::string PlatformInfo::GetSocLongVersion() const { return chip().name; }
uint32_t PlatformInfo::GetCubeCoreNum() const { return chip().cubeCores; }
uint32_t PlatformInfo::GetVectorCoreNum() const { return chip().vectorCores; }

const PlatformInfo& GetCurrentPlatformInfo() {
    static const PlatformInfo platform;
    return platform;
}

ge::AscendString ToString(DataType type) { return ge::TypeUtils::DataTypeToAscendString(type); }
ge::AscendString ToString(Format format) { return ge::TypeUtils::FormatToAscendString(format); }
ge::AscendString ToString(const Shape& shape) { return Ops::Base::ToString(shape).c_str(); }
ge::AscendString ToString(SocVersion version) {
    return version == SocVersion::ASCEND910B ? "Ascend910B" : version == SocVersion::ASCEND910_93 ? "Ascend910_93" : "";
}
ge::AscendString ToString(const std::vector<DataType>& types) {
    std::vector<std::string> names(types.size());
    std::ranges::transform(types, names.begin(), ge::TypeUtils::DataTypeToSerialString);
    return fmt::format("{}", fmt::join(names, " or ")).c_str();
}

bool CheckType(DataType type, const std::vector<DataType>& types) { return std::ranges::contains(types, type); }
bool IsFloatingType(DataType type) {
    return CheckType(type, {ge::DT_FLOAT16, ge::DT_BF16, ge::DT_FLOAT, ge::DT_DOUBLE});
}
bool IsComplexType(DataType type) { return CheckType(type, {ge::DT_COMPLEX32, ge::DT_COMPLEX64, ge::DT_COMPLEX128}); }
bool IsIntegralType(DataType type, bool withBool) { return kindOf(type) == 1 || (withBool && kindOf(type) == 0); }
bool CanCast(DataType from, DataType to) { return kindOf(from) <= kindOf(to); }

DataType PromoteType(DataType first, DataType second) {
    const auto rank = [](DataType type) { return std::pair(kindOf(type), TypeSize(type)); };
    if (rank(first) < rank(second)) std::swap(first, second);
    if (second == ge::DT_DOUBLE && IsComplexType(first)) return ge::DT_COMPLEX128;
    if (first == second || rank(first) != rank(second)) return first;
    // Two types of one size, neither of which holds the other.
    if (IsFloatingType(first)) return ge::DT_FLOAT;
    return TypeSize(first) == 1 ? ge::DT_INT16 : TypeSize(first) == 2 ? ge::DT_INT32 : ge::DT_INT64;
}

bool IsPrivateFormat(Format format) {
    constexpr Format tiled[] = {ge::FORMAT_NC1HWC0,       ge::FORMAT_FRACTAL_Z,  ge::FORMAT_NC1HWC0_C04,
                                ge::FORMAT_FRACTAL_Z_C04, ge::FORMAT_FRACTAL_NZ, ge::FORMAT_NDC1HWC0,
                                ge::FORMAT_FRACTAL_Z_3D};
    return std::ranges::contains(tiled, GetPrimaryFormat(format));
}

ShapeVector ToShapeVector(const Shape& shape) { return {&shape[0], &shape[0] + shape.GetDimNum()}; }

void ToShape(const int64_t* dims, uint64_t rank, Shape& shape) {
    shape.SetScalar();
    for (const int64_t dim : std::span(dims, rank)) shape.AppendDim(dim);
}

bool BroadcastInferShape(const Shape& first, const Shape& second, Shape& result) {
    return Ops::Base::BroadcastShape(&first, &second, &result);
}

bool IsContiguous(const aclTensor* tensor) {
    const ShapeVector shape = ToShapeVector(tensor->GetViewShape());
    const Strides packed = ascsim::stridesOf(shape);
    for (size_t axis = 0; axis < shape.size() && !tensor->IsEmpty(); ++axis) {
        if (shape[axis] != 1 && tensor->GetViewStrides()[axis] != packed[axis]) return false;
    }
    return true;
}

}  // namespace op
