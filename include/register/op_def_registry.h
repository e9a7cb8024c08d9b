// An operator's definition: its parameters, attributes and chips.
#pragma once

// Host code counts on getting the first two from here.
#include <array>
#include <iostream>
#include <list>

#include "register/op_impl_registry.h"

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FollowType { ALL, DTYPE, FORMAT, SHAPE };
enum class DependScope { ALL, TILING };
enum class ScalarType { UINT64, INT64, UINT32, INT32, UINT16, INT16, UINT8, INT8, FLOAT32, FLOAT16 };

struct ScalarVar {
    ScalarType scalar_type;
    double scalar_num;
};

}  // namespace ops

namespace ascsim {

// How an aclnn caller passes an input.
enum class Passing : uint8_t { Tensor, Scalar, ScalarList, Values };

struct ParameterSpec {
    std::string name;
    ops::Option presence = ops::REQUIRED;
    Passing passing = Passing::Tensor;
    std::vector<ge::DataType> types{};
    std::vector<ge::Format> formats{};
    bool anyOfTypes = false;  // each type goes with every combination of the others
    std::string typeFrom{};   // the input that has the same type
    std::string shapeFrom{};
    std::vector<ops::ScalarVar> initialValues{};
    bool shapeFromKernel = false;
};

struct AttributeSpec {
    enum class Kind : uint8_t { Bool, Int, Float, String, Bools, Ints, Floats, IntLists };

    std::string name;
    bool required = true;
    Kind kind = Kind::Int;
    std::vector<std::vector<int64_t>> integers{{}};
    std::vector<float> floats{};
    std::string text{};
};

}  // namespace ascsim

// A setting that steers only the graph compiler, or describes the operator to people.
#define ASCSIM_GRAPH_SETTING(name, ...) \
    auto& name(__VA_ARGS__) { return *this; }

namespace ops {

class OpParamDef {
public:
    explicit OpParamDef(const char* name);

    OpParamDef& ParamType(Option presence);
    OpParamDef& DataType(const std::vector<ge::DataType>& types);
    OpParamDef& DataTypeList(const std::vector<ge::DataType>& types);
    OpParamDef& Format(const std::vector<ge::Format>& formats);
    OpParamDef& FormatList(const std::vector<ge::Format>& formats) { return Format(formats); }
    OpParamDef& Follow(const char* input, FollowType what = FollowType::ALL);
    OpParamDef& Scalar();
    OpParamDef& ScalarList();
    OpParamDef& To(ge::DataType type);
    OpParamDef& To(const char* input) { return Follow(input, FollowType::DTYPE); }
    OpParamDef& ValueDepend(Option presence, DependScope scope = DependScope::ALL);
    OpParamDef& InitValue(uint64_t value) { return InitValue(ScalarVar{ScalarType::UINT64, double(value)}); }
    OpParamDef& InitValue(const ScalarVar& value);
    // One for each combination of types.
    OpParamDef& InitValue(const std::vector<ScalarVar>& values);
    OpParamDef& OutputShapeDependOnCompute();

    ASCSIM_GRAPH_SETTING(UnknownShapeFormat, const std::vector<ge::Format>&)
    ASCSIM_GRAPH_SETTING(DataTypeForBinQuery, const std::vector<ge::DataType>&)
    ASCSIM_GRAPH_SETTING(FormatForBinQuery, const std::vector<ge::Format>&)
    ASCSIM_GRAPH_SETTING(Version, uint32_t)
    ASCSIM_GRAPH_SETTING(Comment, const char*)
    // A kernel always gets contiguous data.
    ASCSIM_GRAPH_SETTING(AutoContiguous)
    ASCSIM_GRAPH_SETTING(IgnoreContiguous)

    ascsim::ParameterSpec spec;
};

class OpAttrDef {
public:
    explicit OpAttrDef(const char* name);

