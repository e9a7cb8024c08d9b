// The bodies of what operators' host code calls, kept out of the headers so that it compiles quickly.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "register/op_def_registry.h"
#include "util/shape_util.h"

namespace ascsim {

gert::Tensor* TensorTable::at(size_t index) const { return index < tensors.size() ? &tensors[index] : nullptr; }

const gert::AnchorInstanceInfo* TensorTable::instances(size_t parameter) const {
    return parameter < parameters.size() ? &parameters[parameter] : nullptr;
}

gert::Tensor* TensorTable::of(size_t parameter, size_t member) const {
    const gert::AnchorInstanceInfo* found = instances(parameter);
    return found != nullptr && member < found->count ? at(found->start + member) : nullptr;
}

}  // namespace ascsim

namespace ops {
namespace {

using ascsim::Passing;
using Kind = ascsim::AttributeSpec::Kind;

template <class Definition>
Definition& findOrAdd(std::list<Definition>& list, const char* name) {
    const auto found = std::ranges::find_if(list, [&](const Definition& entry) { return entry.spec.name == name; });
    return found != list.end() ? *found : list.emplace_back(name);
}

template <class Definition, class Field, class Value>
Definition& with(Definition* definition, Field& field, const Value& value) {
    field = value;
    return *definition;
}

template <class Integer>
OpAttrDef& withIntegers(OpAttrDef* attribute, Kind kind, const std::vector<Integer>& values) {
    attribute->spec.integers = {{values.begin(), values.end()}};
    return with(attribute, attribute->spec.kind, kind);
}

}  // namespace

OpParamDef::OpParamDef(const char* name) : spec{name} {}
OpParamDef& OpParamDef::ParamType(Option presence) { return with(this, spec.presence, presence); }
OpParamDef& OpParamDef::DataType(const std::vector<ge::DataType>& types) { return with(this, spec.types, types); }
OpParamDef& OpParamDef::DataTypeList(const std::vector<ge::DataType>& types) {
    return with(&DataType(types), spec.anyOfTypes, true);
}
OpParamDef& OpParamDef::Format(const std::vector<ge::Format>& formats) { return with(this, spec.formats, formats); }
OpParamDef& OpParamDef::Scalar() { return with(this, spec.passing, Passing::Scalar); }
OpParamDef& OpParamDef::ScalarList() { return with(this, spec.passing, Passing::ScalarList); }
OpParamDef& OpParamDef::To(ge::DataType type) { return DataType({type}); }
OpParamDef& OpParamDef::ValueDepend(Option /*presence*/, DependScope /*scope*/) {
    return with(this, spec.passing, Passing::Values);
}
OpParamDef& OpParamDef::OutputShapeDependOnCompute() { return with(this, spec.shapeFromKernel, true); }

OpParamDef& OpParamDef::Follow(const char* input, FollowType what) {
    if (what == FollowType::ALL || what == FollowType::DTYPE) spec.typeFrom = input;
    if (what == FollowType::ALL || what == FollowType::SHAPE) spec.shapeFrom = input;
    return *this;
}

OpParamDef& OpParamDef::InitValue(const ScalarVar& value) { return InitValue(std::vector{value}); }
OpParamDef& OpParamDef::InitValue(const std::vector<ScalarVar>& values) {
    return with(this, spec.initialValues, values);
}

OpAttrDef::OpAttrDef(const char* name) : spec{name} {}
OpAttrDef& OpAttrDef::AttrType(Option presence) { return with(this, spec.required, presence == REQUIRED); }
OpAttrDef& OpAttrDef::Bool(bool value) { return withIntegers<bool>(this, Kind::Bool, {value}); }
OpAttrDef& OpAttrDef::Int(int64_t value) { return withIntegers<int64_t>(this, Kind::Int, {value}); }
OpAttrDef& OpAttrDef::ListBool(const std::vector<bool>& values) { return withIntegers(this, Kind::Bools, values); }
OpAttrDef& OpAttrDef::ListInt(const std::vector<int64_t>& values) { return withIntegers(this, Kind::Ints, values); }
OpAttrDef& OpAttrDef::Float(float value) { return with(&ListFloat({value}), spec.kind, Kind::Float); }

OpAttrDef& OpAttrDef::ListFloat(const std::vector<float>& values) {
    spec.floats = values;
    return with(this, spec.kind, Kind::Floats);
}

OpAttrDef& OpAttrDef::String(const char* value) {
    spec.text = value;
    return with(this, spec.kind, Kind::String);
}

OpAttrDef& OpAttrDef::ListListInt(const std::vector<std::vector<int64_t>>& values) {
    spec.integers = values;
    return with(this, spec.kind, Kind::IntLists);
}

OpAICoreConfig::OpAICoreConfig(const char* chip) : chip(chip) {}
OpAICoreConfig::~OpAICoreConfig() = default;
OpAICoreConfig::OpAICoreConfig(const OpAICoreConfig& other) = default;
OpAICoreConfig& OpAICoreConfig::operator=(const OpAICoreConfig& other) = default;
OpParamDef& OpAICoreConfig::Input(const char* name) { return findOrAdd(inputs, name); }
OpParamDef& OpAICoreConfig::Output(const char* name) { return findOrAdd(outputs, name); }

OpAICoreConfig& OpAICoreConfig::ExtendCfgInfo(const char* key, const char* value) {
    if (std::string_view(key) == "opFile.value") kernelFile = value;
    if (std::string_view(key) == "opInterface.value") kernelFunction = value;
    return *this;
}

OpAICoreDef& OpAICoreDef::SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function) {
    functions_.Tiling(function);
    return *this;
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* chip, const OpAICoreConfig& config) {
    return with(this, configs.emplace_back(config).chip, chip);
}

