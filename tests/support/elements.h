// An array whose element type is chosen at run time, so that one reference in double serves every type.
#pragma once

#include "support/harness.h"

namespace ascsim::test {

class Elements {
public:
    // Uniform in [low, high), and padded with more such values to whole 32-byte blocks.
    Elements(Type type, size_t count, double low = -4, double high = 4, uint32_t seed = 1);

    Type type() const { return type_; }
    size_t size() const { return bytes.size() / bytesOf(type_); }
    double operator[](size_t index) const;
    // Rounds to nearest; integers wrap.
    void set(size_t index, double value);
    // As `set`, for a result that may be off by tolerance * max(floor, |value|).
    void expect(size_t index, double value, double tolerance, double floor = 1);
    // Accepts any value there.
    void ignore(size_t index) { slack_.at(index) = INFINITY; }

    // Elements that `expect` has not named must keep their bits.
    testing::AssertionResult matches(const std::vector<uint8_t>& actual) const;

    std::vector<uint8_t> bytes;

private:
    Type type_;
    std::vector<double> slack_;  // negative where the bits must agree
};

double roundedTo(Type type, double value);

// An operand of a call under test: the values that it starts with, then those expected and those found.
struct Operand {
    Operand(Elements start) : expected(std::move(start)), actual(expected.bytes) {}

    template <class T>
    AscendC::LocalTensor<T> as() const {
        return tensor.ReinterpretCast<T>();
    }
    // Changes a value that it starts with.
    void set(size_t index, double value) {
        expected.set(index, value);
        const size_t size = bytesOf(expected.type());
        std::copy_n(&expected.bytes[index * size], size, &actual[index * size]);
    }
    testing::AssertionResult isAsExpected() const { return expected.matches(actual); }

    Elements expected;
    std::vector<uint8_t> actual;
    AscendC::LocalTensor<uint8_t> tensor;
};

// Puts the operands in UB, runs the kernel, and reads them back.
Diagnostics launchOn(const std::vector<Operand*>& operands, const std::function<void(Ub&)>& kernel);

}  // namespace ascsim::test
