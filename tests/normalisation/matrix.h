// An operand with padded rows.
#pragma once

#include <algorithm>
#include <bit>

#include "core_apis/temp_space.h"

namespace ascsim::test {

inline double toleranceOf(Type type) { return type == Type::F16 ? 1.1e-3 : 2e-5; }

struct Extents {
    uint32_t rows;
    uint32_t pitch;
    uint32_t columns;
};

// Up to about 6000 elements, in rows of at most `longest`.
inline Extents drawExtents(Type type, uint32_t longest = 2000) {
    const uint32_t columns = draw(0, 3) == 3 ? 1U << draw(3, 8) : drawMostly(1, 140, longest);
    const auto pitch = static_cast<uint32_t>(roundUp(columns, blockBytes / bytesOf(type)));
    return {draw(1, std::clamp(6000 / pitch, 1U, 70U)), pitch, columns};
}

// The padding holds NaN, which spoils any result that it reaches.
struct Matrix : Operand {
    Matrix(Type type, Extents shape, double low = -4, double high = 4)
        : Operand(Elements(type, shape.rows * shape.pitch, low, high, drawSeed())), shape(shape) {
        for (uint32_t i = 0; i < shape.rows * shape.pitch; ++i) {
            if (i % shape.pitch >= shape.columns) set(i, type == Type::U8 ? 7 : NAN);
        }
        start_ = expected;
    }
    Matrix(Type type, uint32_t count, double low = -4, double high = 4) : Matrix(type, {1, count, count}, low, high) {}

    // What it held before the call.
    double operator()(size_t row, size_t column) const { return start_[row * shape.pitch + column]; }
    double operator[](size_t index) const { return start_[index]; }

    // Accepts any padding.
    void expect(const std::function<double(size_t, size_t)>& value, double slack = 1) {
        for (size_t i = 0; i < size_t{shape.rows} * shape.pitch; ++i) {
            const size_t column = i % shape.pitch;
            if (column >= shape.columns) expected.ignore(i);
            else expected.expect(i, value(i / shape.pitch, column), slack * toleranceOf(expected.type()));
        }
    }
    void expect(const std::vector<double>& values) {
        expect([&](size_t row, size_t column) { return values[row * shape.columns + column]; });
    }
    void expectAnything() {
        for (size_t i = 0; i < expected.size(); ++i) expected.ignore(i);
    }

    Extents shape;

private:
    Elements start_{Type::F32, 0};
};

inline double sumOver(size_t count, const std::function<double(size_t)>& term) {
    double sum = 0;
    for (size_t i = 0; i < count; ++i) sum += term(i);
    return sum;
}

// The results of a host size function.
struct Sizes {
    uint32_t max = 0;
    uint32_t min = 0;
};

// `call` is generic in its temporary tensor.
template <class Call>
testing::AssertionResult worksWith(uint32_t minBytes, const std::vector<Operand*>& operands, Call call) {
    return worksWithMinimum(minBytes, operands, [&](const TempTensor* temp) { withOrWithout(temp, call); });
}

// Runs one call on four tensors of 16 KiB that hold ones.
using Floats = AscendC::LocalTensor<float>;
inline testing::AssertionResult draws(Kind kind, const std::string& words,
                                      const std::function<void(const Floats*)>& call,
                                      Severity severity = Severity::Error) {
    const Diagnostics found = launch([&] {
        AscendC::InitSocState();
        Ub ub;
        Floats tensors[4];
        for (Floats& tensor : tensors) tensor = ub.tensor(std::vector<float>(4096, 1));
        call(tensors);
    });
    REQUIRE(hasOnly(found, kind, 0, severity));
    return testing::AssertionResult(found[0].message.find(words) != std::string::npos) << found[0].message;
}

}  // namespace ascsim::test
