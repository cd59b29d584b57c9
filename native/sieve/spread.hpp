// Many queens of one colour cannot crowd together, since each needs diagonals of her own.
//
// With d = r - c and a = r + c, the variances obey var(d) + var(a) = 2 var(r) + 2 var(c). One
// colour has every second diagonal, so for q queens var(d) and var(a) are each at least
// (q^2 - 1) / 3. The variances of the rows and of the columns must therefore add up to that much.
#pragma once

#include "sieve/columns.hpp"

namespace qk::QK_ISA {

// For q rows or columns of the board, q^2 times their variance.
inline int spread_of(std::uint64_t lines) {
    int count = 0, sum = 0, squares = 0;
    for (; lines; lines &= lines - 1) {
        const int line = __builtin_ctzll(lines);
        ++count, sum += line, squares += line * line;
    }
    return count * squares - sum * sum;
}

inline int least_spread(int queens) { return queens * queens * (queens * queens - 1) / 3; }

// The largest spread of these even rows together with any `odd_queens` of the odd rows. It is
// reached with those odd rows at the top and the bottom of the board.
inline int widest_spread(std::uint32_t even_rows, int odd_rows, int odd_queens) {
    std::uint64_t rows = 0;
    for (; even_rows; even_rows &= even_rows - 1)
        rows |= std::uint64_t{1} << 2 * first_of(even_rows);
    const std::uint64_t all_odd = 0xaaaaaaaau >> 2 * (kMostRows - odd_rows),
                        gap = (std::uint64_t{1} << 2 * (odd_rows - odd_queens)) - 1;
    int widest = 0;
    for (int above = 0; above <= odd_queens; ++above) {
        widest = std::max(widest, spread_of(rows | (all_odd & ~(gap << 2 * above))));
    }
    return widest;
}

}  // namespace qk::QK_ISA
