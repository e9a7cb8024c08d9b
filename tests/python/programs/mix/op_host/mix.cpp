// Two operators with every kind of parameter. Mix adds up a list, scales it and adds an optional bias. Bump adds one
// in place, and has no shape inference for its other output.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(MixTiling)
TILING_DATA_FIELD_DEF(uint32_t, count);
TILING_DATA_FIELD_DEF(uint32_t, terms);
TILING_DATA_FIELD_DEF(float, scale);
TILING_DATA_FIELD_DEF(uint32_t, cores);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Mix, MixTiling)
REGISTER_TILING_DATA_CLASS(Bump, MixTiling)

static ge::graphStatus save(gert::TilingContext* context, MixTiling& tiling) {
    tiling.set_count(context->GetInputShape(0)->GetStorageShape().GetShapeSize());
    tiling.set_cores(platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv());
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    return context->SetBlockDim(1);
}

static ge::graphStatus tileMix(gert::TilingContext* context) {
    MixTiling tiling;
    uint32_t terms = 0;
    while (context->GetDynamicInputShape(0, terms) != nullptr) ++terms;
    tiling.set_terms(terms);
    tiling.set_scale(*context->GetAttrs()->GetFloat(0));
    const auto* keys = context->GetAttrs()->GetListInt(1);
    if (keys->GetSize() != 1) return ge::GRAPH_FAILED;
    context->SetTilingKey(keys->GetData()[0]);
    return save(context, tiling);
}

static ge::graphStatus tileBump(gert::TilingContext* context) {
    MixTiling tiling;
    return save(context, tiling);
}

}  // namespace optiling

namespace ops {

struct Mix : OpDef {
    explicit Mix(const char* name) : OpDef(name) {
        Input("terms").ParamType(DYNAMIC).DataType({ge::DT_FLOAT, ge::DT_BF16});
        Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT, ge::DT_FLOAT});
        Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_BF16});
        Attr("scale").AttrType(REQUIRED).Float();
        Attr("keys").AttrType(OPTIONAL).ListInt({1});
        SetInferShape([](gert::InferShapeContext* context) {
            *context->GetOutputShape(0) = *context->GetInputShape(0);
            return ge::GRAPH_SUCCESS;
        });
        AICore().SetTiling(optiling::tileMix).AddConfig("ascend910b");
    }
};
OP_ADD(Mix);

struct Bump : OpDef {
    explicit Bump(const char* name) : OpDef(name) {
        Input("self").ParamType(REQUIRED).DataType({ge::DT_INT32});
        Output("self").ParamType(REQUIRED).DataType({ge::DT_INT32});
        Output("nibbles").ParamType(REQUIRED).DataType({ge::DT_INT4});
        AICore().SetTiling(optiling::tileBump).AddConfig("ascend910b");
    }
};
OP_ADD(Bump);

}  // namespace ops
