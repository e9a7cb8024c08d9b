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

// Two sources are combined, and the result converted.
enum class FusedCast : uint8_t { AddRelu, SubRelu, Mul, AddDeqRelu };

constexpr bool hasFusedCast(FusedCast op, Type from, Type to) {
    if (op == FusedCast::AddDeqRelu) return from == Type::I32 && to == Type::F16;
    if (op == FusedCast::Mul) return from == Type::F16 && (to == Type::I8 || to == Type::U8);
    return from == Type::F32 ? to == Type::F16 : (from == Type::F16 || from == Type::I16) && to == Type::I8;
}
void runFusedCast(FusedCast op, const VectorCall& call);

// Scales int16_t to bytes, which fill one half of each block of dst. `perLane` takes the parameters from the table.
void quantiseToBytes(const VectorCall& call, bool perLane, bool highHalf);

constexpr uint32_t deqTableLength = 16;
constexpr int deqOffsetBit = 37;
constexpr int deqSignBit = 46;

inline uint64_t packDeqParameters(float scale, int16_t offset, bool isSigned) {
    return scalarBits(scale) | (static_cast<uint64_t>(offset) & 0x1FF) << deqOffsetBit |
           uint64_t{isSigned} << deqSignBit;
}

// One register holds the factor for int32_t to half, packed parameters, or the place of a table of them.
void setDeqScale(float scale);
void setDeqParameters(uint64_t packed);
void setDeqTable(const LocalRef& table);

// Numbered as Ascend C's SaturationMode: half and bfloat16_t results, and conversions to integers.
enum class Saturation : uint8_t { Floats, Integers };
void setSaturation(Saturation kind, bool enabled);
bool saturates(Saturation kind);

}  // namespace ascsim
