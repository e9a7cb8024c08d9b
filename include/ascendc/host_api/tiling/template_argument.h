// Template arguments of a kernel, which the host packs into the tiling key. The kernel's build needs only the names.
#pragma once

#include <cstdint>

enum : uint32_t { ASCENDC_TPL_1_BW = 1, ASCENDC_TPL_2_BW = 2, ASCENDC_TPL_4_BW = 4, ASCENDC_TPL_8_BW = 8 };
enum : uint32_t { ASCENDC_TPL_UI_RANGE, ASCENDC_TPL_UI_LIST, ASCENDC_TPL_UI_MIX };
// Numbered as KernelMetaType.
enum : uint32_t {
    ASCENDC_TPL_AIV_ONLY = 0b00'01,
    ASCENDC_TPL_AIC_ONLY = 0b01'00,
    ASCENDC_TPL_MIX_AIC_1_1 = 0b01'01,
    ASCENDC_TPL_MIX_AIC_1_2 = 0b01'10,
    ASCENDC_TPL_MIX_AIV_1_0 = 0b1'00'01,
    ASCENDC_TPL_MIX_AIC_1_0 = 0b1'01'00,
};

enum C_DataType : uint32_t {
#define ASCSIM_DATA_TYPE(name, number, ...) C_##name = number,
#include "ascsim/data_types.def"
#undef ASCSIM_DATA_TYPE
};
enum C_Format : uint32_t {
#define ASCSIM_FORMAT(name, number) C_FORMAT_##name = number,
#include "ascsim/formats.def"
#undef ASCSIM_FORMAT
};

#ifdef ASCSIM_OPERATOR_HOST

#include <initializer_list>
#include <vector>

namespace ascsim {

struct TemplateParameter {
    enum class Kind : uint8_t { Number, Type, Uint, Bool, Cores, CoresAside, TilingStruct };

    const char* name;
    Kind kind;
    uint32_t bits;
    std::vector<uint64_t> values;  // those of a Uint start with their mode
};
using TemplateParameters = std::vector<TemplateParameter>;

// Both add to the module that is being loaded; selections belong to the declaration before them.
const TemplateParameters& declareTemplate(const char* operatorName,
                                          std::initializer_list<TemplateParameter> parameters);
bool selectTemplates(std::initializer_list<TemplateParameters> selections);
// Logs an error and returns a key that has no kernel if a value was not declared.
uint64_t encodeTilingKey(const TemplateParameters& declared, std::initializer_list<uint64_t> values);

}  // namespace ascsim

#define ASCSIM_TPL(name, kind, bits, ...)                                     \
    ::ascsim::TemplateParameter {                                             \
        #name, ::ascsim::TemplateParameter::Kind::kind, bits, { __VA_ARGS__ } \
    }

#define ASCENDC_TPL_DTYPE_DECL(name, ...) ASCSIM_TPL(name, Number, 8, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_DECL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) ASCSIM_TPL(name, Type, 8, __VA_ARGS__)
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) ASCSIM_TPL(name, Uint, bits, __VA_ARGS__)
#define ASCENDC_TPL_BOOL_DECL(name, ...) ASCSIM_TPL(name, Bool, 1, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) ASCSIM_TPL(name, Cores, 8, __VA_ARGS__)
// These name the tensor whose type the argument has, which the host passes as a value in any case.
#define ASCENDC_TPL_INPUT(index) (0x10000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (0x20000 + (index))

#define ASCENDC_TPL_DTYPE_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_FORMAT_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_DATATYPE_SEL ASCENDC_TPL_DATATYPE_DECL
#define ASCENDC_TPL_UINT_SEL(name, ...) ASCSIM_TPL(name, Uint, 0, __VA_ARGS__)
#define ASCENDC_TPL_BOOL_SEL ASCENDC_TPL_BOOL_DECL
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL ASCENDC_TPL_KERNEL_TYPE_DECL
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) ASCSIM_TPL(, CoresAside, 0, __VA_ARGS__)
#define ASCENDC_TPL_DETERMINISTIC_SEL(...) ASCSIM_TPL(, Bool, 0, __VA_ARGS__)
#define ASCENDC_TPL_TILING_STRUCT_SEL(Struct) ASCSIM_TPL(Struct, TilingStruct, 0, )

#define ASCENDC_TPL_ARGS_DECL(op, ...) \
    static const ::ascsim::TemplateParameters& ascsimTemplate = ::ascsim::declareTemplate(#op, {__VA_ARGS__})
#define ASCENDC_TPL_ARGS_SEL(...) \
    ::ascsim::TemplateParameters { __VA_ARGS__ }
#define ASCENDC_TPL_SEL(...) \
    [[maybe_unused]] static const bool ascsimSelected = ::ascsim::selectTemplates({__VA_ARGS__})

#define GET_TPL_TILING_KEY(...) ::ascsim::encodeTilingKey(ascsimTemplate, {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#else

#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)

#endif
