// The high-level Transpose, and TransData.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/transform.h"
#include "ascsim/abi/transpose_type.h"
#include "basic_api/kernel_operator_tensor_trait.h"

namespace ascsim {

template <class... Dims>
TransDataShape transDataShapeOf(const AscendC::Std::tuple<Dims...>& dims) {
    static_assert(sizeof...(Dims) >= 5 && sizeof...(Dims) <= 7, "TransData: a shape has 5, 6 or 7 dimensions");
    return std::apply([](auto... dim) { return TransDataShape{sizeof...(dim), {static_cast<uint32_t>(dim)...}}; },
                      dims);
}

}  // namespace ascsim

namespace AscendC {

template <class SrcLayout, class DstLayout>
struct TransDataParams {
    SrcLayout srcLayout;
    DstLayout dstLayout;
};

#define ASCSIM_TRANSPOSE(name, TEMP, temp)                                                                       \
    template <class T>                                                                                           \
    void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, TEMP() TransposeType type,                   \
              const ConfusionTransposeTiling& tiling, ASCSIM_SITE) {                                             \
        ASCSIM_REQUIRE_TYPE(name, T, floats | i16 | u16 | i32 | u32);                                            \
        ascsim::runLayoutTranspose({&dst.view, &src.view, temp, ascsim::typeOf<T>}, static_cast<uint32_t>(type), \
                                   tiling, {#name, site});                                                       \
    }
#define ASCSIM_LAYOUT_CHANGES(TEMP, temp)                                                             \
    ASCSIM_TRANSPOSE(Transpose, TEMP, temp)                                                           \
    ASCSIM_TRANSPOSE(ConfusionTranspose, TEMP, temp)                                                  \
    template <const TransDataConfig& config, class T, class SrcLayout, class DstLayout>               \
    void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src,                              \
                   TEMP() const TransDataParams<SrcLayout, DstLayout>& layouts, ASCSIM_SITE) {        \
        ASCSIM_REQUIRE_TYPE(TransData, T, f16 | bf16 | i16 | u16);                                    \
        static_assert(ascsim::TransDataPlan::supports(config),                                        \
                      "TransData: one format must be NCDHW, and the other NDC1HWC0 or FRACTAL_Z_3D"); \
        ascsim::runTransData({&dst.view, &src.view, temp, ascsim::typeOf<T>},                         \
                             {config, ascsim::transDataShapeOf(layouts.srcLayout.GetShape()),         \
                              ascsim::transDataShapeOf(layouts.dstLayout.GetShape())},                \
                             {"TransData", site});                                                    \
    }
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_LAYOUT_CHANGES)
#undef ASCSIM_LAYOUT_CHANGES
#undef ASCSIM_TRANSPOSE

}  // namespace AscendC
