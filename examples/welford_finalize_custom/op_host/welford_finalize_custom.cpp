// Merges the running means and sums of squared deviations along the last axis into each row's mean and variance.
// A row stands for `samples` values. `counts` says how many of them each column has seen; without it, they were dealt
// out to the columns in turn.
#include <algorithm>

#include "../op_kernel/welford_finalize_custom_tiling.h"
#include "base/err_msg.h"
#include "register/op_def_registry.h"
#include "tiling/tiling_api.h"

namespace {

constexpr int64_t mostColumns = 4096;
enum Input { Means, Deviations, Counts };
enum Key { DealtInTurn = 1, Counted };

ge::graphStatus inferShape(gert::InferShapeContext* context) {
    gert::Shape shape = *context->GetInputShape(Means);
    if (!shape.IsScalar()) shape.SetDimNum(shape.GetDimNum() - 1);
    *context->GetOutputShape(0) = *context->GetOutputShape(1) = shape;
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus refuse(const char* expected) {
    REPORT_INNER_ERR_MSG("E1", "%s", expected);
    return ge::GRAPH_FAILED;
}

ge::graphStatus tile(gert::TilingContext* context) {
    const gert::Shape& shape = context->GetInputShape(Means)->GetStorageShape();
    const gert::StorageShape* counts = context->GetOptionalInputShape(Counts);
    const int64_t columns = shape.IsScalar() ? 0 : shape[shape.GetDimNum() - 1];
    const int64_t samples = *context->GetAttrs()->GetInt(0);
    if (columns < 8 || columns % 8 != 0 || columns > mostColumns)
        return refuse("the last axis of means should be a multiple of 8, up to 4096");
    if (context->GetInputShape(Deviations)->GetStorageShape() != shape)
        return refuse("deviations should have the shape of means");
    if (counts != nullptr && counts->GetStorageShape() != gert::Shape{columns})
        return refuse("counts should have one entry for each column");
    if (samples < columns || samples > INT32_MAX)
        return refuse("there should be a sample for each column, and fewer than 2^31");

    uint32_t maxTemp = 0, minTemp = 0;
    AscendC::GetWelfordFinalizeMaxMinTmpSize(ge::Shape({columns}), sizeof(float), false, maxTemp, minTemp);
    auto* tiling = context->GetTilingData<WelfordFinalizeCustomTilingData>();
    tiling->rows = shape.GetShapeSize() / columns;
    tiling->columns = columns;
    tiling->samples = samples;
    tiling->tempBytes = minTemp;

    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    context->SetBlockDim(std::clamp(tiling->rows, 1U, platform.GetCoreNumAiv()));
    context->SetTilingKey(counts != nullptr ? Counted : DealtInTurn);
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class WelfordFinalizeCustom : public OpDef {
public:
    explicit WelfordFinalizeCustom(const char* name) : OpDef(name) {
        Input("means").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Input("deviations").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Input("counts").ParamType(OPTIONAL).DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
        Output("mean").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Output("variance").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Attr("samples").AttrType(REQUIRED).Int();
        SetInferShape(inferShape);
        AICore().SetTiling(tile).AddConfig("ascend910b").AddConfig("ascend910_93");
    }
};

OP_ADD(WelfordFinalizeCustom);

}  // namespace ops
