// Scalar conversions, bit counts and rounding to a multiple.
#pragma once

#include "ascsim/last_resort.h"
#include "basic_api/kernel_operator_vec_vconv_intf.h"

namespace ascsim {

// The manual makes it 0 for a divisor of 0.
template <class T>
constexpr T quotientUp(T value, T unit) {
    return unit == 0 ? 0 : value / unit + (value % unit > 0 ? 1 : 0);
}

inline half roundToOddHalf(float value) {
    const auto nearest = static_cast<half>(value);
    if (static_cast<float>(nearest) == value || std::isnan(value)) return nearest;
    const bool roundedAway = std::fabs(static_cast<float>(nearest)) > std::fabs(value);
    return scalarFromBits<half>((scalarBits(nearest) - (roundedAway ? 1 : 0)) | 1);
}

inline int32_t clampToInt32(float whole) {
    if (std::isnan(whole)) return 0;
    return whole >= 0x1p31F ? INT32_MAX : whole <= -0x1p31F ? INT32_MIN : static_cast<int32_t>(whole);
}

}  // namespace ascsim

namespace ascsim::builtins {

ASCSIM_LAST_RESORT_NUMBERS(min, b.value < a.value ? b.value : a.value)
ASCSIM_LAST_RESORT_NUMBERS(max, a.value < b.value ? b.value : a.value)

}  // namespace ascsim::builtins

namespace ascsim::helpers {

using builtins::max, builtins::min;

constexpr int32_t CeilDivision(AnyInteger a, AnyInteger b) {
    return static_cast<int32_t>(quotientUp(a.value, b.value));
}
constexpr uint32_t DivCeil(AnyInteger a, AnyInteger b) { return static_cast<uint32_t>(quotientUp(a.value, b.value)); }
constexpr uint32_t AlignUp(AnyInteger a, AnyInteger b) { return DivCeil(a, b) * static_cast<uint32_t>(b.value); }
ASCSIM_LAST_RESORT_INTEGERS(CeilDiv, quotientUp(a.value, b.value))
ASCSIM_LAST_RESORT_INTEGERS(CeilAlign, quotientUp(a.value, b.value) * b.value)

inline float ToFloat(const bfloat16_t& value) { return value; }
inline bfloat16_t ToBfloat16(float value) { return value; }

}  // namespace ascsim::helpers

namespace AscendC {

constexpr uint32_t Ceil(ascsim::AnyInteger a, ascsim::AnyInteger b) { return ascsim::helpers::DivCeil(a, b); }

inline bfloat16_t Cast(const float& value) { return value; }
inline float Cast(const bfloat16_t& value) { return value; }

template <class From, class To, RoundMode mode>
To Cast(From value) {
    static_assert(std::is_same_v<From, float>, "Cast: on Atlas A2 a scalar with a rounding mode must be float");
    if constexpr (std::is_same_v<To, half> && mode == RoundMode::CAST_ODD) return ascsim::roundToOddHalf(value);
    else if constexpr (std::is_same_v<To, int32_t> && mode == RoundMode::CAST_RINT)
        return ascsim::clampToInt32(std::nearbyint(value));
    else if constexpr (std::is_same_v<To, int32_t> && mode == RoundMode::CAST_ROUND)
        return ascsim::clampToInt32(std::round(value));
    else if constexpr (std::is_same_v<To, int32_t> && mode == RoundMode::CAST_FLOOR)
        return ascsim::clampToInt32(std::floor(value));
    else if constexpr (std::is_same_v<To, int32_t> && mode == RoundMode::CAST_CEIL)
        return ascsim::clampToInt32(std::ceil(value));
    else
        static_assert(sizeof(To) == 0,
                      "Cast: Atlas A2 converts a scalar to half by CAST_ODD, or to int32_t by CAST_RINT, CAST_ROUND, "
                      "CAST_FLOOR or CAST_CEIL");
}
template <class From, class To, RoundMode mode>
To ScalarCast(From value) {
    return Cast<From, To, mode>(value);
}

template <class T>
uint64_t GetScalarBitcodeValue(T value) {
    return ascsim::scalarBits(value);
}

template <int bit>
constexpr int64_t GetBitCount(uint64_t value) {
    static_assert(bit == 0 || bit == 1, "GetBitCount: a bit is 0 or 1");
    return __builtin_popcountll(bit == 1 ? value : ~value);
}
template <int bit>
constexpr int64_t GetSFFValue(uint64_t value) {
    static_assert(bit == 0 || bit == 1, "GetSFFValue: a bit is 0 or 1");
    return __builtin_ffsll(static_cast<long long>(bit == 1 ? value : ~value)) - 1;
}
constexpr int64_t CountLeadingZero(uint64_t value) { return value == 0 ? 64 : __builtin_clzll(value); }
constexpr int64_t CountBitsCntSameAsSignBit(int64_t value) {
    return value == 0 || value == -1 ? -1 : __builtin_clrsbll(value);
}

template <int bit>
constexpr int64_t ScalarGetCountOfValue(uint64_t value) {
    return GetBitCount<bit>(value);
}
template <int bit>
constexpr int64_t ScalarGetSFFValue(uint64_t value) {
    return GetSFFValue<bit>(value);
}
constexpr int64_t ScalarCountLeadingZero(uint64_t value) { return CountLeadingZero(value); }

}  // namespace AscendC
