// The squares of a torus, which add like vectors, and its four families of lines.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace qk::torus {

constexpr int kMaxSize = 63;
constexpr int kFamilies = 4;

// A square, or the step from one square to another.
struct Square {
    std::uint8_t row, column;
    bool operator==(Square other) const { return row == other.row && column == other.column; }
};

// A square's row, column, diagonal and antidiagonal. Each family has 64 numbers of its own.
using Lines = std::array<std::uint8_t, kFamilies>;
constexpr int kLineNumbers = 64 * kFamilies;

// The column of the queen in each row.
using Solution = std::array<std::uint8_t, 64>;

// A linear map of (row, column), with its entries row by row.
using Matrix = std::array<std::uint8_t, 4>;

struct Torus {
    int size;

    // The remainder of a number below 2 * size. For one below the size, the difference underflows
    // to a large byte, so the minimum is the number itself.
    std::uint8_t wrap(int number) const { return std::min<std::uint8_t>(number, number - size); }

    Square plus(Square a, Square b) const {
        return {wrap(a.row + b.row), wrap(a.column + b.column)};
    }

    Square minus(Square a, Square b) const {
        return {wrap(a.row + size - b.row), wrap(a.column + size - b.column)};
    }

    Square times(const Matrix& m, Square s) const {
        return {reduce(m[0] * s.row + m[1] * s.column), reduce(m[2] * s.row + m[3] * s.column)};
    }

    Lines lines(Square s) const {
        return {s.row, std::uint8_t(64 + s.column),
                std::uint8_t(128 + wrap(s.column + size - s.row)),
                std::uint8_t(192 + wrap(s.column + s.row))};
    }

    bool is_attack(Square step) const {
        return !step.row || !step.column || step.row == step.column ||
               step.row + step.column == size;
    }

    int index(Square s) const { return s.row * size + s.column; }

    // The remainder of a number below 2^13, by a multiplication, since a division is slow.
    std::uint8_t reduce(unsigned number) const { return number - (number * inverse >> 19) * size; }
    unsigned inverse = (1u << 19) / size + 1;
};

}  // namespace qk::torus
