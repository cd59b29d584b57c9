// A colour is two quarters: its queens in even rows, which are listed, and its queens in odd rows,
// which are searched. A quarter numbers its own rows 0, 1, 2, ..., and its own diagonals likewise.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace qk::QK_ISA {

constexpr int kMostRows = 16;  // of a quarter

// A listed placement is only the lines that it takes: its diagonals in the low half of the word,
// and its antidiagonals in the high half.
using Lines = std::uint64_t;
constexpr int kLineBits = 64, kFirstAntidiagonal = 32;

// What some queens of one quarter take.
struct Taken {
    std::uint32_t rows, diagonals, antidiagonals;
};

// Row r of a column lies on the lines diagonal + r and antidiagonal + r.
struct Column {
    std::uint32_t rows;
    int diagonal, antidiagonal;

    std::uint32_t moves(Taken taken) const {
        return rows &
               ~(taken.rows | taken.diagonals >> diagonal | taken.antidiagonals >> antidiagonal);
    }
    Taken after(Taken taken, std::uint32_t row_bit) const {
        return {taken.rows | row_bit, taken.diagonals | row_bit << diagonal,
                taken.antidiagonals | row_bit << antidiagonal};
    }
};

// A shift up or down. Lines that it drops cross no square that matters.
class Move {
  public:
    explicit Move(int by) : up_(std::clamp(by, 0, 31)), down_(std::clamp(-by, 0, 31)) {}
    template <typename Bits>
    Bits operator()(Bits lines) const {
        return lines << up_ >> down_;
    }

  private:
    int up_, down_;
};

inline int first_of(std::uint32_t set) { return set ? __builtin_ctz(set) : 0; }
inline int last_of(std::uint32_t set) { return set ? 31 - __builtin_clz(set) : 0; }

// Twice the mean of the members, rounded.
inline int twice_mean_of(std::uint32_t set) {
    int sum = 0;
    for (std::uint32_t rest = set; rest; rest &= rest - 1) sum += first_of(rest);
    return set ? (4 * sum / __builtin_popcount(set) + 1) / 2 : 0;
}

// For each column of the board, the rows of one parity that it allows.
using OpenRows = std::vector<std::uint32_t>;

inline OpenRows open_rows_of(const std::vector<std::uint32_t>& allowed, int row_parity) {
    OpenRows open_rows(allowed.size());
    for (std::size_t row = row_parity; row < allowed.size(); row += 2) {
        for (std::size_t column = 0; column < allowed.size(); ++column) {
            open_rows[column] |= (allowed[row] >> column & 1) << row / 2;
        }
    }
    return open_rows;
}

// The columns of a quarter, given as a mask over the board's. Those nearest to `twice_centre` / 2
// come first, since their queens rule out the most.
inline std::vector<Column> columns_of(std::uint32_t set, int twice_centre,
                                      const OpenRows& open_rows) {
    std::uint32_t order[kMostRows + 1];  // the distance from the centre, above the place
    int count = 0;
    for (std::uint32_t rest = set; rest; rest &= rest - 1) {
        order[count++] = std::abs(2 * first_of(rest) - twice_centre) << 8 | first_of(rest);
    }
    std::sort(order, order + count);
    std::vector<Column> columns(count);
    for (int i = 0; i < count; ++i) {
        const int place = order[i] & 255;
        columns[i] = {open_rows[place], (last_of(set) - place) / 2, (place - first_of(set)) / 2};
    }
    return columns;
}

}  // namespace qk::QK_ISA
