// The softmax along the last axis. Its tiling is a first guess, for `ascsim tune` to improve.
#include <algorithm>

#include "base/err_msg.h"
#include "register/op_def_registry.h"
#include "softmax_custom_tiling.h"

#ifndef BLOCKS
#define BLOCKS 8
#endif
#ifndef TILE
#define TILE 1024
#endif
#ifndef BUFFERS
#define BUFFERS 1
#endif

namespace {

constexpr int64_t mostColumns = 4096;

ge::graphStatus inferShape(gert::InferShapeContext* context) {
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus tile(gert::TilingContext* context) {
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    const int64_t columns = shape.IsScalar() ? 0 : shape[shape.GetDimNum() - 1];
    if (columns < 1 || columns > mostColumns) {
        REPORT_INNER_ERR_MSG("E1", "the last axis of x should have from 1 to %ld elements", mostColumns);
        return ge::GRAPH_FAILED;
    }
    const uint32_t typeSize = ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
    const int64_t perBlock = 32 / typeSize;
    const int64_t rows = shape.GetShapeSize() / columns;
    const int64_t paddedColumns = (columns + perBlock - 1) / perBlock * perBlock;
    const int64_t rowsPerTile = std::max<int64_t>(TILE / paddedColumns, 1);

    optiling::SoftmaxCustomTilingData tiling;
    const ge::Shape tileShape({rowsPerTile, paddedColumns});
    const uint32_t tempBytes = AscendC::GetSoftMaxMaxTmpSize(tileShape, typeSize, false);
    AscendC::SoftMaxTilingFunc(tileShape, typeSize, tempBytes, tiling.softmax);
    tiling.set_rows(rows);
    tiling.set_rowsPerTile(rowsPerTile);
    tiling.set_columns(columns);
    tiling.set_paddedColumns(paddedColumns);
    tiling.set_buffers(BUFFERS);
    tiling.set_tempBytes(tempBytes);
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());

    context->SetBlockDim(std::clamp<int64_t>((rows + rowsPerTile - 1) / rowsPerTile, 1, BLOCKS));
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class SoftmaxCustom : public OpDef {
public:
    explicit SoftmaxCustom(const char* name) : OpDef(name) {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
        SetInferShape(inferShape);
        AICore().SetTiling(tile).AddConfig("ascend910b").AddConfig("ascend910_93");
    }
};

OP_ADD(SoftmaxCustom);

}  // namespace ops
