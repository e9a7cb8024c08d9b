#include "support/elements.h"

#include <cstring>

namespace ascsim::test {
namespace {

template <class Visit>
void withTypeOf(Type type, Visit visit) {
    switch (type) {
        case Type::I8: return visit(int8_t{});
        case Type::U8: return visit(uint8_t{});
        case Type::I16: return visit(int16_t{});
        case Type::U16: return visit(uint16_t{});
        case Type::I32: return visit(int32_t{});
        case Type::U32: return visit(uint32_t{});
        case Type::I64: return visit(int64_t{});
        case Type::F16: return visit(half{});
        case Type::BF16: return visit(bfloat16_t{});
        case Type::F32: return visit(float{});
        default: throw std::invalid_argument(nameOf(type));
    }
}

double decode(Type type, const uint8_t* data) {
    double result = 0;
    withTypeOf(type, [&](auto value) {
        std::memcpy(&value, data, sizeof value);
        result = static_cast<double>(value);
    });
    return result;
}

void encode(Type type, uint8_t* data, double number) {
    withTypeOf(type, [&]<class T>(T value) {
        if constexpr (std::is_integral_v<T>) value = static_cast<T>(static_cast<int64_t>(number));
        else value = static_cast<T>(static_cast<float>(number));
        std::memcpy(data, &value, sizeof value);
    });
}

}  // namespace

double roundedTo(Type type, double value) {
    uint8_t bytes[8];
    encode(type, bytes, value);
    return decode(type, bytes);
}

Elements::Elements(Type type, size_t count, double low, double high, uint32_t seed)
    : bytes(roundUp(std::max<size_t>(count, 1) * bytesOf(type), blockBytes)), type_(type), slack_(size(), -1) {
    std::minstd_rand generator(seed);
    for (size_t i = 0; i < size(); ++i) set(i, low + (high - low) * std::ldexp(generator(), -31));
}

double Elements::operator[](size_t index) const { return decode(type_, &bytes.at(index * bytesOf(type_))); }

void Elements::set(size_t index, double value) { encode(type_, &bytes.at(index * bytesOf(type_)), value); }

void Elements::expect(size_t index, double value, double tolerance, double floor) {
    set(index, value);
    slack_[index] = std::isfinite(value) ? tolerance * std::max(floor, std::abs(value)) : 0;
}

testing::AssertionResult Elements::matches(const std::vector<uint8_t>& actual) const {
    const size_t width = bytesOf(type_);
    if (actual.size() != bytes.size()) return testing::AssertionFailure() << actual.size() << " bytes";
    for (size_t i = 0; i < size(); ++i) {
        if (std::memcmp(&actual[i * width], &bytes[i * width], width) == 0 || std::isinf(slack_[i])) continue;
        const double found = decode(type_, &actual[i * width]);
        const double wanted = (*this)[i];
        if (slack_[i] >= 0 && (std::abs(found - wanted) <= slack_[i] || (std::isnan(found) && std::isnan(wanted))))
            continue;
        return testing::AssertionFailure() << nameOf(type_) << " element " << i << " is " << found << ", expected "
                                           << wanted << (slack_[i] < 0 ? " bit for bit" : "");
    }
    return testing::AssertionSuccess();
}

Diagnostics launchOn(const std::vector<Operand*>& operands, const std::function<void(Ub&)>& kernel) {
    return launch(
        [&] {
            Ub ub;
            for (Operand* operand : operands) operand->tensor = ub.tensor(operand->actual);
            kernel(ub);
            for (Operand* operand : operands) operand->actual = Ub::read(operand->tensor);
        },
        {.threads = 1});
}

}  // namespace ascsim::test