OpDef::OpDef(const char* name) : ascsimName(name), ascsimCore(name) {}
OpDef::~OpDef() = default;
OpAttrDef& OpDef::Attr(const char* name) { return findOrAdd(ascsimAttributes, name); }

OpDef& OpDef::SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function) {
    return with(this, ascsim::hostFunctionsOf(ascsimName.c_str()).inferShape, function);
}

OpDef& OpDef::SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function) {
    return with(this, ascsim::hostFunctionsOf(ascsimName.c_str()).inferType, function);
}

}  // namespace ops

namespace Ops::Base {
namespace {

std::span<const int64_t> dimsOf(const gert::Shape& shape) { return {&shape[0], shape.GetDimNum()}; }

}  // namespace

std::string ToString(const gert::Shape& shape) { return fmt::format("[{}]", fmt::join(dimsOf(shape), ", ")); }

bool IsUnknownShape(const gert::Shape& shape) { return std::ranges::contains(dimsOf(shape), ge::UNKNOWN_DIM); }

void SetUnknownShape(int64_t rank, gert::Shape& shape) {
    shape.SetScalar();
    for (int64_t axis = 0; axis < rank; ++axis) shape.AppendDim(ge::UNKNOWN_DIM);
}

const gert::Shape& EnsureNotScalar(const gert::Shape& shape) {
    static const gert::Shape oneElement{1};
    return shape.IsScalar() ? oneElement
                            : shape;  // NOLINT(bugprone-return-const-ref-from-parameter): the API's own form
}

bool BroadcastShape(const gert::Shape* first, const gert::Shape* second, gert::Shape* result) {
    if (first->GetDimNum() < second->GetDimNum()) std::swap(first, second);
    gert::Shape shape = *first;
    for (size_t axis = 0; axis < second->GetDimNum(); ++axis) {
        int64_t& dim = shape[first->GetDimNum() - second->GetDimNum() + axis];
        if (dim == 1) dim = (*second)[axis];
        else if ((*second)[axis] != 1 && (*second)[axis] != dim) return false;
    }
    *result = shape;
    return true;
}

bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* result) {
    gert::Shape all;
    const bool fit =
        std::ranges::all_of(shapes, [&](const gert::Shape* next) { return BroadcastShape(&all, next, &all); });
    *result = all;
    return fit;
}

ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context) { return InferShape4Broadcast(context, 1); }

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputs) {
    gert::Shape shape;
    for (size_t index = 0; index < inputs; ++index) {
        const gert::Shape* input = context->GetInputShape(index);
        if (input == nullptr || BroadcastShape(&shape, input, &shape)) continue;
        ascsim::hostLog(DLOG_ERROR, nullptr, 0, "the shapes %s and %s cannot be broadcast together",
                        ToString(shape).c_str(), ToString(input).c_str());
        return ge::GRAPH_FAILED;
    }
    for (size_t index = 0; index < context->GetComputeNodeOutputNum(); ++index) *context->GetOutputShape(index) = shape;
    return ge::GRAPH_SUCCESS;
}

}  // namespace Ops::Base