    OpAttrDef& AttrType(Option presence);
    OpAttrDef& Bool(bool value = false);
    OpAttrDef& Int(int64_t value = 0);
    OpAttrDef& Float(float value = 0);
    OpAttrDef& String(const char* value = "");
    OpAttrDef& ListBool(const std::vector<bool>& values = {});
    OpAttrDef& ListInt(const std::vector<int64_t>& values = {});
    OpAttrDef& ListFloat(const std::vector<float>& values = {});
    OpAttrDef& ListListInt(const std::vector<std::vector<int64_t>>& values = {});
    ASCSIM_GRAPH_SETTING(Version, uint32_t)
    ASCSIM_GRAPH_SETTING(Comment, const char*)

    ascsim::AttributeSpec spec;
};

// What differs on one chip.
class OpAICoreConfig {
public:
    explicit OpAICoreConfig(const char* chip = "");
    ~OpAICoreConfig();
    OpAICoreConfig(const OpAICoreConfig& other);
    OpAICoreConfig& operator=(const OpAICoreConfig& other);

    OpParamDef& Input(const char* name);
    OpParamDef& Output(const char* name);
    // "opFile.value" and "opInterface.value" name the kernel's file and function.
    OpAICoreConfig& ExtendCfgInfo(const char* key, const char* value);
    ASCSIM_GRAPH_SETTING(DynamicCompileStaticFlag, bool)
    ASCSIM_GRAPH_SETTING(DynamicFormatFlag, bool)
    ASCSIM_GRAPH_SETTING(DynamicRankSupportFlag, bool)
    ASCSIM_GRAPH_SETTING(DynamicShapeSupportFlag, bool)
    ASCSIM_GRAPH_SETTING(NeedCheckSupportFlag, bool)
    ASCSIM_GRAPH_SETTING(PrecisionReduceFlag, bool)

    std::string chip;
    std::list<OpParamDef> inputs;
    std::list<OpParamDef> outputs;
    std::string kernelFile;
    std::string kernelFunction;
};

class OpAICoreDef {
public:
    using GraphQuery = ge::graphStatus (*)(const ge::Operator&, ge::AscendString&);

    explicit OpAICoreDef(const char* operatorName) : functions_(operatorName) {}

    OpAICoreDef& SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function);
    OpAICoreDef& AddConfig(const char* chip, const OpAICoreConfig& config = OpAICoreConfig());
    ASCSIM_GRAPH_SETTING(SetCheckSupport, GraphQuery)
    ASCSIM_GRAPH_SETTING(SetOpSelectFormat, GraphQuery)
    ASCSIM_GRAPH_SETTING(SetOpSupportInfo, GraphQuery)
    ASCSIM_GRAPH_SETTING(SetOpSpecInfo, GraphQuery)

    std::vector<OpAICoreConfig> configs;

private:
    gert::OpImplRegisterV2 functions_;
};

class OpDef {
public:
    explicit OpDef(const char* name);
    virtual ~OpDef();
    OpDef(const OpDef&) = delete;
    OpDef& operator=(const OpDef&) = delete;

    OpParamDef& Input(const char* name) { return ascsimGeneral.Input(name); }
    OpParamDef& Output(const char* name) { return ascsimGeneral.Output(name); }
    OpAttrDef& Attr(const char* name);
    OpDef& SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function);
    OpDef& SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function);
    OpAICoreDef& AICore() { return ascsimCore; }
    ASCSIM_GRAPH_SETTING(SetInferShapeRange, gert::OpImplRegisterV2::InferShapeRangeKernelFunc)
    ASCSIM_GRAPH_SETTING(EnableFallBack)

    // The prefix keeps these from hiding the names of a user's class.
    std::string ascsimName;
    OpAICoreConfig ascsimGeneral;
    std::list<OpAttrDef> ascsimAttributes;
    OpAICoreDef ascsimCore;
};

}  // namespace ops

namespace ascsim {
// To the module that is being loaded. The definition is made later, when the module's other globals exist.
bool addDefinition(ops::OpDef* (*make)());
}  // namespace ascsim

#define OP_ADD(Class, ...)                                    \
    [[maybe_unused]] static const bool ascsimDefined##Class = \
        ::ascsim::addDefinition([]() -> ::ops::OpDef* { return new Class(#Class); })
