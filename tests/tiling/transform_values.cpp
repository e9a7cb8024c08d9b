#include "tiling/published_values.h"
#include "tiling/tiling_api.h"

namespace ascsim::test {
namespace {

using namespace AscendC;

const platform_ascendc::PlatformAscendC platform(nullptr);

Outputs broadcastSizes(const Arguments& a) {
    return maxAndMin(GetBroadCastMaxMinTmpSize, platform, a.shape(), a.shape("dstShape"), a.number("typeSize"),
                     a.flag("isReuseSource"));
}

Outputs transDataSizes(const Arguments& a) {
    const std::map<std::string, DataFormat> formats{
        {"NCDHW", DataFormat::NCDHW}, {"NDC1HWC0", DataFormat::NDC1HWC0}, {"FRACTAL_Z_3D", DataFormat::FRACTAL_Z_3D}};
    uint32_t max = 0;
    uint32_t min = 0;
    const bool result =
        GetTransDataMaxMinTmpSize(platform, a.shape(), a.shape("dstShape"), a.dataType(),
                                  {a.choice("srcFormat", formats), a.choice("dstFormat", formats)}, max, min);
    return {{"return", result}, {"max", max}, {"min", min}};
}

const PublishedFunctions functions{
    {"GetBroadCastMaxMinTmpSize", broadcastSizes},
    {"GetTransDataMaxMinTmpSize", transDataSizes},
    ASCSIM_IN_ORDER(GetArangeMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetArithProgressionMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetDropOutMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetSelectWithBytesMaskMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetSelectWithBytesMaskMaxTmpSize),
    ASCSIM_IN_ORDER(GetSelectWithBytesMaskMinTmpSize),
    ASCSIM_IN_ORDER(GetAscendQuantMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetQuantizeMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetAscendDequantMaxMinTmpSize),
    ASCSIM_IN_ORDER(GetAscendAntiQuantMaxMinTmpSize),
    ASCSIM_FACTORS(GetAscendQuantTmpBufferFactorSize),
    ASCSIM_FACTORS(GetQuantizeTmpBufferFactorSize),
    ASCSIM_FACTORS(GetAscendDequantTmpBufferFactorSize),
    ASCSIM_FACTORS(GetAscendAntiQuantTmpBufferFactorSize),
};

}  // namespace
}  // namespace ascsim::test
