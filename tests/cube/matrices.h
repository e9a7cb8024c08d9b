// Matrices of small whole numbers, whose products are exact in every type.
#pragma once

#include "check/kernels.h"
#include "support/property.h"

namespace ascsim::test {

constexpr LaunchOptions onCube{.type = {1, 0}};
constexpr LaunchOptions onBoth{.type = {1, 2}};

struct Matrix {
    Matrix(uint32_t rows, uint32_t columns) : rows(rows), columns(columns), values(size_t{rows} * columns) {}
    Matrix(uint32_t rows, uint32_t columns, uint32_t seed) : Matrix(rows, columns) {
        values = asDoubles(randomValues<int>(values.size(), -4, 4, seed));
    }

    double& operator()(size_t row, size_t column) { return values[row * columns + column]; }
    double operator()(size_t row, size_t column) const { return values[row * columns + column]; }

    Matrix operator*(const Matrix& right) const {
        Matrix product(rows, right.columns);
        for (uint32_t row = 0; row < rows; ++row) {
            for (uint32_t k = 0; k < columns; ++k) {
                for (uint32_t column = 0; column < right.columns; ++column)
                    product(row, column) += (*this)(row, k) * right(k, column);
            }
        }
        return product;
    }
    Matrix transposed(bool really = true) const {
        Matrix turned(columns, rows);
        for (size_t i = 0; i < values.size(); ++i) turned(i % columns, i / columns) = values[i];
        return really ? turned : *this;
    }
    // Strips of `width` columns, one below another.
    Matrix inStrips(uint32_t width) const {
        const uint32_t height = roundUp(rows, 16);
        Matrix strips(height * ceilDiv(columns, width), width);
        for (size_t i = 0; i < values.size(); ++i)
            strips(i % columns / width * height + i / columns, i % columns % width) = values[i];
        return strips;
    }

    template <class T>
    std::vector<T> as() const {
        if constexpr (std::is_same_v<T, int4b_t>) {
            std::vector<T> pairs(ceilDiv(values.size(), 2));
            for (size_t i = 0; i < values.size(); ++i)
                pairs[i / 2].storage |= (static_cast<int>(values[i]) & 15) << i % 2 * 4;
            return pairs;
        } else {
            return {values.begin(), values.end()};
        }
    }

    uint32_t rows;
    uint32_t columns;
    std::vector<double> values;
};

template <class T>
testing::AssertionResult holds(const DeviceArray<T>& array, const Matrix& expected) {
    return allClose(asDoubles(array.toHost()), expected.values, 0);
}

// On-chip memory that is filled and read back directly.
template <class T>
AscendC::LocalTensor<T> placed(AscendC::TPosition position, const std::vector<T>& values, uint32_t offset = 0) {
    const AscendC::LocalTensor<T> tensor(position, offset, elementsIn<T>(values.size() * sizeof(T)));
    std::copy(values.begin(), values.end(), reinterpret_cast<T*>(tensor.GetPhyAddr()));
    return tensor;
}

}  // namespace ascsim::test
