// The k largest or smallest values along the last axis, and where they are.
#include <algorithm>

#include "base/err_msg.h"
#include "register/op_def_registry.h"
#include "topk_custom_tiling.h"

#ifndef BLOCKS
#define BLOCKS 48
#endif
// A tile of this many elements leaves room in UB for the results and for TopK's temporary space.
#ifndef TILE
#define TILE 4096
#endif

namespace {

constexpr int64_t mostColumns = 4096;
enum Attribute { K, Largest };
enum Key { SmallestFirst, LargestFirst };

ge::graphStatus inferShape(gert::InferShapeContext* context) {
    gert::Shape shape = *context->GetInputShape(0);
    const int64_t columns = shape.IsScalar() ? 0 : shape[shape.GetDimNum() - 1];
    const int64_t k = *context->GetAttrs()->GetInt(K);
    if (k < 1 || k > columns) {
        REPORT_INNER_ERR_MSG("E1", "k should be from 1 to the length of the last axis of x");
        return ge::GRAPH_FAILED;
    }
    shape[shape.GetDimNum() - 1] = k;
    *context->GetOutputShape(0) = *context->GetOutputShape(1) = shape;
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus tile(gert::TilingContext* context) {
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    const int64_t columns = shape.IsScalar() ? 0 : shape[shape.GetDimNum() - 1];
    const int64_t k = *context->GetAttrs()->GetInt(K);
    const bool largest = *context->GetAttrs()->GetBool(Largest);
    if (k < 1 || k > columns || columns > mostColumns) {
        REPORT_INNER_ERR_MSG("E1", "the last axis of x should have from k to %ld elements", mostColumns);
        return ge::GRAPH_FAILED;
    }

    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    const int64_t cores = std::min<int64_t>(platform.GetCoreNumAiv(), BLOCKS);
    const int64_t rows = shape.GetShapeSize() / columns;
    const int64_t paddedColumns = (columns + 31) / 32 * 32;
    const int64_t rowsPerTile =
        std::max<int64_t>(std::min<int64_t>((rows + cores - 1) / cores, TILE / paddedColumns), 1);
    const uint32_t typeSize = ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
    constexpr bool reuseSource = false, givenIndices = false;
    constexpr auto mode = AscendC::TopKMode::TOPK_NORMAL;

    optiling::TopkCustomTilingData tiling;
    uint32_t maxTemp = 0, minTemp = 0;
    if (!AscendC::GetTopKMaxMinTmpSize(platform, paddedColumns, rowsPerTile, reuseSource, givenIndices, mode, largest,
                                       typeSize, maxTemp, minTemp) ||
        !AscendC::TopKTilingFunc(platform, paddedColumns, rowsPerTile, k, typeSize, givenIndices, mode, largest,
                                 tiling.topk))
        return ge::GRAPH_FAILED;
    tiling.set_rows(rows);
    tiling.set_rowsPerTile(rowsPerTile);
    tiling.set_columns(columns);
    tiling.set_paddedColumns(paddedColumns);
    tiling.set_k(k);
    tiling.set_tempBytes(minTemp);
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());

    context->SetBlockDim(std::clamp<int64_t>((rows + rowsPerTile - 1) / rowsPerTile, 1, cores));
    context->SetTilingKey(largest ? LargestFirst : SmallestFirst);
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class TopkCustom : public OpDef {
public:
    explicit TopkCustom(const char* name) : OpDef(name) {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Output("values")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT, ge::DT_FLOAT16})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Output("indices")
            .ParamType(REQUIRED)
            .DataType({ge::DT_INT32, ge::DT_INT32})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Attr("k").AttrType(REQUIRED).Int();
        Attr("largest").AttrType(OPTIONAL).Bool(true);
        SetInferShape(inferShape);
        AICore().SetTiling(tile).AddConfig("ascend910b").AddConfig("ascend910_93");
    }
};

OP_ADD(TopkCustom);

}  // namespace ops
