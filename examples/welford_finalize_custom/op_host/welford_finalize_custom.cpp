// Merges partial statistics along the last axis. Each column has the mean of `count` samples, and the sum of their
// squared distances from it.
#include <algorithm>

#include "base/err_msg.h"
#include "register/op_def_registry.h"
#include "welford_finalize_custom_tiling.h"

namespace {

constexpr int64_t mostColumns = 4096;

ge::graphStatus inferShape(gert::InferShapeContext* context) {
    gert::Shape shape = *context->GetInputShape(0);
    if (!shape.IsScalar()) shape.SetDimNum(shape.GetDimNum() - 1);
    *context->GetOutputShape(0) = *context->GetOutputShape(1) = shape;
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus tile(gert::TilingContext* context) {
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    const int64_t columns = shape.IsScalar() ? 0 : shape[shape.GetDimNum() - 1];
    const int64_t count = *context->GetAttrs()->GetInt(0);
    if (columns < 8 || columns % 8 != 0 || columns > mostColumns ||
        shape != context->GetInputShape(1)->GetStorageShape()) {
        REPORT_INNER_ERR_MSG("E1", "the inputs should have one shape, which ends in a multiple of 8 up to %ld",
                             mostColumns);
        return ge::GRAPH_FAILED;
    }
    if (count < 1 || count > INT32_MAX) {
        REPORT_INNER_ERR_MSG("E1", "count should be from 1 to %d", INT32_MAX);
        return ge::GRAPH_FAILED;
    }
    const int64_t rows = shape.GetShapeSize() / columns;
    uint32_t maxTemp = 0, minTemp = 0;
    AscendC::GetWelfordFinalizeMaxMinTmpSize(ge::Shape(std::vector<int64_t>{columns}), sizeof(float), false, maxTemp,
                                             minTemp);

    optiling::WelfordFinalizeCustomTilingData tiling;
    tiling.set_rows(rows);
    tiling.set_columns(columns);
    tiling.set_count(count);
    tiling.set_tempBytes(maxTemp);
    tiling.set_perColumn(1.0F / static_cast<float>(columns));
    tiling.set_perSample(1.0F / static_cast<float>(columns * count));
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());

    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    context->SetBlockDim(std::clamp<int64_t>(rows, 1, platform.GetCoreNumAiv()));
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class WelfordFinalizeCustom : public OpDef {
public:
    explicit WelfordFinalizeCustom(const char* name) : OpDef(name) {
        for (const char* input : {"means", "squares"})
            Input(input).ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        for (const char* output : {"mean", "variance"})
            Output(output).ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Attr("count").AttrType(REQUIRED).Int();
        SetInferShape(inferShape);
        AICore().SetTiling(tile).AddConfig("ascend910b").AddConfig("ascend910_93");
    }
};

OP_ADD(WelfordFinalizeCustom);

}  // namespace ops
