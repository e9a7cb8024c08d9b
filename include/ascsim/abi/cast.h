// Conversions between element types.
#pragma once

#include "ascsim/abi/vector.h"

namespace ascsim {

// Numbered as Ascend C's RoundMode.
enum class Rounding : uint8_t { None, Rint, Floor, Ceil, Round, Trunc, Odd };

namespace roundings {
constexpr uint32_t only(Rounding mode) { return 1U << static_cast<int>(mode); }
constexpr uint32_t none = only(Rounding::None), odd = only(Rounding::Odd);
constexpr uint32_t named =
    only(Rounding::Rint) | only(Rounding::Floor) | only(Rounding::Ceil) | only(Rounding::Round) | only(Rounding::Trunc);
}  // namespace roundings

struct CastRule {
    Type from;
    Type to;
    uint32_t modes;
};

// What Atlas A2 converts, and in which modes.
constexpr CastRule castRules[] = {
    {Type::I4, Type::F16, roundings::none},
    {Type::I8, Type::F16, roundings::none},
    {Type::U8, Type::F16, roundings::none},
    {Type::I16, Type::F16, roundings::named | roundings::none},
    {Type::I16, Type::F32, roundings::none},
    {Type::F16, Type::I4, roundings::named | roundings::none},
    {Type::F16, Type::I8, roundings::named | roundings::none},
    {Type::F16, Type::U8, roundings::named | roundings::none},
    {Type::F16, Type::I16, roundings::named},
    {Type::F16, Type::I32, roundings::named},
    {Type::F16, Type::F32, roundings::none},
    {Type::BF16, Type::I32, roundings::named},
    {Type::BF16, Type::F32, roundings::none},
    {Type::I32, Type::I16, roundings::none},
    {Type::I32, Type::F16, roundings::named | roundings::none | roundings::odd},
    {Type::I32, Type::F32, roundings::named | roundings::none},
    {Type::I32, Type::I64, roundings::none},
    {Type::F32, Type::I16, roundings::named},
    {Type::F32, Type::F16, roundings::named | roundings::none | roundings::odd},
    {Type::F32, Type::BF16, roundings::named},
    {Type::F32, Type::I32, roundings::named},
    {Type::F32, Type::F32, roundings::named},
    {Type::F32, Type::I64, roundings::named},
    {Type::I64, Type::I32, roundings::none},
    {Type::I64, Type::F32, roundings::named},
};

constexpr uint32_t castModes(Type from, Type to) {
    for (const CastRule& rule : castRules) {
        if (rule.from == from && rule.to == to) return rule.modes;
    }
    return 0;
}

void runCast(Rounding mode, const VectorCall& call);
// The factor of an int32_t to half conversion.
void setDeqScale(float scale);

}  // namespace ascsim
