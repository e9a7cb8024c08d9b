// Select with a mask of whole elements, and DropOut.
#pragma once

#include "adv_api/temp_space.h"
#include "ascsim/abi/filter.h"

namespace AscendC {

struct SelectWithBytesMaskShapeInfo : ascsim::FilterShape {};
struct DropOutShapeInfo : ascsim::FilterShape {};

// The first source is taken where the mask is zero.
#define ASCSIM_SELECT(name, scalarWhereSet, ...)                                                                       \
    template <class T, class U, bool isReuseMask = true>                                                               \
    void name(const LocalTensor<T>& dst, __VA_ARGS__, const LocalTensor<U>& mask,                                      \
              const LocalTensor<uint8_t>& sharedTmpBuffer, const SelectWithBytesMaskShapeInfo& info, ASCSIM_SITE) {    \
        ASCSIM_REQUIRE_TYPE(name, T, floats);                                                                          \
        static_assert(std::is_integral_v<PrimT<U>> && sizeof(PrimT<U>) <= 4,                                           \
                      #name ": the mask must be bool or an integer of up to 32 bits");                                 \
        ascsim::runSelectByElements({&dst.view, &src.view, &sharedTmpBuffer.view, ascsim::typeOf<T>}, mask.view, info, \
                                    {ascsim::typeOf<U>, isReuseMask, scalarWhereSet, static_cast<float>(scalar)},      \
                                    {#name, site});                                                                    \
    }
#define ASCSIM_SELECTS(name)                                              \
    ASCSIM_SELECT(name, true, const LocalTensor<T>& src, PrimT<T> scalar) \
    ASCSIM_SELECT(name, false, PrimT<T> scalar, const LocalTensor<T>& src)
ASCSIM_SELECTS(Select)
ASCSIM_SELECTS(SelectWithBytesMask)
#undef ASCSIM_SELECTS
#undef ASCSIM_SELECT

#define ASCSIM_DROP_OUT(TEMP, temp)                                                                                 \
    template <class T, bool isInitBitMode = false, uint32_t dropOutMode = 0>                                        \
    void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask,            \
                 TEMP() float keepProb, const DropOutShapeInfo& info, ASCSIM_SITE) {                                \
        ASCSIM_REQUIRE_TYPE(DropOut, T, floats);                                                                    \
        static_assert(dropOutMode <= 4, "DropOut: dropOutMode must be 0 to 4");                                     \
        ascsim::runDropOut({&dst.view, &src.view, temp, ascsim::typeOf<T>}, mask.view, info, dropOutMode, keepProb, \
                           {"DropOut", site});                                                                      \
    }
ASCSIM_WITH_AND_WITHOUT_TEMP(ASCSIM_DROP_OUT)
#undef ASCSIM_DROP_OUT

}  // namespace AscendC
